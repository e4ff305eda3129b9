PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.lock --editable
DJANGO_TEMPLATES := $(BIN)/djlint templates --profile django
JINJA_TEMPLATES := $(BIN)/djlint templates --profile jinja --extension jinja

.PHONY: run dev install programs test lint format messages lock pictures bench faults webkit drills deploy-drill

run: .venv/.site
	$(BIN)/python manage.py serve

dev: .venv/.dev
	$(BIN)/python manage.py runserver --settings site_config.development

install: .venv/.dev

# Installs Chromium and the servers that tests start, if they are missing: as root, or after asking.
programs:
	$(PYTHON) -m benchmarks.programs

test: programs lint
	$(BIN)/pytest --numprocesses 3 --dist worksteal -m 'not drill'

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(DJANGO_TEMPLATES) --lint --check
	$(JINJA_TEMPLATES) --lint --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

format: .venv/.dev
	$(BIN)/ruff format .
	-$(DJANGO_TEMPLATES) --reformat --quiet
	-$(JINJA_TEMPLATES) --reformat --quiet

messages: .venv/.dev
	$(BIN)/python manage.py extract_messages

bench: .venv/.dev
	$(BIN)/python -u -m benchmarks.speed $(if $(PEER),--peer $(PEER))
	$(BIN)/python -u -m benchmarks.addresses
	$(BIN)/python -u -m benchmarks.my_games
	$(BIN)/python -u -m benchmarks.stalls
	$(BIN)/python -u -m benchmarks.first_visit
	$(BIN)/python -u -m benchmarks.memory

faults: .venv/.dev
	$(BIN)/python -m benchmarks.faults

drills: programs .venv/.dev
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m drill

# Needs root. Follows docs/deploying.md in a throwaway copy of this machine.
deploy-drill: .venv/.dev
	tests/deploying/confine $(BIN)/pytest -p no:cacheprovider --verbose tests/deploying/guide.py tests/deploying/full_disk.py

webkit: .venv/.dev
	xvfb-run --auto-servernum $(BIN)/pytest tests/webkit/rounds.py

pictures: .venv/.dev
	$(BIN)/python manage.py shell --no-imports --command 'import docs.pictures'

# Needs uv. Run it after changing the dependencies in pyproject.toml.
lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 --no-header --no-annotate \
		--quiet --output-file requirements.lock

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.site: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) .
	touch $@

.venv/.dev: pyproject.toml requirements.lock | $(BIN)/pip
	$(INSTALL) '.[dev]'
	touch $@ .venv/.site

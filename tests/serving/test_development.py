"""`make dev`, on a copy of the project, since the test edits a template."""

import os
import shutil
import signal
import subprocess
import sys
from select import select
from urllib.error import HTTPError

import pytest
from django.conf import settings

from benchmarks.servers import Site
from benchmarks.visitor import Visitor


@pytest.fixture
def developing(tmp_path):
    for name in ("play", "rules", "site_config", "static", "templates"):
        shutil.copytree(settings.ROOT / name, tmp_path / name)
    shutil.copy(settings.ROOT / "manage.py", tmp_path)
    site = Site(tmp_path / "data")
    command = [
        sys.executable,
        "manage.py",
        "runserver",
        str(site.port),
        "--settings",
        "site_config.development",
    ]
    how = {"stdout": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen(command, cwd=tmp_path, env=site.environment, **how) as server:
        try:
            yield server, Visitor(site.url, "Ann")
        finally:
            os.killpg(server.pid, signal.SIGKILL)


@pytest.mark.drill
def test_it_reloads_a_changed_style_and_template_and_shows_the_traceback(developing, tmp_path):
    server, ann = developing
    assert "Tens Table is at" in server.stdout.readline()
    ann.open("underten", "bots")
    assert "django-browser-reload" in ann.look()
    assert "--edited" not in ann.fetch("/static/bundles/table.css")
    (tmp_path / "static/css/lobby.css").write_text(":root { --edited: 1; }")
    assert "--edited" in ann.fetch("/static/bundles/table.css")
    template = tmp_path / "templates/jinja/parts/bar.jinja"
    template.write_text("{{ misspelt }}")
    while not select([server.stdout], [], [], 1)[0]:
        template.touch()  # the reloader may not have had its first look yet
    assert "Tens Table is at" in server.stdout.readline()
    for _ in range(5):
        try:
            ann.look()
        except HTTPError as failure:
            page = failure.read().decode()
            break
        except OSError:  # the last touch made it start once more
            server.stdout.readline()
    assert "&#x27;misspelt&#x27; is undefined" in page

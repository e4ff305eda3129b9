"""A program that was written against a release goes on working."""

import inspect
import re
import subprocess
import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.conf import settings

from play.catalog import UNDERTEN
from play.runtime import outage
from site_config.old_names import present_place
from site_config.old_names.table import NAMES

# Each line is a module, and then all that it defined, with the arguments.
RELEASED = [
    line.partition(":")[::2]
    for file in Path(__file__).parent.glob("names-*.txt")
    for line in file.read_text().splitlines()
]


def accepts(function, arguments):
    """By name and in that order."""
    parameters = inspect.signature(function).parameters
    named = [name for name in parameters if name not in ("self", "cls", "args")]
    return named[: len(arguments)] == arguments


@pytest.mark.parametrize(("module", "names"), RELEASED, ids=[module for module, _ in RELEASED])
def test_every_released_name_is_there_with_its_arguments(module, names):
    import_module(module)
    for name, arguments in re.findall(r"([\w.]+)(?:\((.*?)\))?", names):
        found = resolve_name(f"{module}:{name}")
        # A renamed method is a property, and a renamed field shows only when the class is called.
        if arguments and not isinstance(found, property) and name not in ("Entry", "Seat"):
            assert accepts(found, arguments.split(", ")), name


@pytest.mark.parametrize("old", NAMES)
def test_each_line_of_the_table_leads_somewhere_new(old):
    module, _, name = old.partition(":")
    if name:
        new = resolve_name(":".join(present_place(module, name)))
        assert resolve_name(old) is new or resolve_name(old).__wrapped__ is new
    else:
        assert set(dir(import_module(NAMES[old]))) <= set(dir(import_module(old)))


def test_the_project_imports_no_old_module():
    """mypy finds the old names within modules, in all but the tests."""
    gone = "|".join(re.escape(old).replace(r"\.", r"(?:\.| import )") for old in NAMES if ":" not in old)
    files = [file for folder in settings.ROOT.glob("[a-z]*") for file in folder.rglob("*.py")]
    using = [file.name for file in files if re.search(rf"from ({gone})\b", file.read_text())]
    assert using == ["test_old_names.py"]


def test_setting_an_old_name_sets_the_new_one(monkeypatch):
    monkeypatch.setattr("play.outage.under_way", True)
    assert outage.under_way


def test_old_arguments_and_english_still_work():
    from play.catalog import Entry
    from play.coach import count
    from play.engine.underten import Turn, start, view
    from play.forms import pick
    from play.scenes.scene import Cast
    from play.scenes.underten import stage, told

    seen, cast = view(start(2, {"mode": "round"}, "0" * 64), 1), Cast(("Ann", "Bob"), 1)
    assert stage(view=seen, moves=[], cast=cast).prompt == "Ann is drawing…"
    assert (cast.win([0, 1], "the pot"), count(0, "card")) == ("You and Ann share the pot", "no cards")
    assert told(Turn(0, None)) == "drew from the deck"
    assert pick({"timer": " OFF"}, "timer", {"20": 20, "off": None}, 20) is None
    changed = replace(UNDERTEN, stage=print)
    assert (isinstance(changed, Entry), changed.stage, changed.scene) == (True, print, print)


def test_old_names_need_no_django():
    script = "import sys; from play.engine.solitaire import *; print(STOP, 'django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "stop False\n"

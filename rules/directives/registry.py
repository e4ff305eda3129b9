"""The directives that there are. Each module adds its own, with `@directive`."""

from collections.abc import Callable

from rules.directives.block import Block

Directive = Callable[[Block], str]

DIRECTIVES: dict[str, Directive] = {}
SAMPLES: dict[str, str] = {}  # a small working block of each, for the editor's Insert menu


def directive(name: str, sample: str) -> Callable[[Directive], Directive]:
    def register(function: Directive) -> Directive:
        DIRECTIVES[name], SAMPLES[name] = function, sample
        return function

    return register

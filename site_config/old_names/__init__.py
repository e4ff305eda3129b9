"""Keeps released names working after what they name has moved. `table.py` lists them.

A module that the table mentions is imported as a `ForwardingModule`, which looks up whatever it lacks in the
table. One that is gone altogether is imported as an empty one. The project itself uses none of these names.
"""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import cache, partial, wraps
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from site_config.old_names.table import ARGUMENTS, MEMBERS, NAMES

FORWARDING = {name.partition(":")[0] for name in (*NAMES, *MEMBERS)}


def present_place(module: str, name: str) -> tuple[str, str] | None:
    """The module and the name that an old name stands for."""
    target = NAMES.get(f"{module}:{name}")
    if target is None:
        return (NAMES[module], name) if module in NAMES else None
    new_module, _, new_name = target.rpartition(":")
    return new_module or NAMES.get(module, module), new_name


class ForwardingModule(ModuleType):
    """Forwards assignments too, so that a script that sets or patches an old name still has its effect."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__" and self.__name__ in NAMES:
            return [each for each in dir(self) if not each.startswith("_")]
        if not (place := self.forwarded(name)):
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        value = getattr(import_module(place[0]), place[1])
        return taking_old_arguments(value) if inspect.isfunction(value) else value

    def __setattr__(self, name: str, value: Any) -> None:
        if place := self.forwarded(name):
            setattr(import_module(place[0]), place[1], value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if place := self.forwarded(name):
            delattr(import_module(place[0]), place[1])
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        moved_along = dir(import_module(NAMES[self.__name__])) if self.__name__ in NAMES else []
        listed = [old.partition(":")[2] for old in NAMES if old.startswith(f"{self.__name__}:")]
        return list({*super().__dir__(), *moved_along, *listed})

    def __reduce__(self) -> tuple[Any, ...]:
        return import_module, (self.__name__,)  # as `play.runtime.workers` sends any other module

    def forwarded(self, name: str) -> tuple[str, str] | None:
        return None if name.startswith("__") else present_place(self.__name__, name)


@cache
def taking_old_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    renamed = ARGUMENTS.get(f"{function.__module__}:{function.__qualname__}")
    if not renamed:
        return function

    @wraps(function)
    def renaming(*args: Any, **kwargs: Any) -> Any:
        given_by_old_name = {new: kwargs.pop(old) for old, new in renamed.items() if old in kwargs}
        return function(*args, **kwargs | given_by_old_name)

    signature, old = inspect.signature(function), {new: old for old, new in renamed.items()}
    parameters = [each.replace(name=old.get(name, name)) for name, each in signature.parameters.items()]
    renaming.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    return renaming


def add_old_member(owner: Any, old: str, target: str) -> None:
    module, _, new = target.rpartition(":")

    def get(instance: object) -> Any:
        return partial(getattr(import_module(module), new), instance) if module else getattr(instance, new)

    setattr(owner, old, property(get))
    if new in getattr(owner, "__dataclass_fields__", ()):
        owner.__init__ = taking_old_arguments(owner.__init__)


class GoneLoader(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return ForwardingModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """There is no source to run."""


class PresentLoader(SourceFileLoader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return ForwardingModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        for old, new in MEMBERS.items():
            module_name, _, member = old.partition(":")
            if module_name == module.__name__:
                owner, _, name = member.partition(".")
                add_old_member(getattr(module, owner), name, new)


class Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name not in FORWARDING:
            return None
        if name in NAMES:
            return ModuleSpec(name, GoneLoader())
        if (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = PresentLoader(name, spec.origin)
        return spec


sys.meta_path.insert(0, Finder())

"""Which settings a step gets. Each has exactly one source, which its rule shows.

A rule offers a step three kinds of things. A section of the config gives the keys that the step
names. A dictionary is passed whole. The run's shared settings are offered without being listed.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from phonosem.errors import UserError
from phonosem.runner.code_hash import parameters_of, settings_of
from phonosem.settings.fields import Section


class Shared(SimpleNamespace):
    """The seed and the other settings that any step may name. A rule may list a changed copy."""

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        return iter(vars(self).items())

    def but(self, **values: Any) -> "Shared":
        return Shared(**vars(self) | values)


def settled(value: Any, wildcards: Any) -> Any:
    """The value itself or, if it is a function of the wildcards, what that gives."""
    return value(wildcards) if callable(value) else value


def without(section: Any, *keys: str) -> Callable[[Any], list[tuple[str, Any]]]:
    """A section but for some keys, which the rule gives in another way."""

    def rest(wildcards: Any) -> list[tuple[str, Any]]:
        return [(key, value) for key, value in settled(section, wildcards) if key not in keys]

    return rest


def choose(function: str, offers: list[Any], shared: Shared) -> dict[str, Any]:
    """The settings that the step `module:function` gets of what its rule offers."""
    if not any(isinstance(offer, Shared) for offer in offers):
        offers = [shared, *offers]
    named = settings_of(function)
    chosen: dict[str, Any] = {}
    for offer in offers:
        for key, value in dict(offer).items():
            if type(offer) is not dict and key not in named:
                continue
            if key in chosen:
                raise UserError(
                    f"the rule of {function} offers {key} twice. Leave it out of one section "
                    f'with without(SECTION, "{key}"), or change a shared setting with RUN.but().'
                )
            chosen[key] = value
    return chosen


def check_given(function: str, given: list[str]) -> None:
    """Refuse a rule unless it gives each parameter of its step, and none in two ways.

    A default of the function would pass for the config's value.
    """
    if lacking := sorted(parameters_of(function).keys() - {*given, "threads"}):
        how = "as an input, or a key of the SETTINGS.NAME or SOURCE after the function"
        raise UserError(f"the rule of {function} must give {', '.join(lacking)}: {how}")
    if twice := sorted({name for name in given if given.count(name) > 1}):
        names = ", ".join(twice)
        raise UserError(f"the rule of {function} gives {names} as an input and as a setting")


def named_files(value: Any) -> set[Path]:
    """Every path in the config, or in a part of it, resolved."""
    if isinstance(value, Path):
        return {Path(value).resolve()}
    if isinstance(value, Section | dict):
        value = list(dict(value).values())
    parts = value if isinstance(value, list | tuple) else ()
    return {path for part in parts for path in named_files(part)}

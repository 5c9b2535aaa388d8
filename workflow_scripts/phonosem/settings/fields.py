"""The types of config values, and the base of every section."""

import re
from collections.abc import Iterable
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from phonosem.languages import language_code

T = TypeVar("T")
NULLS = ("null", "none", "~")
# A key, and what is wrong with it.
Problem = tuple[str, str]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _read_nulls(cls, given: Any) -> Any:
        """`--config` hands null over as text, and `vowels: null` must not mean n, u and l."""
        if not isinstance(given, dict):
            return given
        values = dict(given)
        for key, field in cls.model_fields.items():
            value = given.get(key, ...)
            if NoneType in get_args(field.annotation) and _lower(value) in NULLS:
                values[key] = None
            elif value is None and isinstance(field.default, Section):
                del values[key]
        return values

    def problems(self, settings: Any) -> Iterable[Problem]:
        """What the types alone do not refuse. Keys count from this section, and "" is itself."""
        return ()


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a number")
    return value


def _name(value: str) -> str:
    if not re.fullmatch(r"\w[\w-]*", value):
        raise ValueError("a name becomes a folder, so use letters, digits, _ and - only")
    return value


def _path(value: Any) -> Any:
    if isinstance(value, str) and not value.strip():
        raise ValueError("should be a path, or null")
    return Path(value).expanduser() if isinstance(value, str) else value


def _language(value: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", value):
        raise ValueError("should be a language code such as en, ja or zh")
    return language_code(value)


def _norwegian(value: Any) -> Any:
    """YAML reads a bare `no` as false."""
    return "no" if value is False else value


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | int) else value


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _encoding(value: str) -> str:
    try:
        "".encode(value)
    except LookupError:
        raise ValueError("should be an encoding such as utf-8, cp932 or latin-1") from None
    return value


def _pattern(value: str) -> str:
    import regex

    try:
        regex.compile(value)
    except regex.error as error:
        raise ValueError(f"is no regular expression ({error})") from None
    return value


Whole = Annotated[int, BeforeValidator(_number), Field(ge=0, lt=2**31)]
Count = Annotated[Whole, Field(ge=1)]
Number = Annotated[float, BeforeValidator(_number), Field(ge=0)]
Name = Annotated[str, AfterValidator(_name)]
File = Annotated[Path, BeforeValidator(_path)]
Language = Annotated[str, BeforeValidator(_norwegian), AfterValidator(_language)]
Encoding = Annotated[str, AfterValidator(_encoding)]
Pattern = Annotated[str, AfterValidator(_pattern)]
Choice = Annotated[T, BeforeValidator(_lower)]
# A lone value stands for a list of one, and a value given twice counts once.
Several = Annotated[
    list[T], BeforeValidator(_listed), AfterValidator(lambda values: list(dict.fromkeys(values)))
]
Names = Annotated[Several[Name], Field(min_length=1)]

"""What the config needs to know of a study. `Study`, in declaration.py, is one."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from phonosem.settings.data import DataSet, Place
from phonosem.settings.fields import Section


class DeclaredStudy(Protocol):
    """Its members are properties, so that a frozen dataclass fits."""

    @property
    def name(self) -> str: ...

    @property
    def by_default(self) -> bool: ...

    @property
    def settings(self) -> type[Section]: ...

    @property
    def runs_on(self) -> type[DataSet]: ...

    @property
    def language(self) -> str | None: ...

    @property
    def also_reads(self) -> Callable[[Any], Iterable[Place]]: ...

    def sources(self, settings: Any) -> list[str]: ...

    def data(self, settings: Any, source: str) -> list[Place]: ...

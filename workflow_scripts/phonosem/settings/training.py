"""The config of how a space is made from a corpus."""

from typing import Annotated

from pydantic import Field

from phonosem.settings.fields import Count, Section


class Training(Section):
    dimensions: Annotated[Count, Field(ge=2, le=4096)] = 100
    window: Count = 5
    epochs: Count | None = None
    min_count: Count = 5
    sample: Annotated[float, Field(ge=0, lt=1)] = 1e-4
    skip_gram: bool | None = None
    runs: Annotated[Count, Field(le=100)] = 4
    count_neighbours: bool = True

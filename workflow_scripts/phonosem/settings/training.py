"""The config of how a space is made from a corpus."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, model_validator

from phonosem.settings.fields import NULLS, Choice, Count, Section

WORD2VEC_KEYS = ("epochs", "skip_gram", "runs")
WORD2VEC_DEFAULTS = {"window": 5, "sample": 1e-4, "runs": 4}


class Training(Section):
    method: Choice[Literal["counts", "word2vec"]] = "counts"
    dimensions: Annotated[Count, Field(ge=2, le=4096)] = 100
    window: Count = 3
    min_count: Count = 5
    sample: Annotated[float, Field(ge=0, lt=1)] = 1e-5
    epochs: Count | None = None
    skip_gram: bool | None = None
    runs: Annotated[Count, Field(le=100)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _choose_method(cls, given: Any) -> Any:
        """A key that only word2vec has chooses word2vec, and with it that method's defaults."""
        if not isinstance(given, dict):
            return given
        unset = [key for key, value in given.items() if str(value).lower() in NULLS]
        values = {k: v for k, v in given.items() if k not in unset or k not in cls.model_fields}
        own = [key for key in WORD2VEC_KEYS if key in values]
        # Release 0.3.1 mixed the two methods, unless this key was false.
        if not TypeAdapter(bool).validate_python(values.pop("count_neighbours", True)):
            own.append("count_neighbours")
        method = str(values.setdefault("method", "word2vec" if own else "counts")).strip().lower()
        if method == "counts" and own:
            raise ValueError(f"`{own[0]}` is a key of word2vec. Remove it, or `method: counts`")
        return WORD2VEC_DEFAULTS | values if method == "word2vec" else values

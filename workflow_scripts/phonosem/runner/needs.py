"""Memory and time requests that follow the size of a job's input and grow on each retry."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from phonosem.runner.engine import as_list
from phonosem.runner.fingerprints import files_of

Request = Callable[[Any, Any, int], int]


def scaled(base: float, **per_mb: float) -> Request:
    """`base`, plus so much per MB of each named input; `step` holds the user's files.

    The request doubles with each attempt.
    """

    def request(wildcards: Any, input: Any, attempt: int) -> int:
        total = base
        for name, rate in per_mb.items():
            paths = as_list(input.get(name, []))
            # Snakemake takes a missing input as "not known yet", and asks again when it exists.
            sizes = (file.stat().st_size for path in paths for file in files_of(Path(path)))
            total += rate * sum(sizes) / 2**20
        return int(total * 2 ** (attempt - 1))

    return request

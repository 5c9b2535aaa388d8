"""The result tables of one run, by their place below results/."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from phonosem.declaration import TEST, ResultTable, Study, load_study
from phonosem.report.wording import cautions
from phonosem.tables.parquet import read_provenance, read_table

# Whole numbers with gaps, which come back from Parquet as floats.
WHOLE = ("seed", "rank")
ROBUSTNESS = ResultTable(
    "robustness", title="Agreement of the sources", shown=f"item source {TEST} found agreement"
)


class Results:
    """Of one study on one source. `claims` are its rows of the summary."""

    def __init__(self, study: Study, claims: pd.DataFrame, paths: dict[str, Path]) -> None:
        self.study, self.claims, self.paths = study, claims, paths
        self.source: str = claims["source"].iloc[0]
        self._read: dict[str, pd.DataFrame] = {}

    def table(self, name: str) -> pd.DataFrame:
        if name not in self._read:
            table = read_table(self.paths[name])
            whole = {column: "Int64" for column in WHOLE if column in table}
            self._read[name] = table.astype(whole) if whole else table
        return self._read[name].copy(deep=False)

    def words(self, name: str) -> pd.DataFrame:
        """A table of words without its lists, which are slow to read, but with its `sounds`.

        Those are the word's `symbols` as one text, or nothing where they are letters.
        """
        stored = pq.read_table(self.paths[name])
        flat = [column.name for column in stored.schema if not pa.types.is_nested(column.type)]
        words = stored.select(flat).to_pandas()
        sounds = pc.binary_join(stored["symbols"].cast(pa.list_(pa.string())), "").to_pandas()
        return words.assign(sounds=sounds.where(words["spoken"].eq(True), ""))

    def main_tables(self) -> Iterator[tuple[ResultTable, pd.DataFrame]]:
        for entry in self.study.tables:
            if entry.title and entry.name in self.paths:
                yield entry, self.table(entry.name)

    @cached_property
    def provenance(self) -> dict[str, dict[str, Any]]:
        return {name: read_provenance(path) for name, path in self.paths.items()}

    @cached_property
    def recorded(self) -> dict[str, dict[str, Any]]:
        """The settings of its tables and of all that they came from, by place below results/."""
        records = self.provenance.values()
        return {at: each["steps"][step] for each in records for at, step in each["tables"].items()}

    def settings(self, table: str) -> dict[str, Any]:
        """What a table of the study was made with, which need not be what the config says now."""
        return self.recorded[f"{self.study.name}/{self.source}/{table}"]

    def settings_of_source(self, table: str) -> dict[str, Any]:
        """The same for a table of the source itself, such as a space's lexicon."""
        return self.recorded[f"{self.study.runs_on.SECTION}/{self.source}/{table}"]

    def space(self, name: str) -> dict[str, Any]:
        """The same for the vectors of any space that its tables came from."""
        return self.recorded.get(f"spaces/{name}/vectors", {})

    def cautions(self) -> list[str]:
        return cautions(self.claims)

    def proviso(self) -> str:
        return self.study.proviso(self)


class Run:
    """Only the `tables` given are ever read, so what an earlier config left on disk stays out."""

    def __init__(self, summary: Path, tables: list[Path]) -> None:
        self.root, self.summary, self._tables = summary.parent, read_table(summary), tables
        self.studies: dict[str, list[Results]] = {}
        for (name, source), claims in self.summary.groupby(["study", "source"], sort=False):
            paths = {path.stem: path for path in tables if path.parent == self.root / name / source}
            self.studies.setdefault(name, []).append(Results(load_study(name), claims, paths))

    def spanning(self, study: str) -> list[tuple[ResultTable, pd.DataFrame]]:
        """The tables that span a study's sources."""
        path = self.root / study / "robustness.parquet"
        return [(ROBUSTNESS, read_table(path))] if path in self._tables else []

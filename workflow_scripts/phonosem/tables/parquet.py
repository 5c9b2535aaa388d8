"""Parquet tables that carry their provenance: settings, seed and the checksums of inputs."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

KEY = b"phonosem"

Tabular: TypeAlias = pd.DataFrame | pa.Table | pa.RecordBatchReader
Product: TypeAlias = Tabular | str | Mapping[str, bytes]
# What a step returns, by output name. The adapter writes the entries in order, and calls a
# callable only when its turn comes, so a tally can follow the stream that fills it.
Outputs: TypeAlias = dict[str, Product | Callable[[], Product]]


class Handout(dict[str, bytes]):
    """The files of a folder that may go out to raters, by name.

    When other files take their place, the adapter keeps them in the folder's earlier/.
    """


def write_table(path: Path, table: Tabular, provenance: Mapping[str, Any] | None = None) -> None:
    """Write a table, or a stream with one row group per batch."""
    if isinstance(table, pd.DataFrame):
        table = pa.Table.from_pandas(table, preserve_index=False)
    schema = table.schema.with_metadata(
        {KEY: json.dumps(provenance or {}, sort_keys=True, ensure_ascii=False)}
    )
    # A dictionary only slows the writing of floats.
    repetitive = [
        column.name
        for column in schema
        if pa.types.is_dictionary(column.type) or column.type in (pa.string(), pa.large_string())
    ]
    # Packing makes a space's vectors 7% smaller, and four times slower to read.
    packed = [column.name for column in schema if column.name != "vector"]
    codecs = dict.fromkeys(packed, "zstd") if "vector" in schema.names else "zstd"
    options = {"compression": codecs, "use_dictionary": repetitive, "write_statistics": False}
    with pq.ParquetWriter(path, schema, **options) as writer:
        for part in [table] if isinstance(table, pa.Table) else table:
            writer.write(part, row_group_size=None if part is table else max(len(part), 1))


def read_table(path: Path) -> pd.DataFrame:
    return pq.read_table(path).to_pandas()


def read_provenance(path: Path) -> dict[str, Any]:
    return json.loads((pq.read_schema(path).metadata or {}).get(KEY, "{}"))

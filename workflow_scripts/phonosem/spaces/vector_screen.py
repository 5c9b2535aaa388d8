"""From rows to a space: leave out and count the rows that would falsify a cosine."""

from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
import pyarrow as pa
from xxhash import xxh3_128_intdigest

from phonosem.errors import UserError
from phonosem.spaces.table import space_table
from phonosem.spaces.vector_rows import Rows
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

STAGE = "vectors"
CUT = "word cut in mid-character"
BLANK = "blank word"
DUPLICATE = "duplicate word"
ZERO = "all-zero vector"
SHARED = "same vector as another word"


def space_outputs(runs: Iterable[Rows], name: str, tally: Tally | None = None) -> Outputs:
    """Stream rows as a space. The tally is complete once the stream has been read."""
    tally = tally or Tally(STAGE)
    for reason in (CUT, BLANK, DUPLICATE, ZERO, SHARED):
        tally.add(reason, 0)
    batches = _screen(runs, tally)
    first = next(batches, None)
    if first is None:
        raise UserError(f"{name}: no usable vector ({tally.summary() or 'no words'}).")
    stream = pa.RecordBatchReader.from_batches(first.schema, chain([first], batches))
    return {"vectors": stream, "dropped": tally.table}


def _screen(runs: Iterable[Rows], tally: Tally) -> Iterator[pa.RecordBatch]:
    seen_words: set[str] = set()
    seen_vectors: set[int] = set()
    for words, vectors in runs:
        # Adding zero turns -0.0 into 0.0, so that equal vectors have equal bytes.
        digests = map(xxh3_128_intdigest, np.add(vectors, np.float32(0), order="C"))
        zero = xxh3_128_intdigest(bytes(vectors[0].nbytes))
        kept: dict[int, str] = {}
        for row, (word, digest) in enumerate(zip(words, digests, strict=True)):
            if isinstance(word, bytes):
                tally.add(CUT, 1, [word.decode(errors="backslashreplace")])
            elif not word:
                tally.add(BLANK)
            elif word in seen_words:
                tally.add(DUPLICATE, 1, [word])
            else:
                seen_words.add(word)
                if digest == zero or digest in seen_vectors:
                    tally.add(ZERO if digest == zero else SHARED, 1, [word])
                else:
                    seen_vectors.add(digest)
                    kept[row] = word
        if kept:
            yield from space_table(kept.values(), vectors[list(kept)]).to_batches()

"""The step that turns a corpus, in any of the formats, into cleaned passages."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from phonosem.corpora import conllu, tei
from phonosem.corpora.aozora import read_aozora
from phonosem.corpora.bccwj import read_bccwj
from phonosem.corpora.chasen import read_chasen
from phonosem.corpora.passages import PASSAGE_SCHEMA, Passage, passage_batches
from phonosem.corpora.plain import read_plain
from phonosem.downloads.cache import require
from phonosem.downloads.catalogue import HELD_BY
from phonosem.errors import UserError
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

BUILT_IN = {"jeita": "corpora/jeita", "aozora": "aozora.zip"}
FORMAT_OF = dict.fromkeys(tei.SUFFIXES, "tei") | dict.fromkeys(conllu.SUFFIXES, "conllu")


def read_corpus(
    *,
    path: Path | None,
    resource: str | None,
    format: str,
    language: str,
    encoding: str | None,
    tokens: str,
) -> Outputs:
    """Read a file, folder or zip at `path`, or the named `resource`.

    `tokens` is `own` to keep the corpus's tokens, `mecab` to keep only the text that they spell,
    or `auto`, which keeps all but BCCWJ's.
    """
    location = path or require(HELD_BY[str(resource)]) / BUILT_IN[str(resource)]
    if tokens == "own" and format in ("text", "aozora"):
        raise UserError(f"{location}: the format {format} has no tokens. Set `tokens` to auto")
    tally = Tally("corpus")
    stated, encoding = encoding, encoding or ("cp932" if format == "aozora" else "utf-8")
    if format == "tei":
        passages = tei.read_tei(location, language, stated, tokens != "mecab", tally)
    elif format == "conllu":
        passages = conllu.read_conllu(location, encoding, tokens != "mecab", tally)
    elif format == "aozora":
        passages = read_aozora(location, encoding, tally)
    elif format == "chasen":
        passages = read_chasen(location, encoding, tokens != "mecab", tally, resource == "jeita")
    elif format == "bccwj":
        passages = read_bccwj(location, encoding, tokens == "own", tally)
    else:
        passages = read_plain(location, encoding, tally)
    batches = passage_batches(_require_text(passages, location, format, tally))
    text = pa.RecordBatchReader.from_batches(PASSAGE_SCHEMA, batches)
    return {"text": text, "dropped": tally.table}


def _require_text(
    passages: Iterator[Passage], location: Path, format: str, tally: Tally
) -> Iterator[Passage]:
    first = next(passages, None)
    if first is None:
        skipped = "".join(
            f"; skipped {reason}: {count} (such as {tally.examples[reason][0]})"
            for reason, count in tally.counts.items()
        )
        names = tally.examples.get("files of another type", [])
        meant = {FORMAT_OF.get(each) for name in names for each in Path(name.lower()).suffixes}
        advice = "".join(f". Set `format` to {each} for those" for each in meant - {None, format})
        if names and format == "text" and not advice:
            advice = ". If they are plain text, end their names in .txt"
        if tei.OTHER_LANGUAGE in tally.counts:
            advice += ". Check that the corpus's `language` is the text's xml:lang"
        raise UserError(f"{location} holds no text in the `format` {format}{skipped}{advice}")
    yield first
    yield from passages

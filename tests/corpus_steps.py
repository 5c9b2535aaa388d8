"""Run the corpus steps as the workflow does, on files that a test has written."""

import io
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from phonosem.corpora.reading import read_corpus
from phonosem.corpora.tokenising import tokenise
from phonosem.corpora.tokens import TOKEN_SCHEMA, read_tokens
from phonosem.tables.parquet import write_table


def write(path: Path, content: str | bytes, encoding: str = "utf-8") -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
    return path


def zipped(members: dict[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


class Corpus:
    """The outputs of `read_corpus`, written beside `path`."""

    def __init__(
        self, path, format="text", encoding=None, tokens="auto", resource=None, language="de"
    ):
        outputs = read_corpus(
            path=None if resource else path,
            resource=resource,
            format=format,
            language=language,
            encoding=encoding,
            tokens=tokens,
        )
        self.path = path.parent / "passages.parquet"
        write_table(self.path, outputs["text"])
        dropped = outputs["dropped"]()
        self.dropped = dict(zip(dropped["reason"], dropped["n_dropped"], strict=True))
        table = pq.read_table(self.path)
        self.text = "".join(table["text"].to_pylist())
        self.documents = list(dict.fromkeys(table["document"].to_pylist()))

    def shards(self, language="ja", shards=1):
        paths = [self.path.with_name(f"{shard}-of-{shards}.parquet") for shard in range(shards)]
        for shard, path in enumerate(paths):
            outputs = tokenise(text=self.path, language=language, shard=shard, shards=shards)
            write_table(path, outputs["tokens"])
        return paths

    def tokens(self, language="ja", shards=1):
        batches = read_tokens(self.shards(language, shards))
        return pa.Table.from_batches(batches, TOKEN_SCHEMA).to_pydict()

    def sentences(self, language="ja"):
        tokens = self.tokens(language)
        pairs = zip(tokens["word"], tokens["start"], strict=True)
        return "".join(("\n" if start else " ") + word for word, start in pairs).split("\n")[1:]

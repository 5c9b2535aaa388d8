"""How large a corpus is, as the methods say it."""

from pathlib import Path

import pyarrow.parquet as pq

from phonosem.corpora.tokens import count_tokens
from phonosem.report.wording import counted


def corpus_size(name: str, corpora: list[Path]) -> str:
    """One sentence. `corpora` are the tables of text and of tokens of all the run's corpora."""
    (text,) = (path for path in corpora if path.parts[-2:] == (name, "text.parquet"))
    tokens = count_tokens([path for path in corpora if path.parent == text.parent / "tokens"])
    documents = pq.read_table(text, columns=["document"]).to_pandas()["document"].nunique()
    return f"The corpus {name} had {counted(tokens, 'token')} in {counted(documents, 'document')}."

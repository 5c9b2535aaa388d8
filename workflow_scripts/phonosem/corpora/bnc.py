"""Words and headwords from the XML edition of the British National Corpus."""

from collections import Counter
from pathlib import Path

import pandas as pd

from phonosem.corpora.files import walk
from phonosem.corpora.xml_files import discard, name_of, read_elements
from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.tables.tally import Tally


def read_bnc_words(path: Path) -> pd.DataFrame:
    """Count each `word` (lower case) and `lemma` in a file, folder or zip."""
    counts: Counter[tuple[str, str]] = Counter()
    for file in walk(path, [".xml"], Tally("bnc")):
        for element in read_elements(file, None, ["w", "s"]):
            if name_of(element) == "s":
                discard(element)
            elif word := fold("".join(element.itertext()).strip(), "en"):
                if (lemma := element.get("hw")) is None:
                    raise UserError(f"{file.place}: {word!r} lacks the `hw` attribute of BNC XML")
                counts[word, fold(lemma.strip(), "en") or word] += 1
    if not counts:
        raise UserError(f"{path} holds no BNC XML: no .xml file in it has a <w> element")
    rows = [(*entry, count) for entry, count in counts.items()]
    return pd.DataFrame(rows, columns=["word", "lemma", "count"])

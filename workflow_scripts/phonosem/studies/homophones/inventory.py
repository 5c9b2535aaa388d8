"""The characters of a space, with their readings, frequencies and written forms."""

from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd
import regex

from phonosem.errors import UserError
from phonosem.lexicon.characters import components_of, simplified_forms
from phonosem.lexicon.frequencies import zipf_frequencies
from phonosem.sounds.readings import analyse, first_reading, polyphones, read_readings
from phonosem.spaces.table import read_words
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

CHARACTER = regex.compile(r"\p{Unified_Ideograph}")
MIN_HANZI = 20


def list_characters(
    *, vectors: Path, frequencies: Path | str | None, readings: Path | None, script: str
) -> Outputs:
    """Both scripts are listed, for the table of confounds; `included` follows `script`."""
    tally = Tally("characters")
    words = read_words(vectors)
    table = pd.DataFrame({"word": pd.Series(words, dtype=object), "row": np.arange(len(words))})
    table = tally.keep(table, (bool(CHARACTER.fullmatch(w)) for w in words), "not one character")
    given = read_readings(readings) if readings else {}
    table["reading"] = [given.get(each) or first_reading(each) for each in table["word"]]
    table = tally.keep(table, table["reading"] != "", "has no reading")
    characters = list(table["word"])
    table["simplified"] = simplified_forms(characters)
    table["included"] = (table["word"] == table["simplified"]) | (script == "all")
    if (count := len(tally.keep(table, table["included"], "traditional form"))) < MIN_HANZI:
        raise UserError(f"the space has {count} Chinese characters; the study needs {MIN_HANZI}")
    parts = pd.DataFrame([asdict(analyse(reading)) for reading in table["reading"]])
    table = table.join(parts.drop(columns="reading"))
    rows = table["row"].to_numpy()
    table["zipf"] = zipf_frequencies(characters, rows, vectors, "zh", frequencies)
    table["components"] = components_of(characters)
    table["polyphone"] = table["word"].isin(polyphones())
    return {"characters": table.rename(columns={"word": "character"}), "dropped": tally.table()}

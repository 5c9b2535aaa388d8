"""The lexicon of release 0.3.1, which `benchmarks.roots` runs with that release on its path.

python roots_before.py OUTPUT LANGUAGE VECTORS [LEXICON]
python roots_before.py OUTPUT LANGUAGE < words
"""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd


def main(output: str, language: str, vectors: str = "", lexicon: str = "") -> None:
    if not vectors:
        spelt_roots = import_module("phonosem.lexicon.spelt_roots").spelt_roots
        spelt_roots(sys.stdin.read().split(), language).to_parquet(output)
        return
    given: dict[str, Any] = {"vectors": Path(vectors), "language": language}
    given["lexicon"] = pd.read_parquet(lexicon)
    given |= import_module("phonosem.lexicon.roots").find_roots(**given)
    selection = import_module("phonosem.lexicon.selection").select_words(**given, least=0)
    import_module("phonosem.tables.parquet").write_table(Path(output), selection["selection"])


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Readers of the gold data that `benchmarks.roots` scores against.

Each gives a table by word, with whichever of `family`, `prefixed` and `loan` its data knows.
"""

from pathlib import Path

import pandas as pd

from phonosem.languages import fold
from phonosem.lexicon.knowledge.morphynet import MorphyNet


def tikhonov(path: Path) -> pd.DataFrame:
    """A word, a tab, and `у:PREF/пас:ROOT/ти:SUFF`. A family is the words with one first root."""
    table = pd.read_csv(path, sep="\t", names=["word", "morphs"]).drop_duplicates("word")
    morphs = table.set_index("word")["morphs"]
    family = morphs.str.extract(r"([^/:]+):ROOT", expand=False).str.replace("ь", "")
    return pd.DataFrame({"family": family, "prefixed": morphs.str.match(r"[^/]+:PREF")}).dropna()


def catvar(path: Path) -> pd.DataFrame:
    """A family a line, as `bet_N%7#betting_AJ%1`."""
    lines = pd.read_csv(path, sep="\t", names=["line"], quoting=3, encoding="latin-1")["line"]
    words = lines.str.findall(r"(?:^|#)([^#_]+)_").explode().dropna().drop_duplicates()
    return pd.DataFrame({"family": words.index}, index=words.to_numpy())


def morphynet(words: pd.Series, language: str) -> pd.DataFrame:
    published = MorphyNet.of(language, wanted=True)
    known = pd.Index([word for word in words if word in published.derivations])
    prefixed = [bool(published.prefix(word)) for word in known]
    return pd.DataFrame({"family": known.map(published.root), "prefixed": prefixed}, index=known)


def own_roots(lexicon: pd.DataFrame) -> pd.DataFrame:
    """The dictionary's column of roots. A root that stands further in follows a prefix."""
    rooted = lexicon[lexicon["listed_root"] != ""]
    places = [word.find(root) for word, root in rooted[["word", "listed_root"]].to_numpy()]
    table = rooted.assign(family=rooted["listed_root"], prefixed=[place > 0 for place in places])
    return table.set_index("word")[["family", "prefixed"]]


def own_origins(lexicon: pd.DataFrame, native: list[str]) -> pd.DataFrame:
    loan = ~lexicon["origin"].isin(["", *native])
    return lexicon.assign(loan=loan).set_index("word")[["loan"]]


def wold(path: Path) -> pd.DataFrame:
    """The World Loanword Database, with columns language, form, meaning and borrowed (1 to 5)."""
    table = pd.read_csv(path, sep="\t", keep_default_na=False)
    table = table[(table["language"] != "English") & table["form"].str.isalpha()]
    table["word"] = [fold(form, "qaa") for form in table["form"]]
    table = table.assign(gloss=table["meaning"], loan=table["borrowed"].str[0].isin(["1", "2"]))
    return table.drop_duplicates(["language", "word"])[["language", "word", "gloss", "loan"]]


def sidhu(path: Path) -> pd.Series:
    """The number of morphemes of each noun in Sidhu et al. (2021)."""
    table = pd.read_excel(path, engine="calamine").dropna(subset="Nmorph")
    return table.set_index(table["Word"].str.lower())["Nmorph"]

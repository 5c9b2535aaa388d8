"""From a dictionary's fields to its senses, and to what the lexicographer says of each word."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from phonosem.dictionaries.entry_kinds import AFFIX, CLITIC, COMPOUND, entry_kinds, kind_of_label
from phonosem.dictionaries.fields import AND, Fields
from phonosem.dictionaries.headwords import clean_headwords, clean_reference
from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.tables.tally import Tally
from phonosem.tables.typed_text import quoted, tidy

# What a space keeps of each word, as text that is empty where the dictionary says nothing.
FACTS = ["family", "pos", "pronunciation", "root", "entry_kind", "main_entry", "origin"]
# An origin that says that the word is no loan.
_INHERITED = re.compile(r"proto|\*|(no|false|-|native|inherited)$", re.IGNORECASE)
# A column that only says whether a word is a loan. Among other values, N may be Nepali.
YES, NO = {"y", "yes", "true", "1", "x"}, {"n", "no", "false", "0", ""}


@dataclass(frozen=True)
class Entries:
    """`senses` has a `word`, a `gloss` and a `line` in each row. `facts` has FACTS by word."""

    senses: pd.DataFrame
    facts: pd.DataFrame


def list_entries(
    fields: Fields, gloss_fields: Sequence[str], language: str, tally: Tally
) -> Entries:
    """Return the dictionary's senses, glossed by `gloss_fields`, with one spelling to a word."""
    columns = ["word", "family", "pos", "pronunciation", "root", "main_entry", "parts", "origin"]
    senses = pd.DataFrame({column: fields.values(column) for column in columns})
    senses["gloss"] = list(map(_joined, fields.senses[list(gloss_fields)].to_numpy()))
    senses["label"] = list(map(_label, fields.senses[fields.filling("entry_kind")].to_numpy()))
    # Under a citation form, the lexeme form is the stem.
    lexemes = fields.senses[fields.filling("word")[-1]]
    cited = (senses["root"] == "") & (lexemes != senses["word"])
    senses["root"] = senses["root"].mask(cited, lexemes.to_numpy())
    senses = senses.astype(object).reset_index()

    nameless = senses["word"] == ""
    tally.add_all("no headword", senses.loc[nameless, "gloss"])
    senses = senses[~nameless].reset_index(drop=True)
    senses["word"] = clean_headwords(senses["word"], language)
    # A dictionary in capitals has no grammatical glosses that could be told by theirs.
    if senses["gloss"].str.isupper().mean() > 0.5:
        senses["gloss"] = senses["gloss"].str.lower()
    senses["pos"] = senses["pos"].map(lambda pos: " ".join(pos.lower().split()).rstrip("."))
    senses["entry_kind"] = entry_kinds(senses)
    affixes = senses["entry_kind"].isin([AFFIX, CLITIC])
    stems = set(senses.loc[~affixes, "word"].str.lower())
    stems.update(clean_reference(root, language) for root in senses.loc[~affixes, "root"].unique())
    senses["word"] = senses["word"].where(affixes, senses["word"].str.strip("-"))
    senses = _with_references(senses, stems, language)
    senses["family"] = senses["family"].map(lambda name: fold(name, language))
    senses["origin"] = _origins(senses["origin"])
    senses["pronunciation"] = senses["pronunciation"].map(lambda text: text.partition(AND)[0])
    _refuse_two_families(fields, senses)
    return gather_words(senses, tally)


def gather_words(senses: pd.DataFrame, tally: Tally) -> Entries:
    """Make one word of homonyms. `senses` has FACTS, an `entry`, `word`, `gloss` and `line`.

    The first ordinary entry gives the facts. Beside one, a name or an affix that is spelt alike
    adds no meaning.
    """
    pointer = (senses["gloss"] == "") & (senses["main_entry"] != "")
    tally.add_all("only refers to its main entry", senses.loc[pointer, "word"].drop_duplicates())
    senses = senses[~pointer]
    families = senses[senses["family"] != ""].groupby("word")["family"].first()
    ordinary = (senses["entry_kind"] == "") & (senses["gloss"] != "")
    has_ordinary = ordinary.groupby(senses["word"]).transform("any")
    senses = senses[(senses["entry_kind"] == "") | ~has_ordinary]

    glossed_first = senses.sort_values("gloss", key=lambda gloss: gloss == "", kind="stable")
    first_entry = glossed_first.groupby("word")["entry"].transform("first")
    deciding = glossed_first[glossed_first["entry"] == first_entry]
    facts = deciding[FACTS].mask(deciding[FACTS] == "").groupby(deciding["word"]).first()
    facts = facts.assign(family=families).astype(object).fillna("")
    senses = senses.drop_duplicates(["word", "gloss"], ignore_index=True)
    return Entries(senses[["word", "gloss", "line"]], facts)


def _joined(texts: Sequence[str]) -> str:
    """A sense's gloss and definition as one text, without the one that the other repeats."""
    kept: list[str] = []
    for text in sorted(filter(None, texts), key=len, reverse=True):
        words = set(re.findall(r"[^\W_]+", text))
        if not kept or not words <= set(re.findall(r"[^\W_]+", " ".join(kept))):
            kept.append(text)
    return tidy("; ".join(reversed(kept)))


def _label(labels: Sequence[str]) -> str:
    """Of an entry's labels, the first that names a kind. FLEx calls a compound a stem, too."""
    return next(filter(kind_of_label, labels), labels[0] if len(labels) else "")


def _with_references(senses: pd.DataFrame, stems: set[str], language: str) -> pd.DataFrame:
    """Spell roots and main entries as words are spelt. The `parts` stand in for both."""

    def words_in(text: str, separator: str) -> list[str]:
        """The forms that a field lists, but for affixes."""
        forms = [clean_reference(form, language) for form in re.split(separator, text) if form]
        free = [form for form in forms if form in stems or form == form.strip("-=")]
        return list(dict.fromkeys(form.strip("-") for form in free if form))

    def members(text: str) -> list[str]:
        """In ka-pata-n, the pieces that are headwords, or else the longest."""
        found = []
        for form in words_in(text, r"[\s;,+]+"):
            pieces = [form] if form in stems else form.split("-")
            found += [piece for piece in pieces if piece in stems] or [max(pieces, key=len)]
        return list(dict.fromkeys(found))

    rows = []
    for sense in senses[["word", "root", "main_entry", "parts", "entry_kind"]].itertuples():
        parts = members(sense.parts) if sense.parts else []
        roots = clean_reference(sense.root, language).split() if sense.root else []
        roots = [root.strip("-") for root in roots if not root.startswith("=")] or parts
        mains = words_in(sense.main_entry, r"\s*[;,]\s*") if sense.main_entry else parts
        # Some dictionaries list the phrases that hold a word among its main entries.
        mains = [main for main in mains if sense.word.lower() not in main.split()]
        kind = sense.entry_kind or (COMPOUND if len(parts) > 1 else "")
        rows.append((" ".join(roots), AND.join(mains), kind))
    found = pd.DataFrame(rows, senses.index, ["root", "main_entry", "entry_kind"], dtype=object)
    return senses.assign(**found)


def _origins(written: pd.Series) -> pd.Series:
    answers = written.str.lower()
    if set(answers) <= YES | NO:
        return answers.map(lambda answer: "loan" if answer in YES else "")
    return written.map(_donors)


def _donors(origin: str) -> str:
    """An origin without the sign < before it, and without any ancestor of the language."""
    origins = (each.strip("< ") for each in origin.split(";"))
    return AND.join(dict.fromkeys(each for each in origins if each and not _INHERITED.match(each)))


def _refuse_two_families(fields: Fields, senses: pd.DataFrame) -> None:
    named = senses[senses["family"] != ""].drop_duplicates(["word", "family"])
    for row in named[named["word"].duplicated()].itertuples():
        raise UserError(
            f"{fields.path}, line {row.line}: {quoted(row.word)} has the family "
            f"{quoted(row.family)} here, but another further up. Keep one."
        )

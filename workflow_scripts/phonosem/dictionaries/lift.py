"""LIFT, the Lexicon Interchange FormaT of FLEx and WeSay, in its versions 0.13 to 0.15.

A text is a `form` for each writing system, so a field is named as in `gloss[en]`. The headword's
writing system is the one that most entries have.
"""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from phonosem.corpora.xml_files import Element
from phonosem.dictionaries.fields import AND, Fields, RawEntry, add_value, sense_table
from phonosem.dictionaries.xml_entries import read_xml_entries, text_of
from phonosem.errors import UserError
from phonosem.languages import language_code

# The relation from a variant or a complex form to what it is made of: FLEx's, and WeSay's.
MADE_OF = ("_component-lexeme", "BaseForm", "main")
# An etymology of type `borrowed` that names no language.
BORROWED = "borrowed"
_SAYS_LOAN = re.compile(r"\b(loan|borrow)", re.IGNORECASE)
_WRITTEN = re.compile(r"(.+)\[(.*)\]")


def read_lift(path: Path, content: bytes) -> Fields:
    """Read every entry that has not been deleted."""
    records: list[RawEntry] = []
    by_id: dict[str, RawEntry] = {}
    for entry in read_xml_entries(path, content, "entry"):
        if not entry.get("dateDeleted"):
            records.append(_record(entry))
            ids = entry.xpath("@id | @guid | .//sense/@id | .//subsense/@id")
            by_id |= dict.fromkeys(map(str, ids), records[-1])
    counts = Counter(name for record in records for name in record.fields)

    def written(field: str, phonetic: bool = False) -> list[str]:
        """That field in each writing system, the commonest first."""
        names = (name for name, _ in counts.most_common() if name.startswith(f"{field}["))
        return [name for name in names if "audio" not in name and ("fonipa" in name) == phonetic]

    lexemes = written("lexical-unit") or written("lexical-unit", phonetic=True)
    if not lexemes:
        raise UserError(f"{path}: there are no entries with a lexical-unit.")
    headword = [lexemes[0].replace("lexical-unit", "citation"), lexemes[0]]
    _follow_references(records, by_id, headword)
    _drop_idle_type(records)
    senses = sense_table(path, records)
    spoken = [*written("pronunciation", phonetic=True), *written("pronunciation")]
    columns = {
        "word": headword,
        "pos": ["grammatical-info"],
        "pronunciation": [*spoken[:1], *written("lexical-unit", phonetic=True)[:1]],
        "entry_kind": ["morph-type", "variant-type", "complex-form-type"],
        "main_entry": ["variant of"],
        "parts": ["components"],
        "origin": ["etymology"],
    }
    named = filter(None, map(_WRITTEN.fullmatch, senses))
    glosses = {m[0]: language_code(m[2]) for m in named if m[1] in ("gloss", "definition")}
    return Fields(path, senses, columns, glosses)


def _record(entry: Element) -> RawEntry:
    record = RawEntry(entry.sourceline or 0)
    for child in entry:
        if child.tag == "sense":
            record.senses.extend(_senses(child, {}))
        elif child.tag == "etymology":
            add_value(record.fields, "etymology", _donor(child))
        elif child.tag == "relation" and child.get("type") in MADE_OF:
            _add_relation(record.fields, child)
        elif child.tag == "variant" and child.get("ref"):
            add_value(record.fields, "has variant", child.get("ref"))
        else:
            _add_field(record.fields, child)
    return record


def _senses(sense: Element, inherited: dict[str, str]) -> Iterator[dict[str, str]]:
    """A sense and its subsenses, which have its part of speech unless they state their own."""
    fields: dict[str, str] = {}
    for child in sense:
        if child.tag != "subsense":
            _add_field(fields, child)
    fields = inherited | fields
    yield fields
    for subsense in sense.iterchildren("subsense"):
        yield from _senses(subsense, {"grammatical-info": fields.get("grammatical-info", "")})


def _add_field(fields: dict[str, str], element: Element) -> None:
    """Add any other part of an entry or a sense, so that `columns` can name it."""
    name = element.tag
    if name in ("trait", "field"):
        # Version 0.15 calls a field's type its name.
        name = element.get("name") or element.get("type") or name
    add_value(fields, name, element.get("value"))
    forms = [element] if element.tag == "gloss" else element.iterchildren("form")
    for form in forms:
        add_value(fields, f"{name}[{form.get('lang', '')}]", text_of(form.find("text")))


def _add_relation(fields: dict[str, str], relation: Element) -> None:
    traits = {trait.get("name"): trait.get("value") for trait in relation.iterchildren("trait")}
    if "variant-type" in traits:
        add_value(fields, "variant of", relation.get("ref"))
        add_value(fields, "variant-type", f"variant: {traits['variant-type']}")
    else:
        add_value(fields, "components", relation.get("ref"))
        add_value(fields, "complex-form-type", traits.get("complex-form-type"))


def _donor(etymology: Element) -> str:
    """The language that an etymology says the word was borrowed from, or "" if it says none."""
    kind = etymology.get("type", "").lower()
    if text_of(etymology.find("form/text")).startswith("*") and kind != BORROWED:
        return ""
    # FLEx writes the type `proto` for any new etymology, and its language apart from that.
    languages = etymology.xpath("trait[@name='languages']/@value")
    languages += map(text_of, etymology.xpath("field[@type='languagenotes']/form/text"))
    if kind not in ("proto", "inherited"):
        languages.append(etymology.get("source", ""))
    languages += filter(_SAYS_LOAN.search, map(text_of, etymology.findall("gloss/text")))
    return next(filter(None, map(str, languages)), BORROWED if kind == BORROWED else "")


def _drop_idle_type(records: list[RawEntry]) -> None:
    """Where most entries are `borrowed`, that type was set for all, and only a donor counts."""
    if 2 * sum("etymology" in record.fields for record in records) > len(records):
        for record in records:
            if record.fields.get("etymology") == BORROWED:
                del record.fields["etymology"]


def _follow_references(
    records: list[RawEntry], by_id: dict[str, RawEntry], names: list[str]
) -> None:
    """Put headwords in place of the ids that relations refer to."""

    def headword(record: RawEntry) -> str:
        return next((record.fields[name] for name in names if name in record.fields), "")

    def referred(record: RawEntry, field: str) -> list[RawEntry]:
        return [by_id[ref] for ref in record.fields.pop(field, "").split(AND) if ref in by_id]

    for record in records:
        for field in ("variant of", "components"):
            for other in referred(record, field):
                add_value(record.fields, field, headword(other))
    for record in records:
        for variant in referred(record, "has variant"):
            add_value(variant.fields, "variant of", headword(record))
            add_value(variant.fields, "variant-type", "variant")

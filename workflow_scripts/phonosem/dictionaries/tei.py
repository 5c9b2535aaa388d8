"""A dictionary in TEI, as its Guidelines, TEI Lex-0 and FreeDict have it."""

from collections.abc import Iterator
from pathlib import Path

from phonosem.corpora.xml_files import Element
from phonosem.dictionaries.fields import Fields, RawEntry, add_value, sense_table
from phonosem.dictionaries.xml_entries import read_xml_entries, text_of
from phonosem.languages import language_code

ENTRIES = ("entry", "entryFree")
# A homograph or a related entry may stand within an entry, or within one of its senses.
NESTED = (*ENTRIES, "hom", "re")
TRANSLATIONS = ("trans", "translation", "translationEquivalent")
GLOSSES = ("translation", "def", "gloss")
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
COLUMNS = {
    "word": ["orth"],
    "pos": ["pos"],
    "pronunciation": ["pron"],
    "entry_kind": ["entry type", "form type"],
    "main_entry": ["parent entry", "xr der"],
    "origin": ["borrowing"],
}


def read_tei(path: Path, content: bytes) -> Fields:
    """Read every entry. A field with a language of its own is named as in `def[fr]`."""
    entries = read_xml_entries(path, content, *ENTRIES)
    senses = sense_table(path, (record for entry in entries for record in _records(entry, {})))
    glosses = {}
    for name in senses:
        field, _, language = name.removesuffix("]").partition("[")
        if field in GLOSSES:
            glosses[name] = language_code(language) if language else ""
    return Fields(path, senses, COLUMNS, glosses)


def _records(entry: Element, parent: dict[str, str]) -> Iterator[RawEntry]:
    """An entry, and those within it. One without a form of its own is a homograph of its parent."""
    fields = _headword(entry)
    if not fields:
        fields = dict(parent)
    elif parent.get("orth", fields["orth"]) != fields["orth"]:
        fields["parent entry"] = parent["orth"]
    add_value(fields, "entry type", entry.get("type"))
    for etymology in entry.xpath("(. | sense)/etym/descendant-or-self::etym"):
        add_value(fields, "borrowing", _donor(etymology))
    senses = list(_senses(entry, {}))
    nested = entry.xpath("(. | sense | sense/sense)/*")
    nested = [element for element in nested if element.tag in NESTED]
    if senses or not nested:
        yield RawEntry(entry.sourceline or 0, fields, senses)
    for element in nested:
        yield from _records(element, fields)


def _headword(entry: Element) -> dict[str, str]:
    """The fields of the form that is marked as the lemma, or else of the first."""
    forms = entry.xpath("(form | form/form | self::entryFree)[orth]")
    lemmas = [form for form in forms if form.get("type") in ("lemma", "headword")]
    plain = [form for form in forms if not form.get("type")]
    fields: dict[str, str] = {}
    for form in (lemmas or plain or forms)[:1]:
        spelling = form.find("orth")
        fields["orth"] = text_of(spelling) or spelling.get("value", "")
        add_value(fields, "pron", text_of(form.find("pron")))
        add_value(fields, "form type", form.get("type"))
        add_value(fields, "form type", spelling.get("extent"))
    return fields


def _senses(sense: Element, inherited: dict[str, str]) -> Iterator[dict[str, str]]:
    """The senses that have glosses. Each has the grammar of the sense or entry around it."""
    grammar: dict[str, str] = {}
    own: dict[str, str] = {}
    for element in sense.xpath("(. | form | gramGrp | form/gramGrp | gramGrp/gramGrp)/*"):
        if element.tag in ("pos", "gram", "gen", "number", "subc", "usg"):
            name = element.get("type", "gram") if element.tag == "gram" else element.tag
            add_value(
                grammar, name, element.get("norm") or text_of(element) or element.get("value")
            )
    for element in sense:
        if element.tag == "xr":
            add_value(
                grammar, f"xr {element.get('type', '')}".strip(), text_of(element.find("ref"))
            )
        elif element.tag in ("def", "gloss", "note"):
            add_value(own, _named(element.tag, element), text_of(element))
        elif element.tag == "trans" or (element.tag == "cit" and _is_translation(element)):
            for text in element.xpath("quote | q | tr | form/orth") or [element]:
                add_value(own, _named("translation", text), text_of(text))
    grammar = inherited | grammar
    if any(name.startswith(GLOSSES) for name in own):
        yield grammar | own
    for inner in sense.iterchildren("sense"):
        yield from _senses(inner, grammar)


def _is_translation(citation: Element) -> bool:
    return citation.get("type") in TRANSLATIONS


def _named(field: str, element: Element) -> str:
    """A field's name with its language. That of the entry is the headword's, so it is left out."""
    for each in (element, *element.iterancestors()):
        if each.tag in NESTED:
            break
        if language := each.get(LANGUAGE):
            return f"{field}[{language}]"
    return field


def _donor(etymology: Element) -> str:
    """The language of a borrowing. Any other etymology may tell of an inherited word."""
    if not etymology.get("type", "").lower().startswith(("borrow", "loan")):
        return ""
    named = text_of(etymology.find(".//lang"))
    return named or str(next(iter(etymology.xpath(".//@xml:lang")), "borrowed"))

"""One small dictionary in each format, and a way to see what is read of a file."""

import json

from phonosem.dictionaries.entries import list_entries
from phonosem.dictionaries.formats import read_fields
from phonosem.tables.declared import DeclaredTable
from phonosem.tables.tally import Tally

# What every sample says: each word's glosses, and its facts that are not empty.
EXPECTED = {
    "pata": (["flat", "wide"], {"pos": "adjective", "pronunciation": "ˈpata"}),
    "kiri": (["sharp"], {"pos": "adjective"}),
    "meja": (["table"], {"pos": "noun", "origin": "Malay"}),
    "-ni": (["LOC"], {"pos": "suffix", "entry_kind": "affix"}),
    "patani": (["plain"], {"pos": "noun", "main_entry": "pata"}),
}
TABLE = """\
word,gloss,pos,pronunciation,origin,main entry
pata,flat,adjective,ˈpata,,
,wide,adjective,,,
kiri,sharp,adjective,,,
meja,table,noun,,Malay,
-ni,LOC,suffix,,,
patani,plain,noun,,,pata
"""
TOOLBOX = r"""\_sh v3.0  400  MDF 4.0

\lx pata
\ph ˈpata
\ps adjective
\sn 1
\ge flat
\gn datar
\xe It is round.
\sn 2
\ge wide
\gn lebar
\se patani
\ps noun
\ge plain
\gn dataran

\lx kiri
\ps adjective
\ge sharp
\gn tajam

\lx meja
\ps noun
\ge table
\gn meja
\bw Malay

\lx -ni
\ps suffix
\ge LOC
"""


def form(text, language="qaa"):
    return f'<form lang="{language}"><text>{text}</text></form>'


def lift_sense(pos, english, indonesian="", more=""):
    glosses = {"id": indonesian, "en": english}.items()
    inner = "".join(f'<gloss lang="{k}"><text>{text}</text></gloss>' for k, text in glosses if text)
    return f'<sense><grammatical-info value="{pos}"/>{inner}{more}</sense>'


def lift_entry(word, *parts, attributes=""):
    unit = f"<lexical-unit>{form(word)}</lexical-unit>"
    return f'<entry id="{word}_1" {attributes}>{unit}{"".join(parts)}</entry>\n'


def lift(*entries):
    return f'<?xml version="1.0"?>\n<!-- FLEx -->\n<lift version="0.13">\n{"".join(entries)}</lift>'


LIFT = lift(
    lift_entry(
        "pata",
        f"<pronunciation>{form('ˈpata', 'qaa-fonipa')}</pronunciation>",
        lift_sense("adjective", "flat", "datar"),
        lift_sense("adjective", "wide", "lebar"),
    ),
    lift_entry("kiri", lift_sense("adjective", "sharp", "tajam")),
    lift_entry("meja", '<etymology type="borrowed" source="Malay"/>', lift_sense("noun", "table")),
    lift_entry("-ni", '<trait name="morph-type" value="suffix"/>', lift_sense("suffix", "LOC")),
    lift_entry("patani", '<relation type="main" ref="pata_1"/>', lift_sense("noun", "plain")),
)


def tei(*entries):
    body = "\n".join(entries)
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>\n{body}\n</body></text></TEI>'


def tei_entry(word, pos, *glosses, in_form="", more=""):
    senses = "".join(f'<sense><cit type="trans"><quote>{g}</quote></cit></sense>' for g in glosses)
    head = f"<form><orth>{word}</orth>{in_form}</form><gramGrp><pos>{pos}</pos></gramGrp>"
    return f"<entry>{head}{senses}{more}</entry>"


TEI = tei(
    tei_entry(
        "pata",
        "adjective",
        "flat",
        "wide",
        in_form="<pron>ˈpata</pron>",
        more=tei_entry("patani", "noun", "plain"),
    ),
    tei_entry("kiri", "adjective", "sharp"),
    tei_entry("meja", "noun", "table", more='<etym type="borrowing"><lang>Malay</lang></etym>'),
    tei_entry("-ni", "suffix", "LOC"),
)
# Its columns are found by their CLDF properties, and not by their names.
ENTRIES = """\
Key,Lect,Lemma,Class,Pronunciation,Source_Language,Main_Entry
e1,x,pata,adjective,ˈpata,,
e2,x,kiri,adjective,,proto-Oceanic,
e3,x,meja,noun,,Malay,
e4,x,-ni,suffix,,,
e5,x,patani,noun,,,e1
"""
SENSES = """\
Key,Text,Of,alt_translation1
s1,flat,e1,datar
s2,sharp,e2,tajam
s3,wide,e1,lebar
s4,table,e3,meja
s5,LOC,e4,
s6,plain,e5,dataran
"""
TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"


def write_cldf(folder, entries=ENTRIES, senses=SENSES):
    """Returns the metadata file."""
    folder.mkdir(parents=True)
    properties = {"Key": "id", "Lect": "languageReference", "Lemma": "headword"}
    properties |= {"Class": "partOfSpeech", "Text": "description", "Of": "entryReference"}
    tables = []
    for kind, name, text in (("Entry", "a.csv", entries), ("Sense", "b.csv", senses)):
        (folder / name).write_text(text, encoding="utf-8")
        columns = [
            {"name": each}
            | ({"propertyUrl": TERMS + properties[each]} if each in properties else {})
            for each in text.splitlines()[0].split(",")
        ]
        schema = {"columns": columns}
        tables.append({"url": name, "dc:conformsTo": f"{TERMS}{kind}Table", "tableSchema": schema})
    metadata = {"@context": "http://www.w3.org/ns/csvw", "dc:conformsTo": f"{TERMS}Dictionary"}
    (folder / "cldf-metadata.json").write_text(json.dumps(metadata | {"tables": tables}))
    return folder / "cldf-metadata.json"


def saved(folder, text, name="dictionary", **columns):
    (folder / name).write_text(text, encoding="utf-8")
    return DeclaredTable(folder / name, columns=columns)


def read(path, glosses=None, language="qaa", encoding="utf-8"):
    """Each word's glosses and facts. The glosses are the English ones, or else the first field."""
    fields = read_fields(path, encoding, "en")
    english = [name for name, own in fields.glosses.items() if own == "en"]
    entries = list_entries(fields, glosses or english or [*fields.glosses][:1], language, Tally(""))
    return {
        word: (list(own["gloss"]), {k: v for k, v in entries.facts.loc[word].items() if v})
        for word, own in entries.senses.groupby("word")
    }

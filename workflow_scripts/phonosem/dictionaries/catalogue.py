"""The wordnets of other languages that NLTK's data holds, with their licences and citations.

A language is built in if its wordnets have 5,000 one-word lemmas together. The Snakefile imports
this module, so it uses the standard library only.
"""

from dataclasses import dataclass

WORDNET_LICENCE = "WordNet-style licence"


@dataclass(frozen=True)
class Project:
    """The makers of a wordnet. `file` is its path in NLTK's corpora, with {} for the language."""

    title: str
    licence: str
    cited_as: str
    work: str
    file: str


def _omw(folder: str, title: str, licence: str, cited_as: str, work: str) -> Project:
    return Project(title, licence, cited_as, work, f"omw-1.4/{folder}/wn-data-{{}}.tab")


WIKTIONARY = Project(
    "Wiktionary's translations",
    "CC BY-SA 3.0",
    "Bond and Foster (2013)",
    "Linking and extending an open multilingual wordnet. ACL, 1352–1362.",
    "extended_omw/wikt/wn-wikt-{}.tab",
)
# By their folders in the Open Multilingual Wordnet.
_PROJECTS = {
    row[0]: _omw(*row)
    for row in [
        (
            "arb",
            "Arabic WordNet",
            "CC BY-SA 3.0",
            "Abouenour, Bouzoubaa and Rosso (2013)",
            "On the evaluation and improvement of Arabic WordNet coverage and usability. Language "
            "Resources and Evaluation 47, 891–917.",
        ),
        (
            "bul",
            "the BulTreeBank Wordnet",
            "CC BY 3.0",
            "Simov and Osenova (2010)",
            "Constructing of an Ontology-based Lexicon for Bulgarian. LREC.",
        ),
        (
            "cow",
            "the Chinese Open Wordnet",
            WORDNET_LICENCE,
            "Wang and Bond (2013)",
            "Building the Chinese Open Wordnet (COW): Starting from Core Synsets. IJCNLP, 10–18.",
        ),
        (
            "dan",
            "DanNet",
            WORDNET_LICENCE,
            "Pedersen, Nimb, Asmussen, Sørensen, Trap-Jensen and Lorentzen (2009)",
            "DanNet: the challenge of compiling a WordNet for Danish by reusing a monolingual "
            "dictionary. Language Resources and Evaluation 43, 269–299.",
        ),
        (
            "ell",
            "the Greek Wordnet",
            "Apache-2.0",
            "okfngr/wordnet",
            "The Greek Wordnet. https://github.com/okfngr/wordnet.",
        ),
        (
            "fin",
            "FinnWordNet",
            "CC BY 3.0",
            "Lindén and Carlson (2010)",
            "FinnWordNet: WordNet på finska via översättning. LexicoNordica 17, 119–140.",
        ),
        (
            "fra",
            "WOLF",
            "CeCILL-C",
            "Sagot and Fišer (2008)",
            "Building a free French wordnet from multilingual resources. LREC.",
        ),
        (
            "heb",
            "the Hebrew Wordnet",
            WORDNET_LICENCE,
            "Ordan and Wintner (2007)",
            "Hebrew WordNet: a test case of aligning lexical databases across languages. "
            "International Journal of Translation 19, 39–58.",
        ),
        (
            "hrv",
            "the Croatian Wordnet",
            "CC BY 3.0",
            "Oliver, Šojat and Srebačić (2015)",
            "Automatic Expansion of Croatian Wordnet. 29th CALS conference, Zadar.",
        ),
        (
            "isl",
            "IceWordNet",
            "CC BY 3.0",
            "Sigmundsson (1985)",
            "Íslensk samheitaorðabók. Reykjavík.",
        ),
        (
            "ita",
            "MultiWordNet",
            "CC BY 3.0",
            "Pianta, Bentivogli and Girardi (2002)",
            "MultiWordNet: Developing an Aligned Multilingual Database. Global WordNet "
            "Conference, 293–302.",
        ),
        (
            "iwn",
            "ItalWordNet",
            "ODC-By 1.0",
            "Toral, Bracale, Monachini and Soria (2010)",
            "Rejuvenating the Italian WordNet: upgrading, standardising, extending. Global "
            "WordNet Conference.",
        ),
        (
            "jpn",
            "the Japanese WordNet",
            WORDNET_LICENCE,
            "Isahara, Bond, Uchimoto, Utiyama and Kanzaki (2008)",
            "Development of the Japanese WordNet. LREC.",
        ),
        (
            "mcr",
            "the Multilingual Central Repository",
            "CC BY 3.0",
            "Gonzalez-Agirre, Laparra and Rigau (2012)",
            "Multilingual Central Repository version 3.0: upgrading a very large lexical "
            "knowledge base. Global WordNet Conference.",
        ),
        (
            "msa",
            "Wordnet Bahasa",
            "MIT",
            "Mohamed Noor, Sapuan and Bond (2011)",
            "Creating the Open Wordnet Bahasa. PACLIC, 258–267.",
        ),
        (
            "nld",
            "Open Dutch WordNet",
            "CC BY-SA 4.0",
            "Postma, van Miltenburg, Segers, Schoen and Vossen (2016)",
            "Open Dutch WordNet. Global WordNet Conference.",
        ),
        (
            "nor",
            "the Norwegian Wordnet",
            WORDNET_LICENCE,
            "Fjeld and Nygaard (2009)",
            "NorNet: a monolingual wordnet of modern Norwegian. NEALT Proceedings 7, 13–16.",
        ),
        (
            "pol",
            "plWordNet",
            WORDNET_LICENCE,
            "Piasecki, Szpakowicz and Broda (2009)",
            "A Wordnet from the Ground Up. Wrocław University of Technology Press.",
        ),
        (
            "por",
            "OpenWN-PT",
            "CC BY-SA 3.0",
            "de Paiva and Rademaker (2012)",
            "Revisiting a Brazilian WordNet. Global WordNet Conference.",
        ),
        (
            "ron",
            "the Romanian Wordnet",
            "CC BY-SA",
            "Tufiş, Ion, Bozianu, Ceauşu and Ştefănescu (2008)",
            "Romanian WordNet: Current State, New Applications and Prospects. Global WordNet "
            "Conference, 441–452.",
        ),
        (
            "slk",
            "the Slovak and Lithuanian WordNet",
            "CC BY-SA 3.0",
            "Garabík and Pileckytė (2013)",
            "From Multilingual Dictionary to Lithuanian WordNet. Natural Language Processing, "
            "Corpus Linguistics, E-Learning, 74–80.",
        ),
        (
            "slv",
            "sloWNet",
            "CC BY-SA 3.0",
            "Fišer, Novak and Erjavec (2012)",
            "sloWNet 3.0: development, extension and cleaning. Global WordNet Conference, 113–117.",
        ),
        (
            "swe",
            "SALDO's wordnet",
            "CC BY 3.0",
            "Borin, Forsberg and Lönngren (2013)",
            "SALDO: a touch of yin to WordNet's yang. Language Resources and Evaluation 47, "
            "1191–1211.",
        ),
        (
            "tha",
            "the Thai Wordnet",
            WORDNET_LICENCE,
            "Thoongsup, Charoenporn, Robkop, Sinthurahat, Mokarat, Sornlertlamvanich and Isahara "
            "(2009)",
            "Thai Wordnet Construction. 7th Workshop on Asian Language Resources.",
        ),
    ]
} | {"wikt": WIKTIONARY}


@dataclass(frozen=True)
class LanguageWordnet:
    """A language's `name`, its `code` in file names, and its number of one-word lemmas."""

    name: str
    code: str
    words: int
    folders: str = "wikt"

    @property
    def projects(self) -> list[Project]:
        return [_PROJECTS[folder] for folder in self.folders.split()]

    @property
    def title(self) -> str:
        return f"the {self.name} words of {' and '.join(each.title for each in self.projects)}"


WORDNETS = {
    "ar": LanguageWordnet("Arabic", "arb", 12_334, "arb wikt"),
    "bg": LanguageWordnet("Bulgarian", "bul", 11_392, "bul wikt"),
    "ca": LanguageWordnet("Catalan", "cat", 32_840, "mcr wikt"),
    "cs": LanguageWordnet("Czech", "ces", 11_970),
    "da": LanguageWordnet("Danish", "dan", 9_805, "dan wikt"),
    "de": LanguageWordnet("German", "deu", 23_091),
    "el": LanguageWordnet("Greek", "ell", 17_076, "ell wikt"),
    "eo": LanguageWordnet("Esperanto", "epo", 7_572),
    "es": LanguageWordnet("Spanish", "spa", 30_900, "mcr wikt"),
    "eu": LanguageWordnet("Basque", "eus", 21_976, "mcr wikt"),
    "fi": LanguageWordnet("Finnish", "fin", 92_395, "fin wikt"),
    "fr": LanguageWordnet("French", "fra", 37_720, "fra wikt"),
    "gl": LanguageWordnet("Galician", "glg", 15_152, "mcr wikt"),
    "he": LanguageWordnet("Hebrew", "heb", 8_438, "heb wikt"),
    "hr": LanguageWordnet("Croatian", "hrv", 22_431, "hrv"),
    "hu": LanguageWordnet("Hungarian", "hun", 10_351),
    "hy": LanguageWordnet("Armenian", "hye", 5_627),
    "id": LanguageWordnet("Indonesian", "ind", 26_959, "msa wikt"),
    "is": LanguageWordnet("Icelandic", "isl", 14_493, "isl wikt"),
    "it": LanguageWordnet("Italian", "ita", 39_841, "ita iwn wikt"),
    "ja": LanguageWordnet("Japanese", "jpn", 92_801, "jpn wikt"),
    "ko": LanguageWordnet("Korean", "kor", 7_981),
    "lt": LanguageWordnet("Lithuanian", "lit", 10_750, "slk wikt"),
    "mk": LanguageWordnet("Macedonian", "mkd", 5_880),
    "ms": LanguageWordnet("Malay", "zsm", 25_556, "msa wikt"),
    "nb": LanguageWordnet("Norwegian", "nob", 9_802, "nor wikt"),
    "nl": LanguageWordnet("Dutch", "nld", 43_507, "nld wikt"),
    "pl": LanguageWordnet("Polish", "pol", 37_121, "pol wikt"),
    "pt": LanguageWordnet("Portuguese", "por", 34_206, "por wikt"),
    "ro": LanguageWordnet("Romanian", "ron", 49_941, "ron wikt"),
    "ru": LanguageWordnet("Russian", "rus", 21_292),
    "sk": LanguageWordnet("Slovak", "slk", 18_322, "slk wikt"),
    "sl": LanguageWordnet("Slovene", "slv", 30_540, "slv wikt"),
    "sr": LanguageWordnet("Serbo-Croatian", "hbs", 15_500),
    "sv": LanguageWordnet("Swedish", "swe", 14_851, "swe wikt"),
    "th": LanguageWordnet("Thai", "tha", 79_007, "tha wikt"),
    "tr": LanguageWordnet("Turkish", "tur", 7_275),
    "vo": LanguageWordnet("Volapük", "vol", 5_093),
    "zh": LanguageWordnet("Chinese", "cmn", 64_204, "cow wikt"),
}
# Other codes that a built-in language goes by.
ALSO_SERVES = {"no": "nb", "bs": "sr"}


def wordnet_for(language: str | None) -> str | None:
    """The key in WORDNETS that serves a language, if there is one."""
    code = ALSO_SERVES.get(language or "", language)
    return code if code in WORDNETS else None

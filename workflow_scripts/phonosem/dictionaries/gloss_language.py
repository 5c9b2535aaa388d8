"""Which of a dictionary's fields hold glosses in a language, and whether they really are in it."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import regex

from phonosem.dictionaries.catalogue import WORDNETS, wordnet_for
from phonosem.dictionaries.fields import Fields
from phonosem.dictionaries.gloss_text import meaning_of
from phonosem.errors import UserError
from phonosem.lookups.frequencies import has_frequencies, zipf_of
from phonosem.tables.typed_text import quoted

SAMPLE = 500
# A field is in the language if it has this much of the best field's share of familiar words.
NEARLY_AS_FAMILIAR = 0.8
# Words under Zipf 3 are unknown to wordfreq's small lists, and count as this.
RARE_ZIPF = 2.0
# A gloss belongs to another language if its words are so much commoner there, on the Zipf scale.
CLEARLY_COMMONER = 1.0
# Languages that fit within so much of each other are named together, as Indonesian and Malay are.
AS_LIKELY = 0.25
# With more than this share of its glosses in one other language, a dictionary is refused.
MOST_FOREIGN = 0.25
# Languages of glosses that wordfreq can tell, but that have no built-in wordnet.
OTHER_NAMES = {
    "en": "English",
    "bn": "Bengali",
    "fa": "Persian",
    "fil": "Filipino",
    "hi": "Hindi",
    "uk": "Ukrainian",
    "ur": "Urdu",
    "vi": "Vietnamese",
}
NAMES = {code: wordnet.name for code, wordnet in WORDNETS.items()} | OTHER_NAMES
# Their lists are slow to search, and their scripts already keep them apart from other languages.
UNSPACED = ("ja", "ko", "zh")
_WORD = regex.compile(r"[\p{L}\p{M}]{2,}")

# Says of some glosses what share of their words is familiar in the language.
Familiarity = Callable[[Sequence[str]], float]


def choose_gloss_fields(fields: Fields, language: str, familiarity: Familiarity) -> list[str]:
    """Return the fields that the file says are in the language, and the unmarked that look it."""
    filled = {name: own for name, own in fields.glosses.items() if name in fields.senses}
    if not filled:
        raise UserError(
            f"{fields.path}: no entry has a gloss. Declare the field that holds them, among "
            f"{', '.join(fields.senses):.400}: {{path: {fields.path}, columns: {{gloss: FIELD}}}}"
        )
    marked = [name for name, own in filled.items() if own == language]
    possible = [name for name, own in filled.items() if own in (language, "")] if marked else filled
    if len(possible) == 1 or possible == marked:
        return list(possible)
    shares = {name: familiarity(sample_of(fields.senses[name])) for name in possible}
    # A field with a handful of glosses may look familiar by chance, and must not set the bar.
    sizes = {name: (fields.senses[name] != "").sum() for name in possible}
    best = max(shares[name] for name in possible if 10 * sizes[name] >= max(sizes.values()))
    return [
        name for name in possible if name in marked or shares[name] >= NEARLY_AS_FAMILIAR * best
    ]


def sample_of(glosses: pd.Series) -> list[str]:
    """Return distinct glosses from all over a dictionary."""
    distinct = glosses[glosses != ""].unique()
    return list(distinct[:: len(distinct) // SAMPLE + 1])


def check_gloss_language(path: Path, glosses: Sequence[str], language: str) -> None:
    """Refuse a sample of glosses if many of them are clearly in one other language."""
    rivals, foreign = _likeliest_rivals(glosses, language)
    if len(foreign) > max(MOST_FOREIGN * len(glosses), 1):
        advice = "Set " + " or ".join(f"`gloss_language: {code}`" for code in rivals)
        if not any(code == "en" or wordnet_for(code) for code in rivals):
            advice += ", with a space of that language as `gloss_space`"
        raise UserError(
            f"{path}: the glosses are read as {name_of(language)}, but "
            f"{len(foreign) / len(glosses):.0%} of them look {' or '.join(map(name_of, rivals))}, "
            f"as {quoted(foreign[0])} does. {advice}, or declare another field as the gloss."
        )


def name_of(language: str) -> str:
    return NAMES.get(language, f"the language {language}")


def _likeliest_rivals(glosses: Sequence[str], language: str) -> tuple[list[str], list[str]]:
    """The other languages that fit the glosses best, and the glosses that are clearly theirs."""
    if not has_frequencies(language) or language in UNSPACED:
        return [], []
    words = pd.Series([_WORD.findall(meaning_of(gloss, "").lower()) for gloss in glosses], glosses)
    words = words.explode().dropna()
    if words.empty:
        return [], []
    codes, distinct = pd.factorize(words)

    def commonness(code: str) -> pd.Series:
        zipf = np.maximum(zipf_of(distinct, code, "small"), RARE_ZIPF)
        return pd.Series(zipf[codes], words.index).groupby(level=0, sort=False).mean()

    own = commonness(language)
    # Glosses of common words cannot be much commoner elsewhere, which spares reading every list.
    if (own < 4).sum() <= MOST_FOREIGN * len(glosses) and language == "en":
        return [], []
    rivals = [code for code in NAMES if has_frequencies(code) and code not in UNSPACED]
    gains = pd.DataFrame({code: commonness(code) - own for code in rivals if code != language})
    means = gains.mean().sort_values(ascending=False, kind="stable")
    likeliest = list(means.index[means >= means.iloc[0] - AS_LIKELY])
    return sorted(likeliest), list(gains.index[gains[likeliest[0]] > CLEARLY_COMMONER])

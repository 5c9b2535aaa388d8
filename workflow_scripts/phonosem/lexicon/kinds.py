"""Stage 3: words that are no ordinary words of the language, such as names and function words.

Each of these kinds has its own sounds and its own uses, and so would pass for sound symbolism.
"""

import re
from collections import Counter

import numpy as np
import pandas as pd
from fontTools.unicodedata import script

from phonosem.lexicon.authority import GUESS, SOURCE
from phonosem.lexicon.guesses import names
from phonosem.lexicon.lemmas import COMMONEST
from phonosem.lexicon.likeness import VERY_CLOSE, used_like
from phonosem.lexicon.sources import in_text_too
from phonosem.lexicon.vocabulary import Vocabulary
from phonosem.lookups.frequencies import zipf_of
from phonosem.lookups.stop_words import stop_words

# The values of the column `kind`, which is empty for an ordinary word.
OTHER_SCRIPT, FUNCTION, ABBREVIATION = "in another script", "a function word", "an abbreviation"
NAME, LETTER, AFFIX = "a name", "the name of a letter", "an affix or clitic"
UNKNOWN, FOREIGN = "unknown to the lemmatiser", "a foreign word"
PHRASE, FORM = "a phrase", "a form or variant of another word"
KINDS = (OTHER_SCRIPT, AFFIX, PHRASE, FUNCTION, ABBREVIATION, LETTER, NAME, UNKNOWN, FOREIGN, FORM)

# The tags of closed classes: of Universal Dependencies, of UniDic and ChaSen, and of dictionaries.
CLOSED = {"adp", "aux", "cconj", "sconj", "det", "num", "part", "pron"}
CLOSED |= {"助詞", "助動詞", "代名詞", "接続詞", "連体詞", "接頭辞", "接頭詞", "接尾辞"}
CLOSED |= {"pronoun", "conj", "conjunction", "prep", "preposition", "postposition", "article"}
CLOSED |= {
    "determiner",
    "numeral",
    "auxiliary",
    "particle",
    "prefix",
    "suffix",
    "cop",
    "copula",
    "prt",
}
PROPER = {"propn", "name", "proper noun"}

# Japanese is written in all three.
SAME_SCRIPT = {"Kana": "Hira", "Hani": "Hira"}
NO_SCRIPT = {"Zyyy", "Zinh"}
NUMERAL = re.compile("(?=..)c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
# A word that is one token in 2,000 is grammar. A stop word is from about one in 30,000 on.
GRAMMAR_ZIPF, STOP_WORD_ZIPF, MOST_GRAMMAR = 5.7, 4.5, 0.02
# A word does not inflect if one form is this share of its lemma; the rest may be misprints.
ONE_FORM = 0.95
FOREIGN_ZIPF, MAX_EXAMPLES = 3.0, 5000
# In glosses of any language, the word for a letter is one that three single letters share. It is
# in no more than this share of all glosses, or than an alphabet has letters.
LEAST_LETTERS, RARE_TERM, ALPHABET = 3, 0.02, 50
GLOSS_WORD = re.compile(r"[^\W\d_]{3,}")
# How an English gloss shows an inflected form: "plural of kichwa", or "we have".
INFLECTED = re.compile(
    r"\b(plural|singular|dual|pl|sg|past|present|future|perfect|participle|imperative|passive"
    r"|causative|reciprocal|diminutive|feminine|masculine|comparative|superlative|variant)"
    r"\.?( form| tense)? of\b|^\W*(i|you|he|she|it|we|they|there|am|is|are|was|were) ",
    re.IGNORECASE,
)


def add_kinds(words: pd.DataFrame, vocabulary: Vocabulary, other_names: np.ndarray) -> pd.DataFrame:
    """Add the first `kind` that each word is of, and who decided: `kind_by`.

    `other_names` are the vectors of names that the space has and the table does not.
    """
    stated = stated_kinds(words)
    grammar = function_words(words, vocabulary.language) | (stated == FUNCTION)
    guesses = {
        OTHER_SCRIPT: other_script(words),
        FUNCTION: grammar | particles(words, vocabulary, grammar),
        ABBREVIATION: abbreviations(words, vocabulary),
        LETTER: letter_names(words, vocabulary),
        NAME: names.guess_names(words, vocabulary, other_names),
        UNKNOWN: ~words["known"].to_numpy(dtype=bool),
        FOREIGN: foreign_words(words, vocabulary.language),
        FORM: glossed_as_forms(words),
    }
    guessed = np.select(list(guesses.values()), list(guesses), "")
    kind = np.where(stated != "", stated, guessed)
    from_names = names.made_from_names(words, vocabulary, kind == NAME) & (kind == "")
    kind = np.where(from_names, NAME, kind).astype(object)
    return words.assign(kind=kind, kind_by=np.where(stated != "", SOURCE, GUESS))


def stated_kinds(words: pd.DataFrame) -> np.ndarray:
    """The kind that the source's tags and fields give each word, or ""."""
    tags = [words[column].str.lower().str.rstrip(".") for column in ("tag", "pos")]
    entry = words["entry_kind"]
    pooled = words["head"] != words.index
    in_words = words["word"].map(lambda word: len(set(word.split())) > 1)
    # A dictionary may have only the name Rosa, where the corpus beside it has rosa.
    lower = (words["sources"] != "") & words["upper"].notna() & (words["capitalised"] < 0.5)
    stated = {
        AFFIX: entry.isin(["affix", "clitic"]) | words["word"].str.contains("^[-=]|[-=]$"),
        PHRASE: (entry == "phrase") | in_words,
        FUNCTION: tags[0].isin(CLOSED) | tags[1].isin(CLOSED),
        NAME: (((entry == "name") | tags[1].isin(PROPER)) & ~lower) | (words["proper"] > 0.5),
        FORM: entry.isin(["variant", "inflected"]) & ~pooled,
    }
    return np.select([each.to_numpy(dtype=bool) for each in stated.values()], list(stated), "")


def other_script(words: pd.DataFrame) -> np.ndarray:
    """Words with a letter from outside the script that most of the running text is in."""
    spelt = words["word"].tolist()
    scripts = {sign: SAME_SCRIPT.get(script(sign), script(sign)) for sign in set("".join(spelt))}
    use: Counter[str] = Counter()
    for word, zipf in zip(spelt, words["zipf"].tolist(), strict=True):
        use[scripts[word.lstrip("'-=")[:1] or word[0]]] += 10**zipf
    usual = {max(use, key=use.__getitem__), *NO_SCRIPT}
    allowed = {sign for sign, name in scripts.items() if name in usual}
    return np.array([not allowed.issuperset(word) for word in spelt])


def function_words(words: pd.DataFrame, language: str) -> np.ndarray:
    """Common stop words, or without a list of those the very commonest words.

    The lists also hold words such as ring and small. Those inflect, and are not quite so common.
    """
    zipf = words["text_zipf"]
    if not stop_words(language):
        # In a short list of words, every word is frequent.
        commonest = zipf.rank(ascending=False, method="max") <= MOST_GRAMMAR * len(words)
        return (commonest & (zipf >= GRAMMAR_ZIPF)).to_numpy()
    common = (zipf >= GRAMMAR_ZIPF) | ((zipf >= STOP_WORD_ZIPF) & _never_inflect(words))
    return (words["word"].isin(stop_words(language)) & common).to_numpy()


def particles(words: pd.DataFrame, vocabulary: Vocabulary, grammar: np.ndarray) -> np.ndarray:
    """Where most words inflect, those that do not and are used as the `grammar` words are.

    No list of stop words is complete, and those that it lacks come in series: drauf, drum, dran.
    """
    fixed, vectors = _never_inflect(words), vocabulary.vectors
    others = np.flatnonzero(~grammar & words["known"].to_numpy(dtype=bool))
    commonest = words["zipf"].iloc[others].nlargest(COMMONEST).index
    if not len(others) or fixed[commonest].mean() > 0.5 or (words["pos"] != "").mean() > 0.5:
        return np.zeros(len(words), dtype=bool)
    sample = others[:: len(others) // MAX_EXAMPLES + 1]
    is_grammar = used_like(vectors[grammar & fixed], vectors[sample])
    return fixed & ~words["capital"].to_numpy() & is_grammar(vectors)


def abbreviations(words: pd.DataFrame, vocabulary: Vocabulary) -> np.ndarray:
    """By the corpus's capitals and full stops, and by shape. Roman numerals are among them."""
    shaped = _single_letters(words) | words["word"].map(NUMERAL.fullmatch).notna().to_numpy()
    has_vowel = np.array([bool(nuclei) for nuclei in vocabulary.shapes.nuclei])
    if has_vowel.mean() > 0.9:
        shaped |= ~has_vowel
    shaped &= ~words["vouched"].to_numpy() | in_text_too(words)
    return shaped | ((words["upper"] > 0.5) | (words["dotted"] > 0.9)).to_numpy()


def letter_names(words: pd.DataFrame, vocabulary: Vocabulary) -> np.ndarray:
    """Short words that are glossed as letters, and are very close to two words of one letter.

    Closeness alone is not enough: a single letter may be a word, as Swedish å (river) is, and in
    running text it is seldom a letter's name. Nor is the gloss, since a letter is also post.
    """
    glossed = (words["gloss"] != "").to_numpy()
    likeness, letters = vocabulary.likeness, np.flatnonzero(_single_letters(words) & glossed)
    close = likeness.grade(likeness.vectors @ likeness.vectors[letters].T) >= VERY_CLOSE
    short = np.array([len(nuclei) <= 2 for nuclei in vocabulary.shapes.nuclei])
    return _glossed_as_letters(words, letters) & short & (close.sum(axis=1) >= 2)


def foreign_words(words: pd.DataFrame, language: str) -> np.ndarray:
    """Words that are ten times as common in English or French as here. English has WordNet."""
    foreign = np.zeros(len(words), dtype=bool)
    rows = np.flatnonzero(words["text_zipf"].notna() & words["known"])
    least = np.maximum(words["text_zipf"].to_numpy()[rows] + 1, FOREIGN_ZIPF)
    if language != "en" and len(rows):
        for other in {"en", "fr"} - {language}:
            foreign[rows] |= zipf_of(words["word"].iloc[rows], other, "small") > least
    return foreign


def glossed_as_forms(words: pd.DataFrame) -> np.ndarray:
    """Words whose gloss shows them to be inflected."""
    return np.array([INFLECTED.search(gloss) is not None for gloss in words["gloss"]])


def _glossed_as_letters(words: pd.DataFrame, letters: np.ndarray) -> np.ndarray:
    """Whose gloss has "letter", or the rare word that most glosses of the rows `letters` have."""
    terms = [set(GLOSS_WORD.findall(gloss.lower())) for gloss in words["gloss"]]
    shared = Counter(term for row in letters for term in sorted(terms[row]))
    marks, most_uses = {"letter"}, max(RARE_TERM * sum(map(bool, terms)), ALPHABET)
    for term, count in shared.most_common():
        if count >= LEAST_LETTERS and sum(term in own for own in terms) <= most_uses:
            marks.add(term)
            break
    return np.array([not marks.isdisjoint(own) for own in terms], dtype=bool)


def _single_letters(words: pd.DataFrame) -> np.ndarray:
    """A kana or a Chinese character is no letter, and has no capital."""
    return np.array([len(word) == 1 and word.upper() != word for word in words["word"]])


def _never_inflect(words: pd.DataFrame) -> np.ndarray:
    counts = (10 ** words["zipf"]).groupby(words["head"])
    return (counts.transform("max") >= ONE_FORM * counts.transform("sum")).to_numpy()

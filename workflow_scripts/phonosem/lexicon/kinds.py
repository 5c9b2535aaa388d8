"""Words that are no ordinary words of the language: names, foreign words, function words.

Each of these kinds has its own sounds and its own uses, and so would pass for sound symbolism.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import regex
import stopwordsiso
from anyascii import anyascii
from fontTools.unicodedata import script

from phonosem.corpora.lemmatiser import dictionary_of, is_capitalised
from phonosem.languages import fold
from phonosem.lexicon.entries import CAPITALISING
from phonosem.lexicon.headwords import COMMONEST
from phonosem.lexicon.likeness import Likeness, used_like
from phonosem.lexicon.shapes import Shapes
from phonosem.spaces.table import read_rows, read_words
from phonosem.stats.seeds import generator
from phonosem.stats.vectors import normalise

OTHER_SCRIPT, ABBREVIATION, FUNCTION = "in another script", "an abbreviation", "a function word"
NAME, FOREIGN, UNKNOWN = "a name", "a foreign word", "unknown to the lemmatiser"
# Only a dictionary has these.
PHRASE, FORM = "a phrase", "glossed as a form of another word"
KINDS = (OTHER_SCRIPT, FUNCTION, ABBREVIATION, NAME, UNKNOWN, FOREIGN, PHRASE, FORM)

# Japanese is written in all three.
SAME_SCRIPT = {"Kana": "Hira", "Hani": "Hira"}
NO_SCRIPT = {"Zyyy", "Zinh"}
NUMERAL = regex.compile("(?=..)c{0,3}(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})")
# Universal Dependencies' closed classes, and UniDic's and ChaSen's.
CLOSED = {"adp", "aux", "cconj", "sconj", "det", "num", "part", "pron"}
CLOSED |= {"助詞", "助動詞", "代名詞", "接続詞", "連体詞", "接頭辞", "接頭詞", "接尾辞"}
# Lists of stop words also hold rare and meaningful words, so they count only for common ones.
# Without a list, a word that is one token in 2,000 is taken for grammar.
GRAMMAR_ZIPF, STOP_WORD_ZIPF, MOST_GRAMMAR = 5.7, 4.5, 0.02
# A word does not inflect if one form is this share of its lemma; the rest may be misprints.
ONE_FORM = 0.95
FOREIGN_ZIPF = 3.0
# Capitals mark nouns, as in German, if this share of the commonest words has one.
NOUN_CAPITALS, SELDOM = 0.25, 0.1
MAX_EXAMPLES, ENOUGH_NAMES, NAME_LETTERS, NAME_STEM = 5000, 100, 4, 5


def kinds_of(
    words: pd.DataFrame,
    shapes: Shapes,
    raw: np.ndarray,
    pooled: np.ndarray,
    space: Path,
    language: str,
) -> np.ndarray:
    """The first kind that each word is of, or nothing. `words` are as `with_lemmas` gives them."""
    tests = {
        OTHER_SCRIPT: other_script(list(words["word"]), words["zipf"].to_numpy()),
        FUNCTION: with_particles(function_words(words, language), words, raw),
        ABBREVIATION: abbreviations(words, np.array(list(map(bool, shapes.nuclei)))),
        NAME: names(words, raw, pooled, space, language),
        UNKNOWN: ~words["known"].to_numpy(dtype=bool),
        FOREIGN: foreign_words(words, language),
    }
    return np.select(list(tests.values()), list(tests), "")


def other_script(words: Sequence[str], zipf: np.ndarray) -> np.ndarray:
    """Words with a letter from outside the script that most of the running text is in."""
    known = {sign: SAME_SCRIPT.get(script(sign), script(sign)) for sign in set("".join(words))}
    use: Counter[str] = Counter()
    for word, frequency in zip(words, zipf, strict=True):
        use[known[word[0]]] += 10**frequency
    usual = {max(use, key=use.__getitem__), *NO_SCRIPT}
    allowed = {sign for sign, name in known.items() if name in usual}
    return np.array([not allowed.issuperset(word) for word in words])


def abbreviations(words: pd.DataFrame, voweled: np.ndarray) -> np.ndarray:
    """By the corpus's capitals and full stops, and by shape. Roman numerals are among them."""
    shaped = words["word"].map(lambda word: len(word) == 1 and word.upper() != word)
    shaped |= words["word"].map(NUMERAL.fullmatch).notna()
    if voweled.mean() > 0.9:
        shaped |= ~voweled
    return (shaped | (words["upper"] > 0.5) | (words["dotted"] > 0.9)).to_numpy()


def function_words(words: pd.DataFrame, language: str) -> np.ndarray:
    listed = {fold(word, language) for word in stopwordsiso.stopwords(language)}
    # In a short list of words, every word is frequent.
    commonest = words["zipf"].rank(ascending=False, method="max") <= MOST_GRAMMAR * len(words)
    stopped = words["word"].isin(listed) & (words["zipf"] >= STOP_WORD_ZIPF)
    tagged = words["tag"].str.lower().isin(CLOSED) | words["pos"].str.lower().isin(CLOSED)
    guessed = commonest & (words["zipf"] >= GRAMMAR_ZIPF)
    return (tagged | (stopped if listed else guessed)).to_numpy()


def with_particles(grammar: np.ndarray, words: pd.DataFrame, raw: np.ndarray) -> np.ndarray:
    """Where most words inflect, also those that do not and are used as the `grammar` words are.

    No list of stop words is complete, and those that it lacks come in series: drauf, drum, dran.
    """
    counts = 10 ** words["zipf"]
    lemmas = counts.groupby(words["head"])
    fixed = (lemmas.transform("max") >= ONE_FORM * lemmas.transform("sum")).to_numpy()
    others = np.flatnonzero(~grammar & words["known"].to_numpy(dtype=bool))
    commonest = counts.iloc[others].nlargest(COMMONEST).index
    if not len(others) or fixed[commonest].mean() > 0.5 or (words["pos"] != "").mean() > 0.5:
        return grammar
    others = others[:: len(others) // MAX_EXAMPLES + 1]
    is_grammar = used_like(normalise(raw[grammar & fixed]), normalise(raw[others]))
    found, rows = grammar.copy(), np.flatnonzero(fixed & ~grammar & ~words["capital"].to_numpy())
    found[rows] = is_grammar(normalise(raw[rows]))
    return found


def foreign_words(words: pd.DataFrame, language: str) -> np.ndarray:
    """Words that are ten times as common in English or French as here. English has WordNet."""
    from wordfreq import get_frequency_dict

    foreign = np.zeros(len(words), dtype=bool)
    for other in {"en", "fr"} - {language} if language != "en" else ():
        shares = words["word"].map(get_frequency_dict(other, "small").get).astype(float)
        foreign |= (np.log10(shares) + 9 > np.maximum(words["zipf"] + 1, FOREIGN_ZIPF)).to_numpy()
    return foreign


def names(
    words: pd.DataFrame, raw: np.ndarray, pooled: np.ndarray, space: Path, language: str
) -> np.ndarray:
    """Words that tags or capitals mark as names, and words that are used as those are."""
    commonest = words.nlargest(COMMONEST, "zipf")
    nouns_too = language in CAPITALISING or commonest["capital"].mean() > NOUN_CAPITALS
    sure = ((words["proper"] > 0.5) | (words["capital"] & (not nouns_too))).to_numpy()
    # A file may have only the lower-case spelling of a name, but a corpus shows how it is written.
    possible = ~((words["capitalised"] < SELDOM) & (words["upper"].notna() | nouns_too)).to_numpy()
    rows = words["row"].to_numpy()
    examples = rows[sure]
    if len(examples) < MAX_EXAMPLES and not nouns_too:
        examples = np.union1d(examples, _filtered_names(space, rows, language))
    if len(examples) < ENOUGH_NAMES:
        examples = np.union1d(examples, rows[possible & _international(words["word"])])
    rng = generator(0, "names")
    others = np.flatnonzero(~np.isin(rows, examples) & words["known"].to_numpy())
    others = rng.permutation(others)[: 2 * MAX_EXAMPLES]
    examples = normalise(read_rows(space, rng.permutation(examples)[:MAX_EXAMPLES]))
    vectors = normalise(raw)
    is_named = used_like(examples, vectors[others])
    return sure | (possible & is_named(vectors) & is_named(pooled))


def with_names_relatives(kind: np.ndarray, words: pd.DataFrame, likeness: Likeness) -> np.ndarray:
    """A word that begins as a commoner name does and is close to it comes from it, as Mainzer."""
    table = words[["zipf"]].assign(start=words["word"].str[:NAME_STEM], at=np.arange(len(words)))
    table = table[words["word"].str.len() >= NAME_STEM]
    own, named = (table[kind[table["at"]] == each] for each in ("", NAME))
    pairs = own.merge(named, on="start", suffixes=("", "_name")).query("zipf_name > zipf")
    close = likeness.cosines(pairs["at"].to_numpy(), pairs["at_name"].to_numpy()) > likeness.close
    return np.where(np.isin(np.arange(len(kind)), pairs["at"][close]), NAME, kind)


def _filtered_names(space: Path, kept: np.ndarray, language: str) -> np.ndarray:
    """Rows of the space that the spelling filter has left out and the lemmatiser knows as names."""
    forms, words = dictionary_of(language), read_words(space)
    left = np.setdiff1d(np.arange(len(words) if forms else 0), kept)[: 100 * MAX_EXAMPLES]
    named = [is_capitalised(words[row].lower(), language) for row in left]
    return left[np.array(named, dtype=bool)]


def _international(words: pd.Series) -> np.ndarray:
    """Maria and London are much the same everywhere, so English's names serve as examples."""
    latin = (anyascii(word).lower() for word in words)
    return np.array([len(w) >= NAME_LETTERS and is_capitalised(w, "en") for w in latin], dtype=bool)

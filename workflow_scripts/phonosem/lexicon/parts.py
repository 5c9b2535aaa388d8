"""Stage 4: each word's prefix, stem and ending, and whether it is a compound or is said twice."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from rapidfuzz.distance import Prefix

from phonosem.lexicon import kinds
from phonosem.lexicon.authority import GUESS, MORPHYNET, SOURCE
from phonosem.lexicon.guesses import compounds, endings, prefixes, reduplication
from phonosem.lexicon.guesses.models import lower_odds
from phonosem.lexicon.guesses.relatives import guess_relatives
from phonosem.lexicon.guesses.strings import Strings
from phonosem.lexicon.knowledge.morphynet import MorphyNet, silence
from phonosem.lexicon.lemmas import heads_of
from phonosem.lexicon.likeness import Likeness
from phonosem.lexicon.shapes import Shapes
from phonosem.lexicon.vocabulary import Vocabulary

# A prefix that is left on can make a false finding, and one that is imagined costs only a word.
LIKELY_PREFIX = 0.3
# Words without vectors are tested by what is left of them, so there a cut must be the likelier.
LIKELY_BY_SPELLING = 0.5


@dataclass(frozen=True)
class Guesses:
    """What was guessed on the way to the parts, which the families need too.

    Both tables have the rows `first` and `second` of two words, and a `probability`.
    """

    relatives: pd.DataFrame
    # Each word that may have a prefix, with the rest of it.
    bases: pd.DataFrame
    doubling: reduplication.Reduplication


def add_parts(
    words: pd.DataFrame, vocabulary: Vocabulary, morphynet: MorphyNet
) -> tuple[pd.DataFrame, Guesses]:
    """Add the `start` and `end` of each stem among its word's signs, and who decided: `stem_by`.

    Also whether the word `reduplicates` or `extends_a_root` that does; whether it is a `compound`;
    and the rows of its `first_member` and `last_member`, or -1. Where no lemmas are known, the
    words with one stem become one lemma.
    """
    shapes = vocabulary.shapes
    is_head = (words["head"] == words.index).to_numpy()
    ordinary = words[is_head & (words["kind"] == "")]
    doubling = reduplication.find_reduplication(ordinary, vocabulary)
    # Function words take part, since many words are made from them.
    analysed = words["kind"].isin(["", kinds.FUNCTION]).to_numpy() & ~doubling.covers(len(words))
    rows = np.flatnonzero(analysed & is_head)
    lemmas, likeness = shapes.take(rows), vocabulary.likeness.take(rows)
    strings, by_spelling = Strings(lemmas.texts), not likeness.has_meanings
    pairs, evidence = guess_relatives(lemmas, strings, likeness)
    cuts = prefixes.guess_prefixes(lemmas, strings, likeness, evidence)

    words = words.assign(start=0, end=shapes.lengths(), stem_by=GUESS)
    sizes, suffixes = _guess_endings(words, shapes, rows, pairs, by_spelling)
    words.loc[rows, "end"] -= sizes
    known = words["citation"].iloc[rows[cuts["row"]]].map(morphynet.derivations.__contains__)
    cuts.loc[known.to_numpy(bool), "probability"] = lower_odds(
        cuts["probability"], silence(likeness.has_meanings)
    )
    least = LIKELY_BY_SPELLING if by_spelling else LIKELY_PREFIX
    likely = cuts[cuts["probability"] >= least]
    words.loc[rows[likely["row"]], "start"] = likely["size"].to_numpy()
    words = _with_compounds(words, lemmas, likeness, rows, suffixes)
    words["reduplicates"] = words.index.isin(list(doubling.stems))
    words["extends_a_root"] = words.index.isin(list(doubling.bases))
    words.loc[list(doubling.stems), "end"] = np.array(list(doubling.stems.values()), dtype=int)

    words = _as_in_morphynet(words, vocabulary, rows, morphynet)
    words = _as_in_source(words, vocabulary)
    words = _with_room_for_stems(words, shapes)
    if words["lemmas_from"].iloc[0]:
        words = _with_forms_cut(words, shapes, by_spelling)
    else:
        words = _with_stems_as_lemmas(words, shapes, analysed)

    relatives = pairs[["probability"]].assign(
        first=rows[pairs["first"]], second=rows[pairs["second"]]
    )
    cuts = cuts[cuts["base"] >= 0]
    bases = cuts[["probability"]].assign(first=rows[cuts["row"]], second=rows[cuts["base"]])
    return words, Guesses(relatives, bases, doubling)


def _guess_endings(
    words: pd.DataFrame, shapes: Shapes, rows: np.ndarray, pairs: pd.DataFrame, by_spelling: bool
) -> tuple[np.ndarray, np.ndarray]:
    """For each lemma in `rows`, the size of its ending, and of any suffix that inflection shows.

    The `pairs` are numbered among those lemmas. Words that go `by_spelling` alone show few
    relatives, and are tested by every sound that is left of them. So only they are searched for
    such suffixes, and get more care over where the cut falls.
    """
    lemmas, heads = shapes.take(rows), words["head"].to_numpy()
    shown = endings.shown_by_relatives(lemmas, pairs)
    if words["lemmas_from"].iloc[0]:
        # Only its own forms can show that a word of one syllable has an ending.
        shown *= np.array([len(nuclei) != 1 for nuclei in lemmas.nuclei], dtype=bool)
        shown = np.maximum(shown, endings.shown_by_forms(shapes, heads, by_spelling)[rows])
    sizes = endings.with_usual_endings(lemmas, shown)
    if not by_spelling:
        return sizes, np.zeros_like(sizes)
    suffixes = endings.shown_by_inflection(shapes, heads, rows, shown)
    return endings.with_whole_vowels(lemmas, np.maximum(sizes, suffixes)), suffixes


def _with_compounds(
    words: pd.DataFrame, lemmas: Shapes, likeness: Likeness, rows: np.ndarray, suffixes: np.ndarray
) -> pd.DataFrame:
    """A compound's stem has both its members, and ends where the last one's does.

    `suffixes` are the sizes of those that are no members, even if spelt like a word: denk-baar.
    """
    sizes = lemmas.lengths() - words["end"].to_numpy()[rows]
    members, ends = np.full((len(words), 2), -1), words["end"].to_numpy().copy()
    for at, (first, last) in compounds.guess_compounds(lemmas, sizes, likeness).items():
        if suffixes[at] == len(lemmas.texts[last]):
            continue
        members[rows[at]] = rows[first], rows[last]
        ends[rows[at]] = len(lemmas.texts[at]) - sizes[last]
    words = words.assign(first_member=members[:, 0], last_member=members[:, 1], end=ends)
    return words.assign(compound=members[:, 0] >= 0)


def _as_in_morphynet(
    words: pd.DataFrame, vocabulary: Vocabulary, rows: np.ndarray, morphynet: MorphyNet
) -> pd.DataFrame:
    """Cut off the affixes that MorphyNet lists, and nothing that a root's derivatives keep."""
    spelt, texts = words["citation"].tolist(), vocabulary.shapes.texts
    starts, ends = words["start"].to_numpy().copy(), words["end"].to_numpy().copy()
    inflecting = endings.shown_by_forms(vocabulary.shapes, words["head"].to_numpy()) > 0
    decided, simple = [], []
    for row in rows.tolist():
        word = spelt[row]
        if word not in morphynet.derivations:
            continue
        prefix, root = morphynet.prefix(word), morphynet.root(word)
        if prefix:
            starts[row] = len(vocabulary.text_of(prefix))
        if root == word and word not in morphynet.kept:
            continue
        # The root's own ending, as in glänz-en, shows in what its derivatives keep of it.
        kept = root[: morphynet.kept.get(root, len(root))]
        stem = kept if word.startswith(prefix + kept) else word[len(prefix) :][: len(kept)]
        end = len(vocabulary.text_of(prefix + stem))
        if root != word:
            ends[row] = min(end, len(texts[row]))
            if not prefix:
                simple.append(row)
        elif not inflecting[row]:
            ends[row] = max(end, ends[row])
        decided.append(row)
    words = words.assign(start=starts, end=ends)
    words.loc[decided, "stem_by"] = MORPHYNET
    words.loc[simple, "compound"] = False
    return words


def _as_in_source(words: pd.DataFrame, vocabulary: Vocabulary) -> pd.DataFrame:
    """Follow a dictionary's roots and its marks of compounds, and a treebank's."""
    starts, ends = words["start"].to_numpy().copy(), words["end"].to_numpy().copy()
    in_members = words["members"].str.contains(" ") | words["listed_root"].str.contains(" ")
    compound = in_members | (words["entry_kind"] == "compound")
    rooted = np.zeros(len(words), dtype=bool)
    for row, root in words.loc[(words["listed_root"] != "") & ~compound, "listed_root"].items():
        if place := _place_of(vocabulary.text_of(root), vocabulary.shapes.texts[row]):
            starts[row], ends[row] = place
            rooted[row] = True
    whole = words["pieces"] == 1
    starts[whole] = 0
    return words.assign(
        start=starts,
        end=ends,
        compound=compound | (words["compound"] & ~rooted & ~whole),
        stem_by=words["stem_by"].mask(compound | rooted | (words["pieces"] > 0), SOURCE),
    )


def _place_of(root: str, text: str) -> tuple[int, int] | None:
    """Where a root is in its word. Its end may have changed before a suffix."""
    if root and (start := text.find(root)) >= 0:
        return start, start + len(root)
    shared = Prefix.similarity(root, text)
    return (0, min(len(root), len(text))) if 2 * shared >= len(root) > 0 else None


def _with_room_for_stems(words: pd.DataFrame, shapes: Shapes) -> pd.DataFrame:
    """Where the affixes leave no syllable between them, the ending gives one back.

    It also gives back the second of a doubled consonant, which is the stem's own sound: matt-ed.
    """
    starts, ends = words["start"].to_numpy().copy(), words["end"].to_numpy().copy()
    for row in np.flatnonzero(words["stem_by"] != SOURCE).tolist():
        size = len(shapes.texts[row])
        later = [at for at in shapes.nuclei[row] if at >= starts[row]]
        if starts[row] >= size:
            starts[row] = 0
        if ends[row] <= (later[0] if later else starts[row]):
            ends[row] = later[1] if len(later) > 1 else size
        ends[row] = _past_double(shapes, row, ends[row])
    return words.assign(start=starts, end=ends)


def _past_double(shapes: Shapes, row: int, cut: int) -> int:
    before, after = shapes.texts[row][cut - 1 : cut], shapes.texts[row][cut : cut + 1]
    return cut + (before == after != "" and before not in shapes.vowels)


def _with_forms_cut(words: pd.DataFrame, shapes: Shapes, respelt: bool) -> pd.DataFrame:
    """An inflected form that begins as its lemma does has as much of that stem as it keeps."""
    starts, ends = words["start"].to_numpy().copy(), words["end"].to_numpy().copy()
    for row, head in enumerate(words["head"].tolist()):
        if row != head:
            lemma, form = shapes.texts[head], shapes.texts[row]
            shared = in_form = Prefix.similarity(lemma, form)
            if respelt:
                shared, in_form = endings.kept_of_lemma(lemma, form, shapes.vowels)
            if shared >= max(shapes.least_stem(row), starts[head] + 1):
                starts[row], ends[row] = (
                    starts[head],
                    in_form if ends[head] >= shared else min(in_form, ends[head]),
                )
                ends[row] = _past_double(shapes, row, ends[row])
    return words.assign(start=starts, end=ends)


def _with_stems_as_lemmas(
    words: pd.DataFrame, shapes: Shapes, analysed: np.ndarray
) -> pd.DataFrame:
    stems = [text[:end] for text, end in zip(shapes.texts, words["end"], strict=True)]
    alike = len(words) + pd.factorize(np.array(stems, dtype=object))[0]
    heads = heads_of(np.where(analysed, alike, np.arange(len(words))), words["zipf"])
    return words.assign(head=heads[words["head"]])

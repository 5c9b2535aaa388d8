"""Stage 5: families, from one table of links between relatives.

Calling two strangers relatives costs one word. Calling two relatives strangers can make a false
finding, since they sound alike and mean alike. So a link counts well short of even odds.
"""

from itertools import pairwise

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from phonosem.lexicon import kinds
from phonosem.lexicon.authority import GUESS, MORPHYNET, SOURCE
from phonosem.lexicon.guesses import variants
from phonosem.lexicon.guesses.models import SURE, lower_odds
from phonosem.lexicon.knowledge.morphynet import MorphyNet, silence
from phonosem.lexicon.parts import Guesses
from phonosem.lexicon.vocabulary import Vocabulary

# A link joins two families from this probability on. Down to the next it is kept as a doubt.
LIKELY, DOUBTFUL = 0.15, 0.02
# Words without vectors are not tested for meaning alike, so a missed relative does less harm.
LIKELY_BY_SPELLING = 0.5
# A column of roots holds stems if it parts so many sure relatives, and this share of them.
LEAST_STEMS, STEM_SHARE = 20, 0.25
COMPOUND_LINK = 0.9
# The evidence for a guessed link. For any other it is the authority.
MODEL, PREFIX, COMPOUND = "the model of relatives", "a prefix", "a compound"
DOUBLING, VARIANT = "reduplication", "a variant"


def link_relatives(
    words: pd.DataFrame, vocabulary: Vocabulary, guesses: Guesses, morphynet: MorphyNet
) -> pd.DataFrame:
    """The rows `first` and `second` of two lemmas, with a `probability` and its `evidence`."""
    heads = words["head"].to_numpy()
    lemmas = words[(heads == words.index) & words["kind"].isin(["", kinds.FUNCTION])]
    roots = lemmas["citation"].map(morphynet.root).reindex(words.index, fill_value="")
    relatives = guesses.relatives
    doubted = _doubted(roots.to_numpy(), vocabulary.shapes.lengths(), relatives)
    lowered = lower_odds(relatives["probability"], silence(vocabulary.likeness.has_meanings))
    relatives = relatives.assign(probability=relatives["probability"].mask(doubted, lowered))
    bases = guesses.bases[words["start"].to_numpy()[guesses.bases["first"]] > 0]
    tables = [
        (SOURCE, _within(words["listed_family"])),
        (SOURCE, _within(words["listed_root"])),
        (SOURCE, _within(_main_entries(words))),
        (MORPHYNET, _within(roots)),
        (DOUBLING, _certain(list(guesses.doubling.bases.items()))),
        (VARIANT, _certain(variants.copied_glosses(lemmas, vocabulary))),
        (VARIANT, _certain(variants.drawn_out(lemmas))),
        (PREFIX, bases),
        (MODEL, relatives),
    ]
    if not vocabulary.likeness.has_meanings:
        # Only here is a compound tested at all, and then it is no evidence beside its last member.
        tables.append((COMPOUND, _to_last_members(words)))
    links = pd.concat([table.assign(evidence=name) for name, table in tables], ignore_index=True)
    links = links[links["probability"] >= DOUBTFUL]
    parted = _parted_by_source(words, links) & (links["evidence"] != SOURCE)
    links.loc[parted, ["probability", "evidence"]] = 0.0, SOURCE
    first, second = np.sort([heads[links["first"]], heads[links["second"]]], axis=0)
    links = links.assign(first=first, second=second)[first != second]
    links = links.sort_values("probability", ascending=False, kind="stable")
    return links.drop_duplicates(["first", "second"], ignore_index=True)


def add_families(words: pd.DataFrame, vocabulary: Vocabulary, links: pd.DataFrame) -> pd.DataFrame:
    """Add the row of each word's `founder`, who names its family, and who decided: `family_by`.

    Words that are certainly relatives form a group. Each group then joins the simpler group to
    which its simplest word has the likeliest link. So a group joins one other at most, which keeps
    long chains of strangers from forming.
    """
    words = words.assign(rank=_ranks(words, vocabulary))
    ranks, heads = words["rank"].to_numpy(), words["head"].to_numpy()
    certain = links[links["probability"] == 1]
    groups = _first_of_each(ranks, certain["first"], certain["second"])
    least = LIKELY if vocabulary.likeness.has_meanings else LIKELY_BY_SPELLING
    joins = _joins(words, groups, links[links["probability"] >= least])
    founders = _first_of_each(ranks, joins["simpler"], joins["later"])[groups]

    family_by = np.full(len(words), GUESS, dtype=object)
    for authority in (MORPHYNET, SOURCE):
        spoken_for = links.loc[links["evidence"] == authority, ["first", "second"]]
        family_by[spoken_for.to_numpy().ravel()] = authority
    family_by[joins["later"]] = GUESS
    family_by[words["listed_family"] != ""] = SOURCE
    return words.assign(founder=founders[heads], family_by=family_by[heads])


def _joins(words: pd.DataFrame, groups: np.ndarray, links: pd.DataFrame) -> pd.DataFrame:
    """Each `later` group with the `simpler` one that it joins. The likeliest `links` come first."""
    ends = links[["first", "second"]].to_numpy().T
    by_rank = np.argsort(words["rank"].to_numpy()[groups[ends]], axis=0)
    simpler, later = np.take_along_axis(ends, by_rank, axis=0)
    in_parts = _in_parts(words).to_numpy()
    # Else sleep would join wear by way of sleepwear.
    direct = (groups[later] == later) & (in_parts[later] | ~in_parts[simpler])
    # A listed family takes others in, but joins none.
    listed = np.isin(later, groups[words["listed_family"] != ""])
    joins = pd.DataFrame({"simpler": groups[simpler], "later": later})
    return joins[direct & ~listed & (groups[simpler] != later)].drop_duplicates("later")


def _in_parts(words: pd.DataFrame) -> pd.Series:
    in_pieces = words["compound"] | (words["pieces"] > 1)
    return (words["start"] > 0) | in_pieces | words["extends_a_root"]


def _ranks(words: pd.DataFrame, vocabulary: Vocabulary) -> np.ndarray:
    """Each word's place, the simplest first: by parts, size of word and stem, and frequency."""
    stems = zip(vocabulary.shapes.nuclei, words["end"], strict=True)
    syllables = [sum(at < end for at in nuclei) for nuclei, end in stems]
    counts = np.bincount(words["head"], 10 ** words["zipf"], len(words))
    in_word = [len(nuclei) for nuclei in vocabulary.shapes.nuclei]
    sizes = (vocabulary.shapes.lengths(), -counts, words["end"], syllables, in_word)
    keys = np.array([*sizes, _in_parts(words), words["head"] != words.index], dtype=float)
    return np.argsort(np.lexsort(keys))


def _first_of_each(ranks: np.ndarray, first: pd.Series, second: pd.Series) -> np.ndarray:
    """For each word, the row with the lowest rank among all that the pairs connect it to."""
    graph = coo_array((np.ones(len(first)), (first, second)), shape=(len(ranks), len(ranks)))
    components = connected_components(graph, directed=False)[1]
    return pd.Series(ranks).groupby(components).transform("idxmin").to_numpy()


def _certain(pairs: list[tuple[int, int]]) -> pd.DataFrame:
    return pd.DataFrame(pairs, columns=["first", "second"], dtype=int).assign(probability=1.0)


def _within(names: pd.Series) -> pd.DataFrame:
    """Links that connect all the words with one name. A blank is no name."""
    named = names[names != ""].sort_values(kind="stable")
    neighbours = pairwise(named.items())
    return _certain([(one, other) for (one, name), (other, next_) in neighbours if name == next_])


def _main_entries(words: pd.DataFrame) -> pd.Series:
    """The main entry that each word belongs to or is. A compound does not join its members."""
    simple = ~words["compound"] & (words["kind"] != kinds.PHRASE)
    named = words["main_entry"].where(simple, "")
    return named.mask((named == "") & words["word"].isin(set(named)), words["word"])


def _to_last_members(words: pd.DataFrame) -> pd.DataFrame:
    """A compound goes with its last member, which says what kind of thing it is."""
    members = words.loc[words["compound"] & (words["last_member"] >= 0), "last_member"]
    return _certain(list(members.items())).assign(probability=COMPOUND_LINK)


def _differ(names: np.ndarray, pairs: pd.DataFrame) -> np.ndarray:
    """Whether both words of each pair have a name, and not the same."""
    numbers = np.where(names == "", -1, pd.factorize(names)[0])
    first, second = numbers[pairs["first"]], numbers[pairs["second"]]
    return (first != second) & (first >= 0) & (second >= 0)


def _doubted(roots: np.ndarray, lengths: np.ndarray, pairs: pd.DataFrame) -> np.ndarray:
    """Pairs of which MorphyNet has the longer word, and does not derive both from one root."""
    first, second = pairs["first"].to_numpy(), pairs["second"].to_numpy()
    longer = np.where(lengths[first] >= lengths[second], first, second)
    return (roots[longer] != "") & (roots[first] != roots[second])


def _parted_by_source(words: pd.DataFrame, links: pd.DataFrame) -> np.ndarray:
    """Pairs in two listed families, or with two roots.

    Many dictionaries give a derived stem as the root, and two of those part nothing. That shows in
    how often the roots of near-certain relatives differ.
    """
    roots = words["listed_root"].to_numpy()
    two_roots = _differ(roots, links)
    rooted = (roots[links["first"]] != "") & (roots[links["second"]] != "")
    sure = rooted & (links["evidence"] == MODEL) & (links["probability"] > SURE)
    are_stems = two_roots[sure].sum() >= max(LEAST_STEMS, STEM_SHARE * sure.sum())
    return (two_roots & (not are_stems)) | _differ(words["listed_family"].to_numpy(), links)

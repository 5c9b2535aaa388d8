"""Labels from WordNet: the hypernyms that subsume most of a cluster most closely."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any

from phonosem.lexicon.wordnet import WordNet
from phonosem.sounds.letters import prefix_of

# A synset's part of speech and its offset in that one's file.
Sense = tuple[str, int]
# Only nouns and verbs have hypernyms.
FILES = {"n": "data.noun", "v": "data.verb"}
HYPERNYM = re.compile(r" @ (\d{8}) ([nv]) 0000")


def hypernym_labels(
    wordnet: WordNet,
    prefix: str,
    lemmas: Iterable[str],
    vocabulary: Container[str],
    penalty: float,
    count: int,
) -> list[tuple[str, float]]:
    """A hypernym scores 1 / distance^2 for each lemma that it subsumes, and -penalty for the rest.

    Its label is its first name that is in the vocabulary and does not bear the prefix.
    """
    scores: dict[Sense, float] = defaultdict(float)
    subsumed: Counter[Sense] = Counter()
    known = [senses for lemma in sorted(set(lemmas)) if (senses := _senses(wordnet, lemma))]
    for senses in known:
        distances = _ancestors(senses, _hypernyms(wordnet))
        subsumed.update(distances.keys())
        for hypernym, distance in distances.items():
            scores[hypernym] += 1 / distance**2
    for hypernym in scores:
        scores[hypernym] -= penalty * (len(known) - subsumed[hypernym])
    labels: dict[str, float] = {}
    for synset, score in _best_first(wordnet, scores):
        for name in synset.lemma_names():
            if name in vocabulary and prefix_of(name) != prefix:
                labels.setdefault(name, score)
                break
        if len(labels) == count:
            break
    return list(labels.items())


def _senses(wordnet: WordNet, lemma: str) -> list[Sense]:
    """The synsets that NLTK's `synsets` gives, which would take seconds to parse them all."""
    offsets = wordnet._lemma_pos_offset_map
    forms = wordnet.base_forms(lemma.lower())
    return [(pos, at) for pos in forms for form in forms[pos] for at in offsets[form].get(pos, [])]


@cache
def _hypernyms(wordnet: WordNet) -> dict[Sense, list[Sense]]:
    """The direct hypernyms of each synset that has any."""
    found = {}
    for pos, name in FILES.items():
        for line in wordnet.open(name):
            if pointers := HYPERNYM.findall(line.partition("|")[0]):
                found[pos, int(line[:8])] = [(own, int(offset)) for offset, own in pointers]
    return found


def _ancestors(senses: list[Sense], hypernyms: dict[Sense, list[Sense]]) -> dict[Sense, int]:
    """Each synset above any of the `senses`, and its distance from the nearest."""
    found: dict[Sense, int] = {}
    level, distance = senses, 0
    while level := [up for each in level for up in hypernyms.get(each, []) if up not in found]:
        distance += 1
        found.update(dict.fromkeys(level, distance))
    return found


def _best_first(wordnet: WordNet, scores: dict[Sense, float]) -> Iterator[tuple[Any, float]]:
    """NLTK's synsets with their scores. Ties go by name. None is parsed until it is asked for."""
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    for _, tied in groupby(ranked, lambda sense: round(scores[sense], 9)):
        synsets = [(wordnet.synset_from_pos_and_offset(*sense), scores[sense]) for sense in tied]
        yield from sorted(synsets, key=lambda pair: pair[0].name())

"""Families of relatives: by their stems, or as the user lists them.

Calling two strangers relatives costs one word. Calling two relatives strangers makes a false
finding, since they sound alike and mean alike. So the rules lean towards joining.
"""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from phonosem.errors import UserError
from phonosem.languages import fold
from phonosem.lexicon.affixes import LONG_STEM, STEM
from phonosem.lexicon.likeness import Likeness
from phonosem.lexicon.processes import COMPOUND, LISTED_FAMILY, PIECES, PREFIX, SAME_STEM
from phonosem.lexicon.shapes import SHORT_STEM, Shapes
from phonosem.tables.word_lists import read_pairs, read_segmentation

# A word's base, or -1 if that is no word, and how it comes from it.
Link = tuple[int, str]
LONGER_STEM = "longer stem"
LEAST_CHANGES = 10
# A root has no vowel if its forms go on with so many vowels, in endings as common as this.
LEAST_VOWELS, USUAL_ENDING = 3, 0.001
# Words are strangers if they are further apart than all but this share of so many sure relatives.
FURTHEST, LEAST_PAIRS = 0.05, 100


def link_stems(
    stems: Shapes,
    order: np.ndarray,
    likeness: Likeness,
    distinct: np.ndarray,
    changes: set[frozenset[str]] | None,
) -> dict[int, Link]:
    """Each word's base among those before it in `order`: one with its stem, or else the closest.

    Words with one stem are relatives, but for `distinct` ones such as slim and slime, which must
    also be alike. `changes` are the vowels that the grammar exchanges, if that is known.
    """
    links: dict[int, Link] = {}
    earlier: dict[tuple[str, ...], list[int]] = defaultdict(list)
    apart = furthest_relatives(stems, order, likeness)

    def least_for(shared: int, closed: bool = True) -> float:
        """The less the spelling says, the closer the meanings must be."""
        if shared < SHORT_STEM:
            return likeness.close
        return apart if closed and shared >= STEM else likeness.related

    for row in order:
        text, nuclei = stems.texts[row], stems.nuclei[row]
        onset, vowel, rest = stems.first_syllable(row)
        end = len(onset + vowel)
        second = nuclei[1] if len(nuclei) > 1 else len(text) if nuclei else SHORT_STEM + 1
        # A stem that goes on past a second vowel has room for a suffix or another word.
        long = not stems.vowels.issuperset(text[second:])
        keys = (
            ("stem", text),
            ("cluster", text[:second]),
            ("syllable", text[: end + 1]),
            (onset, rest, ""),
        )
        same, cluster, syllable, frame = (earlier[key] for key in keys)
        changed = [
            other
            for other in frame
            if not long and (changes is None or {vowel, stems.first_syllable(other)[1]} in changes)
        ]
        # A stem and one more vowel, as pago beside pag-ar, where lemmas vouch for the endings. A
        # silent one counts only beside a stem that has lost an ending: aide, but not slime.
        last = second if len(nuclei) > 1 else len(text) - 1
        open_ended = changes is not None and last > end and stems.vowels.issuperset(text[last:])
        shorter = earlier.get(("stem", text[:last]), []) if open_ended else []
        shorter = [other for other in shorter if len(nuclei) > 1 or not distinct[other]]
        longer = [
            (own, least_for(cut, cut > end) if long else likeness.close, LONGER_STEM)
            for cut in range(end, len(text))
            if (own := earlier.get(("stem", text[:cut])))
        ]
        homonyms = distinct[row] and distinct[same].all()
        found = []
        for others, least, process in (
            (same, likeness.related if homonyms else apart, SAME_STEM),
            (shorter, apart, LONGER_STEM),
            *longer,
            (cluster if long else [], least_for(second), "same first syllable"),
            (syllable, likeness.close if long else likeness.very_close, "same first syllable"),
            (changed, likeness.very_close, "change of vowel"),
        ):
            if others and max(cosines := likeness.vectors[others] @ likeness.vectors[row]) > least:
                best = others[cosines.argmax()]
                found.append((process == SAME_STEM, max(cosines), best, process))
        if found:
            links[row] = max(found)[2:]
        for key in keys[: 2 if long and row in links else None]:
            earlier[key].append(row)
    return links


def furthest_relatives(stems: Shapes, rows: np.ndarray, likeness: Likeness) -> float:
    """The cosine that nearly all words with one long stem reach. It is low in poor vectors."""
    firsts: dict[str, int] = {}
    rows = rows[[len(stems.texts[row]) >= LONG_STEM for row in rows]]
    bases = np.array([firsts.setdefault(stems.texts[row], row) for row in rows], dtype=int)
    cosines = likeness.cosines(rows, bases)[rows != bases]
    if len(cosines) < LEAST_PAIRS:
        return -1
    return min(float(np.quantile(cosines, FURTHEST)), likeness.related)


def vowel_changes(shapes: Shapes, forms: np.ndarray, heads: np.ndarray) -> set[frozenset[str]]:
    """The pairs of vowels that several lemmas exchange among their forms, as sing and sang do."""
    seen = set()
    for form, head in zip(forms, heads, strict=True):
        one, other = shapes.first_syllable(form), shapes.first_syllable(head)
        if one[0] == other[0] and one[1] != other[1] and one[2][:1] == other[2][:1] != "":
            seen.add((head, frozenset((one[1], other[1]))))
    return {pair for pair, n in Counter(pair for _, pair in seen).items() if n >= LEAST_CHANGES}


def vowelless_roots(shapes: Shapes, heads: np.ndarray, endings: np.ndarray) -> list[int]:
    """The lemmas whose endings follow the onset at once, as in Russian vr-at', vr-u and vr-yot."""
    counts = Counter(shapes.texts[row][-endings[row] :] for row in np.flatnonzero(endings).tolist())
    least, vowels = max(LEAST_CHANGES, USUAL_ENDING * len(heads)), defaultdict(set)
    for row, head in enumerate(heads.tolist()):
        if len(shapes.nuclei[head]) == 1:
            onset, vowel, rest = shapes.first_syllable(row)
            own = len(onset) > 1 and onset == shapes.first_syllable(head)[0]
            if own and counts[vowel + rest] >= least:
                vowels[head].add(vowel[0])
    return [head for head, seen in vowels.items() if len(seen) >= LEAST_VOWELS]


def link_onsets(
    shapes: Shapes, rows: np.ndarray, links: dict[int, Link], roots: list[int], likeness: Likeness
) -> dict[int, Link]:
    """`links`, with each family that begins with a vowelless root and is close to it."""
    firsts, links = first_bases(len(shapes.texts), links), dict(links)
    onsets = np.array([shapes.first_syllable(row)[0] for row in rows])
    for root in roots:
        own = rows[onsets == shapes.first_syllable(root)[0]]
        close = own[likeness.vectors[own] @ likeness.vectors[root] > likeness.close]
        joining = np.setdiff1d(firsts[close], firsts[root])
        links |= dict.fromkeys(joining.tolist(), (root, "root without a vowel"))
        firsts[np.isin(firsts, joining)] = firsts[root]
    return links


def link_compounds(shapes: Shapes, stems: Shapes, rows: np.ndarray) -> dict[int, Link]:
    """Words that are a word or a stem and then another word, each with the first of them."""
    free = {shapes.texts[row]: row for row in rows if len(shapes.texts[row]) >= SHORT_STEM}
    bound = {stems.texts[row]: row for row in rows[::-1] if len(stems.texts[row]) > SHORT_STEM}
    bound |= free
    links: dict[int, Link] = {}
    for row in rows:
        text = shapes.texts[row]
        for cut in range(shapes.least_stem(row), len(text)):
            first, second = text[:cut], text[cut:]
            syllabic = not shapes.nuclei[row] or shapes.syllabic_from(row, cut)
            enough = first in free or len(second) > SHORT_STEM
            two_words = second in free and first != second and bound.get(first, row) != row
            if syllabic and enough and two_words:
                links[row] = bound[first], COMPOUND
    return links


def with_listed(
    learnt: dict[int, Link],
    words: list[str],
    order: np.ndarray,
    language: str,
    families: Path | None,
    segmentation: Path | None,
) -> dict[int, Link]:
    """The user's analysis, for the words that it lists.

    A family's shortest word is its root, though not one with a prefix: a list of families does
    not say which have one. A word in several pieces is no root, and a word in one piece is.
    """
    index = {word: row for row, word in enumerate(words)}
    links = dict(learnt)
    if families:
        pairs = read_pairs(families, "family").items()
        given = {fold(word, language): fold(name, language) for word, name in pairs}
        # A list that puts snowball in the family snow seldom lists snow itself.
        family = {name: name for name in given.values()} | given
        roots: dict[str, int] = {}
        for row in sorted(order, key=lambda row: len(words[row])):
            if words[row] in family and links.get(row, (-1, ""))[1] not in (PREFIX, COMPOUND):
                links.pop(row, None)
                if roots.setdefault(family[words[row]], row) != row:
                    links[row] = roots[family[words[row]]], LISTED_FAMILY
    elif segmentation:
        pieces = {fold(w, language): parts for w, parts in read_segmentation(segmentation).items()}
        given = dict.fromkeys(pieces, "")
        for word in index.keys() & pieces.keys():
            links.pop(index[word], None)
            if len(pieces[word]) > 1:
                longest = fold(max(pieces[word], key=len), language)
                links[index[word]] = index.get(longest, -1), PIECES
    if given.keys().isdisjoint(index):
        raise UserError(f"{families or segmentation} has none of the space's words")
    return links


def first_bases(size: int, links: dict[int, Link]) -> np.ndarray:
    return chain_ends(np.array([links.get(row, (-1, ""))[0] for row in range(size)], dtype=int))


def chain_ends(bases: np.ndarray) -> np.ndarray:
    """The row at which each word's chain of `bases` ends. A word without a base has -1.

    Prefixed words can be each other's bases, and such a ring ends at one of them.
    """
    ends = least = np.where(bases >= 0, bases, np.arange(len(bases)))
    for _ in range(len(bases).bit_length()):
        ends, least = ends[ends], np.minimum(least, least[ends])
    return least[ends]

"""The units to test, with their words; and each unit that is not tested, with the reason."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path

import numpy as np
import pandas as pd

from phonosem.errors import UserError
from phonosem.lexicon.selection import LOAN, tested_words
from phonosem.lexicon.word_forms import bearing, forms_of
from phonosem.sounds.form import Form
from phonosem.sounds.letters import letters
from phonosem.sounds.syllable_units import syllable_units
from phonosem.sounds.units import Unit, read_units
from phonosem.studies.discovery.affixal import Found, bare_roots, inner_syllables, prefixed_units
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

MAX_UNITS = 10_000
KEYS = ["unit", "position", "spelling"]
A_PREFIX, AN_ENDING = "mostly a prefix", "mostly an ending, or the end of longer words"
# Letters that go on in one way so often are a part of one sound's spelling, as sc is of sch.
FORESEEABLE = 0.9
USUAL_SPELLING = 0.75
CLUSTERS, RIMES, OTHERS = "onset clusters", "rimes", "other units"
# Fewer units than this would pass too easily on a share of their own.
LEAST_AMONG = 20


@dataclass(frozen=True)
class Edges:
    """Which units to look for at the edges of words."""

    initial: list[int]
    final: list[int]
    onsets: bool
    rimes: bool

    def units(self, forms: Sequence[Form], with_final: Sequence[bool]) -> Found:
        """Where an onset or rime is also a sequence, the sequence stands for both."""
        members: dict[tuple[Unit, str], set[int]] = defaultdict(set)
        for index, form in enumerate(forms):
            for symbols, position, kind in self._edges(form):
                if symbols and (position == "initial" or with_final[index]):
                    members[Unit(symbols, position, form.spoken), kind].add(index)
        ordered = sorted(members, key=lambda key: key[1] == "sequence")
        return {unit: (kind, sorted(members[unit, kind])) for unit, kind in ordered}

    def _edges(self, form: Form) -> Iterator[tuple[tuple[str, ...] | None, str, str]]:
        for position, sizes in (("initial", self.initial), ("final", self.final)):
            yield from ((form.edge(position, size), position, "sequence") for size in sizes)
        # A lone consonant is `initial: [1]`. Web corpora hold alphabetical lists, which make all
        # words with one first letter a little alike, so it is not tested unasked.
        if self.onsets and len(form.onset or ()) > 1:
            yield form.onset, "initial", "onset"
        if self.rimes:
            yield form.rime, "final", "rime"


def list_units(
    *,
    selection: pd.DataFrame,
    initial: list[int],
    final: list[int],
    onsets: bool,
    rimes: bool,
    units: Path | None,
    min_words: int,
    symbols: str,
    syllables: Sequence[int] = (),
) -> Outputs:
    words = tested_words(selection)
    stems, wholes = forms_of(words, stems=True), forms_of(words, stems=False)
    spoken, roots_only = stems[0].spoken, bool(words["pooled"].iloc[0])
    loans = selection[selection["reason"] == LOAN]
    if units:
        given = read_units(units, stems[0].language, symbols == "phonemes")
        found, seeming, borrowed = (
            {unit: ("listed", own) for unit, own in bearing(given, table, stems_only).items()}
            for table, stems_only in ((words, True), (words, False), (loans, False))
        )
    else:
        edges = Edges(initial, final, onsets, rimes)
        bare = bare_roots(selection, stems, wholes) if roots_only else [True] * len(stems)
        found = edges.units(stems, bare)
        parts = syllable_units(stems, syllables)
        found = (inner_syllables(parts, stems, wholes) if roots_only else parts) | found
        seeming = parts | edges.units(wholes, [True] * len(wholes))
        borrowed = edges.units(forms_of(loans, stems=True), [True] * len(loans))
    prefixes = prefixed_units(selection, found, wholes, min_words) if roots_only else set()

    rows, untested = [], []
    seen: dict[tuple[object, ...], str] = {}
    for unit in sorted({*found, *seeming, *borrowed}, key=attrgetter("position", "symbols")):
        kind, members = found.get(unit, ("", []))
        apparent = max(members, seeming.get(unit, ("", []))[1], key=len)
        shown = members if len(members) >= min_words else apparent
        name = _spelling(unit, words.iloc[shown])
        if unit.spoken and not spoken:
            reason = "is of sounds, and letters were tested: see `pronunciations` and `symbols`"
        elif unit in prefixes:
            reason = A_PREFIX
        elif len(members) < min_words:
            reason = _too_few(len(apparent), len(borrowed.get(unit, ("", []))[1]), min_words)
        elif not units and (whole := _whole_sound(unit, [stems[at] for at in members], found)):
            reason = f"nearly always the start of {whole}"
        elif not units and (twin := seen.get((unit.position, *members))):
            reason = f"has the very words of {twin}"
        else:
            seen[unit.position, *members] = name
            among = OTHERS if units else _among(unit, [stems[at] for at in members])
            rows.append((unit.text, unit.position, name, str(unit), kind, among, members))
            continue
        untested.append((unit.text, unit.position, name, str(unit), len(apparent), reason))
    left = pd.DataFrame(untested, columns=[*KEYS, "notation", "n_words", "reason"])
    left = left.sort_values("n_words", ascending=False, kind="stable")
    if not 0 < len(rows) <= MAX_UNITS:
        why = "; ".join(f"{row.notation} {row.reason}" for row in left[:20].itertuples())
        raise UserError(
            f"{len(rows)} units have {min_words} of the {len(words)} tested words, over "
            f"{'phonemes' if spoken else 'letters'} ({why}); discovery takes 1 to {MAX_UNITS:,}. "
            "Change discovery.min_words, or the units."
        )
    tally = Tally("discovery units")
    reasons = left["reason"].str.replace(r" of \S+-$| of -\S+$", " of another", regex=True)
    for reason, own in left.groupby(reasons):
        tally.add(f"unit: {reason}", len(own), own["spelling"])
    table = pd.DataFrame(rows, columns=[*KEYS, "notation", "kind", "among", "members"])
    few = table.groupby("among")["among"].transform("size") < LEAST_AMONG
    table["among"] = table["among"].mask(few, OTHERS)
    return {"table": table, "untested": left, "dropped": tally.table()}


def _among(unit: Unit, forms: list[Form]) -> str:
    """Clusters and rimes are parts of a syllable, and the usual shapes of a phonestheme.

    They have their own shares of the error rate, or a hundred pairs such as ba- would drown them.
    """
    size = len(unit.symbols)
    clustered = np.mean([len(form.onset or ()) >= size > 1 for form in forms]) > 0.5
    if unit.position == "initial" and clustered:
        return CLUSTERS
    if unit.position == "final" and np.mean([f.rime == unit.symbols for f in forms]) > 0.5:
        return RIMES
    return OTHERS


def _too_few(words: int, loans: int, min_words: int) -> str:
    """Why too few stems bear a unit that so many tested words and loanwords have."""
    if words >= min_words:
        return AN_ENDING
    if words + loans >= min_words and loans > words:
        return "mostly loanwords"
    return f"under {min_words} words" if words else "no tested word has it"


def _whole_sound(unit: Unit, forms: list[Form], found: Found) -> Unit | None:
    """The longer onset that a sequence of letters nearly always begins."""
    size = len(unit.symbols)
    if unit.spoken or unit.position != "initial":
        return None
    starts = Counter(f.onset[: size + 1] for f in forms if f.onset and len(f.onset) > size)
    for symbols, count in starts.most_common(1):
        whole = Unit(symbols, "initial", False)
        if count >= FORESEEABLE * len(forms) and whole in found:
            return whole
    return None


def _spelling(unit: Unit, words: pd.DataFrame) -> str:
    """For phonemes, the longest run of letters at that edge that most of the stems share."""
    if not unit.spoken or unit.position in ("any", "second") or "[" in unit.text:
        return str(unit)
    step = 1 if unit.position == "initial" else -1
    spelt = [letters(stem)[::step] for stem in words["stem"]]
    edges = Counter(word[:size] for word in spelt for size in range(1, len(word) + 1))
    usual = (edge for edge, count in edges.items() if count >= USUAL_SPELLING * len(words))
    shared = max(usual, key=len, default=())
    if len(shared) < len(unit.symbols) or len(words) < 5:
        return str(unit)
    return "".join(shared) + "-" if step == 1 else "-" + "".join(shared[::-1])


def members_of(units: pd.DataFrame) -> list[np.ndarray]:
    return [np.asarray(members) for members in units["members"]]


def named(units: pd.DataFrame) -> dict[str, np.ndarray]:
    """Each unit's words, under its spelling where no other unit has that."""
    names = units["spelling"].mask(units["spelling"].duplicated(keep=False), units["notation"])
    return dict(zip(names, members_of(units), strict=True))


def units_of(units: pd.DataFrame, selection: pd.DataFrame) -> list[Unit]:
    return [Unit.parse(text, selection["language"].iloc[0]) for text in units["notation"]]

"""The lists and words as numbers: which concepts, sounds and areas are tested."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from phonosem.errors import UserError
from phonosem.sounds.notation import is_class
from phonosem.stats.word_shares import Shares, chance_by_length, family_shares
from phonosem.studies.universals.transcriptions import counts_as, is_instance
from phonosem.studies.universals.wordlist import MIN_FAMILIES
from phonosem.tables.tally import Tally

MAX_AREAS = 40


@dataclass(frozen=True)
class Sample:
    """`words` holds codes, of which -1 is an unknown area. `holds` is by word and sound.

    The `sounds` are those that are `common` enough for a search, and any that the user named.
    """

    words: pd.DataFrame
    holds: sparse.csr_array
    chance: np.ndarray
    concepts: pd.Index
    sounds: pd.Index
    areas: pd.Index
    common: np.ndarray

    def shares(self, area: int | None = None) -> Shares:
        if area is None:
            return family_shares(self.words, self.holds, self.chance)
        rows = np.flatnonzero(self.words["area"] == area)
        return family_shares(self.words.iloc[rows], self.holds[rows], self.chance)

    def shares_in_lists_with(self, concepts: Sequence[int]) -> Shares:
        """Return the shares of some concepts, from only the lists that have them all."""
        own = self.words[self.words["concept"].isin(concepts)]
        own = own[own.groupby("list")["concept"].transform("nunique") == len(concepts)]
        return family_shares(own, self.holds[own.index.to_numpy()], self.chance)

    def in_area(self) -> np.ndarray:
        """By family and area, whether it has a language there, or may have for all we know."""
        found = np.zeros((self.words["family"].max() + 1, len(self.areas) + 1), dtype=bool)
        found[self.words["family"], self.words["area"]] = True
        return found[:, :-1] | found[:, -1:]


def checked_areas(lists: pd.DataFrame) -> pd.Index:
    """None, unless there are two or more, and most families are in one."""
    placed = lists[lists["area"] != ""]
    areas = pd.Index(sorted(placed["area"].unique()), dtype=str)
    enough = len(areas) > 1 and 2 * placed["family"].nunique() > lists["family"].nunique()
    return areas if enough else areas[:0]


def sounds_held(
    words: pd.DataFrame, transcription: str, named: Sequence[str] = ()
) -> tuple[sparse.csr_array, pd.Index]:
    """Which sounds and classes each word holds: sounds, then the usual classes, then the named."""
    split = pc.split_pattern(pa.array(words["sounds"], pa.large_string()), " ")
    codes, symbols = pd.factorize(pc.list_flatten(split).to_pandas(), sort=True)
    counted = [counts_as(symbol, transcription) for symbol in symbols]
    names = pd.Index([*symbols, *sorted({name for each in counted for name in each[1:]})])
    names = names.append(pd.Index(named, dtype=str)).unique()
    fits = [[is_instance(symbol, name) for name in names] for symbol in symbols]
    members = np.array(fits, dtype=np.float32)
    places = (pc.list_parent_indices(split).to_numpy(), codes)
    counts = sparse.csr_array((np.ones(len(codes), dtype=np.float32), places))
    holds = counts @ sparse.csr_array(members)
    holds.data[:] = 1
    return holds, names


def draw_up(
    lists: pd.DataFrame,
    words: pd.DataFrame,
    min_share: float,
    tally: Tally,
    named: Sequence[str] = (),
) -> Sample:
    """Return the lists and words as numbers. A sound that is `named` stays in, however rare."""
    areas = checked_areas(lists)
    if len(areas) > MAX_AREAS:
        raise UserError(f"The lists are in {len(areas)} areas; the limit is {MAX_AREAS}.")
    by_list = pd.DataFrame({"list": range(len(lists)), "area": areas.get_indexer(lists["area"])})
    by_list["language"] = lists.groupby(["family", "language"]).ngroup().to_numpy()
    by_list["family"] = pd.factorize(lists["family"], sort=True)[0]
    codes = by_list.iloc[pd.Index(lists["list"]).get_indexer(words["list"])]
    spread = codes["family"].groupby(words["concept"].to_numpy()).nunique()
    rare = spread < MIN_FAMILIES
    tally.add_all(f"concepts in fewer than {MIN_FAMILIES} families", spread.index[rare].to_series())
    concepts = pd.Index(spread.index[~rare], dtype=str)
    if len(concepts) < 2:
        raise UserError(
            f"Fewer than two concepts are in {MIN_FAMILIES} families. All lists must call a "
            "concept by the same name."
        )
    lengths = words["sounds"].str.count(" ").to_numpy(dtype=int) + 1
    codes = codes.assign(concept=concepts.get_indexer(words["concept"]), length=lengths)
    kept = (codes["concept"] >= 0).to_numpy()
    codes = codes[kept].reset_index(drop=True)
    transcription = lists["transcription"].iloc[0]
    holds, sounds = sounds_held(words[kept], transcription, named)
    weights = 1 / codes.groupby("family")["list"].transform("size").to_numpy(dtype=np.float32)
    share = weights @ holds / weights.sum()
    asked = sounds.isin(named)
    for sound in sounds[asked & (share == 0)]:
        raise UserError(
            f"No word of the lists has {sound}. Their commonest sounds are "
            f"{', '.join(s for s in sounds[np.argsort(-share)] if not is_class(s))[:150]}."
        )
    common = (share >= min_share) & (share <= 1 - min_share)
    reason = f"sounds and classes in under {min_share:.1%} of words, or missing from as few"
    tally.add_all(reason, sounds[~common & ~asked].to_series())
    # A class that adds no word to a sound, or to another class, is the same test again.
    marks = np.random.default_rng(0).integers(2**40, size=len(codes)).astype(float) @ holds
    again = common & pd.Series(marks).duplicated().to_numpy() & sounds.str.startswith("[")
    tally.add_all("classes in the same words as another sound or class", sounds[again].to_series())
    if not (common := common & ~again).any():
        raise UserError(f"No sound is in {min_share:.1%} of words. Lower universals.min_share.")
    used = np.flatnonzero(common | asked)
    holds = holds[:, used]
    chance = chance_by_length(codes, holds)
    return Sample(codes, holds, chance, concepts, sounds[used], areas, common[used])

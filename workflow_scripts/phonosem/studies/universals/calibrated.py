"""Test every concept against every common sound, in the world and without each area."""

import numpy as np
import pandas as pd

from phonosem.stats.associations import as_independent, contrasts, effects, relabel
from phonosem.studies.universals.sample import Sample, draw_up
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

AREA_COLUMNS = "concept sound area n_families observed expected ratio excess ci_low ci_high "
AREA_COLUMNS += "z_without p_without"


def relabel_concepts(
    *,
    lists: pd.DataFrame,
    words: pd.DataFrame,
    min_share: float,
    permutations: int,
    seed: int,
    threads: int = 1,
) -> Outputs:
    tally = Tally("associations")
    sample = draw_up(lists, words, min_share, tally)
    shares, count = sample.shares(), len(sample.concepts)
    rows, naive = contrasts(shares), as_independent(shares, count)
    tested = relabel(rows, count, sample.in_area(), permutations, seed, threads)
    tests = _table(
        sample,
        **effects(rows, count),
        z=tested.z[0],
        p=tested.p[0],
        p_adjusted=tested.p_families,
        p_contact=np.where(len(sample.areas), tested.p_contact, np.nan),
        z_independent=naive["z"],
        p_independent=naive["p_adjusted"],
        leans_on=np.array([*sample.areas, ""])[tested.leans_on],
    )
    order = tests.assign(size=-tests["z"].abs()).sort_values(["p_adjusted", "size"]).index
    by_area = []
    for index, area in enumerate(sample.areas):
        if (sample.words["area"] == index).any():
            own = effects(contrasts(sample.shares(index)), count)
            own |= {"z_without": tested.z[index + 1], "p_without": tested.p[index + 1]}
            by_area.append(_table(sample, **own).assign(area=area))
    areas = pd.concat(by_area).loc[order] if by_area else tests[:0].assign(area="")
    return {
        "tests": tests.loc[order].reset_index(drop=True),
        "areas": areas.reindex(columns=AREA_COLUMNS.split()).reset_index(drop=True),
        "dropped": tally.table(),
    }


def _table(sample: Sample, **columns: np.ndarray) -> pd.DataFrame:
    keys = pd.MultiIndex.from_product([sample.concepts, sample.sounds], names=["concept", "sound"])
    return keys.to_frame(index=False).assign(**{k: each.ravel() for k, each in columns.items()})

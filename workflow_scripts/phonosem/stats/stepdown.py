"""The cohesion of many overlapping groups, each beyond what the stronger ones explain.

A strong group spoils the null of the others. Those that share its words inherit its effect, and
after centring all words outside it lean the other way together. So, as in forward stepwise
regression, the strongest group is tested first, its shared direction is taken out of its words,
and the rest are centred and ranked again. The family-wise p is over all steps at once.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
import pandas as pd

from phonosem.stats.backgrounds import lent_by
from phonosem.stats.cohesion import Cohesion, variance_growth
from phonosem.stats.inference import Tested, largest_z, p_values
from phonosem.stats.power import with_effect_sizes
from phonosem.stats.searches import Search, normal_scores
from phonosem.stats.seeds import seeded_hash
from phonosem.stats.strata import around
from phonosem.stats.vectors import centre, normalise

# Steps are taken while a group could be significant at any alpha, which is always below this.
STEP_BELOW = 0.5
MAX_STEPS = 200
LEAST_LEFT = 3
# A group overlaps another that has this share of its words.
SHARED_WORDS = 0.2
# A part of a group has at most this share of its words.
PART, MOST_OF_Z, PART_BELOW = 0.5, 0.7, 0.05
EFFECT = ["observed", "expected", "excess", "ci_low", "ci_high"]


def step_down(
    cohesion: Cohesion,
    groups: Mapping[str, np.ndarray],
    permutations: int,
    seed: int,
    threads: int = 1,
    carriers: int = 0,
    backgrounds: Mapping[str, Sequence[np.ndarray]] | None = None,
    kinds: Sequence[str] = (),
) -> Tested:
    """The usual columns, in which the null mean includes what stronger groups explain.

    `step` is a group's turn, from 1, or empty if it was too weak to get one. `repeats` names the
    group with an earlier turn that overlaps it most, or else its class among the `backgrounds`.
    `z_alone` and `p_adjusted_alone` ignore both. With `carriers`, `excess_without` and
    `p_adjusted_without` are those of a group with a turn, less so many most typical words. Each of
    the groups' `kinds` has an equal share of the error rate.
    """
    names, members = list(groups), list(groups.values())
    labels = np.array(kinds or [""] * len(groups))
    first = cohesion.test(members, permutations, seed, threads)
    effects, draws = first.table[EFFECT].copy(), first.draws.copy()
    observed = effects["observed"].to_numpy().copy()
    lent = lent_by(backgrounds or {}, members, cohesion, permutations, seed, threads)
    threshold = min(
        np.quantile(largest_z(draws[:, labels == kind]), 1 - STEP_BELOW / len(set(labels)))
        for kind in set(labels)
    )

    def record(rows: list[int], tested: Tested) -> None:
        # On the scale of the plain cosines, the part that was taken out belongs to the null.
        explained = observed[rows] - tested.table["observed"].to_numpy()
        effects.iloc[rows] = tested.table[EFFECT].to_numpy()
        effects.loc[rows, ["observed", "expected"]] += explained[:, None]
        draws[:, rows] = tested.draws + explained

    start = lent.null(draws)
    spread = np.where(np.isfinite(first.table["z"]), start.std(axis=0), np.nan)
    rivals = Search(observed, start, labels)

    def would_pass(row: int, z: float) -> bool:
        own = start[:, [row]]
        score = normal_scores(own.mean(axis=0) + z * spread[row], own)[0, 0]
        return rivals.reached(np.full(len(members), score))[row] <= PART_BELOW

    left, turns = cohesion, list[int]()
    excess_without, score_without = np.full((2, len(members)), np.nan)
    while len(turns) < MAX_STEPS:
        if not ((z := (left.exact_excess(members) - lent.excess) / spread) > threshold).any():
            break
        best = _strongest(z, members, would_pass)
        group, own_seed = members[best], seeded_hash(seed, "step", len(turns))
        near, strata, places = around(cohesion.strata, group)
        local = Cohesion(left.vectors[near], strata)
        if turns:
            record([best], local.test([places], permutations, own_seed, threads))
        if carriers and len(group) - carriers >= LEAST_LEFT:
            rest = places[np.argsort(-cohesion.word_excess(group), kind="stable")[carriers:]]
            value, null = local.draw([rest], permutations, own_seed, threads)
            excess_without[best] = local.exact_excess([rest])[0] - lent.excess[best]
            score_without[best] = normal_scores(value, lent.null(null, [best]))[0, 0]
        turns.append(best)
        left, spread[best] = Cohesion(_without(left, group), cohesion.strata), np.nan
    if turns and (others := [row for row in range(len(members)) if row not in turns]):
        record(others, left.test([members[row] for row in others], permutations, seed, threads))
    draws = lent.null(draws)
    effects += np.outer(lent.excess, [0, 1, -1, -1, -1])

    table, search = effects.join(p_values(observed, draws)), Search(observed, draws, labels)
    table["p_adjusted"] = search.p_adjusted()
    table["least_p"] = table["least_p"].mask(np.isfinite(observed), search.least_p())
    table = with_effect_sizes(
        table,
        cohesion.scales(members),
        search.critical(draws),
        draws.std(axis=0),
        variance_growth(members),
    )
    table["step"] = pd.Series(range(1, len(turns) + 1), turns, dtype="Int64")
    table["repeats"] = [
        _repeated(row, turns, members, names) or lent.names[row] for row in range(len(members))
    ]
    table["z_alone"] = first.table["z"]
    table["p_adjusted_alone"] = Search(observed, first.draws, labels).p_adjusted()
    if backgrounds is not None:
        table["first_letter"] = lent.excess
    if carriers:
        table["excess_without"] = excess_without
        table["p_adjusted_without"] = np.maximum(search.reached(score_without), table["p_adjusted"])
    return Tested(table, draws)


def _strongest(
    z: np.ndarray, members: list[np.ndarray], would_pass: Callable[[int, float], bool]
) -> int:
    """The group with the largest z, unless a part of it has most of that z, as -ump of -mp.

    z grows with the number of words, so an effect that is spread evenly leaves no such part. The
    part must pass itself, or it would take its group's effect and then neither would.
    """
    best = int(np.nanargmax(z))
    for row in np.argsort(-np.nan_to_num(z, nan=-np.inf), kind="stable"):
        if not z[row] > MOST_OF_Z * z[best]:
            break
        small = len(members[row]) <= PART * len(members[best])
        if small and np.isin(members[row], members[best]).all() and would_pass(row, z[row]):
            return int(row)
    return best


def _repeated(row: int, turns: list[int], members: list[np.ndarray], names: list[str]) -> str:
    earlier = turns[: turns.index(row)] if row in turns else turns
    own = set(members[row].tolist())
    shared = [len(own.intersection(members[other].tolist())) for other in earlier]
    enough = max(shared, default=0) >= max(SHARED_WORDS * len(members[row]), 1)
    return names[earlier[int(np.argmax(shared))]] if enough else ""


def _without(cohesion: Cohesion, group: np.ndarray) -> np.ndarray:
    """The vectors, once the group's words lie along its direction only as the other words do."""
    vectors = cohesion.vectors.copy()
    direction = normalise((vectors[group] - cohesion.means[cohesion.strata[group]]).sum(axis=0))
    along = vectors @ direction
    usual = (along.sum() - along[group].sum()) / max(len(along) - len(group), 1)
    vectors[group] += (usual - along[group])[:, None] * direction
    return centre(vectors)

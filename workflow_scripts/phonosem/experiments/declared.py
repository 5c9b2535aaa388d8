"""The settings and the tables that a study declares for its experiment."""

from typing import Annotated

from pydantic import Field

from phonosem.declaration import ResultTable
from phonosem.settings.fields import Section, Several, Whole


class PseudowordExperiment(Section):
    """So many `pairs` for each finding and each of the further `units`, on so many `lists`."""

    units: Several[str] = Field(default=[], max_length=100)
    pairs: Annotated[Whole, Field(le=1000)] = 20
    lists: Annotated[Whole, Field(ge=2, le=1000, multiple_of=2)] = 4


EXPERIMENT_TABLES = [
    ResultTable(
        "pseudowords",
        "A pair of made-up words that differ only in a unit",
        "`unit`, `key`; the number of the `pair`; the `pseudoword` that has the unit and its "
        "`control`; their `sounds` and `control_sounds`; the `length` of both; `probability` and "
        "`control_probability`, the mean log10 probability of a sound after the one before; "
        "`neighbours` and `control_neighbours`, the real words that are one sound away",
        title="Pseudowords with matched controls",
        shown="unit pseudoword control sounds control_sounds probability control_probability "
        "neighbours control_neighbours",
        note="Have a speaker read them before they go out: no list knows every word.",
    ),
    ResultTable(
        "pseudoword_balance",
        "A matched trait of a unit's pairs",
        "`unit`, `key`, `variable`, `word_mean`, `control_mean`; `standardised_difference`, by "
        "the pooled SD of those pseudowords",
        title="Balance of the pseudowords",
        shown="unit variable word_mean control_mean standardised_difference",
    ),
    ResultTable(
        "power",
        "A finding, or a unit that was named",
        "`unit`, `key`, any `scale`; the `d` of a finding; the `items` that an experiment needs "
        "for 80% power, half of them controls, and `items_for_half` of that effect; the `n_pairs` "
        "that were made, with a `note` if they are too few",
        title="Items needed for 80% power",
        shown="unit scale d items items_for_half n_pairs note",
        note="A finding is chosen for its size, and so overstates it. Plan for half of the effect.",
    ),
]

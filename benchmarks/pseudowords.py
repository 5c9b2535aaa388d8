"""The time that over 1,000 pairs of English pseudowords take: python -m benchmarks.pseudowords

The clock starts before CMUdict and the word lists are loaded.
"""

import time
from typing import Any

from phonosem.experiments.design import Request, design_experiment
from phonosem.experiments.vocabulary import RealWords, pronunciations_in
from phonosem.lookups.frequencies import commonest
from phonosem.sounds.units import Unit

SOUNDS = "p t k b d g m n l s f"
PAIRS = 100


def english() -> RealWords:
    said = pronunciations_in(None, "en", None)
    lemmas = RealWords("en", {}).lemmas(commonest("en", 10_000))
    return RealWords("en", {word: said[word] for word in lemmas if word in said}, (), said)


if __name__ == "__main__":
    started = time.process_time()
    requests = [Request(Unit.parse(f"/{sound}/-", "en"), []) for sound in SOUNDS.split()]
    made: Any = design_experiment(requests, english, PAIRS, lists=4, alpha=0.05, seed=1)
    largest = made["pseudoword_balance"]["standardised_difference"].abs().max()
    print(
        f"{len(made['pseudowords']):,} pairs in {time.process_time() - started:.1f} s of CPU time"
    )
    print(f"The largest standardised difference is {largest:.3f}")

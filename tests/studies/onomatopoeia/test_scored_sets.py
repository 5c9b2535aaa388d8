"""From counts to verdicts: which sets are scored, and what is said when none is."""

import numpy as np
import pandas as pd
import pytest

from phonosem.studies.flagging import flag
from phonosem.studies.onomatopoeia.calibrated import separate_groups
from phonosem.studies.onomatopoeia.claims import state_claims
from phonosem.studies.onomatopoeia.coverage import measure_coverage
from phonosem.studies.onomatopoeia.distances import measure_distances
from phonosem.studies.onomatopoeia.scores import score_clusters
from phonosem.studies.robustness import compare_sources
from studies.made_up import NAMING, pair_cosines, planted, spell, step, write, write_space

WORDS = [2 * word for word in spell("か さ た", "ら り る ん")]
VECTORS = planted(12, [range(4), range(4, 8), range(8, 12)], strength=2)
THESIS = "word2vec classifies the words better than context vectors"


def cover(folder, counts):
    rows = [f"mine,{word[0]},{word}" for word in WORDS]
    listed = [(word, count) for word, count in zip(WORDS, counts, strict=False) if count]
    return step(
        measure_coverage,
        spellings=step(lambda: {"t": pd.DataFrame(listed, columns=["word", "count"])})["t"],
        sets=write(folder, "sets.csv", "set,group,word", *rows),
        min_count=10,
    )


def run(folder, counts):
    """word2vec holds the groups, and the contexts are noise."""
    tables = cover(folder, counts)
    del tables["dropped"]
    rng = np.random.default_rng(1)
    rows = [(word, "word", name, 1.0 + rng.integers(9)) for word in WORDS for name in "abcdef"]
    rows += [(w, "own pos", "副詞", count) for w, count in zip(WORDS, counts, strict=False)]
    features = pd.DataFrame(rows, columns=["word", "kind", "feature", "count"])
    paths = [write_space(folder / "v.parquet", WORDS[::-1], VECTORS[::-1])] * 2
    distances = step(measure_distances, **tables, features=features, vectors=paths, seeds=[1, 2])
    del distances["dropped"]
    shared = distances | {"coverage": tables["coverage"], "permutations": 499, "seed": 1}
    scored = step(score_clusters, **shared, linkage=["single", "average"])
    tested = step(separate_groups, **shared, features=features)
    tables |= {name: scored[name] for name in ("scores", "closest")}
    for name, own in (("calibrated", "tests"), ("comparison", "comparison")):
        tables[name] = step(flag, tests=tested[own], alpha=0.05)["table"]
    results = tables | distances | step(state_claims, **tables, **NAMING | {"smallest_effect": 0.2})
    return results | {"verdicts": results["claims"].set_index("claim")["verdict"].dropna()}


@pytest.mark.parametrize(
    ("counts", "reason"),
    [
        ([], "0 of its 12 words"),
        ([10, 10, 9, 0, 10], "3 of its 12 words"),
        ([10] * 4, "all of one group"),
        ([10, 10, 0, 0, 10, 10], ""),
    ],
)
def test_a_set_is_skipped_with_its_reason(tmp_path, counts, reason):
    results = cover(tmp_path, counts)
    row = results["sets"].iloc[0]
    assert row["scored"] == (not reason) and reason in row["reason"]
    assert list(results["coverage"]["count"]) == counts + [0] * (12 - len(counts))
    assert len(row["missing"].split(", ")) == 12 - counts.count(10)


def test_planted_groups_are_found_by_the_representation_that_holds_them(tmp_path):
    results = run(tmp_path, [10 + 7 * i % 12 for i in range(12)])
    distances = results["distances"].query("seed == 1")
    assert list(distances["distance"]) == pytest.approx(1 - pair_cosines(VECTORS), abs=1e-6)
    scores = results["scores"].query("representation == 'word2vec'")
    assert list(scores["purity"]) == [1] * 4 and list(scores["entropy"]) == [0] * 4
    assert list(results["verdicts"]) == ["supported", "supported", "not enough data"]
    assert results["claims"]["published"][1:].isna().all()


def test_a_remnant_is_cut_at_the_groups_left_and_cannot_count_against_a_claim(tmp_path):
    results = run(tmp_path, [10, 11, 0, 0, 12, 13])
    row = results["scores"].iloc[0]
    assert (row["n_words"], row["n_listed"], row["purity"]) == (4, 12, 1)
    assert set(results["verdicts"]) == {"not enough data"}


def test_no_scorable_set(tmp_path):
    results = run(tmp_path, [])
    assert results["scores"].empty and results["calibrated"].empty
    assert set(results["verdicts"]) == {"not enough data"}
    assert results["claims"].set_index("claim")["replicated"][THESIS] == "no set could be scored"
    assert "Skipped mine" in results["findings"] and "than chance" not in results["findings"]


def test_robustness_across_corpora_of_which_some_score_nothing(tmp_path):
    empty, whole = (run(tmp_path, counts)["calibrated"] for counts in ([], [10] * 12))
    compared = {"study": "onomatopoeia", "sources": ["a", "b"]}
    table = step(compare_sources, tables=[empty, whole], **compared)["table"]
    assert list(table["item"]) == ["mine (context)", "mine (word2vec)"]
    assert list(table["found"]) == [False, True] and set(table["agreement"]) == {"tested once"}
    assert step(compare_sources, tables=[empty, empty], **compared)["table"].empty

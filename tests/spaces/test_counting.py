"""Counted vectors, against a table that is counted by plain loops."""

from collections import Counter

import numpy as np
import pytest

from phonosem.spaces import counting
from phonosem.spaces.counting import counted_vectors

WINDOW = 3


def vectors_of(folder, lines, dimensions, sample=0, passes=1, seed=1):
    (folder / "text").write_text("".join(" ".join(line) + "\n" for line in lines), "utf-8")
    counts = dict(Counter(word for line in lines for word in line).most_common())
    counts.pop("rare", None)
    rng = np.random.default_rng(seed)
    found = counted_vectors(folder / "text", counts, dimensions, WINDOW, sample, passes, rng)
    return list(counts), found


@pytest.mark.parametrize(("contexts", "piece"), [(100, 2**20), (5, 64)])
def test_the_vectors_factorise_the_mutual_information(tmp_path, monkeypatch, contexts, piece):
    monkeypatch.setattr(counting, "CONTEXTS", contexts)
    monkeypatch.setattr(counting, "BYTES_AT_ONCE", piece)
    rng = np.random.default_rng(1)
    lines = [rng.choice([*"abcdeféö", "rare"], rng.integers(1, 7)).tolist() for _ in range(80)]
    words, vectors = vectors_of(tmp_path, lines, 12)

    table = np.zeros((len(words), len(words)))
    for line in lines:
        rows = [words.index(word) for word in line if word != "rare"]
        for i, word in enumerate(rows):
            for j, context in enumerate(rows):
                table[word, context] += (i != j) * max(WINDOW + 1 - abs(i - j), 0)
    table = table[:, :contexts]
    usual = table.sum(axis=0) ** 0.75
    ratios = table / table.sum(axis=1, keepdims=True) / (usual / usual.sum())
    left, values, _ = np.linalg.svd(np.log(ratios.clip(min=1)), full_matrices=False)
    assert vectors.shape == (8, 12)
    assert vectors @ vectors.T == pytest.approx((left * values) @ left.T, abs=1e-4)


def test_more_passes_depend_less_on_the_subsampling(tmp_path):
    rng = np.random.default_rng(1)
    lines = [rng.choice(list("abcdefghijkl"), 6).tolist() for _ in range(300)]

    def difference(passes):
        one, other = (vectors_of(tmp_path, lines, 12, 0.01, passes, seed)[1] for seed in (1, 2))
        return abs(one @ one.T - other @ other.T).mean()

    assert 0 < difference(25) < 0.5 * difference(1)


def test_words_without_neighbours_have_no_direction(tmp_path):
    assert not vectors_of(tmp_path, [["a"], ["b"], ["a"]], 4)[1].any()

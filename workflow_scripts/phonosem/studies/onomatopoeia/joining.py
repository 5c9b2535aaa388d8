"""Make each study word one token: さっ + と is joined, and ギラギラ is folded to ぎらぎら."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from tqdm import tqdm

from phonosem.corpora.repeat_marks import MORA
from phonosem.corpora.tokens import LABEL, count_tokens, read_tokens
from phonosem.studies.onomatopoeia.sets import in_hiragana
from phonosem.tables.parquet import Outputs
from phonosem.tables.tally import Tally

JOINED_SCHEMA = pa.schema([("word", LABEL), ("start", pa.bool_())])
INFLECTING = {"動詞", "形容詞", "助動詞", "VERB", "ADJ", "AUX"}
# What follows a stem in っ, as in そって and なかった.
AFTER_STEM = re.compile("て|てる|てい|ても|ては|た|たり|たら|たろう?|たって|ちゃ|ちゃう|ちゃっ")
# A verb that ends so can take と, as in すると. With any other ending, と shows an adverb.
FINITE = tuple("うくぐすつぬぶむる")
# So many morae seldom spell a mimetic by chance: an analyser that finds a verb in them has erred.
SURE_MORAE = 4


@dataclass(frozen=True)
class Joined:
    """A batch of tokens after joining, and its study words, each with its spelling."""

    batch: pa.RecordBatch
    positions: np.ndarray
    words: list[tuple[str, str]]


class Joiner:
    def __init__(self, words: Sequence[str], tally: Tally) -> None:
        self.words, self.tally = set(words), tally
        self.pieces = {w[a:b] for w in words for a, b in combinations(range(len(w) + 1), 2)}
        self.openings = {word[:end] for word in words for end in range(1, len(word))}

    def join(self, batch: pa.RecordBatch) -> Joined:
        written = batch["word"].dictionary.to_pylist()
        codes = batch["word"].indices.to_numpy().copy()
        starts = np.asarray(batch["start"])
        tags, tag_codes = batch["pos"].dictionary.to_pylist(), batch["pos"].indices.to_numpy()
        inflecting = np.array([tag in INFLECTING for tag in tags])[tag_codes]
        kept = np.ones(len(codes), dtype=bool)
        numbers = {word: code for code, word in enumerate(written)}
        found, covered = [], 0
        for first, end in self._matches(list(map(in_hiragana, written)), codes, starts):
            if first < covered:
                continue
            spelling = "".join(written[code] for code in codes[first:end])
            word = in_hiragana(spelling)
            follows = "" if starts[first] or first == covered else written[codes[first - 1]][-1]
            before = "" if starts[first] else written[codes[first - 1]]
            after = "" if end == len(codes) or starts[end] else written[codes[end]]
            # The ト of a reduplicated word, as of シトシト, is no sign of a loanword.
            if spelling.endswith("ト") and word != 2 * word[: len(word) // 2]:
                self.tally.add("ends in katakana ト, as loanwords do", 1, [spelling])
            elif _is_katakana(follows) and _is_katakana(spelling[0]):
                self.tally.add("the tail of a longer katakana word", 1, [follows + spelling])
            elif _is_inflected(before, spelling, after, inflecting[first:end].any()):
                self.tally.add("a form of a verb or adjective", 1, [before + spelling + after])
            else:
                found.append((first, word, spelling))
                kept[first + 1 : end], covered = False, end
        for first, word, _ in found:
            codes[first] = numbers.setdefault(word, len(numbers))
        column = pa.DictionaryArray.from_arrays(codes, pa.array(list(numbers), pa.string()))
        batch = batch.set_column(batch.schema.get_field_index("word"), "word", column)
        positions = (np.cumsum(kept) - 1)[[first for first, _, _ in found]]
        return Joined(batch.filter(kept), positions, [each[1:] for each in found])

    def _matches(
        self, folded: list[str], codes: np.ndarray, starts: np.ndarray
    ) -> list[tuple[int, int]]:
        """Runs of whole tokens in one sentence that spell a word; at one place, longest first."""
        is_piece = np.array([word in self.pieces for word in folded])[codes] & ~starts
        can_start = np.array([word in self.openings or word in self.words for word in folded])
        firsts = np.flatnonzero(can_start[codes])
        # All runs grow by a token at a time; each distinct text so far is looked at only once.
        texts, states, size, matches = folded, codes[firsts].astype(np.int64), 1, []
        while len(firsts):
            whole = np.array([text in self.words for text in texts])[states]
            matches += [(int(first), int(first) + size) for first in firsts[whole]]
            going = np.array([text in self.openings for text in texts])[states]
            going &= np.append(is_piece, False)[firsts + size]
            firsts = firsts[going]
            longer = states[going] * len(folded) + codes[firsts + size]
            steps, states = np.unique(longer, return_inverse=True)
            texts = [texts[step // len(folded)] + folded[step % len(folded)] for step in steps]
            size += 1
        return sorted(matches, key=lambda match: (match[0], -match[1]))


def _is_inflected(before: str, spelling: str, after: str, tagged: bool) -> bool:
    """Whether these kana belong to a verb or adjective. The analyser's tag alone does not tell.

    It finds verbs in かっと and おっとり, so the shape and frame of a mimetic outweigh it.
    """
    if not any("ぁ" <= sign <= "ゖ" for sign in spelling):
        return False
    if spelling.endswith("っ") and AFTER_STEM.fullmatch(after):
        return True
    stem = spelling.removesuffix("と")
    adverbial = stem != spelling or after in ("と", "として", "とも")
    morae = len(MORA.findall(spelling))
    if not tagged or morae >= SURE_MORAE or (adverbial and not stem.endswith(FINITE)):
        return False
    exclaimed = not after.isalpha() and (spelling.endswith("っ") or not before.isalpha())
    return not exclaimed


def _is_katakana(sign: str) -> bool:
    return in_hiragana(sign) != sign


def joined_batches(
    tokens: Sequence[Path], words: Sequence[str], tally: Tally, columns: Sequence[str] | None = None
) -> Iterator[Joined]:
    joiner = Joiner(words, tally)
    with tqdm(desc="tokens", total=count_tokens(tokens), delay=10, mininterval=5) as progress:
        for batch in read_tokens(tokens, columns):
            yield joiner.join(batch)
            progress.update(len(batch))


def join_words(*, tokens: list[Path], words: list[str]) -> Outputs:
    tally = Tally("joining")
    counts: Counter[tuple[str, str]] = Counter()

    def stream() -> Iterator[pa.RecordBatch]:
        for joined in joined_batches(tokens, words, tally, ["word", "pos", "start"]):
            counts.update(joined.words)
            yield joined.batch.select(JOINED_SCHEMA.names)

    def spellings() -> pd.DataFrame:
        rows = [(*key, count) for key, count in sorted(counts.items())]
        return pd.DataFrame(rows, columns=["word", "spelling", "count"])

    joined = pa.RecordBatchReader.from_batches(JOINED_SCHEMA, stream())
    return {"joined": joined, "spellings": spellings, "dropped": tally.table}

"""An apostrophe is a consonant or a quotation mark, in one spelling."""

import numpy as np
import pytest

from corpus_steps import Corpus, write


def words(folder, text, language, shards=1):
    return Corpus(write(folder / "a.txt", text)).tokens(language, shards)["word"]


@pytest.mark.parametrize("language", ["haw", "qaa"])
def test_a_glottal_stop_has_one_spelling(tmp_path, language):
    text = "".join(f"Ua {mark}ai ke kanaka ma Hawai{mark}i.\n" for mark in "ʻ‘'ʼ’`")
    assert words(tmp_path, text, language) == ["ua", "'ai", "ke", "kanaka", "ma", "hawai'i"] * 6


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("haw", "‘Ua ‘ai ‘o ia,’ wahi ‘o Kai. ‘Ai ‘o ia.", "ua 'ai 'o ia wahi 'o kai 'ai 'o ia"),
        ("haw", "He 'ai ka 'poi' a me ka ''uala'", "he 'ai ka poi a me ka 'uala"),
        ("sw", "Alisema 'habari yako' kwa ng'ombe.\n" * 3, "alisema habari yako kwa ng'ombe " * 3),
        ("sw", "‘Habari,’ alisema. ‘Nzuri.’", "habari alisema nzuri"),
        ("nv", "'Kǫʼ' ní", "kǫ' ní"),
        ("eno", "rere' pata rere' 'eic ka'a 'eic", "rere' pata rere' 'eic ka'a 'eic"),
        ("en", "'Tis the dogs' ʻokina, 'tis", "tis the dogs okina tis"),
        ("ru", "Вода́ и рука́. Вода и рука.", "вода и рука вода и рука"),
    ],
)
def test_short_texts(tmp_path, language, text, expected):
    assert words(tmp_path, text, language) == expected.split()


@pytest.mark.parametrize("shapes", [["{}"], ["{}", "'{}"], ["{}", "{}'"], ["{}", "'{}", "{}'"]])
def test_quotations_in_a_language_of_which_nothing_is_known(tmp_path, shapes):
    rng = np.random.default_rng(1)
    stems = [a + b + c for a in "aeiou" for b in "ptkmnslr" for c in "aeiou"]
    lexicon = [rng.choice(shapes).format(stem) for stem in stems]
    said = rng.choice(lexicon, (1500, 6))
    frames = rng.choice(["{}.", "{}.", "'{},'", "'{}'"], len(said))
    text = "\n".join(frame.format(" ".join(row)) for frame, row in zip(frames, said, strict=True))
    found = words(tmp_path, text, "qaa")
    assert np.mean(found == said.ravel()) > 0.995
    assert words(tmp_path, text, "qaa", shards=3) == found

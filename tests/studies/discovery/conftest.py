import pytest

from studies.discovery.small_language import WORDS
from studies.made_up import (
    write,
)


@pytest.fixture
def wikipron(tmp_path):
    sounds = str.maketrans({"a": "a", "i": "ɪ", "o": "ɪ", "ą": "i ə", "\u0303": ""})
    rows = [f"{w}\t{' '.join(filter(None, (c.translate(sounds) for c in w)))}" for w in WORDS[:-3]]
    return write(tmp_path, "wikipron.tsv", *rows)

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from phonosem.spaces.vector_bulk import parse_rows


def parsed(text, dimensions):
    data = np.frombuffer(f"{text}\n".encode(), np.uint8)
    return parse_rows(data, np.array([0]), np.array([len(data) - 1]), ord(" "), dimensions)[0]


@given(
    st.lists(st.floats(-1e9, 1e9, width=32).filter(lambda x: not 0 < abs(x) < 1e-30), min_size=1),
    st.sampled_from(["{!r}", "{:.5f}", "{:.3E}", "{:.25f}", "{:.0f}"]),
)
def test_numbers_are_read_as_python_reads_them(values, style):
    texts = [style.format(value) for value in values]
    wanted = np.array(list(map(float, texts)), dtype=np.float32)
    assert parsed(" ".join(texts), len(texts)).tobytes() == wanted.tobytes()


@pytest.mark.parametrize(
    "text", ["1", "1 2 3", "1  2", "1 -", "1 .", "1 2e", "1 2x", "1,5 2", "1 1e999", "1\t2"]
)
def test_any_other_row_is_left_to_the_careful_reader(text):
    assert np.isnan(parsed(text, 2)).any()

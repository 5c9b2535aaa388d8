"""Which rows of a wordnet's file are words of its language."""

from phonosem.dictionaries.wordnets import _lemmas


def test_rows_labelled_as_another_language_are_left_out(tmp_path):
    rows = [
        "# Wiktionary\tspa\thttp://wiktionary.org/\tCC BY-SA",
        "02084071-n\tspa:def\t0\tun animal",
        "02084071-n\tspa:lemma\tperro",
        "02084071-n\tals:lemma\tqen",
        "02121620-n\tspa:lemma\tgato",
    ]
    (tmp_path / "spa.tab").write_text("\n".join(rows), encoding="utf-8")
    assert [word for _, word, _ in _lemmas(tmp_path / "spa.tab")] == ["perro", "gato"]

"""Made-up dictionaries, taken through the steps that make a space of them and select its words."""

import numpy as np

from phonosem.lexicon.entries import list_words
from phonosem.lexicon.gloss_labels import choose_gloss_labels
from phonosem.lexicon.route import analyse_words
from phonosem.spaces.glosses import embed_dictionary
from phonosem.tables.parquet import write_table
from studies.made_up import lexicon_of, spell, step, write, write_space

# The language of the glosses. No list of its obscenities or lemmas exists.
TERMS = spell("q x", "b c d f g h j k l m", "a e i o u y", "v w z j c")
TERM_VECTORS = np.random.default_rng(7).normal(size=(len(TERMS), 60))


def embedded(folder, lines, language="qaa", terms=TERMS, vectors=TERM_VECTORS, zipf=3.0, **changes):
    """`lines` are those of a table, unless `changes` name other `glosses`."""
    given = {"glosses": write(folder, "dictionary.csv", *lines), "language": language}
    given |= {"vectors": write_space(folder / "glosses.parquet", terms, vectors), "roots": None}
    given |= {"lexicon": lexicon_of(terms, zipf), "gloss_language": "qab", "wordnet_of": None}
    made = step(embed_dictionary, **given | {"encoding": "utf-8", "orthography": None} | changes)
    write_table(folder / "all_terms.parquet", made["terms"])
    labelling = {"terms": folder / "all_terms.parquet", "gloss_language": "qab", "wordnet": None}
    made |= step(choose_gloss_labels, **labelling)
    for name in ("vectors", "terms"):
        write_table(folder / f"{name}.parquet", made[name])
    return made


def selected(folder, lines, language="qaa", **changes):
    embedded(folder, lines, language)
    given = {"vectors": folder / "vectors.parquet", "language": language}
    unset = dict.fromkeys(["dictionary", "capitals", "frequencies", "parts_of_speech", "wordnet"])
    given["lexicon"] = step(list_words, **given, **unset, max_words=9999)["lexicon"]
    selection = step(analyse_words, **given, **{"least": 0} | changes)["selection"]
    return selection.set_index("word", drop=False).rename_axis(None)


def glossed(families, shared=lambda word: "", seed=0):
    """The forms of a family have two words of their glosses in common, and one of their own."""
    rng, lines = np.random.default_rng(seed), ["word,gloss"]
    for forms in families:
        common = " ".join(rng.choice(TERMS[10:], 2))
        lines += [f"{word},{common} {rng.choice(TERMS[10:])} {shared(word)}" for word in forms]
    return lines

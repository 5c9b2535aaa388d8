"""What is known of each word, which words are tested, and which are compared with which.

Vectors, corpora, dictionaries and rating sheets all take one route. Each stage adds columns to the
table of words, and `roots.py` runs the middle ones in turn. docs/words.md has the same order.

    entries.py     the word, and what its source says of it
    lemmas.py      its lemma
    kinds.py       ordinary, name, function word and so on; loans.py adds its chance of being a loan
    parts.py       prefix, stem and ending; compounds; reduplication
    families.py    one table of links between relatives, resolved once
    selection.py   an ordered list of filters, each with its reason
    matching.py    strata

For each fact, the first authority that speaks decides: see `authority.py`.
"""

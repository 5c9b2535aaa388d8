"""Who decided a fact about a word. The first of these that speaks has its way."""

CORRECTIONS = "corrections"
# The dictionary's fields, the corpus's tags, and the user's lists of families or segmentations.
SOURCE = "source"
MORPHYNET = "MorphyNet"
GUESS = "guess"
# The columns that name an authority, by the fact that they are about.
DECIDED_BY = {"kind": "kind_by", "loan": "loan_by", "stem": "stem_by", "family": "family_by"}

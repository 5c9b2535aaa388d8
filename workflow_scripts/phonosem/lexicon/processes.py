"""How a word comes from its base: the values of the column `process`. A root has none."""

# The vectors of such words are pooled with their base's.
INFLECTION, SAME_STEM = "inflection", "same stem"
# Such a word stands for its family only if no better one is left.
RELATIVE = "relative"
# Such words are not tested.
PREFIX, COMPOUND, PIECES = "prefix", "compound", "listed segmentation"

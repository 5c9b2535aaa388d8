"""What the manual says of the columns that several studies' tables have."""

SELECTION = (
    "`word`, `row`, `pos`, and as in `roots`: `kind`, `lemma`, `root`, `base`, `process`, "
    "`family`, `prefix`, `ending`, `capital`, `loanlike`, `offensive`, `lemmas_from`. The "
    "`reason` why it was dropped, empty if it was tested, and the number of that `filter`. "
    "Whether forms were `pooled`; the `form_rows` and `form_weights` that make its vector, and "
    "their summed `zipf`. Its `symbols` and their `length`; `spoken` if those are phonemes; the "
    "places of its `nuclei` and `morae`; its `stem` and `stem_length`; the `word_class` that it "
    "is matched on; its `language`"
)
STEPS = (
    "its `step`, or turn in that order; `z_alone` and `p_adjusted_alone`, which ignore the others; "
    "the part of `expected` that it owes to its `first_letter`; "
    "the stronger one that it only `repeats`; `excess_without` and `p_adjusted_without` its most "
    "typical words, and whether it `survives` that"
)

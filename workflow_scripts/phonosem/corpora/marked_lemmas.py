"""The signs that treebanks and taggers put into a lemma, which are no part of the word."""

import regex

# Finnish kala#kirja, Estonian and Dutch raud_tee, Hungarian meg+ír.
BETWEEN_MEMBERS = regex.compile(r"(?<=[\p{L}\p{M}])[#_+|](?=\p{L})")
# Estonian marks a suffix, as in kala=ke. Homonyms are numbered, as in stát-2 and bank#1.
OTHER_SIGNS = regex.compile(r"(?<=[\p{L}\p{M}])(?:=(?=\p{L})|[-#_]?\d+$)")
HANGUL = regex.compile(r"\p{Hangul}")


def lemma_parts(lemma: str, word: str) -> list[str]:
    """The members of a compound, or else the one lemma, without signs."""
    if not lemma or lemma.isalpha() or lemma == word:
        return [lemma]
    parts = BETWEEN_MEMBERS.split(OTHER_SIGNS.sub("", lemma))
    # Korean lemmas list the endings too, and German ones offer alternatives, as fallen|fällen.
    endings = "+" in lemma and HANGUL.match(lemma)
    alternatives = "|" in lemma and not _in_sequence(parts, word)
    return parts[:1] if endings or alternatives else parts


def _in_sequence(parts: list[str], word: str) -> bool:
    return word.startswith(parts[0]) and parts[-1][:2] in word[len(parts[0]) :]

"""What a gloss says of meaning, without the lexicographer's shorthand.

"hit s.o." and "feed s.o." have nothing in common, nor have "a kind of fish" and "a kind of dance".
"""

import regex

# Abbreviations, and the words that they stand for, by the language of the glosses.
PLACEHOLDERS = {
    "en": r"someone|somebody|something|oneself|s[./]?th|sb|smb|smth|spp?|etc|esp|cf|sg|pl|intr|tr"
    r"|vi|vt|(?:kind|sort|type|species|variety)s? of"
    r"|(?:lit|fig|trans|adj|adv|usu)\.(?=[,:)]| (?-i:\p{Ll}))",
    "de": r"jemand(?:e[mns])?|etwas|jd[mns]?|jmd[mns]?|etw|usw|bzw|eine art",
    "es": r"alguien|algo|algn|alg|etc|spp?|esp|(?:tipo|clase|especie|variedad) de",
    "fr": r"quelqu'une?|quelque chose|qq?n|qq?ch?|qqun|etc|spp?|(?:sorte|type|espèce) d[e']",
    "id": r"seseorang|sesuatu|sso|sst|dll|dsb|yg|spp?|(?:se)?jenis|semacam",
    "pt": r"alguém|algo|alg|etc|spp?|esp|(?:tipo|espécie|variedade) de",
    "ru": r"(?:кто|кого|кому|кем|ком|что|чего|чему|чем|чём)-(?:л|либо|н|нибудь|то)|вид|род",
}
PLACEHOLDERS["ms"] = PLACEHOLDERS["id"]
_PLACEHOLDERS = {
    language: regex.compile(rf"(?<!\p{{L}})(?:{pattern})(?:(?<=')|(?!\p{{L}}))", regex.IGNORECASE)
    for language, pattern in PLACEHOLDERS.items()
}
# Interlinear glosses join their words, as in be.afraid and wild_boar.
_JOINER = regex.compile(r"_|(?<=\p{L}{2})\.(?=\p{L})|(?<=\b[aI])\.(?=\p{L}{2})")
# Grammar in square brackets, labels with a number, and initials such as s.o. and k.o.
_SHORTHAND = regex.compile(
    r"\[[^\[\]]*\]|(?<![\p{L}\d])(?=[A-Za-z]*\d)[A-Za-z\d]+"
    r"|(?<![\p{L}.'’])\p{Cased}(?:[./]\p{Cased})+(?!\p{L})"
)
# Grammar by the Leipzig rules: in capitals, as PST and 1sPOSS, or after a dot, as in go.pst.
_LEIPZIG = regex.compile(
    r"(?<!\p{L})\p{Ll}{0,2}[A-Z]{2,}\p{Ll}{0,2}(?!\p{L})|(?<=\w)\.(?:abs|acc|appl|caus|dat|du|erg"
    r"|excl|fut|gen|imp|incl|inf|ipfv|loc|neg|nmlz|nom|pfv|poss|prog|prs|pst|recp|refl)\b"
)
_GRAMMAR = regex.compile(
    r"\b(?:\w+fix|marker|clitic|particle|classifier|plural|singular|dual|tense|aspect|person"
    r"|\w{3,}(?:ative|itive|essive)|passive|applicative|\w+i[sz]er|reciprocal|reflexive|past"
    r"|future|(?:im)?perfect(?:ive)?|progressive|diminutive|possessive|one who)\b"
    r"|^\W*(?:my|your|his|her|its|our|their|i|you|he|she|we|they|in|at|on|to|from|with|of|for"
    r"|by|and|not|the)\W*$",
    regex.IGNORECASE,
)


def meaning_of(gloss: str, language: str) -> str:
    """Return a gloss without its abbreviations, grammatical labels and placeholders.

    A placeholder that is the whole gloss stays, since the word then means 'something'.
    """
    text = _JOINER.sub(" ", _SHORTHAND.sub(" ", _LEIPZIG.sub(" ", gloss)))
    if language not in _PLACEHOLDERS:
        return text
    rest = _PLACEHOLDERS[language].sub(" ", text)
    return rest if regex.search(r"\p{L}", rest) else text


def is_grammatical(gloss: str) -> bool:
    """Return whether a bound form's gloss gives its function, as "PL" and "past tense" do."""
    meaning = meaning_of(gloss, "")
    return not regex.search(r"\p{L}", meaning) or bool(_GRAMMAR.search(meaning))

"""Where in a form a unit stands."""

from phonosem.sounds.alphabets import letter_sound
from phonosem.sounds.form import Form
from phonosem.sounds.notation import class_names, is_class
from phonosem.sounds.units import Unit


def places_of(unit: Unit, form: Form) -> list[int]:
    """The segments at which the unit starts, among those that its position allows."""
    starts = possible_starts(unit.position, form, len(unit.symbols))
    return [at for at in starts if unit.stands_at(form, at)]


def may_stand_in(unit: Unit, form: Form) -> bool:
    """Whether a spelling could have a unit with classes, given letters of no fixed sound."""
    if form.spoken or unit.spoken or not any(map(is_class, unit.symbols)):
        return False
    return any(
        all(_may_be(symbol, form, at) for at, symbol in enumerate(unit.symbols, start))
        for start in possible_starts(unit.position, form, len(unit.symbols))
    )


def _may_be(symbol: str, form: Form, at: int) -> bool:
    if Unit((symbol,), "any", None).stands_at(form, at):
        return True
    sound = letter_sound(form.segments[at], form.language)
    unfixed = sound is not None and sound.manner == "consonant"
    return unfixed and is_class(symbol) and "vowel" not in class_names(symbol)


def possible_starts(position: str, form: Form, size: int) -> list[int]:
    last = len(form.segments) - size
    allowed = {"initial": [0], "final": [last], "any": range(last + 1)}
    starts = [form.second] if position == "second" else allowed[position]
    return [at for at in starts if at is not None and 0 <= at <= last]

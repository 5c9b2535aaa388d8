"""Where in a form a unit stands."""

from phonosem.sounds.form import Form
from phonosem.sounds.units import Unit


def places_of(unit: Unit, form: Form) -> list[int]:
    """The segments at which the unit starts, among those that its position allows."""
    starts = possible_starts(unit.position, form, len(unit.symbols))
    return [at for at in starts if unit.stands_at(form, at)]


def possible_starts(position: str, form: Form, size: int) -> list[int]:
    last = len(form.segments) - size
    allowed = {"initial": [0], "final": [last], "any": range(last + 1)}
    starts = [form.second] if position == "second" else allowed[position]
    return [at for at in starts if at is not None and 0 <= at <= last]

"""Where in a form a unit stands."""

from phonosem.sounds.form import Form
from phonosem.sounds.units import Unit


def places_of(unit: Unit, form: Form) -> list[int]:
    """The segments at which the unit starts, among those that its position allows."""
    last = len(form.segments) - len(unit.symbols)
    allowed = {"initial": [0], "final": [last], "any": range(last + 1)}
    starts = [form.second] if unit.position == "second" else allowed[unit.position]
    return [at for at in starts if at is not None and 0 <= at <= last and unit.stands_at(form, at)]

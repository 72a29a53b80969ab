"""A union is read as its first case that fits, so one case can take another's stored values."""

from collections import defaultdict
from collections.abc import Iterator

from ..model import AnyObject, Field, ObjectType, is_stored
from .forms import Forms, kind_of
from .versions import namesakes
from .widening import Widening


def captures(
    old: ObjectType, new: ObjectType, forms: Forms, widening: Widening
) -> Iterator[tuple[Field, Field]]:
    """Each case of the new union that may take texts of an old case, with that one."""
    origins = {now: was for was, now in namesakes(old.fields, new.fields)}
    places = {case: place for place, case in enumerate(old.fields)}

    def takes(rival: Field, was: Field) -> bool:
        before = origins.get(rival)
        if before is None or not is_stored(before) or places[before] > places[was]:
            return forms.overlap(rival.type, was.type)
        return widening.gains(before.type, rival.type, was.type)

    # The cases so far, also by a key that they need, so that few pairs have to be tried.
    earlier: list[Field] = []
    by_key: dict[str | None, list[Field]] = defaultdict(list)
    for case in filter(is_stored, new.fields):
        if was := origins.get(case):
            keys = forms.possible_keys(was.type)
            rivals = (
                earlier if keys is None else [r for k in (None, *sorted(keys)) for r in by_key[k]]
            )
            if rival := next((each for each in rivals if takes(each, was)), None):
                yield rival, was
        earlier.append(case)
        for key in forms.needed_keys(case.type) or [None]:
            by_key[key].append(case)


def captured_fractions(
    old: ObjectType, new: ObjectType, forms: Forms
) -> tuple[Field, Field] | None:
    """A number with a fraction or an exponent, such as 2.0, tries the floating cases first.

    Returns a case that now takes such numbers wherever it stands, and an earlier one that had them.
    """
    had = forms.float_bits(old)
    origins = {now: was for was, now in namesakes(old.fields, new.fields)}
    victim = None
    for case in filter(is_stored, new.fields):
        if victim and forms.float_bits(case.type) > had:
            return case, victim
        was = origins.get(case)
        leaves = forms.leaves(was.type) if was and not forms.float_bits(case.type) else {}
        if AnyObject.REF in leaves or (not had and "number" in map(kind_of, leaves)):
            victim = victim or was
    return None

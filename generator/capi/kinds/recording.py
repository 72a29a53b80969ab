"""How the mutators of a tracked type tell a history what they are about to change."""

from .. import text
from ..functions import Function

_WHOLE = ("0", "REF__ALL")

# The first item that each verb of a list or an array may replace, and how many.
_RANGES = {
    "append": ("REF__ALL", "0"),
    "insert": ("index", "0"),
    "set": ("index", "1"),
    "remove_at": ("index", "1"),
}


def announcement(row: str, verb: str, api: dict[str, Function], is_strong: bool) -> str:
    """The lines that a mutator starts with. `row` is the address of its field's table row."""
    if verb == "reserve":
        return ""
    arguments = ["self", row, *_replaced(verb, api)]
    objects = [each.name for each in api[verb].parameters if each.object_type and verb != "remove"]
    stored = [name for name in objects if is_strong or name == "key"]
    if not stored:
        return text.fill("    ref__will_edit(", [*arguments, "NULL"], ");")
    return "\n".join(
        text.fill("    if (!ref__will_edit(", [*arguments, name], ")) {")
        + "\n        return false;\n    }"
        for name in stored
    )


def _replaced(verb: str, api: dict[str, Function]) -> tuple[str, str]:
    if "at" not in api:
        return _WHOLE
    if verb == "remove":
        return f"ref__is_recorded(self) ? (size_t){api['index_of']}(self, value) : 0", "1"
    return _RANGES.get(verb, _WHOLE)

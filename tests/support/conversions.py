"""What fits a field. Every add-on must agree with this table.

A row has a field of `Slots`, in conversions.yaml, a value that is given to it, and what the field
then holds, as JSON shows it. A Python int is given as an integer, and a float as a real.
"""

from pathlib import Path
from typing import Any, NamedTuple

SCHEMA = Path(__file__).with_suffix(".yaml")
REFUSED = "refused"


class Row(NamedTuple):
    field: str
    given: Any
    stored: Any

    @property
    def is_beyond_int64(self):
        """Some languages have no such integer, and give a uint64 its digits instead."""
        return isinstance(self.given, int) and not -(2**63) <= self.given < 2**63


def kept(field, *values):
    return [Row(field, value, value) for value in values]


def refused(field, *values):
    return [Row(field, value, REFUSED) for value in values]


def integers(field, least, most):
    return [
        *kept(field, least, most, None),
        *refused(field, least - 1, most + 1, 0.5, 1e300, True, "x", [1]),
        Row(field, 3.0, 3),
        Row(field, -0.0, 0),
    ]


ROWS = [
    *kept("flag", True, False),
    *refused("flag", 1, 0.0, "true"),
    *integers("i8", -128, 127),
    *integers("i32", -(2**31), 2**31 - 1),
    *integers("i64", -(2**63), 2**63 - 1),
    *integers("u8", 0, 255),
    *integers("u32", 0, 2**32 - 1),
    *integers("u64", 0, 2**64 - 1),
    *kept("i64", 2**53 + 1),
    *refused("i32", "1"),
    # From 2^53 on, a real may already have been rounded.
    Row("i64", 2.0**53 - 1, 2**53 - 1),
    *refused("i64", 2.0**53, -(2.0**53)),
    *refused("u64", 2.0**63),
    # A real is rounded to a float, as a constant is. An integer is never rounded.
    *kept("f32", 0.5, 0.1, 2**24, -(2**25), 3.4028235e38),
    Row("f32", 2.0**24 + 1, 2**24),
    *refused("f32", 2**24 + 1, -(2**24) - 1, 1e39, -1e39, True, "1"),
    *kept("f64", 0.1, 1e300, 5e-324, 2**53, 2**53 + 2, -(2**63)),
    *refused("f64", 2**53 + 1, 2**63 - 1, False, "1"),
    *kept("text", "", "é😀", "a\0b"),
    *refused("text", 1, 0.5, True),
    *kept("words", [], ["a", "b"]),
    *refused("words", ["a\0b"], [1], "a"),
    *kept("colour", "green"),
    Row("colour", "lime", "green"),
    *refused("colour", "blue", "Red", "0", 7, True),
    *kept("span", {"start": 1, "size": 2}),
    Row("span", {"start": 1.0}, {"start": 1, "size": 4}),
    *refused("span", {"size": 1}, {"start": 128}, {"start": 1, "end": 2}, 1),
    *kept("small", [-128, 127]),
    *refused("small", [1, 128], [0.5]),
    *kept("counts", {"255": 1}),
    *refused("counts", {"256": 1}, {"-1": 1}, {"01": 1}, {"x": 1}, {"1": 128}),
]


def disagreements(outcomes, rows=ROWS):
    """The rows whose outcome, which is what was stored or else REFUSED, is not the table's."""
    pairs = zip(rows, outcomes, strict=True)
    return [(row, outcome) for row, outcome in pairs if outcome != row.stored]

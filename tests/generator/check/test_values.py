import math

import pytest

from support.loading import load, messages

DECLARATIONS = """
enums:
  Answer: [YES, no, null, 2d]
  Level: {values: {high: 7, none: 0}}
  Size: {values: {small: 1, large: 2}}
structs:
  Vec2: {fields: {x: float, y: {type: float, default: 1}}}
  Mixed: {fields: {on: bool, n: int, level: Level, size: Size, at: "array<Vec2, 2>"}}
"""


def schema(type_, text):
    return f"{DECLARATIONS}types:\n  A:\n    wraps:\n      type: {type_}\n      default: {text}"


def default(tmp_path, type_, text):
    return load(tmp_path, schema(type_, text)).types[0].fields[0].default


@pytest.mark.parametrize(
    ("type_", "text", "expected"),
    [
        ("int8", "-128", -128),
        ("int8", "+127", 127),
        ("int", "0", 0),
        ("int", "'12'", 12),
        ("int", "1_000", 1000),
        ("int", "-0x10", -16),
        ("int", "0o17", 15),
        ("int", "0b101", 5),
        ("int64", "-9223372036854775808", -(2**63)),
        ("uint64", "0xFFFFFFFFFFFFFFFF", 2**64 - 1),
        ("double", "1e3", 1000.0),
        ("double", "3", 3.0),
        ("double", "-0xFF", -255.0),
        ("double", ".5", 0.5),
        ("double", "5.", 5.0),
        ("double", "-0", -0.0),
        ("double", "-0.0", -0.0),
        ("double", "0e5", 0.0),
        ("double", "5e-324", 5e-324),
        ("double", "-.INF", -math.inf),
        ("double", ".NaN", math.nan),
        ("float", "0.1", 0.1),
        ("float", "3.4028235e38", 3.4028235e38),
        ("bool", "True", True),
        ("bool", "no", False),
        ("string", "1.10", "1.10"),
        ("string", "null", "null"),
        ("string", "''", ""),
        ("string", r'" a\0b "', " a\0b "),
        ("optional<int>", "0", 0),
        ("list<string>", "[on, 010]", ("on", "010")),
        ("list<int>", "[]", ()),
        ("array<double, 2>", "[1, 2]", (1.0, 2.0)),
        ("Vec2", "{y: 3, x: 2}", (2.0, 3.0)),
        ("list<Vec2>", "[{}, {x: 5}]", ((0.0, 1.0), (5.0, 1.0))),
    ],
)
def test_text_is_converted_by_the_declared_type(tmp_path, type_, text, expected):
    assert repr(default(tmp_path, type_, text)) == repr(expected)


@pytest.mark.parametrize("text", ["YES", "no", "null", "2d"])
def test_an_enum_value_is_any_text(tmp_path, text):
    assert default(tmp_path, "Answer", text).text == text


def test_members_that_are_left_out_take_their_default_else_zero(tmp_path):
    on, n, level, size, at = default(tmp_path, "Mixed", "{}")
    assert repr((on, n, at)) == repr((False, 0, ((0.0, 1.0), (0.0, 1.0))))
    assert (level.text, size.text) == ("none", "small")


@pytest.mark.parametrize(
    ("type_", "text", "words"),
    [
        ("int8", "128", "does not fit"),
        ("int8", "-129", "does not fit"),
        ("uint64", "-1", "does not fit"),
        ("uint64", "18446744073709551616", "does not fit"),
        ("int", "00", "leading zero"),
        ("int", "-0_9", "leading zero"),
        ("int", "1e3", "not an integer"),
        ("int", "1:30", "not an integer"),
        ("int", "１２", "not an integer"),  # noqa: RUF001
        ("int", "9" * 5_000, "not an integer"),
        ("double", "010", "leading zero"),
        ("double", "1e309", "does not fit"),
        ("double", "0x" + "F" * 1_000, "does not fit"),
        ("double", "1e-400", "too small"),
        ("double", "inf", "not a number"),
        ("float", "3.5e38", "does not fit"),
        ("Answer", "yes", "not a value"),
        ("Vec2", "{x: }", "found nothing"),
        ("list<int>", "[[1]]", "found a list"),
    ],
    ids=lambda value: value[:20],
)
def test_text_that_does_not_fit_is_refused(tmp_path, type_, text, words):
    [message] = messages(tmp_path, schema(type_, text))
    assert words in message


def test_every_bad_item_is_reported(tmp_path):
    assert len(messages(tmp_path, schema("list<Vec2>", "[{x: a, y: b}, {z: 1}]"))) == 3


@pytest.mark.parametrize(
    ("item", "start"),
    [("Side", "left"), ("Ink", [0, 255]), ("Pen", [[0, 255], ["left"]]), ("Flat", None)],
)
def test_an_array_with_no_default_starts_as_a_member_left_out_does(tmp_path, item, start):
    module = load(
        tmp_path,
        f"""
        enums: {{Side: {{values: {{left: 1, right: 2}}}}, Mode: {{values: {{up: 1, flat: 0}}}}}}
        structs:
          Ink: {{fields: {{grey: uint8, alpha: {{type: uint8, default: 255}}}}}}
          Pen: {{fields: {{ink: Ink, sides: 'array<Side, 1>'}}}}
          Flat: {{fields: {{mode: Mode, level: {{type: float, default: 0}}}}}}
        types: {{Pair: 'array<{item}, 2>'}}
        """,
    )

    def spelt(value):
        return (
            list(map(spelt, value)) if isinstance(value, tuple) else getattr(value, "text", value)
        )

    assert spelt(module.types[0].fields[0].default) == (start and [start, start])


def test_arrays_that_do_not_start_as_zeros_count_towards_the_limit(tmp_path):
    types = "".join(f"  T{n}: array<E, 65536>\n" for n in range(40))
    assert messages(tmp_path, f"enums: {{E: [a]}}\ntypes:\n{types}") == []
    [message] = messages(tmp_path, f"enums: {{E: {{values: {{a: 1}}}}}}\ntypes:\n{types}")
    assert "limit of 2,000,000 values" in message

import pytest

from generator.syntax import type_hints, typeexpr


@pytest.mark.parametrize(
    ("text", "tidy"),
    [
        ("int", "int"),
        (" list < Node > \n", "list<Node>"),
        ("map<string,optional<game-assets.Image>>", "map<string, optional<game-assets.Image>>"),
        ("array<float,\n  0x10>", "array<float, 0x10>"),
    ],
)
def test_spacing_is_free(text, tidy):
    assert str(typeexpr.parse(text)) == tidy


def test_each_name_knows_its_offset():
    expression = typeexpr.parse(" map<K,  V>")
    assert [part.offset for part in (expression, *expression.arguments)] == [1, 5, 9]


@pytest.mark.parametrize(
    ("text", "offset"),
    [("", 0), ("<", 0), ("a<", 2), ("a<b", 3), ("a<b,>", 4), ("a<b>>", 4), ("a b", 2), ("a,b", 1)],
)
def test_a_mistake_knows_its_offset(text, offset):
    with pytest.raises(typeexpr.ParseError) as error:
        typeexpr.parse(text)
    assert error.value.offset == offset


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("int8_t", "int8"),
        ("u64", "uint64"),
        ("i16", "int16"),
        ("unsigned  char", "uint8"),
        ("size_t", "uint64"),
        ("char *", "string"),
        ("Boolean", "bool"),
        ("Node[]", "list<Node>"),
        ("list[int]", "list<int>"),
        ("optional Node", "optional<Node>"),
        ("Node?", "optional<Node>"),
        ("struct Vec2", "Vec2"),
    ],
)
def test_other_languages_spellings_are_translated(theirs, ours):
    assert type_hints.for_type(theirs) == f"write '{ours}'"

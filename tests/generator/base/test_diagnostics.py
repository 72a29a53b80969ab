import re

from generator.base.diagnostics import Diagnostics, Position, listing


def shown(source, line, column, colour=False, **more):
    diagnostics = Diagnostics()
    diagnostics.add_source("a.yaml", source)
    diagnostics.error(Position("a.yaml", line, column), "wrong", **more)
    return diagnostics.format(colour)


def test_nothing_is_shown_for_no_mistake():
    assert not Diagnostics().failed
    assert Diagnostics().format(colour=True) == ""


def test_a_mistake_has_its_line_a_caret_a_hint_and_a_note():
    note = (Position("a.yaml", 1, 1), "first")
    assert shown("a: 1\r\nb: Nod\r\n", 2, 4, hint="mend it", note=note) == (
        "a.yaml:2:4: error: wrong\n"
        "    2 | b: Nod\n"
        "      |    ^\n"
        "  hint: mend it\n"
        "a.yaml:1:1: note: first\n"
        "    1 | a: 1\n"
        "      | ^\n"
    )


def test_colour_adds_only_escape_sequences():
    coloured = shown("a: b", 1, 4, colour=True, hint="mend it")
    assert "\x1b[1;31merror:" in coloured
    assert re.sub("\x1b\\[[0-9;]*m", "", coloured) == shown("a: b", 1, 4, hint="mend it")


def test_the_caret_follows_tabs_wide_letters_and_accents():
    caret = shown("\t名e\u0301: x", 1, 7).splitlines()[2]
    assert caret == "      | " + " " * (4 + 2 + 1 + 2) + "^"


def test_a_huge_line_is_cut_around_the_caret():
    _, line, caret = shown("a" * 100_000 + "X" + "b" * 100_000, 1, 100_001).splitlines()
    assert len(line) < 140
    assert line[caret.index("^")] == "X"


def test_control_characters_never_reach_the_terminal():
    diagnostics = Diagnostics()
    diagnostics.add_source("a\x1b.yaml", "\x1b[2J\u202e")
    diagnostics.error(Position("a\x1b.yaml", 1, 1), "two\nlines", "\x07\udce9")
    lines = diagnostics.format(colour=False).split("\n")
    assert all(line.isprintable() for line in lines)
    assert lines[0] == r"a\x1b.yaml:1:1: error: two\nlines"


def test_mistakes_are_sorted_by_place_and_shown_once():
    diagnostics = Diagnostics()
    for place in [("b", 1, 1), ("a", 10, 1), ("a", 9, 2), ("a", 10, 1), ("a",)]:
        diagnostics.error(Position(*place), "x")
    places = [line.removesuffix(": error: x") for line in diagnostics.format(False).splitlines()]
    assert places == ["a", "a:9:2", "a:10:1", "b:1:1"]


def test_a_flood_is_counted_but_not_shown():
    diagnostics = Diagnostics()
    for line in range(1, 12_001):
        diagnostics.error(Position("a", line, 1), "x")
    lines = diagnostics.format(colour=False).splitlines()
    assert lines[99:] == ["a:100:1: error: x", "... and 11,900 more"]


def test_a_suggestion_is_found_among_many_names():
    names = [*(f"Type{n}" for n in range(20_000)), "Sprite"]
    assert Diagnostics().suggest("Spirte", names) == "did you mean 'Sprite'?"
    assert Diagnostics().suggest("Tpye19999", names) == "did you mean 'Type19999'?"
    assert Diagnostics().suggest("Banana", names) is None


def test_listing():
    assert [listing("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listing(map(str, range(1_000))).endswith("15, ...")

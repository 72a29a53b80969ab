"""Texts go through rewrite.c, which also checks that what it writes reads back equal."""

import base64
import json
import random
import re

import pytest
from json_cases import KEPT, REFUSED, TIDIED
from json_programs import IGNORE_UNKNOWN, PRETTY, converter, matches

from harness import PLAIN, locale_variables


@pytest.fixture
def convert(runtime, tmp_path):
    return converter(runtime, tmp_path)


def each_class(*tables):
    return pytest.mark.parametrize(
        "cls", dict.fromkeys(row[0] for table in tables for row in table)
    )


@each_class(KEPT, TIDIED)
def test_accepted(cls, convert):
    cases = [(row[1], row[-1]) for row in KEPT + TIDIED if row[0] == cls]
    assert convert(cls, *(text for text, _ in cases)) == [written for _, written in cases]


@each_class(REFUSED)
def test_refused(cls, convert):
    cases = [row[1:] for row in REFUSED if row[0] == cls]
    lines = convert(cls, *(text for text, _ in cases))
    for (text, message), line in zip(cases, lines, strict=True):
        assert matches(f"error: {message}", line), (text, line)


@pytest.mark.parametrize("bits", [8, 16, 32, 64])
def test_integers_keep_to_their_range(bits, convert):
    for cls, name, low in (f"I{bits}", "int", -(2 ** (bits - 1))), (f"U{bits}", "uint", 0):
        high = low + 2**bits - 1
        *inside, below, above = convert(cls, *map(str, [low, high, low - 1, high + 1]))
        assert inside == [str(low), str(high)]
        assert below.endswith(f": {low - 1} does not fit {name}{bits}")
        assert above.endswith(f": {high + 1} does not fit {name}{bits}")


def test_base64_agrees_with_python(convert):
    blobs = [random.Random(size).randbytes(size) for size in (*range(8), 191, 192, 193, 1000)]
    texts = [json.dumps(base64.b64encode(blob).decode()) for blob in blobs]
    assert convert("Blob", *texts) == texts


def test_pretty_text_is_laid_out_as_python_does(convert):
    value = {"a": [1, 2.5, {"b": None, "c": []}], "[": {}, "deep": json.loads("[" * 40 + "]" * 40)}
    lines = convert("Ref", json.dumps(value), flags=PRETTY)
    assert "\n".join(lines) == json.dumps(value, indent=2)


def test_ignoring_unknown_keys_ignores_nothing_else(convert):
    lines = convert(
        "Kennel",
        '{"cat":[1,{"a":[2,3,4,5]}],"dog":{"tail":null}}',
        '{"cat":[100000,[200000,]],"dog":{}}',
        '{"cat":1,"cat":2,"dog":{}}',
        '{"cat":1}',
        flags=IGNORE_UNKNOWN,
    )
    assert lines[0] == '{"dog":{}}'
    assert lines[1].startswith("error: line 1, column 24: ")
    assert lines[2].startswith("error: line 1, column 14: duplicate")
    assert lines[3] == "error: line 1, column 1: dog: missing key"
    kept = '{"type":"circle","radius":1.0,"colour":"red"}'
    assert convert("Shape", kept, flags=IGNORE_UNKNOWN) == [kept]


# A class, and a text for it that nests to any even depth.
NESTINGS = {
    "Ref": lambda depth: '{"a":' * depth + "1" + "}" * depth,
    "RefSet": lambda depth: "[" * depth + "]" * depth,
    "Nest": lambda depth: "[" * depth + "]" * depth,
    "Shape": lambda depth: '{"type":"group","shapes":[' * (depth // 2) + "]}" * (depth // 2),
}


@pytest.mark.parametrize("cls", NESTINGS)
def test_nesting_stops_at_10000(cls, flavour, convert):
    texts = [NESTINGS[cls](depth) for depth in (10_000, 10_002, 100_000)]
    deepest, too_deep, endless = convert(cls, *texts, flavour=flavour)
    assert deepest == texts[0]
    assert re.fullmatch(
        r"error: line 1, column \d+: \.\.\.[^.].{200,260}: nesting over 10000", too_deep
    )
    assert endless.endswith(": nesting over 10000")


def test_ignored_values_count_towards_the_nesting(convert):
    texts = ['{"a":' + "[" * depth + "]" * depth + "}" for depth in (9_999, 10_000)]
    deepest, too_deep = convert("Empty", *texts, flags=IGNORE_UNKNOWN)
    assert deepest == "{}" and too_deep.endswith("[0][0]: nesting over 10000")


def test_a_mistake_far_into_a_long_array_is_placed(convert):
    rows = [json.dumps(list(range(2000)), separators=(",", ":"))] * 3
    text = "[" + ",\n".join(rows) + "]"
    head, _, tail = text.rpartition("1998")
    lines = convert("Grid", text, f"{head}true{tail}", f"{head}1 98{tail}")
    assert lines[0] == text.replace("\n", "")
    assert matches(
        "error: line 3, column ...: [2][1998]: expected an integer, not a bool", lines[1]
    )
    assert lines[2].startswith(f"error: line 3, column {rows[2].index('1998') + 4}: ")


# The decimal point is a comma in the first, and a character of two bytes in the second.
@pytest.mark.parametrize("name", ["de_DE", "ps_AF"])
def test_the_locale_changes_nothing(name, runtime, convert):
    env = {**locale_variables(name, runtime.folder), "LC_ALL": f"{name}.UTF-8"}
    texts = ["[0.1,1234567.5,-2.5e-07,7.03853069e-26]", '["1,5"]']
    lines = convert("Floats", *texts, env=env, flavour=PLAIN)
    assert lines == [texts[0], "error: line 1, column 2: [0]: expected a number, not a string"]

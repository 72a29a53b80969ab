"""Texts go through rewrite.c, which also checks that what it writes reads back equal."""

import base64
import json
import math
import random
import re
import struct

import pytest
from json_cases import KEPT, REFUSED, TIDIED, as_bytes
from json_programs import HERE, IGNORE_UNKNOWN, PRETTY, JsonPrograms, rewrite

from harness import ASAN, PLAIN, locale_variables


@pytest.fixture(scope="module")
def programs(runtime):
    return JsonPrograms(runtime)


@pytest.fixture
def convert(programs, tmp_path):
    """Gives a line for each text."""

    def call(cls, *texts, flavour=ASAN, **options):
        paths = [tmp_path / f"{i}.json" for i in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(as_bytes(text))
        return rewrite(programs.build(HERE / "rewrite.c", flavour=flavour), cls, paths, **options)

    return call


def each_class(*tables):
    return pytest.mark.parametrize(
        "cls", dict.fromkeys(row[0] for table in tables for row in table)
    )


def matches(pattern, text):
    return re.fullmatch(".*".join(map(re.escape, pattern.split("..."))), text)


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


@pytest.mark.parametrize(("cls", "code"), [("Doubles", "d"), ("Floats", "f")])
def test_reals_survive_bit_for_bit(cls, code, convert):
    count, size = 5000, struct.calcsize(code)
    smallest = (1).to_bytes(size, "little")
    numbers = struct.unpack(
        f"<{count}{code}", smallest + random.Random(1).randbytes(size * count - size)
    )
    finite = [number for number in numbers if math.isfinite(number)]
    (line,) = convert(cls, json.dumps(finite))
    layout = f"{len(finite)}{code}"
    assert struct.pack(layout, *json.loads(line)) == struct.pack(layout, *finite)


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
    assert lines[3] == "error: dog: missing key"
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
    assert re.fullmatch(r"error: \.\.\.[^.].{200,260}: nesting over 10000", too_deep)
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
    assert lines[1] == "error: [2][1998]: expected an integer"
    assert lines[2].startswith(f"error: line 3, column {rows[2].index('1998') + 4}: ")


def test_damaged_texts_are_judged_as_python_does(convert):
    original = '{"a":[[1,2,[3]],"],[\\"",{"b":[true,"\\\\"],"c":{}},[],-4.5],"d":[null,[[6,7],8]]}'
    chance = random.Random(2)
    texts = []
    for _ in range(400):
        at = chance.randrange(len(original))
        texts.append(
            original[:at]
            + chance.choice(["", *'[]{},:" \\'])
            + original[at + chance.randrange(2) :]
        )
    for text, line in zip(texts, convert("Ref", *texts), strict=True):
        try:
            expected = json.dumps(json.loads(text), separators=(",", ":"))
        except ValueError:
            assert line.startswith("error: line 1, column "), text
        else:
            assert line == expected


# The decimal point is a comma in the first, and a character of two bytes in the second.
@pytest.mark.parametrize("name", ["de_DE", "ps_AF"])
def test_the_locale_changes_nothing(name, runtime, convert):
    env = {**locale_variables(name, runtime.folder), "LC_ALL": f"{name}.UTF-8"}
    texts = ["[0.1,1234567.5,-2.5e-07,7.03853069e-26]", '["1,5"]']
    lines = convert("Floats", *texts, env=env, flavour=PLAIN)
    assert lines == [texts[0], "error: [0]: expected a number"]

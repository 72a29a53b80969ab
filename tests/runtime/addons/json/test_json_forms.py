"""Unions, tags, comments and graphs, as texts that go through rewrite.c."""

import json

import pytest
from form_cases import GRAPHS_KEPT, GRAPHS_REFUSED, GRAPHS_TIDIED, KEPT, REFUSED, TIDIED
from json_programs import (
    COMMENTS,
    GRAPH,
    HERE,
    IGNORE_UNKNOWN,
    PRETTY,
    JsonPrograms,
    converter,
    matches,
    rewrite,
)

from harness import PLAIN, run


@pytest.fixture
def convert(runtime, tmp_path):
    return converter(runtime, tmp_path)


def by_class(rows):
    groups = {}
    for cls, text, *rest in rows:
        groups.setdefault(cls, []).append((text, rest[0] if rest else text))
    return [(cls, *zip(*pairs, strict=True)) for cls, pairs in groups.items()]


@pytest.mark.parametrize(
    ("rows", "flags"),
    [(KEPT + TIDIED, 0), (GRAPHS_KEPT + GRAPHS_TIDIED, GRAPH)],
    ids=["plain", "graph"],
)
def test_accepted(rows, flags, convert):
    for cls, texts, written in by_class(rows):
        assert convert(cls, *texts, flags=flags) == list(written)


@pytest.mark.parametrize(
    ("rows", "flags"), [(REFUSED, 0), (GRAPHS_REFUSED, GRAPH)], ids=["plain", "graph"]
)
def test_refused(rows, flags, convert):
    for cls, texts, messages in by_class(rows):
        for line, message in zip(convert(cls, *texts, flags=flags), messages, strict=True):
            assert matches(f"error: {message}", line), (message, line)


def test_a_pretty_graph_is_laid_out_as_python_does(convert):
    for cls, texts, _ in by_class(GRAPHS_KEPT):
        expected = [json.dumps(json.loads(text), indent=2) for text in texts]
        assert "\n".join(convert(cls, *texts, flags=GRAPH | PRETTY)) == "\n".join(expected)


def test_a_plain_tree_is_written_as_without_the_flag(convert):
    for cls, texts, _ in by_class(row for row in KEPT if row[0] != "Dollar"):
        assert convert(cls, *texts, flags=GRAPH) == list(texts)
    deepest = '{"next":' * 9_999 + "{}" + "}" * 9_999
    assert convert("Part", deepest, flags=GRAPH) == [deepest]


def test_comments_and_trailing_commas(convert):
    text = '/* a */{"radius"/* } */:// "\r1,"a//":[1,/**/],"type":"circle",}// end'
    lines = convert("Shape", text, '{"type":"circle" /* open', "{,}", '{"a":[1,,]}', flags=COMMENTS)
    assert lines[0] == '{"type":"circle","radius":1.0,"a//":[1]}'
    assert lines[1] == "error: line 1, column 18: this comment is not closed"
    assert lines[2].startswith("error: line 1, column 2: ")
    assert lines[3].startswith("error: line 1, column 9: ")


def test_a_union_takes_the_case_that_drops_the_fewest_keys(convert):
    texts = ['{"x":1,"y":2,"z":1e999}', '{"x":1,"z":3}', '{"x":1,"next":{"x":2,"a":3}}']
    assert convert("Answer", *texts, flags=IGNORE_UNKNOWN) == [
        '{"x":1,"y":2}',
        '{"x":1}',
        '{"x":1,"y":0,"next":{"x":2}}',
    ]


@pytest.mark.parametrize("flags", [0, IGNORE_UNKNOWN, GRAPH])
def test_nested_unions_are_judged_once(flags, convert):
    """Each level is found not to be a Left only after all that it holds has been read."""
    text = '{"next":' * 9_999 + '{"right":1}' + ',"right":1}' * 9_999
    good, bad = convert(
        "Fork", text, text.replace('{"right":1}', '{"left":true}'), flags=flags, flavour=PLAIN
    )
    assert good == text
    assert bad.endswith(
        ".next.right: missing key"
        if flags == IGNORE_UNKNOWN
        else ".left: expected an integer, not a bool"
    )


LINKS = [
    ("Part", '{"next":{"$ref":1}}'),
    ("Part", '{"next":{"parts":[],"$ref":1}}'),
    ("Part", '{"target":{"$ref":1}}'),
    ("Part", '{"fans":[null,{ "\\u0024ref" : 1}]}'),
    ("Part", '{"$root":{},"$more":[]}'),
    ("Part", '{"maybe":{"$ref":1}}'),
    ("Loose", '{"owner":{"$ref":1}}'),
    ("Fans", '[{"$ref":1}]'),
    ("Grid", '[{"$ref":1}]'),
    ("Answers", '[{"$ref":1}]'),
    ("Message", '{"$ref":1}'),
]


@pytest.mark.parametrize("flags", [0, IGNORE_UNKNOWN])
def test_a_plain_read_drops_no_link(flags, convert):
    for cls, texts, _ in by_class(LINKS):
        for line in convert(cls, *texts, flags=flags):
            assert matches("error: ...REF_JSON_GRAPH", line), line


def test_what_keeps_any_key_takes_a_ref_as_one(convert):
    for cls, text in [
        ("Loose", '{"$ref":1,"owner":"$ref"}'),
        ("Names", '{"$ref":"a"}'),
        ("Part", '{"data":{"$ref":1}}'),
    ]:
        assert convert(cls, text) == [text]
    assert convert("Part", '{"target":7}', flags=IGNORE_UNKNOWN) == ["{}"]


@pytest.mark.parametrize("flags", [0, IGNORE_UNKNOWN, GRAPH])
def test_nested_unions_are_read_and_written_a_bounded_number_of_times(flags, runtime):
    """Each value that a trial reads is allocated, so the count shows how often that happens."""
    program = JsonPrograms(runtime).build(HERE / "count_allocations.c", flavour=PLAIN)
    shapes = [
        ("Mail", '{"to":', "1", ',"seen":true}'),
        ("Mail", '{"to":', "1", "}"),
        ("Expr", '{"callee":', '{"x":1}', ',"arguments":[]}'),
    ]
    for cls, before, middle, after in shapes:
        texts = (before * depth + middle + after * depth for depth in (400, 1600))
        few, many = (int(run(program, cls, flags, text).stdout) for text in texts)
        assert many < 6 * few, (cls, few, many)


def test_a_tag_is_found_among_many(project):
    names = [f"Kind{i}" for i in range(70)]
    types = {"Base": {"abstract": True, "json": {"tag_key": "t"}}, "All": "list<Base>"}
    types |= {name: {"extends": "Base"} for name in names}
    project.generate(project.write("many.yaml", json.dumps({"types": types})))
    program = project.build(HERE / "rewrite.c", addons=["json"], flags=["-rdynamic", "-ldl"])
    text = json.dumps([{"t": name} for name in reversed(names)], separators=(",", ":"))
    assert rewrite(program, "All", [project.write("all.json", text)] * 2) == [text] * 2


def test_tags_that_come_last_do_not_make_reading_quadratic(convert):
    leaves = ",".join(['{"radius":1,"type":"circle"}'] * 100_000)
    text = '{"shapes":[' * 4_000 + leaves + '],"type":"group"}' * 4_000
    (line,) = convert("Shape", text, flavour=PLAIN)
    assert line.startswith('{"type":"group","shapes":[' * 4_000 + '{"type":"circle"')


def test_a_record_with_many_fields_knows_each_key(project):
    names = [f"f{i}" for i in range(130)]
    schema = {"types": {"Wide": {"fields": dict.fromkeys(names, "int")}}}
    source = """
        #include "wide.h"
        #include "ref_json.h"
        #include <string.h>

        int main(int argc, char **argv) {
            for (int i = 1; i < argc; i++) {
                RefJsonError error;
                ref_json_read(wide_class(), argv[i], strlen(argv[i]), REF_JSON_IGNORE_UNKNOWN,
                              &error);
                printf("%s|", error.message);
            }
        }
    """
    project.generate(project.write("wide.yaml", json.dumps(schema)))
    whole = json.dumps(dict.fromkeys([*reversed(names), "a", "b"], 1))
    texts = [whole, whole.replace('"f128"', '"c"'), whole.replace('"a"', '"f64"')]
    program = project.build(project.write("main.c", source), addons=["json"])
    assert matches(
        '|...f128: missing key|...duplicate object key "f64"|', run(program, *texts).stdout
    )

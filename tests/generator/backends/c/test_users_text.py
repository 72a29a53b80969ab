"""Users' text stays text: a `doc` is a comment, and a default a literal. See awkward_test.c too."""

import json
import re

import pytest

from harness import STRICT, run

PLACES = [
    "file",
    "enum",
    "struct",
    "member",
    "extern",
    "type",
    "field",
    "method",
    "wrapper",
    "value",
]

HAZARDS = [
    "*/ int escaped; /*",
    "/* nested",
    "ends in a star *",
    "/ starts with a slash",
    "*\n/ int escaped;",
    "ends in a backslash \\",
    "*\\\n/ int escaped;",
    "* \\ \n/",
    "trigraph ??/",
    "*??/\n/ int escaped;",
    "*\r/ \r\n#error escaped",
    "*\0/ \x0c \x1b \x85 \u2028 \u202e é 日本語",
    "{{ 1 / 0 }} {% endif %} {# %s",
    "word " * 18 + "*/ " * 40,
    "w" * 5000,
]


def schema(doc):
    """JSON is YAML too."""
    return json.dumps(
        {
            "doc": doc("file"),
            "enums": {"Blend": {"doc": doc("enum"), "values": ["add"]}},
            "structs": {
                "Vec": {
                    "doc": doc("struct"),
                    "fields": {"x": {"type": "int", "doc": doc("member")}},
                }
            },
            "externs": {"Handle": {"doc": doc("extern"), "c": "int"}},
            "types": {
                "Node": {
                    "doc": doc("type"),
                    "fields": {
                        "next": {"type": "weak<Node>", "doc": doc("field"), "clone": "detach"}
                    },
                    "methods": {"update": {"doc": doc("method")}},
                },
                "Row": {"doc": doc("wrapper"), "wraps": {"type": "list<int>", "doc": doc("value")}},
            },
        }
    )


def header(project, doc):
    project.generate(project.write("scene.yaml", schema(doc)))
    return (project.gen / "scene.h").read_text(encoding="utf-8")


def test_each_doc_is_a_doxygen_comment_above_what_it_describes(project):
    text = header(project, lambda place: f"About the {place}, é.")
    below = [
        "#ifndef",
        "Blend",
        "Vec",
        "x;",
        "Handle",
        "Node",
        "node_get_next",
        "node_update",
        "Row",
        "row_",
    ]
    for place, name in zip(PLACES, below, strict=True):
        comment = rf"/\*\*(?:(?!\*/).)*About the {place}, é\.(?:(?!\*/).)*\*/\n([^\n]*)"
        found = re.search(comment, text, re.S)
        assert found, place
        assert name in found[1], place


def code(project):
    """The header's tokens, after a compiler that warns of odd comments has removed them."""
    user = project.write("user.c", '#include "scene.h"\n')
    includes = [f"-I{project.gen}", f"-I{project.runtime.sources()}"]
    return run("gcc", "-std=c11", *STRICT, *includes, "-E", "-P", user).stdout.split()


@pytest.mark.parametrize("hazard", HAZARDS, ids=range(len(HAZARDS)))
def test_no_doc_changes_the_code(project, hazard):
    header(project, lambda place: "")
    expected = code(project)
    header(project, lambda place: hazard)
    assert code(project) == expected


def test_a_default_longer_than_c_promises_arrives_whole(project):
    text = "?é" * 30000
    field = {"type": "string", "default": text}
    project.generate(project.write("big.yaml", json.dumps({"types": {"Big": {"wraps": field}}})))
    main = project.write(
        "main.c",
        """
        #include "big.h"
        int main(void) { fputs(big_get_value(big_create()), stdout); }
        """,
    )
    assert project.run(main).stdout == text

import pytest

from generator.check.json_rules import camel_case
from support.loading import load, messages

OWNED = "externs: {X: {c: int *, free: f}}\n"


@pytest.mark.parametrize(
    "schema",
    [
        "types: {Expr: {abstract: true}, Add: {extends: Expr, fields: {a: Expr, b: Expr}}}",
        "types: {Base: {abstract: true}, User: {fields: {base: Base}}}",
        "types: {A: {fields: {b: B, c: C}}, B: {fields: {c: C}}, C: {fields: {any: Ref}}}",
        "types: {A: {fields: {a: optional<A>, b: weak<A>, c: list<A>, d: All}}, All: list<A>}",
        "types: {A: {wraps: {type: list<weak<A>>, clone: detach}}}",
        "types: {A: {wraps: {type: 'map<int, optional<A>>', clone: share}}}",
        "types: {A: {wraps: {type: int, default: 0, clone: reset}}}",
        OWNED + "types: {A: {wraps: {type: optional<X>, clone: reset}}}",
        OWNED + "types: {A: {clonable: false}, B: {extends: A, fields: {x: optional<X>}}}",
        "externs: {X: {c: int *, copy: c}}\ntypes: {A: X}",
        "types: {A: {abstract: true, methods: {m: {abstract: true}}},"
        " B: {extends: A, abstract: true, overrides: [m]}, C: {extends: B}}",
        "types: {A: {}, B: {extends: A, fields: {x: int}}, C: {extends: A, fields: {x: int}}}",
        "types: {A: {fields: {draw: int}, methods: {draw: {}}}}",
        "types: {A: {json: {tag_key: k}, fields: {k: {type: weak<A>, json: {skip: true}}}}}",
        "types: {A: {json: {tag_key: k, tag: t}}, B: {json: {tag_key: k, tag: t}}}",
        "types: {A: {fields: {a: {type: list<A>, json: {skip: true, key: b}}, b: int}}}",
    ],
)
def test_what_is_close_to_a_mistake_is_accepted(tmp_path, schema):
    assert messages(tmp_path, schema) == []


def test_separate_cycles_are_each_reported(tmp_path):
    schema = """
        types:
          User: {fields: {a: A, c: C}}
          A: {fields: {b: B}}
          B: {fields: {a: A}}
          C: {fields: {c: C, d: C}}
        """
    assert [message[:3] for message in messages(tmp_path, schema)] == ["'A'", "'C'", "'C'"]


def test_tags_are_unique_across_files(tmp_path):
    base = "types: {Layer: {json: {tag_key: type, tag: t}}}"
    schema = "imports: [base.yaml]\ntypes: {Tiles: {extends: Layer, json: {tag: t}}}"
    assert messages(tmp_path, schema, base=base) == [
        "'Tiles' and 'Layer' both have the JSON tag 't'"
    ]


def test_a_tag_key_is_checked_against_the_fields_above_it(tmp_path):
    schema = "types: {A: {fields: {kind: int}}, B: {extends: A, json: {tag_key: kind}}}"
    assert messages(tmp_path, schema) == ["the JSON key 'kind' of 'kind' is also the tag key"]


def test_the_files_omit_empty_spares_a_list_that_has_a_default(tmp_path):
    schema = "json: {omit_empty: true}\ntypes: {A: {fields: {a: {type: list<int>, default: [1]}}}}"
    assert not load(tmp_path, schema).types[0].fields[0].json_omit_empty


@pytest.mark.parametrize(
    ("name", "key"),
    [("byte_offset", "byteOffset"), ("uv_0", "uv0"), ("_id", "_id"), ("int_", "int_"), ("X", "X")],
)
def test_camel_case(name, key):
    assert camel_case(name) == key

import pytest

from generator.model import (
    AnyObject,
    ArrayOf,
    ClonePolicy,
    Hook,
    ListOf,
    MapOf,
    OptionalOf,
    Scalar,
    SetOf,
    WeakOf,
)
from support.loading import WHOLE_LANGUAGE, by_name, load, messages


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    return load(tmp_path_factory.mktemp("scene"), WHOLE_LANGUAGE.read_bytes())


def test_declarations_come_after_those_that_they_are_made_of(scene):
    assert list(by_name(scene.structs)) == ["Vec2", "Box"]
    assert list(by_name(scene.types))[-3:] == ["Node", "Sprite", "Device"]


def test_field_types(scene):
    node, mode = by_name(scene.types)["Node"], by_name(scene.enums)["Mode"]
    types = {field.name: field.type for field in node.fields}
    assert types["z_order"] == OptionalOf(Scalar.INT16)
    assert types["scale"] == ArrayOf(Scalar.DOUBLE, 2)
    assert types["children"] == ListOf(node)
    assert types["parent"] == WeakOf(node)
    assert types["modes"] == SetOf(mode)
    assert types["extras"] == MapOf(Scalar.STRING, AnyObject.REF)
    assert [field.name for field in node.fields if field.required] == ["name"]


def test_field_keys(scene):
    types = by_name(scene.types)
    fields = by_name([*types["Node"].fields, *types["Sprite"].fields])
    assert (fields["parent"].clone, fields["parent"].readonly) == (ClonePolicy.DETACH, True)
    assert (fields["tags"].compare, fields["tags"].doc) == (False, "Scores by name.")
    assert (fields["file"].example, fields["file"].default) == ("hero.png", None)
    assert types["Title"].fields[0].default == "untitled"


def test_methods_overrides_and_hooks(scene):
    node, sprite = (by_name(scene.types)[name] for name in ("Node", "Sprite"))
    update, find = node.methods
    assert (update.abstract, update.returns, update.doc) == (True, None, "Advance it.")
    assert [(p.name, p.type) for p in update.parameters] == [("dt", Scalar.FLOAT)]
    assert (find.abstract, find.returns) == (False, OptionalOf(node))
    assert (sprite.parent, sprite.overrides, sprite.hooks) == (node, [update], set(Hook))


def test_externs(scene):
    assert [(e.spelling, e.include, e.copy, e.free) for e in scene.externs] == [
        ("char *", "whole_language_externs.h", "text_copy", "text_free"),
        ("FILE *", "<stdio.h>", None, None),
    ]


def test_json_keys(scene):
    types = by_name(scene.types)
    fields = by_name(types["Node"].fields)
    assert (fields["z_order"].json_key, fields["z_order"].json_null) == ("zOrder", True)
    assert [name for name, field in fields.items() if field.json_rest] == ["extras"]
    omitted = [name for name, field in fields.items() if field.json_omit_empty]
    assert omitted == ["tags", "modes", "extras"]
    tags = [(types[n].json_tag_key, types[n].json_tag) for n in ("Node", "Sprite", "Device")]
    assert tags == [("type", "Node"), ("type", "sprite"), (None, None)]
    assert [enum.json_number for enum in scene.enums] == [False, True, False]
    members = by_name(scene.structs)["Box"].fields
    assert [(m.json_key, m.json_skip) for m in members[1:]] == [("how", False), ("cache", True)]


def test_clonable_is_inherited(tmp_path):
    module = load(tmp_path, "types: {B: {extends: A, hooks: [destroy]}, A: {clonable: false}}")
    assert [type_.clonable for type_ in module.types] == [False, False]


def test_extending_ref_is_having_no_parent(tmp_path):
    assert load(tmp_path, "types: {A: {extends: Ref}}").types[0].parent is None


# For each holder, the types that it takes out of all those that are tried.
PLAIN = {"bool", "int", "float", "E", "S"}
OBJECTS = {"O", "Ref"}
ELEMENTS = PLAIN | OBJECTS | {"string", "optional<O>", "weak<O>"}
SIMPLE = PLAIN | OBJECTS | {"string", "bytes", "X"}
TRIED = SIMPLE | ELEMENTS | {"optional<int>", "optional<string>", "list<int>", "array<int, 2>"}
HOLDERS = {
    "types: {O: {}, A: 'optional<%s>'}": SIMPLE,
    "types: {O: {}, A: 'weak<%s>'}": OBJECTS,
    "types: {O: {}, A: 'list<%s>'}": ELEMENTS,
    "types: {O: {}, A: 'map<int, %s>'}": ELEMENTS,
    "types: {O: {}, A: 'map<%s, int>'}": {"int", "E", "string"},
    "types: {O: {}, A: 'set<%s>'}": {"int", "E", "string"} | OBJECTS,
    "types: {O: {}, A: 'array<%s, 2>'}": PLAIN,
    "  T: {fields: {a: '%s'}}\ntypes: {O: {}}": PLAIN | {"array<int, 2>"},
    "types: {O: {methods: {m: {returns: '%s'}}}}": SIMPLE | {"optional<O>", "optional<string>"},
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_what_may_stand_where(tmp_path, holder):
    start = "enums: {E: [a]}\nexterns: {X: {c: int}}\nstructs:\n  S: {fields: {a: int}}\n"
    counts = {type_: len(messages(tmp_path, start + holder % type_)) for type_ in TRIED}
    assert counts == {type_: 0 if type_ in HOLDERS[holder] else 1 for type_ in TRIED}


def test_one_run_reports_the_mistakes_of_every_stage(tmp_path):
    schema = """
        types:
          Node:
            fields:
              size: int
              size: int
              age: {type: int, defualt: 1}
              tags: map<Strng, Flot>
              red: {type: uint8, default: 300}
              next: Node
            hooks: [destroy]
        """
    assert messages(tmp_path, schema) == [
        "duplicate key 'size'",
        "unknown key 'defualt' in a field",
        "unknown type 'Strng'",
        "unknown type 'Flot'",
        "'300' does not fit uint8",
        "'Node' can never be created, because it requires itself",
        "'Node' has a destroy hook but no clone hook",
    ]


@pytest.mark.parametrize(
    "schema",
    [
        "types: {A: {extends: Nope, overrides: [m], json: {tag: a}}, B: {extends: A}}",
        "types: {A: {extends: B, overrides: [m]}, B: {extends: A, methods: {m: {}}}}",
        "types: {A: {method: {m: {}}}, B: {extends: A, overrides: [m]}}",
        "types: {A: {clonabel: false}, B: {extends: A, hooks: [destroy]}}",
        "types: {A: {json: {tagkey: type}}, B: {extends: A, json: {tag: b}}}",
        "types: {A: {abstract: yes, methods: {m: {abstract: yes}}}, B: {extends: A},"
        " C: {extends: B}}",
        "types: {A: {abstrct: true, methods: {m: {abstract: true}}}}",
        "types: {A: {hooks: [clon, destroy]}}",
        "types: {A: {wraps: {type: int, default: x, clone: reset}}}",
        "types: {A: {wraps: {type: int, defualt: 1, clone: reset}}}",
        "types: {my-type: {}, A: my-type}",
        "structs: {S: {fields: {a: Nope}}}\ntypes: {A: {wraps: {type: S, default: {a: 1}}}}",
        "structs: {S: {fields: {a: S}}}\ntypes: {A: {wraps: {type: S, default: {}}}}",
        "enums: {E: []}\nstructs: {S: {fields: {e: E}}}\n"
        "types: {A: {wraps: {type: S, default: {}}}}",
        "externs: {X: {c: int *, free: f, cpy: g}}\ntypes: {A: X}",
    ],
)
def test_one_mistake_gives_one_message(tmp_path, schema):
    assert len(messages(tmp_path, schema)) == 1

import pytest

from generator.model import Scalar
from support.loading import load, messages


@pytest.mark.parametrize("body", ["int", "{wraps: int}", "{wraps: {type: int}}"])
def test_the_short_forms_of_a_wrapper(tmp_path, body):
    [count] = load(tmp_path, f"types: {{Count: {body}}}").types
    assert count.wrapper
    assert [(field.name, field.type) for field in count.fields] == [("value", Scalar.INT32)]


@pytest.mark.parametrize("body", ["[a, b]", "{values: [a, b]}", "{values: {a: 0, b: 1}}"])
def test_the_short_forms_of_an_enum(tmp_path, body):
    [enum] = load(tmp_path, f"enums: {{E: {body}}}").enums
    assert [(value.text, value.number) for value in enum.values] == [("a", 0), ("b", 1)]


@pytest.mark.parametrize("nothing", ["", "~", "null"])
def test_nothing_is_an_empty_list_or_mapping(tmp_path, nothing):
    module = load(
        tmp_path,
        f"""
        imports: {nothing}
        enums: {nothing}
        types:
          Bare:
          Node:
            fields: {nothing}
            hooks: {nothing}
            methods:
              draw: {nothing}
        """,
    )
    bare, node = module.types
    assert not (module.enums or bare.wrapper or node.fields or node.hooks)
    assert [method.name for method in node.methods] == ["draw"]


@pytest.mark.parametrize(
    ("word", "flag"),
    [("True", True), ("YES", True), ("on", True), ("'true'", True), ("No", False), ("off", False)],
)
def test_flags(tmp_path, word, flag):
    assert load(tmp_path, f"types: {{A: {{abstract: {word}}}}}").types[0].abstract is flag


def test_yaml_words_are_ordinary_names(tmp_path):
    module = load(tmp_path, "types: {null: {fields: {on: int, no: int, y: optional<null>}}}")
    assert [field.name for field in module.types[0].fields] == ["on", "no", "y"]


def test_a_name_may_not_end_with_a_line_break(tmp_path):
    assert messages(tmp_path, r'types: {"A\n": {}}') == ["'A\n' is not a valid type name"]


@pytest.mark.parametrize("header", ['a"b.h', "a>b.h", "a//b.h", "a/*.h", "a??/b.h", "<a.h", "''"])
def test_a_header_cannot_break_its_include_line(tmp_path, header):
    [message] = messages(tmp_path, f"externs:\n  E:\n    c: int\n    include: {header}")
    assert message.endswith("is not a valid header name")


def test_a_stray_key_hides_only_the_names_that_it_may_have_declared(tmp_path):
    schema = "version: 1\nenum: {Blend: [a]}\ntypes: {A: Blend, B: Nope}"
    assert messages(tmp_path, schema) == [
        "unknown key 'version' in a schema",
        "unknown key 'enum' in a schema",
        "unknown type 'Nope'",
    ]


@pytest.mark.parametrize("key", ["import: [b.yaml]", "import: b.yaml", "imports: b.yaml"])
def test_lost_imports_hide_every_unknown_type(tmp_path, key):
    assert len(messages(tmp_path, f"{key}\ntypes: {{A: B}}")) == 1


@pytest.mark.parametrize(
    "body",
    [
        "[a = 1, b = 2]",
        "[a, b=0x10]",
        "[a, b = a]",
        "[2d = -1]",
        "[a = 1 << 2]",
        "[a:1, b:2]",
        "[a: 1, b: 2]",
        "{values: [a = 1]}",
        "{values: {a = 1, b = 2}}",
        "a = 1",
    ],
)
def test_an_enum_that_is_numbered_in_another_way_is_refused(tmp_path, body):
    schema = f"enums: {{E: {body}}}\ntypes: {{A: {{wraps: {{type: E, default: a}}}}}}"
    assert messages(tmp_path, schema) == ["an enum's values are not numbered this way"]


def test_other_enum_values_stay_text(tmp_path):
    [enum] = load(tmp_path, "enums: {E: ['a = 1', =, <=, a==b, 16:9, svg:rect]}").enums
    assert [value.text for value in enum.values] == ["a = 1", "=", "<=", "a==b", "16:9", "svg:rect"]


@pytest.mark.parametrize("after", ["", "\n  B: int\n  C: int", "\n\n# The end.\n"])
@pytest.mark.parametrize(
    "body", ["{doc: #fff}", "{doc: it's #1} # so", "{hooks: [#init]}", "{doc: '}', wraps: # a}"]
)
def test_a_comment_that_hides_a_bracket_is_named(tmp_path, body, after):
    expected = "this '#' starts a comment, which hides the closing bracket"
    assert messages(tmp_path, f"types:\n  A: {body}{after}") == [expected]

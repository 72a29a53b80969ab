import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from generator.base import resources
from generator.syntax import grammar, json_schema
from support.loading import WHOLE_LANGUAGE

HERE = Path(__file__).parent
DOCUMENT = json.loads(json.dumps(json_schema.document()))
VALIDATOR = jsonschema.Draft7Validator(DOCUMENT)


def as_an_editor_reads(text):
    """Scalars get YAML's own types, and keys become JSON's."""
    return json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader)))


def described_keys(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", {}).items()
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from described_keys(part)


def test_it_is_a_json_schema():
    jsonschema.Draft7Validator.check_schema(DOCUMENT)


def test_every_key_of_the_grammar_has_hover_text():
    records = [form for form in vars(grammar).values() if isinstance(form, grammar.Record)]
    expected = {(name, key.doc) for record in records for name, key in record.keys.items()}
    assert {(name, key["description"]) for name, key in described_keys(DOCUMENT)} == expected
    assert all(doc.endswith(".") for _, doc in expected)


@pytest.mark.parametrize(
    "text",
    [
        WHOLE_LANGUAGE.read_text(),
        resources.STANDARD_SCHEMA.read_text(),
        "",
        "doc: 1.10\nenums: {Answer: [YES, null, 2, image/png], Sign: {values: {'>': 0x1}}}",
        "types: {Bare: , A: {fields: , abstract: 'yes', methods: {draw: }}}",
        "types: {A: {fields: {a: map<string, int>, b: array<float, 3>}}, B: map<int, A>}",
    ],
    ids=lambda text: text[:20],
)
def test_a_good_schema_passes(text):
    VALIDATOR.validate(as_an_editor_reads(text))


@pytest.mark.parametrize(
    "name",
    [
        "enum_without_values_key",
        "extern_c_type",
        "extern_include",
        "extern_without_c",
        "json_unknown_case",
        "name_field",
        "name_prefix",
        "name_type",
        "shape_comma_in_text",
        "shape_fields_as_list",
        "shape_hooks_not_a_list",
        "shape_misspelt_key",
        "shape_no_type",
        "shape_not_a_flag",
        "shape_type_as_list",
        "shape_unknown_hook",
        "shape_unknown_policy",
        "shape_unknown_top_key",
    ],
)
def test_a_mistake_of_shape_fails(name):
    text = (HERE.parent / "check/errors" / f"{name}.yaml").read_text()
    assert not VALIDATOR.is_valid(as_an_editor_reads(text))

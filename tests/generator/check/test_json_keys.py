"""What the `json` keys mean. Each misuse has its own file in errors/."""

from support.loading import by_name, load, messages

LAYERS = """
    types:
      Layer:
        abstract: true
        json: {tag_key: ty, number: true}
        fields: {rest: {type: "map<string, Ref>", json: {rest: true}}}
      Visual: {extends: Layer, abstract: true}
      Plain: {extends: Visual, json: {default: true}}
      Shapes: {extends: Visual, json: {tag: 0x10, aliases: [+4, Figures]}}
      Effect: {extends: Layer, json: {tag: -1, tag_key: name, fallback: true}}
      Blur: {extends: Effect}
"""


def tags(module):
    return {t.name: (t.json_tag_key, t.json_number, t.json_tag) for t in module.types}


def test_a_tag_is_under_the_parents_key_and_all_else_under_the_nearest(tmp_path):
    module = load(tmp_path, LAYERS)
    assert tags(module) == {
        "Layer": ("ty", True, None),
        "Visual": ("ty", True, None),
        "Plain": ("ty", True, None),
        "Shapes": ("ty", True, "16"),
        "Effect": ("name", False, "-1"),
        "Blur": ("name", False, "Blur"),
    }
    assert [t.name for t in module.types if t.declares_tag_key] == ["Layer", "Effect"]
    assert [t.name for t in module.types if t.json_default] == ["Plain"]
    assert [t.name for t in module.types if t.json_fallback] == ["Effect"]
    assert by_name(module.types)["Shapes"].json_aliases == ("4", "Figures")


def test_a_hierarchy_goes_on_in_another_file(tmp_path):
    def extended(parent, json):
        return f"imports: [layers.yaml]\ntypes: {{New: {{extends: {parent}, json: {json}}}}}"

    module = load(tmp_path, extended("Layer", "{fallback: true}"), layers=LAYERS)
    assert tags(module) == {"New": ("ty", True, None)}
    for parent, json, message in [
        ("Layer", "{tag: 4}", "'New' and 'Shapes' both have the JSON tag '4'"),
        ("Layer", "{default: true}", "'New' and 'Plain' are both the default for 'ty'"),
        ("Blur", "{fallback: true}", "'New' and 'Effect' are both the fallback for 'name'"),
        ("Visual", "{}", "'New' needs a number for its tag under 'ty'"),
    ]:
        assert messages(tmp_path, extended(parent, json), layers=LAYERS) == [message]


def test_each_nested_key_has_its_own_tags(tmp_path):
    schema = """
        types:
          Message: {abstract: true, json: {tag_key: type}}
          Request: {extends: Message, abstract: true, json: {tag: next, tag_key: command}}
          Response: {extends: Message, abstract: true, json: {tag_key: command}}
          NextRequest: {extends: Request, json: {tag: next, default: true}}
          NextResponse: {extends: Response, json: {tag: next, default: true}}
    """
    assert [t.json_tag for t in load(tmp_path, schema).types].count("next") == 3


def test_the_same_tag_key_again_starts_nothing_new(tmp_path):
    schema = "types: {A: {json: {tag_key: t}}, B: {extends: A, json: {tag_key: t}}}"
    assert [t.declares_tag_key for t in load(tmp_path, schema).types] == [True, False]


def test_a_weak_field_cannot_have_a_key_that_is_in_use(tmp_path):
    schema = """
        types:
          A:
            json: {tag_key: type}
            fields: {type: weak<A>, parent: weak<A>, id: {type: int, json: {key: parent}}}
    """
    assert sorted(messages(tmp_path, schema)) == [
        "'id' and 'parent' both have the JSON key 'parent'",
        "the JSON key 'type' of 'type' is also the tag key",
    ]


def test_a_required_container_is_written_whatever_the_file_says(tmp_path):
    schema = """
        json: {omit_empty: true}
        types: {A: {fields: {a: {type: list<int>, json: {required: true}}, b: list<int>}}}
    """
    fields = load(tmp_path, schema).types[0].fields
    assert [(f.json_required, f.json_omit_empty) for f in fields] == [(True, False), (False, True)]


def test_wrappers_and_unions_take_aliases(tmp_path):
    schema = """
        types:
          A: {wraps: int, json: {aliases: [OldA]}}
          B: {one_of: {a: int, b: string}, json: {aliases: [OldB]}}
    """
    assert [t.json_aliases for t in load(tmp_path, schema).types] == [("OldA",), ("OldB",)]


def test_a_graph_knows_a_case_by_its_name_whatever_the_files_case(tmp_path):
    module = load(tmp_path, "json: {case: camel}\ntypes: {Id: {one_of: {two_words: int}}}")
    assert module.types[0].fields[0].json_key == "two_words"

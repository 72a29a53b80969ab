"""docs/api.md and the headers declare the same names, with the same types."""

import re

import pytest

from docs.markdown_pages import blocks, prose
from generator.base.diagnostics import Diagnostics
from generator.capi.module import plan
from generator.capi.names import snake
from generator.check import loader
from harness import ROOT, STRICT, Project
from support.c_names import STANDARD, clang, declared_by

PAGE = ROOT / "docs/api.md"
SIGNATURE = re.compile(r"(?P<result>[\w ]+[ *](?:const \*)?)(?P<name>\w+)\((?P<parameters>.*)\)")
OURS = ['"scene.h"', '"ref.h"', '"ref_values.h"', '"ref_json.h"']
THEIRS = [*STANDARD, '"texture.h"']


def entries(text):
    """What is in code font in the first column of the tables."""
    cells = re.findall(r"^\| ([^|]+)", text, re.M)
    return [entry for cell in cells for entry in re.findall(r"`(.+?)`", cell)]


def names_in(text):
    return {
        signature["name"] if (signature := SIGNATURE.fullmatch(entry)) else entry
        for entry in entries(text)
    }


def documented_names():
    """The section "Every type" shows Node, and stands for Sprite and the standard values too."""
    text = prose(PAGE)
    of_node = names_in(text.split("### Every type")[1].split("###")[0])
    values = re.findall(r"^\| `Ref(\w+)`", text.split("## The standard values")[1], re.M)
    types = [("", "Sprite"), *(("Ref", name) for name in values[: values.index("Null") + 1])]
    return names_in(text) | {
        prefix + name
        if pattern == "Node"
        else f"{snake(prefix)}_{pattern.replace('node', snake(name))}".lstrip("_")
        for prefix, name in types
        for pattern in of_node
    }


@pytest.fixture(scope="module")
def scene(tmp_path_factory, runtime):
    """The page's own schema, generated."""
    project = Project(tmp_path_factory.mktemp("api"), runtime)
    schema, header, *_ = blocks(PAGE)
    project.write("texture.h", header.text)
    project.generate(project.write("scene.yaml", schema.text))
    return project


def folders_of(scene):
    return [scene.folder, scene.gen, scene.runtime.sources(addons=["json"])]


@pytest.fixture(scope="module")
def public_names(scene):
    ours = declared_by(OURS, folders_of(scene)) - declared_by(THEIRS, folders_of(scene))
    return {name for name in ours if "__" not in name}


def test_every_public_name_is_documented(public_names):
    assert sorted(public_names - documented_names()) == []


def test_every_documented_name_is_public(public_names):
    assert sorted(documented_names() - public_names) == []


def check_of(signature):
    """C that compiles only if the function, or the macro, has this signature."""
    result, name, parameters = signature.groups()
    if not re.search(r"\b[TU] \*", parameters):
        return f"#ifdef {name}\n#error {name} is a macro\n#endif\n{signature[0]};\n"
    flattened = re.sub(r"\(\*(\w+)\)\(.*?\)", r"\1", parameters)
    arguments = re.findall(r"(\w+)(?:,|$)", flattened)
    call = f"{name}({', '.join(arguments)})"
    return (
        f"void check_{name}({parameters}) {{\n"
        f'_Static_assert(__builtin_types_compatible_p(__typeof__({call}), {result}), "{name}");\n'
        f"(void){call};\n}}\n"
    )


def test_every_signature_is_right(scene):
    signatures = [SIGNATURE.fullmatch(entry) for entry in entries(prose(PAGE)) if "(" in entry]
    assert signatures and all(signatures)
    text = "typedef Sprite T;\ntypedef RefString U;\n" + "".join(map(check_of, signatures))
    clang(OURS, folders_of(scene), "-fsyntax-only", *STRICT, text=text)


def fields_of(schema):
    diagnostics = Diagnostics()
    [module] = plan(loader.load([schema], [], diagnostics), diagnostics)
    return [field for cls in module.classes for field in cls.fields]


def test_the_schema_shows_every_kind_of_field_and_every_verb(scene):
    def verbs(fields):
        return {verb for field in fields for verb in vars(field.api)}

    shown = fields_of(scene.folder / "scene.yaml")
    kinds = {path.stem for path in ROOT.glob("templates/fields/*.j2")}
    assert {field.template for field in shown} == kinds
    assert verbs(shown) == verbs(fields_of(ROOT / "tests/generator/whole_language.yaml"))


@pytest.mark.parametrize("name", ["api", "clone", "cocos2d-x", "ownership", "tutorial"])
def test_the_prose_names_only_what_exists(name, public_names):
    code = " ".join(re.findall(r"`([^`]+)`", prose(ROOT / f"docs/{name}.md")))
    mentioned = set(re.findall(r"\b(?:ref_|REF_|Ref[A-Z]|node_|sprite_)\w+\b(?!\.)", code))
    assert sorted(mentioned - public_names - {"REF_DEBUG"}) == []

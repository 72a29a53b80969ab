"""The manual and the headers declare the same names, with the same types.

Names are listed in the first column of any table in docs/api.md. An add-on may list its own on any
other page, in a table that starts `| Name | Meaning |`. Neither needs a change here.
"""

import re

import pytest

from docs.markdown_pages import MANUAL, blocks, prose
from generator.base.diagnostics import Diagnostics
from generator.capi.module import plan
from generator.capi.names import snake
from generator.check import loader
from harness import ADDONS, ROOT, STRICT, Project, libraries_of, library_flags
from support.c_names import STANDARD, clang, declared_by

PAGE = ROOT / "docs/api.md"
SIGNATURE = re.compile(r"(?P<result>[\w ]+[ *](?:const \*)?)(?P<name>\w+)\((?P<parameters>.*)\)")
ADDON_HEADERS = [header for name in ADDONS for header in ROOT.glob(f"runtime/**/ref_{name}.h")]
OURS = ['"scene.h"', '"ref.h"', '"ref_values.h"', *(f'"{path.name}"' for path in ADDON_HEADERS)]
THEIRS = [
    *STANDARD,
    '"texture.h"',
    *(name for path in ADDON_HEADERS for name in re.findall(r"#include (<.+>)", path.read_text())),
]


def reference():
    tables = re.compile(r"^\| Name \| Meaning \|\n(?:\|.*\n)+", re.M)
    others = (table for page in MANUAL if page != PAGE for table in tables.findall(prose(page)))
    return "\n".join([prose(PAGE), *others])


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
    """The section "Every type" shows Node, and stands for the other types too."""
    text = prose(PAGE)
    of_node = names_in(text.split("### Every type")[1].split("###")[0])
    values = re.findall(r"^\| `Ref(\w+)`", text.split("## The standard values")[1], re.M)
    types = [("", name) for name in ("Sprite", "Id", "Solid", "OnHit")]
    types += [("Ref", name) for name in values[: values.index("Null") + 1]]
    of_each = {
        prefix + name
        if pattern == "Node"
        else f"{snake(prefix)}_{pattern.replace('node', snake(name))}".lstrip("_")
        for prefix, name in types
        for pattern in of_node
    }
    return names_in(reference()) | (of_each - {"id_create", "id_new", "solid_create", "solid_new"})


@pytest.fixture(scope="module")
def scene(tmp_path_factory, runtime):
    """The page's own schema, generated."""
    project = Project(tmp_path_factory.mktemp("api"), runtime)
    schema, header, *_ = blocks(PAGE)
    project.write("texture.h", header.text)
    project.generate(project.write("scene.yaml", schema.text))
    return project


def folders_of(scene):
    flags = library_flags(*libraries_of(ADDONS))
    libraries = [flag.removeprefix("-isystem") for flag in flags if flag.startswith("-isystem")]
    return [scene.folder, scene.gen, scene.runtime.sources(ADDONS), *libraries]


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
        return f"#undef {name}\nenum {{ check_{name} = sizeof &{name} }};\n{signature[0]};\n"
    flattened = re.sub(r"\(\*(\w+)\)\(.*?\)", r"\1", parameters)
    arguments = re.findall(r"(\w+)(?:,|$)", flattened)
    call = f"{name}({', '.join(arguments)})"
    return (
        f"void check_{name}({parameters}) {{\n"
        f'_Static_assert(__builtin_types_compatible_p(__typeof__({call}), {result}), "{name}");\n'
        f"(void){call};\n}}\n"
    )


def test_every_signature_is_right(scene):
    signatures = [SIGNATURE.fullmatch(entry) for entry in entries(reference()) if "(" in entry]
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


@pytest.mark.parametrize(
    "name", ["api", "clone", "cocos2d-x", "cpp", "events", "ownership", "tutorial"]
)
def test_the_prose_names_only_what_exists(name, public_names):
    code = " ".join(re.findall(r"`([^`]+)`", prose(ROOT / f"docs/{name}.md")))
    mentioned = set(re.findall(r"\b(?:ref_|REF_|Ref[A-Z]|node_|sprite_)\w+\b(?!\.)", code))
    assert sorted(mentioned - public_names - {"REF_DEBUG", "node_children", "node_scores"}) == []

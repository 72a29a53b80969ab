"""`refgen runtime --for` hands over only what the schemas need, and what it hands over works."""

import re

import pytest

from generator import __version__
from generator.base.parts import PARTS
from harness import ADDONS, STRICT, refgen, run

VALUES = "types: {Bool: bool, Integer: int64, String: string}"
PROGRAM = """
    #include "values.h"

    int main(int argc, char **argv) {
        String *kept = ref_retain(string_clone(string_create("too long to be stored inline")));
        bool copied = bool_get_value(bool_clone(bool_create(true)));
        if (argc > 2) {
            bool_new(true);
        } else if (argc > 1) {
            ref_release(integer_create(**argv));
        }
        ref_pool_clear(ref_pool_current());
        printf("%d %s\\n", copied, string_get_value(kept));
        ref_release(kept);
        ref_shutdown();
    }
"""


def write_runtime(project, schema, *options):
    project.generate(project.write("values.yaml", schema))
    refgen("runtime", "-o", "gen", "--for", "values.yaml", *options, cwd=project.folder)


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def parts_in(folder):
    return set(PARTS) - {
        name.lower()
        for name in re.findall(r"#define REF__WITHOUT_(\w+)", (folder / "ref.h").read_text())
    }


def build(project, *options, compiler="gcc", check=True):
    sources = ["main.c", *sorted(project.gen.glob("*.c"))]
    command = [compiler, "-std=c11", *STRICT, "-Igen", *options, *sources, "-pthread", "-lm"]
    return run(*command, cwd=project.folder, check=check)


def test_value_types_get_six_files_that_keep_the_checks(project):
    write_runtime(project, VALUES)
    assert len(files_in(project.gen) - {"values.h", "values.c"}) <= 6
    project.write("main.c", PROGRAM)
    build(project, compiler="clang")
    assert run(project.folder / "a.out").stdout == "1 too long to be stored inline\n"
    stopped = run(project.folder / "a.out", "x", env={"REF_DEBUG": "1"}, check=False)
    assert stopped.stderr.startswith("refgen: release of Integer")

    leaked = run(project.folder / "a.out", "leak", "one", env={"REF_DEBUG": "1"}).stderr
    assert " these lack a release:\n  1 Bool made at:" in leaked

    project.write("main.cpp", '#include "ref.hpp"\n#include "values.h"\nrefgen::Ptr<Bool> kept;\n')
    run("g++", "-std=c++17", *STRICT, "-Igen", "-fsyntax-only", "main.cpp", cwd=project.folder)


def test_the_checks_compile_out_with_all_that_they_import(project):
    write_runtime(project, VALUES)
    project.write("main.c", PROGRAM)
    build(project, "-DREF_NO_DEBUG")
    assert run(project.folder / "a.out", env={"REF_DEBUG": "1"}).stdout.startswith("1 too long")
    imports = run("nm", "--dynamic", project.folder / "a.out").stdout
    assert re.findall(r"\w*(?:spawn|socket|dlsym|getenv|backtrace)\w*", imports) == []


def test_the_linker_drops_what_is_unused_of_the_whole_runtime(project):
    project.generate(project.write("values.yaml", VALUES))
    refgen("runtime", "-o", project.gen)
    project.write("main.c", PROGRAM)
    build(project, "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections")
    symbols = run("nm", project.folder / "a.out").stdout
    assert re.findall(r"ref__(?:table|list|graph|signal|print|class_Ref)\w*", symbols) == []


GRAPH = {"containers", "graph"}
NEEDS = {
    "types: {A: {fields: {a: optional<string>, b: bytes, c: 'array<int, 2>'}}}": set(),
    "types: {A: {hooks: [init, clone], methods: {act: {}}}, B: {extends: A}}": set(),
    "types: {A: list<int>}": GRAPH,
    "types: {A: {fields: {a: weak<A>}}}": GRAPH,
    "types: {A: {one_of: {a: int, b: float}}}": GRAPH,
    "callbacks: {Hit: {}}": GRAPH | {"events"},
    "types: {A: {fields: {a: RefString}}}": set(PARTS),
}


@pytest.mark.parametrize("schema", NEEDS)
def test_a_schema_gets_the_parts_that_it_needs_and_no_more(project, schema):
    write_runtime(project, schema)
    assert parts_in(project.gen) == NEEDS[schema]
    run("gcc", *STRICT, "-Igen", "-shared", "-fPIC", *project.gen.glob("*.c"), cwd=project.folder)
    assert " U ref_" not in run("nm", project.folder / "a.out").stdout


def test_imports_and_further_schemas_count_and_are_in_the_depfile(project):
    project.write("lib/rows.yaml", "types: {Row: list<int>}")
    project.write("a.yaml", "imports: [rows.yaml]\ntypes: {A: int}")
    project.write("b.yaml", "types: {B: int}")
    options = ["--for", "b.yaml", "--for", "a.yaml", "-I", "lib", "--depfile", "runtime.d"]
    refgen("runtime", "-o", "gen", *options, cwd=project.folder)
    assert parts_in(project.gen) == GRAPH
    targets, inputs = (project.folder / "runtime.d").read_text().split(":", 1)
    assert targets.split() == ["gen/ref.h", "gen/ref.c"]
    assert {"a.yaml", "b.yaml", "lib/rows.yaml"} <= set(inputs.split())


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize(
    ("part", "call"), [("graph", "ref_hash(one)"), ("inspect", "ref_print(one, stdout)")]
)
def test_a_call_into_a_missing_part_names_it(project, compiler, part, call):
    write_runtime(project, VALUES)
    project.write("main.c", f'#include "values.h"\nvoid use(Integer *one) {{ {call}; }}\n')
    command = [compiler, "-Igen", "-c", "main.c"]
    assert f"--with {part}" in run(*command, cwd=project.folder, check=False).stderr
    write_runtime(project, VALUES, "--with", part)
    run(*command, cwd=project.folder)


@pytest.mark.parametrize("part", PARTS)
def test_each_part_can_be_asked_for(project, part):
    write_runtime(project, VALUES, "--with", part)
    assert part in parts_in(project.gen)
    run("gcc", *STRICT, "-Igen", "-fsyntax-only", *project.gen.glob("*.c"), cwd=project.folder)


def test_a_smaller_runtime_replaces_a_larger_one_and_spares_other_files(project):
    write_runtime(project, VALUES)
    small = files_in(project.gen)
    refgen("runtime", "-o", project.gen, "--with", "json")
    project.write("gen/ref_mine.c", "/* Mine. */\n")

    call = ["runtime", "-o", "gen", "--for", "values.yaml", "--check"]
    said = refgen(*call, cwd=project.folder, check=False).stderr
    assert "gen/ref_json.c: error: the file is no longer part of the runtime" in said
    write_runtime(project, VALUES)
    assert files_in(project.gen) == small | {"ref_mine.c"}
    assert not (project.gen / "ref/inspect").exists()


def test_a_mistake_in_the_schema_writes_nothing(project):
    project.write("a.yaml", "types: {A: nothing}")
    result = refgen("runtime", "-o", "gen", "--for", "a.yaml", cwd=project.folder, check=False)
    assert result.returncode == 1
    assert result.stderr.startswith("a.yaml:1:")
    assert not project.gen.exists()


def test_each_file_names_the_version_and_the_licence(runtime):
    folder = runtime.sources(ADDONS)
    for name in files_in(folder):
        opening = (folder / name).read_text()[:300]
        assert f"refgen {__version__}" in opening, name
        assert "MIT licence" in opening, name

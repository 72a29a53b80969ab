"""Names that the runtime or cmocka has."""

import pytest

from generator.capi import reserved
from harness import CMOCKA, library_flags, refgen, run
from tools.list_system_names import runtimes_headers


@pytest.mark.parametrize(
    "schema",
    [
        "types: {Ref__Text: int}",
        "types: {REF__ABI: int}",
        "structs: {ref__list: {fields: {x: int}}}",
        "prefix: Re\nenums: {fError: [a]}",
        "prefix: R\ntypes: {ef: int}",
        "prefix: RE\ntypes: {F: int}",
        "prefix: ref__\ntypes: {text: int}",
    ],
)
def test_the_runtimes_names_are_refused(project, schema):
    result = refgen("check", project.write("names.yaml", schema), check=False)
    assert "are the runtime's" in result.stderr


@pytest.mark.parametrize(
    "schema",
    [
        "types: {LargestIntegralType: int}",
        "types: {CMFixtureFunction: int}",
        "prefix: Cm\nenums: {Output: [xml]}",
        "enums: {WillReturn: [once]}",
        "types: {CmockaUnit: {methods: {test: }}}",
    ],
)
def test_cmockas_names_are_refused(project, schema):
    result = refgen("check", project.write("names.yaml", schema), check=False)
    assert "from cmocka" in result.stderr


def test_names_that_only_come_close_compile_with_their_tests(project):
    fields = ", ".join(f"{name}: int" for name in reserved.CMOCKA)
    schema = f"""
        structs: {{CMesh: {{fields: {{{fields}}}}}}}
        types: {{Reference: {{fields: {{mesh: CMesh, {fields}}}}}, REFEREE: int, Refs: list<Ref>}}
    """
    project.generate(project.write("names.yaml", schema), tests=True)
    includes = [f"-I{project.gen}", f"-I{project.runtime.sources()}", *library_flags(*CMOCKA)]
    sources = [project.gen / "names.c", project.gen / "tests/names_test.c"]
    run("gcc", "-std=c11", "-fsyntax-only", "-Werror", *includes, *sources)


def test_no_schema_may_hide_a_header_that_the_runtime_includes():
    """If this fails, run tests/tools/list_system_names.py."""
    included = {name for name in runtimes_headers() if "/" not in name}
    assert {"malloc", "windows", "lua"} <= included
    assert included - reserved.system_headers() == set()

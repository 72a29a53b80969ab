"""The add-ons agree on what fits a field, compile as one file, and can be called by any FFI."""

import json
import re
from pathlib import Path

from harness import ADDONS, ASAN, STRICT, libraries_of, library_flags, run
from support.conversions import REFUSED, ROWS, SCHEMA, disagreements

HERE = Path(__file__).parent


def outcomes(program, rows, *arguments):
    lines = "".join(f"{row.field} {json.dumps(row.given)}\n" for row in rows)
    printed = run(program, *arguments, stdin=lines).stdout.splitlines()
    return [
        REFUSED if line == REFUSED else json.loads(line).get(row.field)
        for row, line in zip(rows, printed, strict=True)
    ]


def test_json_and_reflection_follow_the_table_of_conversions(project):
    project.generate(SCHEMA)
    program = project.build(HERE / "convert.c", flavour=ASAN, addons=["json", "reflect"])
    boxed = [row._replace(given=str(row.given)) if row.is_beyond_int64 else row for row in ROWS]
    assert disagreements(outcomes(program, boxed, "ref_set")) == []
    assert disagreements(outcomes(program, ROWS)) == []


def test_the_runtime_every_addon_and_a_module_compile_as_one_file(project):
    project.generate(project.write("things.yaml", "types: {Node: {fields: {name: string}}}"))
    folder = project.runtime.sources(ADDONS)
    sources = [*sorted(folder.glob("*.c")), project.gen / "things.c"]
    unit = project.write("all.c", "".join(f'#include "{source}"\n' for source in sources))
    headers = [flag for flag in library_flags(*libraries_of(ADDONS)) if "-isystem" in flag]
    run("gcc", "-std=c11", *STRICT, "-fsyntax-only", f"-I{folder}", *headers, unit)


def test_each_macro_that_takes_an_object_is_a_symbol_too(runtime):
    folder = runtime.sources(["reflect"])
    headers = "".join((folder / name).read_text() for name in ("ref.h", "ref_reflect.h"))
    macros = set(re.findall(r"^#define (ref_[a-z]\w*)\(", headers, re.M))
    objects = runtime.objects(ASAN, addons=["reflect"])
    symbols = set(run("nm", "--extern-only", "--defined-only", *objects).stdout.split())
    assert {"ref_retain", "ref_weak_get", "ref_clear", "ref_get"} <= macros
    assert macros - symbols == set()

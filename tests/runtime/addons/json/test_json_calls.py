"""The cmocka programs of this folder, and the add-on's own sources."""

import sys

import pytest
from json_programs import HERE, SCHEMAS, JsonPrograms

from harness import ROOT, run


@pytest.mark.parametrize("name", ["calls", "forms", "losses", "files", "starved"])
def test_program(name, runtime, tmp_path):
    program = JsonPrograms(runtime).build(HERE / f"{name}_test.c")
    run(program, cwd=tmp_path)
    if name in ("calls", "forms", "losses"):
        assert "alive" not in run(program, env={"REF_DEBUG": "1"}).stderr


def test_a_module_may_be_unloaded_and_loaded_again(runtime):
    programs = JsonPrograms(runtime)
    kinds, plugin, _, forms = SCHEMAS
    program = programs.build(HERE / "reloads.c", [kinds, forms])
    assert run(program, programs.shared_library(plugin)).stdout == "- - Comet Comet " * 2 + "- - "


def test_ignoring_the_result_of_a_save_draws_a_warning(project, runtime):
    source = """
        #include "ref_json.h"
        void save(const RefArray *array) { ref_json_write_file(array, "a.json", 0, NULL); }
    """
    folder = runtime.sources(addons=["json"])
    command = ["-c", f"-I{folder}", project.write("save.c", source), "-o", project.write("o", "")]
    for compiler in "gcc", "g++":
        assert "unused-result" in run(compiler, *command).stderr


def test_the_addon_is_clean_under_every_compiler(project, runtime):
    folder = runtime.sources(addons=["json"])
    project.check_strict(folder / "ref_json.h", folder / "ref_json.c", addons=["json"])


def test_the_addon_exports_only_its_five_functions(runtime):
    addon = runtime.objects(addons=["json"])[-1]
    names = run("nm", "--extern-only", "--defined-only", "--just-symbols", addon).stdout.split()
    assert names == [
        f"ref_json_{verb}" for verb in ("convert", "read", "read_file", "write", "write_file")
    ]


def test_fast_math_lets_no_nan_or_infinity_through(project, runtime):
    source = """
        #include "ref_json.h"
        #include <stdlib.h>

        int main(void) {
            RefJsonError error;
            ref_json_write(ref_double_create(atof("nan")), 0, &error);
            puts(error.message);
            ref_json_write(ref_float_create(strtof("-inf", NULL)), 0, &error);
            puts(error.message);
            ref_json_read(NULL, "1e999", 5, 0, &error);
            puts(error.message);
        }
    """
    folder = runtime.sources(addons=["json"])
    sources = [project.write("main.c", source), folder / "ref_json.c"]
    others = runtime.objects(addons=["json"])[:-1]
    program = sources[0].with_suffix("")
    run("gcc", "-ffast-math", f"-I{folder}", *sources, *others, "-pthread", "-lm", "-o", program)
    assert run(program).stdout.splitlines() == [
        "JSON has no NaN",
        "JSON has no infinity",
        "line 1, column 1: 1e999 does not fit double",
    ]


def test_the_powers_of_ten_are_those_that_python_computes():
    computed = run(sys.executable, ROOT / "tests/tools/write_powers.py").stdout
    assert (ROOT / "runtime/ref/inspect/powers.c").read_text().endswith(f"{{\n{computed}}};\n")


def test_each_part_of_the_addon_has_its_own_includes(runtime):
    parts = sorted(ROOT.glob("runtime/ref/addons/json/*.h"))
    command = ["gcc", "-fsyntax-only", "-Werror=implicit-function-declaration", "-xc"]
    run(*command, f"-I{runtime.sources(addons=['json'])}", *parts)

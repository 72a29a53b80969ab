"""The cmocka programs of this folder, and the add-on's own sources."""

import sys

import pytest
from json_programs import HERE, SCHEMAS, JsonPrograms

from harness import ROOT, run


@pytest.mark.parametrize("name", ["calls", "forms", "files", "starved"])
def test_program(name, runtime, tmp_path):
    program = JsonPrograms(runtime).build(HERE / f"{name}_test.c")
    run(program, cwd=tmp_path)
    if name in ("calls", "forms"):
        assert "alive" not in run(program, env={"REF_DEBUG": "1"}).stderr


def test_a_module_may_be_unloaded_and_loaded_again(runtime):
    programs = JsonPrograms(runtime)
    kinds, plugin, _, forms = SCHEMAS
    program = programs.build(HERE / "reloads.c", [kinds, forms])
    assert run(program, programs.shared_library(plugin)).stdout == "- - Comet Comet " * 2 + "- - "


def test_what_the_manual_says_comes_back_changed(project):
    schema = """
        types:
          MaybeInt: optional<int>
          Nulls:
            fields:
              any: {type: optional<Ref>, json: {null: true}}
              items: list<optional<Ref>>
              maybe: optional<MaybeInt>
    """
    source = """
        #include "nulls.h"
        #include "ref_json.h"

        int main(void) {
            Nulls *nulls = nulls_create();
            nulls_items_append(nulls, NULL);
            nulls_set_maybe(nulls, maybe_int_create());
            RefString *json = ref_json_write(REF(nulls), 0, NULL);
            const char *text = ref_string_get_value(json);
            size_t size = ref_string_get_value_length(json);
            Nulls *back = nulls_cast(ref_json_read(nulls_class(), text, size, 0, NULL));
            printf("%s %s %s %d", text, ref_class_name(ref_class_of(nulls_get_any(back))),
                   ref_class_name(ref_class_of(nulls_items_at(back, 0))), nulls_has_maybe(back));
        }
    """
    project.generate(project.write("nulls.yaml", schema))
    result = project.run(project.write("main.c", source), addons=["json"])
    assert result.stdout == '{"any":null,"items":[null],"maybe":null} RefNull RefNull 0'


def test_the_addon_is_clean_under_every_compiler(project, runtime):
    folder = runtime.sources(addons=["json"])
    project.check_strict(folder / "ref_json.h", folder / "ref_json.c", addons=["json"])


def test_the_addon_exports_only_its_five_functions(runtime):
    addon = runtime.objects(addons=["json"])[-1]
    names = run("nm", "--extern-only", "--defined-only", "--just-symbols", addon).stdout.split()
    assert names == [
        f"ref_json_{verb}" for verb in ("convert", "read", "read_file", "write", "write_file")
    ]


def test_the_powers_of_ten_are_those_that_python_computes():
    computed = run(sys.executable, ROOT / "tests/tools/write_powers.py").stdout
    assert (ROOT / "runtime/ref/addons/json/powers.h").read_text() == computed

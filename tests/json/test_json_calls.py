"""The cmocka programs of this folder, and the add-on's own sources."""

import pytest
from json_programs import HERE, JsonPrograms

from harness import run


@pytest.mark.parametrize(
    ("name", "tiny_pieces"),
    [("calls", False), ("files", False), ("starved", False), ("starved", True)],
)
def test_program(name, tiny_pieces, runtime, tmp_path):
    program = JsonPrograms(runtime).build(HERE / f"{name}_test.c", tiny_pieces=tiny_pieces)
    run(program, cwd=tmp_path)
    if name == "calls":
        assert "alive" not in run(program, env={"REF_DEBUG": "1"}).stderr


def test_the_addon_is_clean_under_every_compiler(project, runtime):
    folder = runtime.sources(json=True)
    project.check_strict(folder / "ref_json.h", folder / "ref_json.c", json=True)


def test_the_addon_exports_only_its_four_functions(runtime):
    addon = runtime.objects(json=True)[-1]
    names = run("nm", "--extern-only", "--defined-only", "--just-symbols", addon).stdout.split()
    assert names == ["ref_json_read", "ref_json_read_file", "ref_json_write", "ref_json_write_file"]

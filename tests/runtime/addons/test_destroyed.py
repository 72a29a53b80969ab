"""Under REF_DEBUG the add-ons stop at a destroyed object, as the runtime's own functions do."""

from pathlib import Path

from harness import ADDONS, ASAN, run

CALLS = ["ref_json_write", "ref_json_write_file", "ref_json_convert", "ref_lua_push", "ref_get"]


def test_an_addon_stops_at_a_destroyed_object(project):
    program = project.build(Path(__file__).with_name("destroyed.c"), flavour=ASAN, addons=ADDONS)
    for name in CALLS:
        report = run(program, name, cwd=project.folder, env={"REF_DEBUG": "1"}, check=False).stderr
        assert report.startswith(f"refgen: {name} of RefArray"), report

"""The history add-on. The *_test.c files make one cmocka program."""

import json
import re
import zlib
from pathlib import Path

from harness import CMOCKA, PLAIN, run
from support.programs import SUPPORT

HERE = Path(__file__).parent
STORED = HERE / "stored.jsonl"


def test_calls(project, flavour):
    project.generate(HERE / "drawing.yaml", SUPPORT / "probe.yaml")
    sources = [*sorted(HERE.glob("*_test.c")), HERE / "picture.c", HERE / "drawing_hooks.c"]
    sources += [SUPPORT / "testing.c", SUPPORT / "probe_hooks.c"]
    addons = ["history", "reflect", "lua"]
    program = project.build(*sources, flavour=flavour, libs=CMOCKA, flags=["-O0"], addons=addons)
    small_stack = ["sh", "-c", 'ulimit -s 256 && exec "$@"', "sh"]
    result = run(
        *small_stack, program, cwd=HERE, env={"REF_DEBUG": "1" if flavour == PLAIN else "0"}
    )
    assert "SKIPPED" not in result.stdout
    assert "refgen" not in result.stderr


def test_a_line_is_json_with_the_checksum_of_zlib():
    for number, line in enumerate(STORED.read_bytes().splitlines(), 1):
        fields = json.loads(line)
        assert (fields["history"], fields["seq"]) == (1, number)
        assert fields["crc"] == f"{zlib.crc32(line[: line.rindex(b',')]):08x}"


def test_tracked_adds_only_announcements_and_a_flag(project):
    def lines(folder, key):
        text = (HERE / "drawing.yaml").read_text(encoding="utf-8").replace("tracked: true", key)
        project.generate(project.write(f"{folder}/drawing.yaml", text))
        return "".join((project.gen / f"drawing.{end}").read_text(encoding="utf-8") for end in "hc")

    tracked, plain = lines("tracked", "tracked: true"), lines("plain", "")
    announcement = r"    ref__will_edit\([^;]*;\n|    if \(!ref__will_edit\([^;]*;\n    }\n"
    flag = r" \| REF__TRACKED|    \.flags = REF__TRACKED,\n"
    assert "will_edit" in tracked
    assert re.sub(f"{announcement}|{flag}", "", tracked) == plain

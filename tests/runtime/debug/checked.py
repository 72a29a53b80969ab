"""Runs scenarios under REF_DEBUG, and follows what it prints back to the source."""

import re
from pathlib import Path

from harness import run

HERE = Path(__file__).parent
SCHEMA = HERE / "notes.yaml"
_FRAME = re.compile(r"^    (.+?)(?:\((.*)\))?\[(0x\w+)\]$", re.M)


def scenarios(source):
    return re.findall(r"^SCENARIO\((\w+)\)", source.read_text(encoding="utf-8"), re.M)


def play(program, scenario, debug="1"):
    return run(program, env={"SCENARIO": scenario, "REF_DEBUG": debug}, timeout=60, check=False)


def origin(report, source):
    """The text of the innermost line of `source` among the frames, found as the manual says."""
    for file, offset, address in _FRAME.findall(report):
        if "libc." not in file:
            places = run("addr2line", "-i", "-e", file, offset or address).stdout
            if found := re.search(rf"/{source.name}:(\d+)", places):
                return source.read_text(encoding="utf-8").splitlines()[int(found[1]) - 1]
    raise AssertionError(f"no frame leads to {source.name}:\n{report}")

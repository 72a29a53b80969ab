"""Runs scenarios under REF_DEBUG, and follows what it prints back to the source."""

import re
from pathlib import Path

from harness import run

HERE = Path(__file__).parent
SCHEMA = HERE / "notes.yaml"


def scenarios(source):
    return re.findall(r"^SCENARIO\((\w+)\)", source.read_text(encoding="utf-8"), re.M)


def play(program, scenario, debug="1"):
    return run(program, env={"SCENARIO": scenario, "REF_DEBUG": debug}, timeout=60, check=False)


def line_in(frames, source):
    """The text of the innermost line of `source` among the frames."""
    found = re.search(rf"^    \w+ at .*/{source.name}:(\d+)$", frames, re.M)
    assert found, f"no frame leads to {source.name}:\n{frames}"
    return source.read_text(encoding="utf-8").splitlines()[int(found[1]) - 1]


def places(report, source):
    """The lines of the faulty call, of the birth and of the death, by the word that heads each."""
    found = re.findall(r"^  (?:the|it was) (\w+).* at:\n((?:    .*\n)+)", report, re.M)
    return {word: line_in(frames, source) for word, frames in found}

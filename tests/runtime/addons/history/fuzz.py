"""Fuzz a history's load and apply with libFuzzer, under ASan and UBSan."""

import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.extend(map(str, HERE.parents[2:4]))

from harness import ROOT, refgen  # noqa: E402
from support import fuzzing  # noqa: E402

OUT = ROOT / "out/fuzz-history"


def seeds():
    """The stored stream, and each line that the tests write by hand after their small graph."""
    yield re.sub(rb',"crc":"\w+"}', b"", (HERE / "stored.jsonl").read_bytes())
    tests = re.sub(r'"\s+"', "", (HERE / "streams_test.c").read_text(encoding="utf-8"))
    middles = [
        each.replace("'", '"') for each in re.findall(r"\"('(?:root|new|set)':.*?)\"", tests)
    ]
    for middle in middles:
        yield f'{{"history":1,"seq":1,{middles[0]}\n{{"history":1,"seq":2,{middle}'.encode()


def main():
    asked = fuzzing.options("./dev fuzz history", __doc__)
    refgen("runtime", "-o", OUT / "gen", "--with", "history")
    refgen("generate", HERE / "drawing.yaml", "-o", OUT / "gen")
    fuzzing.build(
        OUT, *(HERE / f"{name}.c" for name in ("fuzz_target", "picture", "drawing_hooks"))
    )
    return fuzzing.fuzz(OUT, asked, seeds(), "-max_len=4096")


if __name__ == "__main__":
    sys.exit(main())

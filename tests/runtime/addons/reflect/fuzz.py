"""Fuzz reflection's paths with libFuzzer, under ASan and UBSan."""

import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.extend(map(str, HERE.parents[2:4]))

from harness import ROOT, refgen  # noqa: E402
from support import fuzzing  # noqa: E402

OUT = ROOT / "out/fuzz-paths"


def seeds():
    """The paths that the tests name."""
    tests = "".join(path.read_text(encoding="utf-8") for path in sorted(HERE.glob("*_test.c")))
    for literal in re.findall(r'\(root, "((?:[^"\\]|\\.)*)"', tests):
        yield literal.encode().decode("unicode_escape").encode("latin-1")


def main():
    asked = fuzzing.options("./dev fuzz paths", __doc__)
    refgen("runtime", "-o", OUT / "gen", "--with", "reflect")
    refgen("generate", HERE / "things.yaml", "-o", OUT / "gen")
    fuzzing.build(
        OUT, *(HERE / f"{name}.c" for name in ("fuzz_target", "shorthand", "things_code"))
    )
    return fuzzing.fuzz(OUT, asked, seeds())


if __name__ == "__main__":
    sys.exit(main())

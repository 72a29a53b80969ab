"""Fuzz the reader of property lists with libFuzzer, under ASan and UBSan."""

import plistlib
import random
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.extend(map(str, HERE.parents[2:4]))

from random_plists import random_value  # noqa: E402

from harness import ROOT, library_flags, refgen  # noqa: E402
from support import fuzzing  # noqa: E402

OUT = ROOT / "out/fuzz-plist"


def seeds():
    """Mostly binary ones, since Expat does most of the work on XML."""
    for seed in range(100):
        form = plistlib.FMT_BINARY if seed % 4 else plistlib.FMT_XML
        yield plistlib.dumps(random_value(random.Random(seed), depth=2), fmt=form)


def main():
    asked = fuzzing.options("./dev fuzz plist", __doc__)
    refgen("runtime", "-o", OUT / "gen", "--with", "plist")
    fuzzing.build(OUT, HERE / "fuzz_target.c", *library_flags("expat"))
    return fuzzing.fuzz(OUT, asked, seeds(), "-max_len=2048")


if __name__ == "__main__":
    sys.exit(main())

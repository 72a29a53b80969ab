"""Fuzz reflection's paths with libFuzzer, under ASan and UBSan."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.extend(map(str, HERE.parents[2:4]))

from harness import ROOT, refgen, run  # noqa: E402

OUT = ROOT / "out/fuzz-paths"


def build():
    gen = OUT / "gen"
    refgen("runtime", "-o", gen, "--with", "reflect")
    refgen("generate", HERE / "things.yaml", "-o", gen)
    flags = ["-g", "-O1", "-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"]
    sources = [HERE / f"{name}.c" for name in ("fuzz_target", "shorthand", "things_code")]
    run("clang", *flags, f"-I{gen}", *sources, *gen.glob("*.c"), "-o", OUT / "fuzzer", timeout=600)
    return OUT / "fuzzer"


def write_seeds(folder):
    """The paths that the tests name."""
    tests = "".join(path.read_text(encoding="utf-8") for path in sorted(HERE.glob("*_test.c")))
    folder.mkdir(exist_ok=True)
    for number, literal in enumerate(re.findall(r'\(root, "((?:[^"\\]|\\.)*)"', tests)):
        path = literal.encode().decode("unicode_escape")
        (folder / f"seed-{number}").write_bytes(path.encode("latin-1"))


def main():
    parser = argparse.ArgumentParser(prog="./dev fuzz paths", description=__doc__)
    parser.add_argument("--seconds", type=int, default=180, help="how long to run (default: 180)")
    parser.add_argument("inputs", nargs="*", help="run only these, such as a crash that was saved")
    options = parser.parse_args()
    fuzzer = build()
    write_seeds(OUT / "corpus")
    limits = [f"-max_total_time={options.seconds}", "-timeout=10", f"-artifact_prefix={OUT}/"]
    return subprocess.call([fuzzer, *limits, *(options.inputs or [OUT / "corpus"])])


if __name__ == "__main__":
    sys.exit(main())

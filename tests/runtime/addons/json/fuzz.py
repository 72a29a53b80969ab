"""Fuzz the JSON add-on with libFuzzer, under ASan and UBSan. fuzz_target.c says what must hold."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

sys.path.extend(str(folder) for folder in Path(__file__).resolve().parents[3:5])

from json_cases import KEPT, REFUSED, TIDIED, as_bytes
from json_programs import EXAMPLE_FILES, HERE, generate

from generator.capi.names import snake
from harness import ROOT, library_flags, refgen, run

OUT = ROOT / "out/fuzz"
TARGET = HERE / "fuzz_target.c"


def build():
    gen = OUT / "gen"
    refgen("runtime", "-o", gen, "--with", "json")
    generate(gen)
    flags = ["-g", "-O1", "-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"]
    flags += [f"-I{gen}", f"-I{HERE}"]
    sources = [TARGET, HERE / "hooks.c", *gen.glob("*.c")]
    run("clang", *flags, *sources, *library_flags("jansson"), "-o", OUT / "fuzzer", timeout=600)
    return OUT / "fuzzer"


def write_seeds(folder):
    classes = re.findall(r"\b(\w+)_class,", TARGET.read_text(encoding="utf-8"))
    seeds = [(row[0], as_bytes(row[1])) for row in KEPT + TIDIED + REFUSED]
    seeds += [(cls, path.read_bytes()) for path, cls in EXAMPLE_FILES.items()]
    folder.mkdir(exist_ok=True)
    for number, (cls, text) in enumerate(seeds):
        stem = snake(cls)
        index = classes.index(stem) if stem in classes else number % len(classes)
        (folder / f"seed-{number}").write_bytes(bytes([index, 0]) + text)


def main():
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("--seconds", type=int, default=180, help="how long to run (default: 180)")
    parser.add_argument("inputs", nargs="*", help="run only these, such as a crash that was saved")
    options = parser.parse_args()
    fuzzer = build()
    write_seeds(OUT / "corpus")
    limits = [f"-max_total_time={options.seconds}", "-timeout=10", f"-artifact_prefix={OUT}/"]
    return subprocess.call([fuzzer, *limits, *(options.inputs or [OUT / "corpus"])])


if __name__ == "__main__":
    sys.exit(main())

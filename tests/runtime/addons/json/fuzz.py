"""Fuzz the JSON add-on with libFuzzer, under ASan and UBSan. fuzz_target.c says what must hold."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

sys.path.extend(str(folder) for folder in Path(__file__).resolve().parents[3:5])

import form_cases
import json_cases
from json_programs import COMMENTS, EXAMPLE_FILES, GRAPH, HERE, IGNORE_UNKNOWN, generate

from generator.capi.names import snake
from harness import ROOT, library_flags, refgen, run

OUT = ROOT / "out/fuzz"
TARGET = HERE / "fuzz_target.c"
WORDS = r"$id $ref $type $case $value $root $more null true /* */ // \\u0000 \\ud83d e308"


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
    tables = [(c.KEPT + c.TIDIED + c.REFUSED) for c in (json_cases, form_cases)]
    graphs = form_cases.GRAPHS_KEPT + form_cases.GRAPHS_TIDIED + form_cases.GRAPHS_REFUSED
    seeds = [(row[0], 0, row[1]) for table in tables for row in table]
    seeds += [(row[0], GRAPH, row[1]) for row in graphs + form_cases.KEPT]
    seeds += [(row[0], COMMENTS | IGNORE_UNKNOWN, f"/**/{row[1]}//") for row in form_cases.KEPT]
    seeds += [(cls, 0, path.read_bytes()) for path, cls in EXAMPLE_FILES.items()]
    folder.mkdir(exist_ok=True)
    for number, (cls, flags, text) in enumerate(seeds):
        stem = "tiled_file" if cls.startswith("Tiled") else snake(cls)
        index = classes.index(stem) if stem in classes else number % len(classes)
        (folder / f"seed-{number}").write_bytes(bytes([index, flags]) + json_cases.as_bytes(text))


def main():
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("--seconds", type=int, default=180, help="how long to run (default: 180)")
    parser.add_argument("inputs", nargs="*", help="run only these, such as a crash that was saved")
    options = parser.parse_args()
    fuzzer = build()
    write_seeds(OUT / "corpus")
    (OUT / "words").write_text("".join(f'"{word}"\n' for word in WORDS.split()))
    limits = [f"-max_total_time={options.seconds}", "-timeout=10", f"-artifact_prefix={OUT}/"]
    limits += ["-rss_limit_mb=2048", f"-dict={OUT}/words"]
    return subprocess.call([fuzzer, *limits, *(options.inputs or [OUT / "corpus"])])


if __name__ == "__main__":
    sys.exit(main())

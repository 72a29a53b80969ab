"""Fuzz the JSON add-on with libFuzzer, under ASan and UBSan. fuzz_target.c says what must hold."""

import re
import sys
from pathlib import Path

sys.path.extend(str(folder) for folder in Path(__file__).resolve().parents[3:5])

import form_cases
import json_cases
from json_programs import COMMENTS, EXAMPLE_FILES, GRAPH, HERE, IGNORE_UNKNOWN, generate

from generator.capi.names import snake
from harness import ROOT, library_flags, refgen
from support import fuzzing

OUT = ROOT / "out/fuzz"
TARGET = HERE / "fuzz_target.c"
WORDS = r"$id $ref $type $case $value $root $more null true /* */ // \\u0000 \\ud83d e308"


def seeds():
    classes = re.findall(r"\b(\w+)_class,", TARGET.read_text(encoding="utf-8"))
    tables = [(c.KEPT + c.TIDIED + c.REFUSED) for c in (json_cases, form_cases)]
    graphs = form_cases.GRAPHS_KEPT + form_cases.GRAPHS_TIDIED + form_cases.GRAPHS_REFUSED
    rows = [(row[0], 0, row[1]) for table in tables for row in table]
    rows += [(row[0], GRAPH, row[1]) for row in graphs + form_cases.KEPT]
    rows += [(row[0], COMMENTS | IGNORE_UNKNOWN, f"/**/{row[1]}//") for row in form_cases.KEPT]
    rows += [(cls, 0, path.read_bytes()) for path, cls in EXAMPLE_FILES.items()]
    for number, (cls, flags, text) in enumerate(rows):
        stem = "tiled_file" if cls.startswith("Tiled") else snake(cls)
        index = classes.index(stem) if stem in classes else number % len(classes)
        yield bytes([index, flags]) + json_cases.as_bytes(text)


def main():
    asked = fuzzing.options("./dev fuzz", __doc__)
    refgen("runtime", "-o", OUT / "gen", "--with", "json")
    generate(OUT / "gen")
    fuzzing.build(OUT, f"-I{HERE}", TARGET, HERE / "hooks.c", *library_flags("jansson"))
    (OUT / "words").write_text("".join(f'"{word}"\n' for word in WORDS.split()))
    return fuzzing.fuzz(OUT, asked, seeds(), f"-dict={OUT}/words")


if __name__ == "__main__":
    sys.exit(main())

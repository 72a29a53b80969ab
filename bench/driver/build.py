"""Generates the benchmark's code from the checkout, and builds the contenders' programs."""

from collections.abc import Iterable

from .catalog import REFGEN_JSON, Contender
from .commands import OUT, REFGEN, ROOT, output_of


def build(contenders: Iterable[Contender]) -> None:
    programs = {contender.program for contender in contenders}
    if any(name.startswith("refgen") for name in programs - {REFGEN_JSON.program}):
        _generate("objects.yaml", "gen")
        output_of([*REFGEN, "generate", "bench/daily/daily.yaml", "-o", OUT / "gen"])
    if REFGEN_JSON.program in programs:
        _generate("level.yaml", "gen-json", "--with", "json")
    if programs:
        targets = [(OUT / "bin" / name).relative_to(ROOT) for name in sorted(programs)]
        output_of(["ninja", "-j2", "-f", "bench/build.ninja", *targets])


def _generate(schema: str, folder: str, *runtime_options: str) -> None:
    output_of([*REFGEN, "runtime", "-o", OUT / folder, *runtime_options])
    output_of([*REFGEN, "generate", f"bench/schema/{schema}", "-o", OUT / folder])

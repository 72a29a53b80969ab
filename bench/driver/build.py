"""Generates the benchmark's code from the checkout, and builds the contenders' programs."""

from collections.abc import Iterable

from . import history, json_text, lua
from .catalog import Contender
from .commands import OUT, REFGEN, ROOT, output_of


def build(contenders: Iterable[Contender]) -> None:
    programs = {contender.program for contender in contenders}
    if any(name.startswith("refgen") for name in programs - json_text.OUR_PROGRAMS):
        _generate("schema/objects.yaml", "gen")
        output_of([*REFGEN, "generate", "bench/daily/daily.yaml", "-o", OUT / "gen"])
    if programs & json_text.OUR_PROGRAMS:
        _generate("json/documents.yaml", "gen-json", "--with", "json")
    if programs & {contender.program for contender in lua.CONTENDERS}:
        _generate("lua/units.yaml", "gen-lua", "--with", "lua")
    if history.OURS.program in programs:
        _generate("history/document.yaml", "gen-history", "--with", "history")
    if programs:
        targets = [(OUT / "bin" / name).relative_to(ROOT) for name in sorted(programs)]
        output_of(["ninja", "-j2", "-f", "bench/build.ninja", *targets])


def _generate(schema: str, folder: str, *runtime_options: str) -> None:
    output_of([*REFGEN, "runtime", "-o", OUT / folder, *runtime_options])
    output_of([*REFGEN, "generate", f"bench/{schema}", "-o", OUT / folder])

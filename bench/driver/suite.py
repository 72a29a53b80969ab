"""Runs the chosen reports in turn, and prints each as it ends."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from . import (
    build_times,
    chain,
    comparison,
    daily,
    json_text,
    lua,
    memory,
    scaling,
    sizes,
    variants,
)
from .build import build
from .catalog import REFGEN, ROWS, Contender

# Reports that choose their own contenders, and how many passes each can afford.
_FIXED_REPORTS = {
    "variants": (variants.report, variants.CONTENDERS, 5),
    "scaling": (scaling.report, scaling.CONTENDERS, 5),
}
_SINGLE_RUN_REPORTS = {"chain": chain.report, "memory": memory.report}
_ROW_PASSES = 8
_BUILD_TIME_PASSES = 5

OPEN_TO_ALL = (*(row.name for row in ROWS), *_SINGLE_RUN_REPORTS)
NAMES = (
    *OPEN_TO_ALL,
    *daily.WORKLOADS,
    *_FIXED_REPORTS,
    *json_text.NAMES,
    *lua.WORKLOADS,
    *build_times.PARTS,
    "sizes",
)


@dataclass
class Findings:
    results: list[comparison.Result] = field(default_factory=list)
    sections: dict[str, str] = field(default_factory=dict)

    def add(self, name: str, text: str) -> None:
        self.sections[name] = text
        print(text, end="\n\n", flush=True)


def run(names: Sequence[str], contenders: Sequence[Contender], passes: int | None) -> Findings:
    build(_needed(names, contenders))
    findings = Findings()
    if rows := [row for row in ROWS if row.name in names]:
        findings.results = comparison.measure(rows, contenders, passes or _ROW_PASSES)
        findings.add("times", comparison.times_table(findings.results, contenders))
        if REFGEN in contenders:
            findings.add("ratios", comparison.ratios_table(findings.results))
    if tasks := [name for name in daily.WORKLOADS if name in names]:
        findings.add("daily", daily.report(tasks, passes or _ROW_PASSES))
    for name, single_report in _SINGLE_RUN_REPORTS.items():
        if name in names:
            findings.add(name, single_report(contenders))
    for name, (report, _, default_passes) in _FIXED_REPORTS.items():
        if name in names:
            findings.add(name, report(passes or default_passes))
    if set(json_text.NAMES) & set(names):
        findings.add("json", json_text.report(names, passes or 1))
    if tasks := [name for name in lua.WORKLOADS if name in names]:
        findings.add("lua", lua.report(tasks, passes or _ROW_PASSES))
    if parts := [part for part in build_times.PARTS if part in names]:
        findings.add("build times", build_times.report(parts, passes or _BUILD_TIME_PASSES))
    if "sizes" in names:
        findings.add("sizes", sizes.report())
    return findings


def _needed(names: Sequence[str], chosen: Sequence[Contender]) -> list[Contender]:
    needed = list(chosen) if any(name in OPEN_TO_ALL for name in names) else []
    if any(name in daily.WORKLOADS for name in names):
        needed += daily.CONTENDERS
    if any(name in json_text.NAMES for name in names):
        needed += json_text.CONTENDERS
    if any(name in lua.WORKLOADS for name in names):
        needed += lua.CONTENDERS
    for name, (_, contenders, _) in _FIXED_REPORTS.items():
        if name in names:
            needed += contenders
    return needed

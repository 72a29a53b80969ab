"""The sections of the performance page, and how each is measured."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from . import (
    build_times,
    chain,
    chart,
    comparison,
    daily,
    history,
    json_text,
    lua,
    memory,
    page,
    scaling,
    sizes,
    variants,
)
from .catalog import COMPARED, REFGEN, ROWS, Contender


class Request(NamedTuple):
    names: Sequence[str]
    """The section's workloads that were asked for."""
    contenders: Sequence[Contender]
    passes: int


class Section(NamedTuple):
    workloads: Sequence[str]
    contenders: Sequence[Contender]
    """The programs that it needs. `-c` may replace them, if they are COMPARED."""
    passes: int
    measure: Callable[[Request], dict[str, str]]
    """Returns the text for each of its markers on the page."""


def _objects(request: Request) -> dict[str, str]:
    rows = [row for row in ROWS if row.name in request.names]
    results = comparison.measure(rows, request.contenders, request.passes)
    texts = {"times": comparison.times_table(results, request.contenders)}
    if REFGEN in request.contenders:
        texts["ratios"] = comparison.ratios_table(results)
    if request.contenders is COMPARED:
        texts[page.CHART] = chart.draw(results)
    return texts


def _by_name(
    marker: str, report: Callable[[Sequence[str], int], str]
) -> Callable[[Request], dict[str, str]]:
    return lambda request: {marker: report(request.names, request.passes)}


SECTIONS = {
    "objects": Section([row.name for row in ROWS], COMPARED, 12, _objects),
    "daily": Section(list(daily.WORKLOADS), daily.CONTENDERS, 24, _by_name("daily", daily.report)),
    "chain": Section(["chain"], COMPARED, 1, lambda it: {"chain": chain.report(it.contenders)}),
    "memory": Section(["memory"], COMPARED, 1, lambda it: {"memory": memory.report(it.contenders)}),
    "variants": Section(
        ["variants"], variants.CONTENDERS, 12, lambda it: {"variants": variants.report(it.passes)}
    ),
    "scaling": Section(
        ["scaling"], scaling.CONTENDERS, 5, lambda it: {"scaling": scaling.report(it.passes)}
    ),
    "json": Section(json_text.NAMES, json_text.CONTENDERS, 1, _by_name("json", json_text.report)),
    "lua": Section(list(lua.WORKLOADS), lua.CONTENDERS, 8, _by_name("lua", lua.report)),
    "history": Section(history.NAMES, history.CONTENDERS, 6, _by_name("history", history.report)),
    "build": Section(list(build_times.PARTS), (), 3, _by_name("build times", build_times.report)),
    "sizes": Section(["sizes"], (), 1, lambda _: {"sizes": sizes.report()}),
}
NAMES = [name for section in SECTIONS.values() for name in section.workloads]
OPEN_TO_ALL = [
    name for each in SECTIONS.values() if each.contenders is COMPARED for name in each.workloads
]

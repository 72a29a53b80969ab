"""`refgen check --against`: what a change of schemas breaks, for callers and for stored files."""

from collections.abc import Sequence

from ..base import graph
from ..base.diagnostics import Diagnostics
from ..capi.module import CModule
from . import behaviour, stored, streams, symbols
from .versions import Report, Versions


def compare(
    old: Sequence[CModule], new: Sequence[CModule], only: str | None, diagnostics: Diagnostics
) -> None:
    """Imports are compared too. Every break is reported as a mistake."""
    old, new = (graph.post_order(named, lambda each: each.imports) for named in (old, new))
    versions = Versions([module.model for module in old], [module.model for module in new])
    if only != "json":
        report = Report("callers", diagnostics)
        explained = behaviour.compare(versions, report)
        symbols.compare(old, new, versions, explained, report)
    if only != "c":
        stored.compare(versions, Report("stored JSON", diagnostics))
        streams.compare(versions, Report("stored streams", diagnostics))

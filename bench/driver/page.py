"""Puts a full run's figures into docs/performance.md, between its markers."""

from collections.abc import Mapping

from .commands import ROOT, BenchError

PAGE = ROOT / "docs" / "performance.md"
CHART = PAGE.with_suffix(".svg")


def rewrite(sections: Mapping[str, str], chart: str) -> None:
    text = PAGE.read_text(encoding="utf-8")
    for name, figures in sections.items():
        begin, end = f"<!-- begin {name} -->", f"<!-- end {name} -->"
        before, _, rest = text.partition(begin)
        _, found, after = rest.partition(end)
        if not found:
            raise BenchError(f"{PAGE} needs the markers {begin} and {end}")
        text = f"{before}{begin}\n\n{figures}\n\n{end}{after}"
    PAGE.write_text(text, encoding="utf-8")
    CHART.write_text(chart, encoding="utf-8")

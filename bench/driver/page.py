"""Keeps the results under out/bench, and puts them into docs/performance.md between its markers."""

import re
from collections.abc import Iterator, Mapping

from .commands import OUT, ROOT, BenchError
from .markdown import cells_of, table

PAGE = ROOT / "docs" / "performance.md"
CHART = "chart"  # the one result that has a file of its own

_RESULTS = OUT / "results"
_MARKED = re.compile(r"<!-- begin ([\w ]+) -->\n(.*?)<!-- end \1 -->", re.DOTALL)
_LEVEL = 1.05  # a ratio below this is within the noise


def keep(results: Mapping[str, str]) -> None:
    _RESULTS.mkdir(parents=True, exist_ok=True)
    for marker, text in results.items():
        (_RESULTS / marker).write_text(text, encoding="utf-8")


def rewrite() -> None:
    """A section that has no kept result stays as it is."""
    results = {path.name: path.read_text(encoding="utf-8") for path in _RESULTS.glob("*")}
    if chart := results.pop(CHART, None):
        PAGE.with_suffix(".svg").write_text(chart, encoding="utf-8")
    text = _filled(PAGE.read_text(encoding="utf-8"), results)
    PAGE.write_text(_filled(text, {"behind": _behind(text)}), encoding="utf-8")


def _filled(text: str, results: Mapping[str, str]) -> str:
    for marker, figures in results.items():
        begin, end = f"<!-- begin {marker} -->", f"<!-- end {marker} -->"
        before, _, rest = text.partition(begin)
        _, found, after = rest.partition(end)
        if not found:
            raise BenchError(f"{PAGE} needs the markers {begin} and {end}; then use --rewrite")
        text = f"{before}{begin}\n\n{figures}\n\n{end}{after}"
    return text


def _behind(text: str) -> str:
    """Every row of the page in which a peer is faster, the worst first."""
    rows = [
        [marker, *row]
        for marker, figures in _MARKED.findall(text)
        if marker != "behind"
        for block in figures.split("\n\n")
        for row in _ratios(cells_of(block))
    ]
    slower = [row for row in rows if float(row[-1]) >= _LEVEL and "refgen" not in row[-2]]
    slower.sort(key=lambda row: -float(row[-1]))
    return table(["table", "row", "peer", "ratio"], slower)


def _ratios(lines: list[list[str]]) -> Iterator[list[str]]:
    """A ratio follows its peer's time, and the peer is named above that time or else before it."""
    for column, title in enumerate(lines[0] if lines else ()):
        if title not in ("ratio", "refgen / best peer"):
            continue
        ours, theirs = lines[0][column - 2 : column]
        verb = f" ({ours.removeprefix('refgen ')})" if re.fullmatch(r"refgen \w+", ours) else ""
        for row in lines[1:]:
            peer = {"its time": row[column - 2], "best peer": row[column - 1]}.get(theirs, theirs)
            if re.fullmatch(r"[\d.]+", row[column]):
                yield [row[0] + verb, peer, row[column]]

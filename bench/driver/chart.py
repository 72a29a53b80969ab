"""The chart: a panel of bars for each timed row."""

from collections.abc import Iterator, Sequence
from html import escape

from .catalog import BASELINE, FLOOR, REFGEN, Contender
from .comparison import Result
from .markdown import number

_COLUMNS = 2
_PANEL_WIDTH, _PANEL_HEIGHT = 430, 196
_HEADING_HEIGHT = 44
_MARGIN = 16
_BAR_LEFT, _BAR_HEIGHT, _BAR_STEP = 92, 12, 17
_BASELINE_WIDTH = 150
# One slow peer would otherwise squeeze the bars that matter into a few pixels.
_LONGEST_BAR = 270

_STYLE = """<style>
text { font: 12px sans-serif; fill: #24292f }
.title, .ours { font-weight: bold }
.name { text-anchor: end }
</style>"""
_COLOURS = {REFGEN: "#0969da", FLOOR: "#dde1e6"}
_PEER_COLOUR = "#9aa4af"
_CAPTION = "Nanoseconds for each object: shorter is better. A pointed bar is cut short."


def draw(results: Sequence[Result]) -> str:
    width = _COLUMNS * _PANEL_WIDTH + _MARGIN
    height = _HEADING_HEIGHT + -(-len(results) // _COLUMNS) * _PANEL_HEIGHT
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">',
        "<title>refgen and its peers, timed on each workload</title>",
        _STYLE,
        f'<rect width="{width}" height="{height}" fill="white"/>',
        _text(_MARGIN, 24, _CAPTION, "caption"),
    ]
    for index, result in enumerate(results):
        row, column = divmod(index, _COLUMNS)
        x, y = _MARGIN + column * _PANEL_WIDTH, _HEADING_HEIGHT + row * _PANEL_HEIGHT
        lines += [f'<g transform="translate({x} {y})">', *_panel(result), "</g>"]
    return "\n".join([*lines, "</svg>", ""])


def _panel(result: Result) -> Iterator[str]:
    yield _text(0, 12, result.workload.title, "title")
    for index, (contender, time) in enumerate(result.nanoseconds.items()):
        top = 24 + index * _BAR_STEP
        length = time / result.nanoseconds[BASELINE] * _BASELINE_WIDTH
        emphasis = "ours" if contender == REFGEN else "theirs"
        yield _text(_BAR_LEFT - 6, top + 10, contender.title, f"name {emphasis}")
        yield _bar(contender, top, length)
        end = min(length, _LONGEST_BAR)
        yield _text(_BAR_LEFT + end + 5, top + 10, number(time), emphasis)


def _bar(contender: Contender, top: int, length: float) -> str:
    half = _BAR_HEIGHT // 2
    if length > _LONGEST_BAR:
        outline = f"h{_LONGEST_BAR - half}l{half} {half}l-{half} {half}"
    else:
        outline = f"h{length:.1f}v{_BAR_HEIGHT}"
    colour = _COLOURS.get(contender, _PEER_COLOUR)
    return f'<path d="M{_BAR_LEFT} {top}{outline}H{_BAR_LEFT}z" fill="{colour}"/>'


def _text(x: float, y: float, text: str, style: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" class="{style}">{escape(text, quote=False)}</text>'

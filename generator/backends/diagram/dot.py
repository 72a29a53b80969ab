"""A picture in Graphviz's language."""

from collections.abc import Iterator
from typing import assert_never

from .picture import CYCLE_COLOUR, Arrow, Link, Picture

# Inside quotes, Graphviz gives a meaning to backslashes and to entities.
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def lines(picture: Picture) -> Iterator[str]:
    yield "digraph {"
    yield "    graph [fontname=Helvetica, fontsize=11, color=gray, newrank=true];"
    yield "    node [shape=box, fontname=Helvetica, fontsize=11];"
    yield "    edge [fontname=Helvetica, fontsize=10];"
    for number, (title, boxes) in enumerate(picture.groups.items()):
        indent = "    " * (2 if title else 1)
        if title:
            yield f"    subgraph cluster_{number} {{"
            yield f'{indent}label="{_text(title)}";'
        for box in boxes:
            yield f"{indent}{box.id} [label={_label(box.title, box.rows)}];"
        if title:
            yield "    }"
    for arrow, rows in picture.arrows.items():
        yield f"    {_edge(arrow, rows)};"
    yield "}"


def _label(title: str, rows: list[str]) -> str:
    """Graphviz limits the length of a quoted piece, but not their number."""
    pieces = [f'"{_text(title)}\\n"'] if title else []
    return " + ".join([*pieces, *(f'" {_text(row)} \\l"' for row in rows)])


def _edge(arrow: Arrow, rows: list[str]) -> str:
    field = f"{arrow.source} -> {arrow.target} [label={_label('', rows)}"
    upward = f"{arrow.target} -> {arrow.source} [dir=back, arrowtail=empty"  # so a base is on top
    match arrow.link:
        case Link.EXTENDS:
            return f"{upward}]"
        case Link.IMPLEMENTS:
            return f"{upward}, style=dotted]"
        case Link.STRONG:
            return f"{field}]"
        case Link.CYCLIC:
            return f'{field}, color="{CYCLE_COLOUR}", fontcolor="{CYCLE_COLOUR}", penwidth=2]'
        case Link.WEAK:
            # A strong loop is on the right, and their labels would overlap.
            ports = ", tailport=nw, headport=sw" * arrow.is_weak_loop
            return f"{field}, style=dashed{ports}]"
        case _:
            assert_never(arrow.link)


def _text(text: str) -> str:
    return text.translate(_ESCAPES)

"""A picture in Mermaid. It is a flowchart, since a class diagram cannot colour one link."""

import re
from collections.abc import Iterator
from typing import assert_never

from .picture import CYCLE_COLOUR, Arrow, Link, Picture

# Even inside quotes, Mermaid reads HTML, Markdown, icons, formulas and some of its keywords.
_MEANINGFUL = re.compile(r"[^\w .,:()-]|(?<![^\W_])_|_(?![^\W_])|:(?! )|(?<=direction) ")


def lines(picture: Picture) -> Iterator[str]:
    yield "flowchart TB"
    for number, (title, boxes) in enumerate(picture.groups.items()):
        indent = "    " * (2 if title else 1)
        if title:
            yield f'    subgraph file{number} ["{_text(title)}"]'
        for box in boxes:
            rows = [f"<b>{_text(box.title)}</b>", *map(_text, box.rows)]
            yield f'{indent}{box.id}["{"<br>".join(rows)}"]'
        if title:
            yield "    end"
    for arrow, labels in picture.arrows.items():
        yield f"    {arrow.source} {_edge(arrow, labels)} {arrow.target}"
    if marked := [str(n) for n, arrow in enumerate(picture.arrows) if arrow.link is Link.CYCLIC]:
        yield f"    linkStyle {','.join(marked)} stroke:{CYCLE_COLOUR}"


def _edge(arrow: Arrow, rows: list[str]) -> str:
    label = f'|"{"<br>".join(map(_text, rows))}"|'
    match arrow.link:
        case Link.EXTENDS:
            return "--o|extends|"
        case Link.IMPLEMENTS:
            return "-.-o|implements|"
        case Link.STRONG:
            return f"-->{label}"
        case Link.CYCLIC:
            return f"==>{label}"
        case Link.WEAK:
            return f"-.->{label}"
        case _:
            assert_never(arrow.link)


def _text(text: str) -> str:
    return _MEANINGFUL.sub(lambda found: f"#{ord(found[0])};", text)

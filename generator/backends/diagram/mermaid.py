"""A picture in Mermaid. It is a flowchart, since a class diagram cannot colour one link."""

import re
from collections.abc import Iterator
from typing import assert_never

from .picture import CYCLE_COLOUR, Arrow, Link, Picture

# Even inside quotes, Mermaid reads HTML, icons, formulas and some of its keywords.
_MEANINGFUL = re.compile(r"[^\w .,:()-]|:(?! )|(?<=direction) ")
# It also reads Markdown, even from entities, but not inside a <div>.
_EMPHASIS = re.compile(r"\b_|_\b")


def lines(picture: Picture) -> Iterator[str]:
    yield "flowchart TB"
    for number, (title, boxes) in enumerate(picture.groups.items()):
        indent = "    " * (2 if title else 1)
        if title:
            yield f"    subgraph file{number} [{_label([_text(title)])}]"
        for box in boxes:
            rows = [f"<b>{_text(box.title)}</b>", *map(_text, box.rows)]
            yield f"{indent}{box.id}[{_label(rows)}]"
        if title:
            yield "    end"
    # Of two loops on one box, Mermaid 11 draws only the last. So a weak one goes through its label.
    arrows = [each for each in picture.arrows if not each.is_weak_loop]
    for arrow in arrows:
        yield f"    {arrow.source} {_edge(arrow, picture.arrows[arrow])} {arrow.target}"
    for loop in (each for each in picture.arrows if each.is_weak_loop):
        label = _label([_text(row) for row in picture.arrows[loop]])
        yield f"    {loop.source} -.- {loop.source}_weak([{label}]) -.-> {loop.source}"
    if marked := [str(number) for number, arrow in enumerate(arrows) if arrow.link is Link.CYCLIC]:
        yield f"    linkStyle {','.join(marked)} stroke:{CYCLE_COLOUR}"


def _edge(arrow: Arrow, rows: list[str]) -> str:
    label = f"|{_label([_text(row) for row in rows])}|"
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


def _label(rows: list[str]) -> str:
    html = "<br>".join(rows)
    return f'"<div>{html}</div>"' if _EMPHASIS.search(html) else f'"{html}"'


def _text(text: str) -> str:
    return _MEANINGFUL.sub(lambda found: f"#{ord(found[0])};", text)

"""`refgen diagram`: the object types of some schemas as a picture, in Mermaid or for Graphviz."""

from collections.abc import Sequence

from ...model import Module
from . import dot, mermaid
from .picture import picture_of


def draw(modules: Sequence[Module], language: str) -> str:
    lines = {"dot": dot.lines, "mermaid": mermaid.lines}[language]
    return "".join(f"{line}\n" for line in lines(picture_of(modules)))

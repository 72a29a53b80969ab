"""What the shape check hands on: the parts of a document that have the right shape."""

from __future__ import annotations

from typing import Any, cast

from ..base.diagnostics import Position
from .grammar import FLAG_WORDS
from .nodes import Mapping, Node, Text, length


class Section:
    """A mapping with fixed keys, holding those values that have the right shape."""

    __slots__ = ("_node", "_values", "sound")

    def __init__(self, node: Node | None, values: dict[str, Any], sound: bool = True) -> None:
        self._node = node
        self._values = values
        self.sound = sound  # False if something in it was refused, and so may be missing

    def __contains__(self, key: str) -> bool:
        return key in self._values

    @property
    def short(self) -> bool:
        """Whether it was written in the short form, and so has only one key."""
        return not isinstance(self._node, Mapping)

    @property
    def whole(self) -> bool:
        """Whether every key was kept, and every name and item directly under one."""
        if self.sound or not isinstance(self._node, Mapping):
            return self.sound
        for key, (_, node) in self._node.entries.items():
            kept = self._values.get(key)
            if kept is None or (isinstance(kept, list) and len(kept) < length(node)):
                return False
        return True

    def where(self, key: str) -> Position:
        """The position of one of its keys."""
        assert self._node
        if isinstance(self._node, Mapping):
            return self._node.entries[key][0].position
        return self._node.position

    def flag(self, key: str, default: bool = False) -> bool:
        return cast("bool", self._values.get(key, default))

    def text(self, key: str) -> Text | None:
        return self._values.get(key)

    def string(self, key: str) -> str | None:
        text = self.text(key)
        return text.value if text else None

    def node(self, key: str) -> Node | None:
        return self._values.get(key)

    def section(self, key: str) -> Section:
        return cast("Section", self._values.get(key, EMPTY))

    def texts(self, key: str) -> list[Text]:
        return cast("list[Text]", self._values.get(key, []))

    def sections(self, key: str) -> list[tuple[Text, Section]]:
        return cast("list[tuple[Text, Section]]", self._values.get(key, []))

    def pairs(self, key: str) -> list[tuple[Text, Text | None]]:
        """Names, each with its value if it has one."""
        return cast("list[tuple[Text, Text | None]]", self._values.get(key, []))

    def nodes(self, key: str) -> list[tuple[Text, Node | None]]:
        return cast("list[tuple[Text, Node | None]]", self._values.get(key, []))

    @property
    def deprecated(self) -> str | None:
        """The advice. `deprecated: true` gives none, and `false` is not deprecated at all."""
        text = self.text("deprecated")
        if text is None:
            return None
        advice = " ".join(text.value.replace("\0", " ").split())
        return {None: advice, True: "", False: None}[FLAG_WORDS.get(advice.lower())]

    @property
    def doc(self) -> str:
        text = self.text("doc")
        return text.value.strip() if text else ""


EMPTY = Section(None, {})

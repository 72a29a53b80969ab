"""Reads the bytes of a YAML file into positioned nodes, within the limits."""

from __future__ import annotations

import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import yaml

from ..base import limits
from ..base.diagnostics import Diagnostics, Position, quote
from . import yaml_errors
from .nodes import Mapping, Mark, Node, Sequence, Text, position_of

_CORE_TAGS = {"!"} | {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")
}
_END_EVENTS = (yaml.MappingEndEvent, yaml.SequenceEndEvent)
_START_EVENTS = (yaml.MappingStartEvent, yaml.SequenceStartEvent)
_NODE_EVENTS = (*_START_EVENTS, yaml.ScalarEvent, yaml.AliasEvent)
_GENERIC_TYPE = re.compile(r"\w+ *<")
_MAX_TYPE_LENGTH = 2_000


def read(data: bytes, file: str, diagnostics: Diagnostics) -> Node | None:
    """The file's one document, or None after a mistake that leaves no document to check."""
    if len(data) > limits.FILE_BYTES:
        diagnostics.error(
            Position(file),
            f"the file is larger than the limit of {limits.FILE_BYTES // limits.MIB} MiB",
            limits.SPLIT,
        )
        return None
    parsed = _without_idle_tabs(data)
    reader = _Reader(parsed, file, diagnostics)
    try:
        if len(parsed) > limits.NODES:
            _count_nodes(parsed, file)
        return reader.document()
    except yaml.YAMLError as error:
        diagnostics.error(*yaml_errors.explain(error, file, parsed, reader.encoding))
    except _RefusalError as refusal:
        diagnostics.error(*refusal.args)
    finally:
        diagnostics.add_source(file, yaml_errors.source_text(data, reader.encoding))
    return None


class _RefusalError(Exception):
    """Stops the reading. Its arguments are a position, a message and a hint."""


def _events(data: bytes, file: str) -> Iterator[Any]:
    stream = io.BytesIO(data)
    stream.name = file  # the parser copies it into every mark
    return iter(yaml.CBaseLoader(stream).get_event, None)


def _count_nodes(data: bytes, file: str) -> None:
    """Refuse too many nodes without building them, which takes twice as long, and much memory."""
    events = _events(data, file)
    nodes = depth = 0
    with suppress(yaml.YAMLError):  # like deep nesting, it is for the reader to explain
        while depth <= limits.NESTING and (batch := list(islice(events, 1024))):
            kinds = Counter(map(type, batch))
            added = sum(kinds[kind] for kind in _NODE_EVENTS)
            if nodes + added > limits.NODES:
                excess = [e for e in batch if type(e) in _NODE_EVENTS][limits.NODES - nodes]
                raise _RefusalError(position_of(excess.start_mark), *limits.TOO_MANY_NODES)
            nodes += added
            depth += sum(kinds[kind] for kind in _START_EVENTS)
            depth -= sum(kinds[kind] for kind in _END_EVENTS)


class _Anchored(NamedTuple):
    node: Node
    nodes: int  # with its own aliases expanded, like `characters`
    characters: int


class _Reader:
    def __init__(self, data: bytes, file: str, diagnostics: Diagnostics) -> None:
        self._next_event = _events(data, file).__next__
        self._diagnostics = diagnostics
        self._anchors: dict[str, _Anchored | None] = {}  # None until the node is complete
        self._nodes = 0
        self._aliased_text = 0
        self._end: Mark  # of the latest list or mapping
        self.encoding = "utf-8"

    def document(self) -> Node:
        start = self._next_event()
        self.encoding = start.encoding
        root: Node = Text("", start.start_mark)
        while isinstance(event := self._next_event(), yaml.DocumentStartEvent):
            node = self._node(self._next_event(), 0)
            self._next_event()
            if isinstance(node, Text) and node.blank:  # a stray `---`
                continue
            if not (isinstance(root, Text) and root.blank):
                raise self._refusal(
                    event,
                    "a schema is one YAML document, and a second one starts here",
                    "remove the '---', or move the rest to a file of its own",
                )
            root = node
        return root

    def _node(self, event: Any, depth: int) -> Node:
        if type(event) is yaml.AliasEvent:
            return self._alias(event)
        if event.tag is not None and event.tag not in _CORE_TAGS:
            raise self._refusal(
                event,
                f"the YAML tag {quote(event.tag)} has no meaning in a schema",
                "put text that starts with '!' in quotes; other files go under 'imports'",
            )
        if event.anchor is None:
            return self._content(event, depth)
        self._anchors[event.anchor] = None
        nodes, aliased_text = self._nodes, self._aliased_text
        node = self._content(event, depth)
        end = event.end_mark if isinstance(node, Text) else self._end
        characters = end.index - event.start_mark.index + self._aliased_text - aliased_text
        self._anchors[event.anchor] = _Anchored(node, self._nodes - nodes, characters)
        return node

    def _content(self, event: Any, depth: int) -> Node:
        self._nodes += 1
        kind = type(event)
        if kind is yaml.ScalarEvent:
            return Text(event.value, _start_of_text(event), event.style)
        if depth == limits.NESTING:
            raise self._refusal(event, *limits.TOO_DEEP)
        if kind is yaml.SequenceStartEvent:
            return Sequence(self._children(depth + 1, limits.NODES), event.start_mark)
        # A mapping just under the top holds declarations: stop as soon as they are surely too many.
        # In braces, each of them can take two entries until its type is mended.
        most = limits.DECLARATIONS * (4 if event.flow_style else 2) if depth == 1 else limits.NODES
        children = self._children(depth + 1, most)
        pairs: Iterable[tuple[Node, Node]] = zip(children[::2], children[1::2], strict=True)
        if event.flow_style and len(children) > 2:
            pairs = _rejoin_types(list(pairs))
        return Mapping(self._entries(pairs), event.start_mark, event.flow_style)

    def _children(self, depth: int, most: int) -> list[Node]:
        """The nodes up to the end of the open list or mapping. Most of the time goes here."""
        children: list[Node] = []
        next_event, scalar = self._next_event, yaml.ScalarEvent
        while len(children) <= most:
            event = next_event()
            kind = type(event)
            if kind is scalar and event.anchor is None and event.tag is None:
                self._nodes += 1
                children.append(Text(event.value, event.start_mark, event.style))
            elif kind in _END_EVENTS:
                self._end = event.end_mark
                return children
            else:
                children.append(self._node(event, depth))
            if self._nodes > limits.NODES:
                raise self._refusal(event, *limits.TOO_MANY_NODES)
        raise _RefusalError(children[-1].position, *limits.TOO_MANY_DECLARATIONS)

    def _alias(self, event: Any) -> Node:
        name = quote(f"*{event.anchor}")
        if event.anchor not in self._anchors:
            hint = self._diagnostics.suggest(f"*{event.anchor}", (f"*{a}" for a in self._anchors))
            raise self._refusal(
                event,
                f"the alias {name} has no anchor before it",
                hint or "put text that starts with '*' in quotes",
            )
        anchored = self._anchors[event.anchor]
        if anchored is None:
            raise self._refusal(event, f"the alias {name} is inside the node that it stands for")
        self._nodes += anchored.nodes
        self._aliased_text += anchored.characters
        if self._aliased_text > limits.ALIASED_TEXT and self._nodes <= limits.NODES:
            limit = limits.ALIASED_TEXT // limits.MIB
            raise self._refusal(event, f"aliases repeat more than the limit of {limit} MiB of text")
        return anchored.node

    def _entries(self, pairs: Iterable[tuple[Node, Node]]) -> dict[str, tuple[Text, Node]]:
        """Merged keys stand where their `<<` does, and give way to the mapping's own."""
        entries: dict[str, tuple[Text, Node]] = {}
        own: dict[str, Text] = {}
        for key, value in pairs:
            if not isinstance(key, Text):
                self._diagnostics.error(
                    key.position,
                    "a key must be text, not a list or a mapping",
                    "put text that starts with '[' or '{' in quotes",
                )
            elif key.value in own:
                self._duplicate(key, own[key.value])
            else:
                own[key.value] = key
                if key.value == "<<" and not key.style:
                    self._merge(value, entries)
                else:
                    entries[key.value] = (key, value)
        return entries

    def _duplicate(self, key: Text, first: Text) -> None:
        merge = key.value == "<<"
        self._diagnostics.error(
            key.position,
            f"duplicate key {quote(key.value)}",
            "merge several mappings with '<<: [*a, *b]'" if merge else "rename or remove one",
            note=(first.position, "the first one is here"),
        )

    def _merge(self, value: Node, entries: dict[str, tuple[Text, Node]]) -> None:
        for source in value.items if isinstance(value, Sequence) else [value]:
            if not isinstance(source, Mapping):
                raise _RefusalError(
                    source.position,
                    "'<<' merges a mapping, or a list of mappings",
                    "name an anchored mapping: '<<: *name'",
                )
            for name, entry in source.entries.items():
                entries.setdefault(name, entry)

    @staticmethod
    def _refusal(event: Any, message: str, hint: str | None = None) -> _RefusalError:
        return _RefusalError(position_of(event.start_mark), message, hint)


def _without_idle_tabs(data: bytes) -> bytes:
    """YAML allows tabs on a line that is blank or only a comment, but its parser does not."""
    if b"\t" not in data or b"\0" in data:  # with a NUL it is UTF-16, and not made of these bytes
        return data
    # After spaces, a tab could be part of the text of a `|` or `>` block.
    spaces = b"" if re.search(rb"\s[|>][-+0-9]*\s", data) else b" *"
    idle = rb"(?m)^%s\t[ \t]*(?=#|\r?$)" % spaces
    return re.sub(idle, b"", data)


def _start_of_text(event: Any) -> Mark:
    """Where a scalar starts, after its anchor or tag, as far as its end can tell."""
    start: Mark = event.start_mark
    end = event.end_mark
    if end.line != start.line:
        return start
    width = len(event.value) + 2 * len(event.style)
    return yaml.Mark(end.name, end.index - width, end.line, end.column - width, None, 0)


def _rejoin_types(pairs: list[tuple[Node, Node]]) -> list[tuple[Node, Node]]:
    """Mend `{type: map<K, V>}`, which YAML reads as `{"type": "map<K", "V>": nothing}`."""
    mended = pairs[:1]
    for key, value in pairs[1:]:
        start = mended[-1][1]
        if (
            isinstance(value, Text)
            and value.blank
            and isinstance(key, Text)
            and isinstance(start, Text)
            and _is_cut_type(start)
        ):
            # The original spacing keeps the columns of later messages true.
            gap = key.mark.column - start.mark.column - len(start.value) - 1
            start.value += "," + " " * min(gap, _MAX_TYPE_LENGTH) + key.value
        else:
            mended.append((key, value))
    return mended


def _is_cut_type(text: Text) -> bool:
    return (
        not text.style
        and len(text.value) < _MAX_TYPE_LENGTH
        and _GENERIC_TYPE.match(text.value) is not None
        and text.value.count("<") > text.value.count(">")
    )

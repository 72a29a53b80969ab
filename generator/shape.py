"""Checks a document against the grammar, and expands its short forms.

Nothing here looks past the node at hand. What is wrong is reported and left out, so that the later
stages can still check the rest.
"""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, cast

from . import grammar, limits
from .diagnostics import Diagnostics, Position, listing, quote
from .grammar import Atom, Choice, Form, Items, ItemsOrNamed, Named, Record, Word
from .nodes import Mapping, Node, Sequence, Text

# Where a list or a mapping is expected, YAML's spellings of nothing mean an empty one.
_NOTHING = frozenset(("", "~", "null", "Null", "NULL"))

# What other schema languages call our keys.
_SYNONYMS = {
    "description": "doc",
    "comment": "doc",
    "namespace": "prefix",
    "include": "imports",
    "includes": "imports",
    "header": "include",
    "classes": "types",
    "base": "extends",
    "parent": "extends",
    "inherits": "extends",
    "properties": "fields",
    "members": "fields",
    "args": "params",
    "arguments": "params",
    "parameters": "params",
    "const": "readonly",
}
_NO_BREAK_SPACE = "it holds a no-break space, as pasted text often does: type a plain one"
_SPACE_AFTER_COLON = "put a space after the colon"
_FIELD_HINTS = {
    "optional": "write the type as optional<T>",
    "nullable": "write the type as optional<T>",
    "required": "a field is required unless it has a default or its type is optional<T>",
    "weak": "write the type as weak<T>",
}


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
            if kept is None or (isinstance(kept, list) and len(kept) < _length(node)):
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

    @property
    def doc(self) -> str:
        text = self.text("doc")
        return text.value.strip() if text else ""


EMPTY = Section(None, {})


class Schema(NamedTuple):
    top: Section
    lost_names: set[str] | None  # what its refused parts may have declared; None for anything

    def may_have_lost(self, name: str) -> bool:
        return self.lost_names is None or name in self.lost_names


UNREADABLE = Schema(EMPTY, None)


def check(root: Node, diagnostics: Diagnostics) -> Schema:
    excess = next(itertools.islice(_declared_names(root), limits.DECLARATIONS, None), None)
    if excess:
        diagnostics.error(excess.position, *limits.TOO_MANY_DECLARATIONS)
        return UNREADABLE
    top = _Checker(diagnostics).record(root, grammar.SCHEMA, None)
    return Schema(top, set() if top.whole else _lost_names(root, top))


def _declared_names(root: Node) -> Iterator[Text]:
    for key, (_, node) in root.entries.items() if isinstance(root, Mapping) else ():
        if key in grammar.DECLARATION_KEYS and isinstance(node, Mapping):
            yield from (name for name, _ in node.entries.values())


def _lost_names(root: Node, top: Section) -> set[str] | None:
    if not isinstance(root, Mapping):
        return None
    names = set(root.entries)
    for key, (_, node) in root.entries.items():
        if key == "imports" and key in top and len(top.texts(key)) == _length(node):
            continue
        file = isinstance(node, Text) and node.value.endswith((".yaml", ".yml"))
        if file or key == "imports" or isinstance(node, Sequence):
            return None
        if isinstance(node, Mapping):
            names.update(node.entries)
    return names


def describe(node: Node) -> str:
    """What a message calls a node that has the wrong shape."""
    if isinstance(node, Text):
        return "nothing" if node.blank else quote(node.value)
    return "a list" if isinstance(node, Sequence) else "a mapping"


def _length(node: Node) -> int:
    if isinstance(node, Text):
        return 0
    return len(node.items if isinstance(node, Sequence) else node.entries)


def _is_nothing(node: Node) -> bool:
    return isinstance(node, Text) and not node.style and node.value in _NOTHING


@functools.cache
def _matcher(word: Word) -> Callable[[str], object]:
    return re.compile(word.pattern).fullmatch


class _Checker:
    """Each method takes a node, its form and the key above it, and gives None for a refusal."""

    def __init__(self, diagnostics: Diagnostics) -> None:
        self._diagnostics = diagnostics
        self._refusals = 0
        self._methods: dict[type, Callable[[Node, Any, str], object]] = {
            Atom: self._atom,
            Word: self._word,
            Choice: self._choice,
            Items: self._items,
            Named: self._named,
            ItemsOrNamed: self._items_or_named,
            Record: self.record,
        }

    def record(self, node: Node, form: Record, owner: str | None) -> Section:
        refusals = self._refusals
        values: dict[str, Any] = {}
        if isinstance(node, Mapping):
            values = self._keys(node, form)
        elif form.short and not (isinstance(node, Text) and node.blank and not form.required):
            value = self._check(node, form.keys[form.short].form, owner or "")
            if value is not None:
                return Section(node, {form.short: value}, refusals == self._refusals)
        elif not _is_nothing(node):
            self._expected("a mapping", node, owner, _colon_hint(node) or _keys_hint(form))
        if form.required and form.required not in values and refusals == self._refusals:
            message = f"{_label(owner)} lacks the key '{form.required}'"
            self._refuse(node, message, f"{form.noun} needs '{form.required}'")
        return Section(node, values, refusals == self._refusals)

    def _check(self, node: Node, form: Form, owner: str) -> object:
        return self._methods[type(form)](node, form, owner)

    def _keys(self, node: Mapping, form: Record) -> dict[str, Any]:
        values = {}
        for name, (key, child) in node.entries.items():
            if name not in form.keys:
                hint = self._unknown_key_hint(name, child, node, form)
                self._refuse(key, f"unknown key {quote(name)} in {form.noun}", hint)
            elif (value := self._check(child, form.keys[name].form, name)) is not None:
                values[name] = value
        return values

    def _unknown_key_hint(self, name: str, value: Node, node: Mapping, form: Record) -> str:
        if "\xa0" in name:
            return _NO_BREAK_SPACE
        if node.flow and isinstance(value, Text) and value.blank:
            if ":" in name:
                return _SPACE_AFTER_COLON
            if len(node.entries) > 1 and name != next(iter(node.entries)):
                return "inside '{ }' a comma ends a value: put text that holds one in quotes"
        if form is grammar.SCHEMA and name.startswith(("x-", ".", "_")):
            return "to reuse a part, put its '&anchor' where the schema first needs it"
        if form is grammar.FIELD and name in _FIELD_HINTS:
            return _FIELD_HINTS[name]
        if _SYNONYMS.get(name) in form.keys:
            return f"did you mean '{_SYNONYMS[name]}'?"
        if suggestion := self._diagnostics.suggest(name, form.keys):
            return suggestion
        if form.body:
            return f"{_keys_hint(form)}; does {quote(name)} belong under '{form.body}'?"
        return _keys_hint(form)

    def _atom(self, node: Node, form: Atom, owner: str) -> object:
        if not isinstance(node, Text):
            if form is Atom.VALUE:
                return node
        elif form is Atom.FLAG:
            if (flag := grammar.FLAG_WORDS.get(node.value.lower())) is not None:
                return flag
        elif node.value or node.style or form is Atom.TEXT:
            return node
        self._expected(form.value, node, owner, _atom_hint(node, form))
        return None

    def _word(self, node: Node, form: Word, owner: str) -> Text | None:
        if not isinstance(node, Text) or node.blank:
            article = "an" if form.noun[0] in "aeiou" else "a"
            self._expected(f"{article} {form.noun}", node, owner)
        elif len(node.value) > limits.NAME_LENGTH and form is not grammar.FILE:
            limit = limits.NAME_LENGTH
            self._refuse(node, f"this {form.noun} is longer than the limit of {limit} characters")
        elif not _matcher(form)(node.value):
            hint = _NO_BREAK_SPACE if "\xa0" in node.value else form.rule
            self._refuse(node, f"{quote(node.value)} is not a valid {form.noun}", hint)
        else:
            return node
        return None

    def _choice(self, node: Node, form: Choice, owner: str) -> Text | None:
        if isinstance(node, Text) and node.value in form.words:
            return node
        choices = f"write {listing(form.words, 'or')}"
        if isinstance(node, Text) and not node.blank:
            hint = self._diagnostics.suggest(node.value, form.words) or choices
            self._refuse(node, f"unknown {form.noun} {quote(node.value)}", hint)
        else:
            self._expected(f"a {form.noun}", node, owner, choices)
        return None

    def _items(self, node: Node, form: Items, owner: str) -> list[Text] | None:
        if _is_nothing(node):
            return []
        if not isinstance(node, Sequence):
            example = node.value if isinstance(node, Text) else form.example
            self._expected("a list", node, owner, f"write [{example}]")
            return None
        seen: dict[str, Text] = {}
        for item in node.items:
            text = self._check(item, form.item, owner)
            if not isinstance(text, Text):
                continue
            if text.value in seen:
                note = (seen[text.value].position, "the first one is here")
                message = f"{quote(text.value)} is listed twice"
                self._diagnostics.error(text.position, message, "remove one", note=note)
            else:
                seen[text.value] = text
        return list(seen.values())

    def _named(self, node: Node, form: Named, owner: str) -> list[tuple[Text, object]] | None:
        if _is_nothing(node):
            return []
        if not isinstance(node, Mapping):
            dashes = ", with no '-' before it" if isinstance(node, Sequence) else ""
            hint = _colon_hint(node) or f"write each as '{form.example}'{dashes}"
            self._expected("a mapping", node, owner, hint)
            return None
        pairs = []
        for name, (key, child) in node.entries.items():
            if node.flow and ":" in name and isinstance(child, Text) and child.blank:
                self._refuse(key, f"{quote(name)} has no value", _SPACE_AFTER_COLON)
            elif self._word(key, form.name, owner):
                pairs.append((key, self._check(child, form.item, name)))
        return pairs

    def _items_or_named(self, node: Node, form: ItemsOrNamed, owner: str) -> object:
        if isinstance(node, Mapping):
            return self._named(node, form.named, owner)
        names = self._items(node, form.items, owner)
        return None if names is None else [(name, None) for name in names]

    def _expected(self, what: str, node: Node, owner: str | None, hint: str | None = None) -> None:
        self._refuse(node, f"expected {what} for {_label(owner)}, found {describe(node)}", hint)

    def _refuse(self, node: Node, message: str, hint: str | None = None) -> None:
        self._refusals += 1
        self._diagnostics.error(node.position, message, hint)


def _label(owner: str | None) -> str:
    return "the file" if owner is None else quote(owner)


def _keys_hint(form: Record) -> str:
    return f"{form.noun} takes {listing(form.keys)}"


def _colon_hint(node: Node) -> str | None:
    return _SPACE_AFTER_COLON if isinstance(node, Text) and ":" in node.value else None


def _atom_hint(node: Node, form: Atom) -> str:
    if form is Atom.VALUE:
        return "write \"\" for an empty string, and put text that starts with '#' in quotes"
    if form is Atom.FLAG:
        return "write true or false"
    if form is Atom.INTEGER:
        return "give every value a number, or list the names alone: [a, b]"
    if form is Atom.TEXT:
        return "put text that holds ': ' or starts with '[' or '{' in quotes"
    if isinstance(node, Sequence):
        return "write list<T> for a list; a list of names belongs under 'enums'"
    return "write a type such as int32, string or list<Node>"

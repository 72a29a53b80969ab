"""Checks a document against the grammar, and expands its short forms.

Nothing here looks past the node at hand. What is wrong is reported and left out, so that the later
stages can still check the rest.
"""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..base import limits
from ..base.diagnostics import Diagnostics, listing, quote
from . import grammar, shape_hints
from .grammar import Atom, Choice, Form, Items, ItemsOrNamed, Named, Record, Word
from .nodes import Mapping, Node, Sequence, Text, describe, length
from .sections import EMPTY, Section

# Where a list or a mapping is expected, YAML's spellings of nothing mean an empty one.
_NOTHING = frozenset(("", "~", "null", "Null", "NULL"))

# An enum's value with a number, as C writes it or with no space after the colon.
_NUMBERED = re.compile(r"\w[\w.-]*\s*=(?!=)|[^\W\d][\w-]*:[-+]?(?:[0-9]+$|0[xX])")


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
        if key == "imports" and key in top and len(top.texts(key)) == length(node):
            continue
        file = isinstance(node, Text) and node.value.endswith((".yaml", ".yml"))
        if file or key == "imports" or isinstance(node, Sequence):
            return None
        if isinstance(node, Mapping):
            names.update(node.entries)
    return names


def _is_nothing(node: Node) -> bool:
    return isinstance(node, Text) and not node.style and node.value in _NOTHING


def _misnumbered(values: Node) -> Node | None:
    """The first of an enum's values that is written as `a = 1`, or as `a: 1` in a list."""
    names: list[Node] = [values]
    if isinstance(values, Sequence):
        names = values.items
    elif isinstance(values, Mapping):
        pairs = values.entries.values()
        names = [name for name, number in pairs if _is_nothing(number) and "=" in name.value]
    for name in names:
        if isinstance(name, Mapping):
            return name
        if isinstance(name, Text) and not name.style and _NUMBERED.match(name.value):
            return name
    return None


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
        elif form.may_be_null and _is_nothing(node):
            pass
        elif form.short and not (isinstance(node, Text) and node.blank and not form.required):
            value = self._check(node, form.keys[form.short].form, owner or "")
            if value is not None:
                return Section(node, {form.short: value}, refusals == self._refusals)
        elif not _is_nothing(node):
            hint = shape_hints.for_missing_space(node) or shape_hints.for_record(form)
            self._expected("a mapping", node, owner, hint)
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
                hint = shape_hints.for_unknown_key(name, node, form, self._diagnostics)
                self._refuse(key, f"unknown key {quote(name)} in {form.noun}", hint)
            elif (value := self._check(child, form.keys[name].form, name)) is not None:
                values[name] = value
        return values

    def _atom(self, node: Node, form: Atom, owner: str) -> object:
        if not isinstance(node, Text):
            if form is Atom.VALUE:
                return node
        elif form is Atom.FLAG:
            if (flag := grammar.FLAG_WORDS.get(node.value.lower())) is not None:
                return flag
        elif node.value or node.style or form is Atom.TEXT:
            return node
        self._expected(form.value, node, owner, shape_hints.for_atom(node, form, owner))
        return None

    def _word(self, node: Node, form: Word, owner: str) -> Text | None:
        if not isinstance(node, Text) or node.blank:
            article = "an" if form.noun[0] in "aeiou" else "a"
            self._expected(f"{article} {form.noun}", node, owner, shape_hints.for_word(node, form))
        elif len(node.value) > limits.NAME_LENGTH and form is not grammar.FILE:
            limit = limits.NAME_LENGTH
            self._refuse(node, f"this {form.noun} is longer than the limit of {limit} characters")
        elif not _matcher(form)(node.value):
            hint = shape_hints.for_word(node, form)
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
            hint = shape_hints.for_missing_space(node) or f"write each as '{form.example}'{dashes}"
            self._expected("a mapping", node, owner, hint)
            return None
        pairs = []
        for name, (key, child) in node.entries.items():
            if node.flow and ":" in name and isinstance(child, Text) and child.blank:
                self._refuse(key, f"{quote(name)} has no value", shape_hints.SPACE_AFTER_COLON)
            elif self._word(key, form.name, owner):
                pairs.append((key, self._check(child, form.item, name)))
        return pairs

    def _items_or_named(self, node: Node, form: ItemsOrNamed, owner: str) -> object:
        if numbered := _misnumbered(node):
            self._refuse(
                numbered, "an enum's values are not numbered this way", shape_hints.NUMBERED_VALUES
            )
            return None
        if isinstance(node, Mapping):
            return self._named(node, form.named, owner)
        names = self._items(node, form.items, owner)
        return None if names is None else [(name, EMPTY) for name in names]

    def _expected(self, what: str, node: Node, owner: str | None, hint: str | None = None) -> None:
        self._refuse(node, f"expected {what} for {_label(owner)}, found {describe(node)}", hint)

    def _refuse(self, node: Node, message: str, hint: str | None = None) -> None:
        self._refusals += 1
        self._diagnostics.error(node.position, message, hint)


def _label(owner: str | None) -> str:
    return "the file" if owner is None else quote(owner)

"""Guesses what someone meant by YAML of the wrong shape, and says how a schema spells it."""

from __future__ import annotations

from ..base.diagnostics import Diagnostics, listing, quote
from . import grammar
from .grammar import Atom, Record, Word
from .nodes import Mapping, Node, Sequence, Text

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
    "interfaces": "implements",
    "oneof": "one_of",
    "any_of": "one_of",
    "union": "one_of",
    "cases": "one_of",
    "variants": "one_of",
    "value": "number",
}
_NO_BREAK_SPACE = "it holds a no-break space, as pasted text often does: type a plain one"
SPACE_AFTER_COLON = "put a space after the colon"
ONE_PARENT = "a type has one parent: name it alone, and hold any other in a field"
NUMBERED_VALUES = (
    "give the enum 'values: {a: 1, b: 2}'; if all of this is the value's text, put it in quotes"
)
_NO_PARENTS = "an interface has no parents: let a type implement both"
# Keys that people try on a record, with how a schema says the same.
_ELSEWHERE = (
    (grammar.FIELD, "optional", "write the type as optional<T>"),
    (grammar.FIELD, "nullable", "write the type as optional<T>"),
    (
        grammar.FIELD,
        "required",
        "a field is required unless it has a default or its type is optional<T>",
    ),
    (grammar.FIELD, "weak", "write the type as weak<T>"),
    (grammar.INTERFACE, "fields", "an interface has only methods: add one that gives the value"),
    (grammar.INTERFACE, "extends", _NO_PARENTS),
    (grammar.INTERFACE, "implements", _NO_PARENTS),
    (
        grammar.INTERFACE_METHOD,
        "abstract",
        "all of an interface's methods are abstract: remove the key",
    ),
    (grammar.CALLBACK, "const", "a callback has no 'self' to be const: remove the key"),
    (grammar.SCHEMA, "unions", "declare a union under 'types', with 'one_of'"),
    (grammar.SCHEMA, "flags", "declare flags under 'enums', with 'flags: true'"),
    (grammar.TYPE, "params", "declare a callback under 'callbacks', or a method under 'methods'"),
    (
        grammar.TYPE,
        "interface",
        "declare an interface under 'interfaces', and name it in 'implements'",
    ),
    (grammar.TYPE, "signals", "a signal is a field: write 'hit: signal<OnHit>' under 'fields'"),
)


def for_unknown_key(name: str, node: Mapping, form: Record, diagnostics: Diagnostics) -> str:
    value = node.entries[name][1]
    if "\xa0" in name:
        return _NO_BREAK_SPACE
    if node.flow and isinstance(value, Text) and value.blank:
        if ":" in name:
            return SPACE_AFTER_COLON
        if len(node.entries) > 1 and name != next(iter(node.entries)):
            return "inside '{ }' a comma ends a value: put text that holds one in quotes"
    if form is grammar.SCHEMA and name.startswith(("x-", ".", "_")):
        return "to reuse a part, put its '&anchor' where the schema first needs it"
    for record, key, hint in _ELSEWHERE:
        if record is form and key == name:
            return hint
    if _SYNONYMS.get(name) in form.keys:
        return f"did you mean '{_SYNONYMS[name]}'?"
    if suggestion := diagnostics.suggest(name, form.keys):
        return suggestion
    if form.body:
        return f"{for_record(form)}; does {quote(name)} belong under '{form.body}'?"
    return for_record(form)


def for_record(form: Record) -> str:
    return f"{form.noun} takes {listing(form.keys)}"


def for_missing_space(node: Node) -> str | None:
    return SPACE_AFTER_COLON if isinstance(node, Text) and ":" in node.value else None


def for_atom(node: Node, form: Atom, key: str) -> str:
    if form is Atom.VALUE:
        return "write \"\" for an empty string, and put text that starts with '#' in quotes"
    if form is Atom.FLAG:
        return "write true or false"
    if form is Atom.INTEGER:
        return "write a number, such as 4"
    if form is Atom.TEXT:
        return "put text that holds ': ' or starts with '[' or '{' in quotes"
    if key == "extends":
        return ONE_PARENT
    if isinstance(node, Sequence):
        return "write list<T> for a list; a list of names belongs under 'enums'"
    return "write a type such as int32, string or list<Node>"


def for_word(node: Node, form: Word) -> str | None:
    if not isinstance(node, Text):
        several = form is grammar.HEADER and isinstance(node, Sequence)
        return (
            "name one header, which may be one of yours that includes them all" if several else None
        )
    if node.blank:
        return "write one, and put text that starts with '#' in quotes"
    return _NO_BREAK_SPACE if "\xa0" in node.value else form.rule

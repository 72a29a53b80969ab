"""Recognises types that are spelled as in another language, and says how a schema spells them."""

from __future__ import annotations

import re

_MAX_LENGTH = 200

_SPELLINGS = {
    "bool": ("boolean", "_bool"),
    "int8": ("signed char", "sbyte"),
    "int16": ("short", "short int"),
    "int32": ("integer", "signed", "signed int"),
    "int64": ("long", "long int", "long long", "ssize_t", "ptrdiff_t", "intptr_t", "time_t"),
    "uint8": ("byte", "char", "uchar", "unsigned char"),
    "uint16": ("ushort", "unsigned short"),
    "uint32": ("uint", "unsigned", "unsigned int"),
    "uint64": ("size_t", "usize", "ulong", "unsigned long", "unsigned long long", "uintptr_t"),
    "float": ("f32", "float32", "single"),
    "double": ("f64", "float64", "number", "real", "long double"),
    "string": ("str", "text", "char*", "const char*", "std::string"),
    "bytes": ("blob", "binary", "uint8_t*", "const uint8_t*", "unsigned char*"),
    "Ref": ("any", "object", "id"),
}
_GENERICS = {
    "list": ("vector", "vec", "seq", "sequence", "arraylist"),
    "map": ("dict", "dictionary", "hashmap", "unordered_map"),
    "set": ("hashset", "unordered_set"),
    "optional": ("option", "maybe", "nullable"),
    "weak": ("weak_ptr", "weakref"),
}
_UNION = "declare a union under 'types', with 'one_of', and write its name here"
_DECLARED = {
    _UNION: ("union", "one_of", "variant", "either"),
    "declare it under 'callbacks', and write its name here": ("callback", "function", "fn"),
}
_NOTATIONS = (
    (r"([\w.]+) ?\[(\d+)\]", r"write 'array<\1, \2>'"),
    (r"([\w.]+) ?\[\]", r"write 'list<\1>'"),
    (r"(list|array|set|map|optional|weak) ?[\[(](.+)[\])]", r"write '\1<\2>'"),
    (r"(list|set|optional|weak) (?:of )?([\w.]+)", r"write '\1<\2>'"),
    (r"([\w.]+)\?", r"write 'optional<\1>'"),
    (r"(?:const )?void\*", "declare a C pointer under 'externs', or write 'Ref' for any object"),
    (r".*\*.*", "name an object type without '*'; declare other C pointers under 'externs'"),
    (r"(?:const|struct|enum) ([\w.]+)", r"write '\1'"),
    (r"([\w.<>, ]+?) ?= ?(.+)", r"write '{type: \1, default: \2}'"),
    (r"(.+);", "remove the ';'"),
    (r"~|null", "write {} for a type that has no fields"),
    (r"void", "for no result, leave 'returns' out; for an empty case, write nothing after its ':'"),
    (r"signal", "write signal<C>, with a name from 'callbacks'"),
    (r".+\|.+", _UNION),
)


def for_type(text: str) -> str | None:
    """A hint for a name that is unknown, or for a whole type that does not parse."""
    if len(text) > _MAX_LENGTH:
        return None
    text = " ".join(text.split()).replace(" *", "*")
    for ours, theirs in _SPELLINGS.items():
        if text.lower() in theirs:
            return f"write '{ours}'"
    if sized := re.fullmatch(r"(?:(u)(?:int)?|i|s?int)(8|16|32|64)(?:_t)?", text.lower()):
        return f"write '{sized[1] or ''}int{sized[2]}'"
    for pattern, hint in _NOTATIONS:
        if match := re.fullmatch(pattern, text):
            return match.expand(hint)
    return None


def for_generic(name: str) -> str | None:
    """A hint for an unknown name before `<`."""
    for ours, theirs in _GENERICS.items():
        if name.lower() in theirs:
            return f"write '{ours}'"
    return next((hint for hint, names in _DECLARED.items() if name.lower() in names), None)

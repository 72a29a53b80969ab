"""The one table of the schema language's keys. The shape check and the JSON Schema both read it."""

from __future__ import annotations

import enum
from typing import TypeAlias

from ..model import AnyObject, ClonePolicy, Hook, Scalar


class Atom(enum.Enum):
    """A form with no parts. Each value is what a message calls it."""

    TEXT = "text"
    FLAG = "true or false"
    INTEGER = "an integer"
    TYPE = "a type"
    VALUE = "a value"  # any YAML, until the field's type is known


class Word:
    """Text that matches a pattern, which reads the same in Python and in JavaScript."""

    def __init__(self, noun: str, pattern: str, rule: str) -> None:
        self.noun = noun
        self.pattern = pattern
        self.rule = rule


class Choice:
    def __init__(self, noun: str, words: dict[str, str]) -> None:
        self.noun = noun
        self.words = words  # each with its description


class Items:
    """A list in which nothing comes twice."""

    def __init__(self, item: Form, example: str) -> None:
        self.item = item
        self.example = example


class Named:
    """A mapping whose keys the user chooses."""

    def __init__(self, name: Word, item: Form, example: str) -> None:
        self.name = name
        self.item = item
        self.example = example


class ItemsOrNamed:
    def __init__(self, items: Items, named: Named) -> None:
        self.items = items
        self.named = named


class Key:
    def __init__(self, form: Form, doc: str) -> None:
        self.form = form
        self.doc = doc


class Record:
    """A mapping with fixed keys."""

    def __init__(
        self,
        noun: str,
        keys: dict[str, Key],
        *,
        required: str | None = None,
        short: str | None = None,
        body: str | None = None,
    ) -> None:
        self.noun = noun
        self.keys = keys
        self.required = required
        self.short = short  # the key whose value may stand for the whole mapping
        self.body = body  # the key under which a stray name most likely belongs


Form: TypeAlias = Atom | Word | Choice | Items | Named | ItemsOrNamed | Record

BUILT_IN: dict[str, Scalar | AnyObject] = {
    **{scalar.value: scalar for scalar in Scalar},
    "int": Scalar.INT32,
    AnyObject.REF.value: AnyObject.REF,
}

# Each generic type, with the names of its arguments.
GENERICS = {
    "optional": ("T",),
    "weak": ("T",),
    "list": ("T",),
    "array": ("T", "N"),
    "set": ("T",),
    "map": ("K", "V"),
}

_IDENTIFIER = "[A-Za-z_][A-Za-z0-9_]*"
_IDENTIFIER_RULE = "use ASCII letters, digits and '_', and do not start with a digit"
_NAME = "[A-Za-z][A-Za-z0-9_]*"
_NAME_RULE = "use ASCII letters, digits and '_', and start with a letter"
_NO_NUL = r"[^\x00]*"
_NO_NUL_RULE = "it cannot hold a NUL"
_HEADER_PATH = r"""(?!.*(//|/\*|\?\?))[^\x00-\x1f\x7f"'<>\\]+"""

TYPE_NAME = Word("type name", _NAME, _NAME_RULE)
FIELD_NAME = Word("field name", _IDENTIFIER, _IDENTIFIER_RULE)
METHOD_NAME = Word("method name", _IDENTIFIER, _IDENTIFIER_RULE)
PARAMETER_NAME = Word("parameter name", _IDENTIFIER, _IDENTIFIER_RULE)
PREFIX = Word("prefix", _NAME, _NAME_RULE)
FUNCTION = Word("function name", _IDENTIFIER, "give only the name of a C function")
ENUM_VALUE = Word("enum value", _NO_NUL, _NO_NUL_RULE)
JSON_KEY = Word("JSON key", _NO_NUL, _NO_NUL_RULE)
JSON_TAG = Word("JSON tag", _NO_NUL, _NO_NUL_RULE)
FILE = Word("file name", r"[^\x00]+", "name a schema, such as assets.yaml")
C_TYPE = Word(
    "C type",
    r"(?!.*[ *][0-9])[A-Za-z_][A-Za-z0-9_ *]*",
    "use only words and '*'; give an array or a function pointer a typedef in the header",
)
HEADER = Word(
    "header name",
    f"{_HEADER_PATH}|<{_HEADER_PATH}>",
    "write texture.h or <stdio.h>, with '/' between folders",
)

CLONE = Choice(
    "clone policy",
    {
        ClonePolicy.DEEP.value: "Copy the objects. A weak field moves to its target's copy.",
        ClonePolicy.DETACH.value: "For a weak field: its target's copy if there is one, else NULL.",
        ClonePolicy.SHARE.value: "The clone refers to the same objects.",
        ClonePolicy.RESET.value: "The clone starts with the default, absent or empty.",
    },
)
HOOK = Choice(
    "hook",
    {
        Hook.INIT.value: "bool x_on_init(X *): runs once the fields are set. False fails create.",
        Hook.CLONE.value: "bool x_on_clone(X *copy, const X *source): False fails the clone.",
        Hook.DESTROY.value: "void x_on_destroy(X *): runs before the fields are released.",
    },
)

_DOC = Key(Atom.TEXT, "Becomes a Doxygen comment in the header.")
_TYPE = Key(
    Atom.TYPE,
    "bool, int8 to int64, uint8 to uint64, int, float, double, string, bytes, a declared type, Ref,"
    " optional<T>, weak<T>, list<T>, array<T, N>, set<T> or map<K, V>.",
)
_COMPARE = Key(Atom.FLAG, "False leaves it out of ref_equal and ref_hash.")
_JSON_KEY = Key(JSON_KEY, "Its key in JSON, in place of its name.")
_JSON_SKIP = Key(Atom.FLAG, "Neither read nor write it.")

_VALUE_KEYS = {
    "type": _TYPE,
    "doc": _DOC,
    "default": Key(Atom.VALUE, "The first value. create does not take a field that has one."),
    "example": Key(Atom.VALUE, "A value for the generated tests, where an init hook is choosy."),
    "clone": Key(CLONE, "What a clone gets in this field. The default is deep."),
    "compare": _COMPARE,
    "readonly": Key(Atom.FLAG, "Name the mutators x_priv_..., for the type's own code."),
}

FIELD_JSON = Record(
    "a field's 'json'",
    {
        "key": _JSON_KEY,
        "skip": _JSON_SKIP,
        "omit_empty": Key(Atom.FLAG, "Leave this list, set or map out when it is empty."),
        "null": Key(Atom.FLAG, "Write this optional as null when it is absent."),
        "rest": Key(Atom.FLAG, "Keep the unknown keys in this map<string, Ref>."),
    },
)
FIELD = Record(
    "a field",
    {**_VALUE_KEYS, "json": Key(FIELD_JSON, "How the JSON add-on treats this field.")},
    required="type",
    short="type",
)
WRAPPED = Record("a wrapped value", _VALUE_KEYS, required="type", short="type")

MEMBER_JSON = Record("a struct member's 'json'", {"key": _JSON_KEY, "skip": _JSON_SKIP})
MEMBER = Record(
    "a struct member",
    {
        "type": Key(Atom.TYPE, "A number, bool, an enum, a struct or array<T, N>."),
        "doc": _DOC,
        "default": Key(Atom.VALUE, "Its value where a default or a JSON object leaves it out."),
        "compare": _COMPARE,
        "json": Key(MEMBER_JSON, "How the JSON add-on treats this member."),
    },
    required="type",
    short="type",
)

METHOD = Record(
    "a method",
    {
        "doc": _DOC,
        "params": Key(
            Named(PARAMETER_NAME, Atom.TYPE, "dt: float"), "The parameters after self, in order."
        ),
        "returns": Key(Atom.TYPE, "The result's type. A returned object is not owned."),
        "abstract": Key(Atom.FLAG, "This type has no implementation: subclasses override it."),
    },
    body="params",
)

TYPE_JSON = Record(
    "a type's 'json'",
    {
        "tag_key": Key(JSON_KEY, "The key that names the class, for this type and all below it."),
        "tag": Key(JSON_TAG, "This type's value under the tag key. The default is its name."),
    },
)
TYPE = Record(
    "a type",
    {
        "doc": _DOC,
        "wraps": Key(WRAPPED, "Makes the type a box around one value, the field 'value'."),
        "extends": Key(Atom.TYPE, "The parent, whose fields and methods this type inherits."),
        "abstract": Key(Atom.FLAG, "Only subclasses can be created."),
        "clonable": Key(Atom.FLAG, "False: no clone function, and clones share these objects."),
        "fields": Key(Named(FIELD_NAME, FIELD, "name: string"), "The type's own fields, in order."),
        "methods": Key(
            Named(METHOD_NAME, METHOD, "update: {params: {dt: float}}"),
            "Functions that dispatch on the real class. You define x_NAME_impl.",
        ),
        "overrides": Key(Items(METHOD_NAME, "update"), "Inherited methods that it implements."),
        "hooks": Key(Items(HOOK, "init"), "The hooks that you define for this type."),
        "json": Key(TYPE_JSON, "How the JSON add-on tells subclasses apart."),
    },
    short="wraps",
    body="fields",
)

ENUM_JSON = Record(
    "an enum's 'json'", {"number": Key(Atom.FLAG, "Read and write numbers in place of names.")}
)
ENUM = Record(
    "an enum",
    {
        "doc": _DOC,
        "values": Key(
            ItemsOrNamed(
                Items(ENUM_VALUE, "normal, add"), Named(ENUM_VALUE, Atom.INTEGER, "points: 0")
            ),
            "A list of names, numbered from 0, or a mapping from names to numbers.",
        ),
        "json": Key(ENUM_JSON, "How the JSON add-on treats this enum."),
    },
    required="values",
    short="values",
    body="values",
)

STRUCT = Record(
    "a struct",
    {"doc": _DOC, "fields": Key(Named(FIELD_NAME, MEMBER, "x: float"), "The members, in order.")},
    required="fields",
    body="fields",
)

EXTERN = Record(
    "an extern",
    {
        "doc": _DOC,
        "c": Key(C_TYPE, "The type as C spells it, such as 'struct texture *'."),
        "include": Key(HEADER, "The header that declares it: texture.h or <stdio.h>."),
        "copy": Key(FUNCTION, "T copy(T), which gives NULL when it fails."),
        "free": Key(FUNCTION, "void free(T). With it, an object owns the pointer that it holds."),
    },
    required="c",
)

FILE_JSON = Record(
    "the file's 'json'",
    {
        "case": Key(
            Choice("case", {"camel": "The field byte_offset has the key byteOffset."}),
            "How field names become JSON keys. Without it they stay as they are.",
        ),
        "omit_empty": Key(Atom.FLAG, "Leave out every empty list, set and map."),
    },
)
SCHEMA = Record(
    "a schema",
    {
        "doc": _DOC,
        "prefix": Key(PREFIX, "Starts every C name: Sc gives ScNode and sc_node_create."),
        "imports": Key(
            Items(FILE, "assets.yaml"),
            "Schemas whose types this one uses: beside this file, then in the -I folders.",
        ),
        "enums": Key(Named(TYPE_NAME, ENUM, "Blend: [normal, add]"), "C enums, with names."),
        "structs": Key(
            Named(TYPE_NAME, STRUCT, "Vec2: {fields: {x: float, y: float}}"),
            "Plain C values, with no count.",
        ),
        "externs": Key(Named(TYPE_NAME, EXTERN, "File: {c: FILE *}"), "Your own C types."),
        "types": Key(Named(TYPE_NAME, TYPE, "Integer: int64"), "Reference-counted object types."),
        "json": Key(FILE_JSON, "JSON settings for every field in this file."),
    },
    body="types",
)

DECLARATION_KEYS = ("enums", "structs", "externs", "types")

# Any mix of upper and lower case is taken.
FLAG_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "y"), True),
    **dict.fromkeys(("false", "no", "off", "n"), False),
}

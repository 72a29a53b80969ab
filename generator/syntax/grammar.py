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
        may_be_null: bool = False,
    ) -> None:
        self.noun = noun
        self.keys = keys
        self.required = required
        self.short = short  # the key whose value may stand for the whole mapping
        self.body = body  # the key under which a stray name most likely belongs
        self.may_be_null = may_be_null  # `~` and `null` mean an empty mapping, not a short form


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
    "signal": ("C",),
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
CASE_NAME = Word("case name", _IDENTIFIER, _IDENTIFIER_RULE)
MODULE = Word("module name", _NAME, _NAME_RULE)
META_KEY = Word("meta key", r"[^\x00]+", "write some text, with no NUL")
PREFIX = Word("prefix", _NAME, _NAME_RULE)
FUNCTION = Word("function name", _IDENTIFIER, "give only the name of a C function")
ENUM_VALUE = Word("enum value", _NO_NUL, _NO_NUL_RULE)
JSON_KEY = Word("JSON key", _NO_NUL, _NO_NUL_RULE)
JSON_TAG = Word("JSON tag", _NO_NUL, _NO_NUL_RULE)
JSON_ALIAS = Word("alias", r"[^\x00]+", "write some text, with no NUL")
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
        ClonePolicy.LINK.value: "The target's copy if there is one, else the same object.",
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
        Hook.LOAD.value: "bool x_on_load(X *): runs in place of init on an object read from JSON.",
    },
)

_DOC = Key(Atom.TEXT, "Becomes a Doxygen comment in the header.")
_TYPE = Key(
    Atom.TYPE,
    "bool, int8 to int64, uint8 to uint64, int, float, double, string, bytes, a declared type, Ref,"
    " optional<T>, weak<T>, list<T>, array<T, N>, set<T>, map<K, V> or signal<C>.",
)
_DEPRECATED = Key(Atom.TEXT, "What to use instead. Users of its C names get a compiler warning.")
_META = Key(
    Named(META_KEY, Atom.TEXT, "unit: m/s"), "Notes for your own tools: see ref_field_meta."
)
_EXAMPLE = Key(Atom.VALUE, "A value for the generated tests, where an init hook is choosy.")
_CLONE = Key(CLONE, "What a clone gets in this field. The default is deep.")
_COMPARE = Key(Atom.FLAG, "False leaves it out of ref_equal and ref_hash.")
_JSON_KEY = Key(JSON_KEY, "Its key in JSON, in place of its name.")
_JSON_SKIP = Key(Atom.FLAG, "Neither read nor write it.")
_JSON_ALIASES = Key(Items(JSON_ALIAS, "old"), "Other keys, which are read but never written.")
_JSON_REQUIRED = Key(Atom.FLAG, "This container's key must be there, and is always written.")

_VALUE_KEYS = {
    "type": _TYPE,
    "doc": _DOC,
    "default": Key(Atom.VALUE, "The first value. create does not take a field that has one."),
    "example": _EXAMPLE,
    "clone": _CLONE,
    "compare": _COMPARE,
    "readonly": Key(Atom.FLAG, "Name the mutators x_priv_..., for the type's own code."),
    "meta": _META,
    "deprecated": _DEPRECATED,
}

FIELD_JSON = Record(
    "a field's 'json'",
    {
        "key": _JSON_KEY,
        "aliases": _JSON_ALIASES,
        "skip": _JSON_SKIP,
        "required": _JSON_REQUIRED,
        "omit_empty": Key(Atom.FLAG, "Leave this list, set or map out when it is empty."),
        "null": Key(Atom.FLAG, "Write this optional as null when it is absent."),
        "rest": Key(Atom.FLAG, "Keep the unknown keys in this map<string, Ref>."),
    },
)
FIELD = Record(
    "a field",
    {
        **_VALUE_KEYS,
        "inverse": Key(FIELD_NAME, "The field that holds this object. This weak one links back."),
        "json": Key(FIELD_JSON, "How the JSON add-on treats this field."),
    },
    required="type",
    short="type",
)
WRAPPED = Record("a wrapped value", _VALUE_KEYS, required="type", short="type")
CASE = Record(
    "a union's case",
    {
        "type": Key(Atom.TYPE, "Anything that optional<T> takes. Leave it out for an empty case."),
        "doc": _DOC,
        "example": _EXAMPLE,
        "clone": _CLONE,
        "compare": _COMPARE,
        "meta": _META,
        "deprecated": _DEPRECATED,
    },
    short="type",
    may_be_null=True,
)

MEMBER_JSON = Record(
    "a struct member's 'json'",
    {"key": _JSON_KEY, "aliases": _JSON_ALIASES, "skip": _JSON_SKIP, "required": _JSON_REQUIRED},
)
MEMBER = Record(
    "a struct member",
    {
        "type": Key(Atom.TYPE, "A number, bool, an enum, a struct or array<T, N>."),
        "doc": _DOC,
        "default": Key(Atom.VALUE, "Its value where a default or a JSON object leaves it out."),
        "compare": _COMPARE,
        "meta": _META,
        "deprecated": _DEPRECATED,
        "json": Key(MEMBER_JSON, "How the JSON add-on treats this member."),
    },
    required="type",
    short="type",
)

_SIGNATURE_KEYS = {
    "doc": _DOC,
    "params": Key(Named(PARAMETER_NAME, Atom.TYPE, "dt: float"), "The parameters, in order."),
    "returns": Key(Atom.TYPE, "The result's type. A returned object is not owned."),
    "deprecated": _DEPRECATED,
}
_METHOD_KEYS = {**_SIGNATURE_KEYS, "const": Key(Atom.FLAG, "It takes a const self.")}

METHOD = Record(
    "a method",
    {
        **_METHOD_KEYS,
        "abstract": Key(Atom.FLAG, "This type has no implementation: subclasses override it."),
    },
    body="params",
)
CALLBACK = Record("a callback", _SIGNATURE_KEYS, body="params")
INTERFACE_METHOD = Record("an interface's method", _METHOD_KEYS, body="params")
INTERFACE = Record(
    "an interface",
    {
        "doc": _DOC,
        "methods": Key(
            Named(METHOD_NAME, INTERFACE_METHOD, "radius: {returns: float}"),
            "What each type that implements it must define.",
        ),
        "deprecated": _DEPRECATED,
    },
    body="methods",
)

TYPE_JSON = Record(
    "a type's 'json'",
    {
        "tag_key": Key(JSON_KEY, "The key that names the class, for this type and all below it."),
        "tag": Key(JSON_TAG, "This type's value under the tag key. The default is its name."),
        "aliases": Key(Items(JSON_ALIAS, "old"), "Other tags or $type names: read, never written."),
        "number": Key(Atom.FLAG, "The tags under this type's tag_key are integers."),
        "default": Key(Atom.FLAG, "An object that has no tag is read as this type."),
        "fallback": Key(Atom.FLAG, "It takes unknown tags, and keeps them in its 'rest' field."),
    },
)
TYPE = Record(
    "a type",
    {
        "doc": _DOC,
        "wraps": Key(WRAPPED, "Makes the type a box around one value, the field 'value'."),
        "one_of": Key(
            Named(CASE_NAME, CASE, "number: int64"),
            "Makes the type a union, which holds exactly one of these cases.",
        ),
        "extends": Key(Atom.TYPE, "The parent, whose fields and methods this type inherits."),
        "implements": Key(Items(Atom.TYPE, "Solid"), "The interfaces that it can stand for."),
        "abstract": Key(Atom.FLAG, "Only subclasses can be created."),
        "clonable": Key(Atom.FLAG, "False: no clone function, and clones share these objects."),
        "immutable": Key(Atom.FLAG, "Its objects never change, so they can be keys by value."),
        "fields": Key(Named(FIELD_NAME, FIELD, "name: string"), "The type's own fields, in order."),
        "defaults": Key(
            Named(FIELD_NAME, Atom.VALUE, "speed: 0"),
            "Other defaults for inherited fields that have one.",
        ),
        "methods": Key(
            Named(METHOD_NAME, METHOD, "update: {params: {dt: float}}"),
            "Functions that dispatch on the real class. You define x_NAME_impl.",
        ),
        "overrides": Key(Items(METHOD_NAME, "update"), "Inherited methods that it implements."),
        "hooks": Key(Items(HOOK, "init"), "The hooks that you define for this type."),
        "deprecated": _DEPRECATED,
        "json": Key(TYPE_JSON, "How the JSON add-on tells subclasses apart."),
    },
    short="wraps",
    body="fields",
)

ENUM_JSON = Record(
    "an enum's 'json'",
    {
        "number": Key(Atom.FLAG, "Read and write numbers in place of names."),
        "fallback": Key(ENUM_VALUE, "The value that an unknown name or number is read as."),
    },
)
ENUM_ENTRY = Record(
    "an enum's value",
    {
        "number": Key(Atom.INTEGER, "Without it, one more than the last; for flags, twice it."),
        "text": Key(ENUM_VALUE, "What x_name, x_parse and JSON use. The default is its name."),
        "aliases": Key(Items(ENUM_VALUE, "old"), "Other texts, which are read but never written."),
        "doc": _DOC,
        "deprecated": _DEPRECATED,
    },
    short="number",
    may_be_null=True,
)
ENUM = Record(
    "an enum",
    {
        "doc": _DOC,
        "values": Key(
            ItemsOrNamed(
                Items(ENUM_VALUE, "normal, add"), Named(ENUM_VALUE, ENUM_ENTRY, "points: 0")
            ),
            "A list of names, numbered from 0, or a mapping from names to numbers.",
        ),
        "flags": Key(Atom.FLAG, "The values are the bits 1, 2, 4 and so on, in any combination."),
        "deprecated": _DEPRECATED,
        "json": Key(ENUM_JSON, "How the JSON add-on treats this enum."),
    },
    required="values",
    short="values",
    body="values",
)

STRUCT_JSON = Record(
    "a struct's 'json'", {"array": Key(Atom.FLAG, "It is [1, 2], in the order of its members.")}
)
STRUCT = Record(
    "a struct",
    {
        "doc": _DOC,
        "fields": Key(Named(FIELD_NAME, MEMBER, "x: float"), "The members, in order."),
        "deprecated": _DEPRECATED,
        "json": Key(STRUCT_JSON, "How the JSON add-on treats this struct."),
    },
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
        "module": Key(MODULE, "Replaces the file's stem in the C names of the visitor and guard."),
        "upcasts": Key(
            Choice(
                "kind of upcast",
                {
                    "implicit": "Functions take a subclass, and no other pointer. The default.",
                    "explicit": "No macros: write as_node(sprite) to pass a Sprite for a Node.",
                },
            ),
            "Whether this file's functions take a subclass without a cast.",
        ),
        "tracked": Key(Atom.FLAG, "Lets a history record the edits of this file's types."),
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
        "interfaces": Key(
            Named(TYPE_NAME, INTERFACE, "Solid: {methods: {radius: {returns: float}}}"),
            "Sets of methods that unrelated types can implement.",
        ),
        "callbacks": Key(
            Named(TYPE_NAME, CALLBACK, "OnHit: {params: {damage: int}}"),
            "Objects that hold a function with its context or its target.",
        ),
        "types": Key(Named(TYPE_NAME, TYPE, "Integer: int64"), "Reference-counted object types."),
        "json": Key(FILE_JSON, "JSON settings for every field in this file."),
    },
    body="types",
)

DECLARATION_KEYS = ("enums", "structs", "externs", "interfaces", "callbacks", "types")

# Any mix of upper and lower case is taken.
FLAG_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "y"), True),
    **dict.fromkeys(("false", "no", "off", "n"), False),
}

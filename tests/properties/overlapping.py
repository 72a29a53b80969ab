"""Draws small schemas whose unions have cases that overlap, and texts that come close to fitting.

Every declaration takes its keys, values and tags from the same few words, so that one text often
fits several cases. `@` in a name stands for the number that keeps each family apart.
"""

from generator.compat.forms import keys_of, spellings, tags_of
from generator.model import (
    AnyObject,
    ArrayOf,
    EnumType,
    Form,
    ListOf,
    MapOf,
    ObjectType,
    OptionalOf,
    Scalar,
    SetOf,
    StructType,
)

KEYS = ["a", "b", "c"]
WORDS = ["x", "y", "z", "a"]
SCALARS = ["int8", "int64", "float", "double", "string", "bool"]
NUMBERS = [0, 1, 2, 3, 300, 2.0, 1.5, 1e300]
JUNK = [*NUMBERS, *WORDS, None, True, [], {}]


class Family:
    """A few declarations, as YAML, and edits to them. An edit may raise LookupError."""

    def __init__(self, random):
        self.random, self.pick = random, random.choice
        self.file = {"enums": {}, "structs": {}, "types": {}}
        self.depth = 0
        # The cases of a family mostly start with one token.
        self.alike = self.pick(
            [
                [self.record, self.record, self.struct, self.mapping, self.hierarchy],
                [self.hierarchy, self.hierarchy, self.record],
                [self.tuple, self.tuple, self.sequence, self.flags],
                [self.scalar, self.scalar, self.enum, self.enum, self.wrapper],
            ]
        )
        union = self.union()
        field = self.pick([union, f"optional<{union}>", f"list<optional<{union}>>"])
        self.file["types"]["Top@"] = {"fields": {"a": {"type": field}}}

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, words, least):
        return self.random.sample(words, self.random.randint(least, 2))

    def declare(self, section, draw):
        self.depth += 1
        keys = draw()
        self.depth -= 1
        name = f"T{sum(map(len, self.file.values()))}n@"
        self.file[section][name] = keys
        return name

    # Each of these returns a type's spelling.

    def scalar(self):
        return self.pick([*SCALARS, "Ref"])

    def enum(self, flags=False):
        values = {word: {"number": 1 << WORDS.index(word)} for word in self.some(WORDS, 2)}
        keys = {"values": values, "flags": flags, "json": {"number": self.chance(0.3)}}
        return self.declare("enums", lambda: keys)

    def flags(self):
        return self.enum(flags=True)

    def plain(self):
        return self.enum() if self.chance(0.2) else self.pick(SCALARS[:4])

    def struct(self, array=False):
        members = {key: self.member(self.plain()) for key in self.some(KEYS, 1)}
        return self.declare("structs", lambda: {"fields": members, "json": {"array": array}})

    def tuple(self):
        return self.struct(array=True)

    def item(self):
        others = [self.enum, self.union, self.wrapper, self.tuple] if self.depth < 3 else []
        return self.pick(others)() if others and self.chance(0.3) else self.scalar()

    def key(self):
        return self.enum() if self.chance(0.6) else self.pick(["string", "int8"])

    def wrapped(self, draw):
        return self.declare("types", lambda: {"wraps": {"type": draw()}})

    def wrapper(self):
        return self.wrapped(lambda: self.pick(["{}", "optional<{}>"]).format(self.item()))

    def mapping(self):
        return self.wrapped(lambda: f"map<{self.key()}, {self.item()}>")

    def sequence(self):
        shapes = [("list<{}>", self.item), ("set<{}>", self.key), ("array<{}, 2>", self.plain)]
        shape, item = self.pick(shapes)
        return self.wrapped(lambda: shape.format(item()))

    def record(self):
        return self.declare("types", self.fields)

    def hierarchy(self):
        json = {"tag_key": "kind", "tag": self.pick(WORDS)}
        base = self.declare("types", lambda: {"abstract": self.chance(0.6), "json": json})
        below = self.declare("types", lambda: self.subclass(base))
        return below if self.chance(0.2) else base

    def union(self):
        count = self.random.randint(2, 3)
        return self.declare(
            "types", lambda: {"one_of": {f"c{n}": self.case() for n in range(count)}}
        )

    # And these the keys of a declaration or a member.

    def member(self, type_):
        has_default = type_ in SCALARS[:4] and self.chance(0.4)
        return {"type": type_} | ({"default": self.pick([1, 2])} if has_default else {})

    def fields(self):
        shapes = ["{}", "{}", "optional<{}>", "list<{}>"]
        types = {key: self.pick(shapes).format(self.item()) for key in self.some(KEYS, 0)}
        return {"fields": {key: self.member(type_) for key, type_ in types.items()}}

    def subclass(self, parent):
        taken = [parent_keys.get("json", {}).get("tag") for parent_keys in self.family_of(parent)]
        tag = self.pick([word for word in WORDS if word not in taken])
        return {"extends": parent, "json": {"tag": tag}, **self.fields()}

    def family_of(self, parent):
        types = self.file["types"]
        return [types[parent], *(keys for keys in types.values() if keys.get("extends") == parent)]

    def case(self):
        draw = self.pick(self.alike) if self.depth < 3 and self.chance(0.8) else self.scalar
        return None if self.chance(0.08) else {"type": draw()}

    # Edits, most of which are harmless unless a union is near

    def declared(self, key, *sections):
        found = (keys for section in sections for keys in self.file[section].values())
        return self.pick([keys for keys in found if key in keys])

    def any_member(self):
        found = [keys for section in ("types", "structs") for keys in self.file[section].values()]
        members = [m for k in found for m in (k.get("fields") or k.get("one_of") or {}).values()]
        return self.pick([*filter(None, members), *(k["wraps"] for k in found if "wraps" in k)])

    def add_case(self):
        cases = self.declared("one_of", "types")["one_of"]
        cases[f"c{len(cases)}"] = self.pick([self.case(), None, {"type": self.pick(SCALARS)}])

    def swap_cases(self):
        cases = self.declared("one_of", "types")["one_of"]
        name = self.pick(list(cases))
        cases[name] = cases.pop(name)

    def add_member(self):
        fields = self.declared("fields", "types", "structs")["fields"]
        fields.setdefault(self.pick([*KEYS, "kind"]), {"type": "int64", "default": 2})

    def add_value(self):
        word = self.pick(WORDS)
        values = self.declared("values", "enums")["values"]
        values.setdefault(word, {"number": 1 << WORDS.index(word)})

    def merge_values(self):
        values = self.declared("values", "enums")["values"]
        word = self.pick(list(values))
        del values[word]
        self.pick(list(values.values())).setdefault("aliases", []).append(word)

    def add_fallback(self):
        keys = self.declared("values", "enums")
        keys["json"]["fallback"] = self.pick(list(keys["values"]))

    def add_subclass(self):
        parent = self.pick(
            [name for name, keys in self.file["types"].items() if "abstract" in keys]
        )
        self.declare("types", lambda: self.subclass(parent))

    def open_class(self):
        keys = self.declared("json", "types")
        changes = [{"default": True}, {"aliases": [self.pick(WORDS)]}]
        keys["json"] |= self.pick(changes)

    def make_concrete(self):
        self.declared("abstract", "types")["abstract"] = False

    def change_default(self):
        if "optional" not in (keys := self.any_member())["type"]:
            keys["default"] = self.pick([1, 3])

    def widen(self):
        keys = self.any_member()
        changes = [("int8", "int64"), ("int8", "double"), ("float", "double"), ("set<", "list<")]
        changes += [(name, "string") for name in self.file["enums"]]
        changes += [
            (name, k["extends"]) for name, k in self.file["types"].items() if "extends" in k
        ]
        keys["type"] = keys["type"].replace(
            *self.pick([c for c in changes if c[0] in keys["type"]])
        )

    def make_optional(self):
        keys = self.any_member()
        if "default" not in keys:  # reflection would show it as absent, where C gets the default
            keys["type"] = f"optional<{keys['type']}>"

    EDITS = (
        *(add_case, add_case, swap_cases, add_member, add_member, add_value, merge_values),
        *(add_fallback, add_subclass, open_class, make_concrete, change_default, widen, widen),
        make_optional,
    )


class Texts:
    """Values for `json.dumps` that mostly fit a type of the model."""

    def __init__(self, random, types):
        self.random, self.pick, self.types = random, random.choice, types

    def of(self, type_, depth=0):
        if depth > 6 or self.random.random() < 0.04:
            return self.pick(JUNK)
        inner = lambda each: self.of(each, depth + 1)  # noqa: E731
        match type_:
            case OptionalOf(item):
                return None if self.random.random() < 0.3 else inner(item)
            case ArrayOf(item, length):
                return [inner(item) for _ in range(length)]
            case ListOf(item) | SetOf(item):
                return [inner(item) for _ in range(self.random.randint(0, 2))]
            case MapOf(key, item):
                return {str(inner(key)): inner(item) for _ in range(self.random.randint(0, 2))}
            case EnumType():
                word = self.pick(sorted(spellings(type_)))
                return int(word) if type_.json_number else [word] if type_.flags else word
            case StructType(json_array=True):
                members = [self.member(f, depth) for f in type_.fields]
                return members[: self.pick([-1, None, None])]
            case ObjectType(form=Form.WRAPPER | Form.UNION):
                return inner(self.pick(type_.fields).type)
            case ObjectType() | StructType():
                return self.record(type_, depth)
            case Scalar.STRING:
                return self.pick([*WORDS, *KEYS])
            case Scalar():
                return True if type_ is Scalar.BOOL else self.pick(NUMBERS)
            case AnyObject():
                return self.pick(JUNK)
        return None

    def member(self, field, depth):
        return self.of(field.type if field.required else OptionalOf(field.type), depth + 1)

    def record(self, declared, depth):
        below = [each for each in self.types if declared in each.lineage]
        type_ = self.pick(below or [declared])
        tags = {
            key: self.pick(sorted(spellings(at)) or WORDS) for key, at in tags_of(type_).items()
        }
        fields = {key: self.member(field, depth) for key, field in keys_of(type_).items()}
        return {key: value for key, value in (tags | fields).items() if self.random.random() < 0.8}

"""Draws sets of schemas that obey every rule of the language, unless two C names collide."""

from dataclasses import dataclass, field

import yaml

from properties import awkward

INTEGERS = {
    **{f"int{bits}": (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": (0, 2**bits - 1) for bits in (8, 16, 32, 64)},
    "int": (-(2**31), 2**31 - 1),
}
NUMBERS = [*INTEGERS, "bool", "float", "double"]
STANDARD_OBJECTS = ["Ref", "RefString", "RefArray", "RefNull"]

# What random_externs.h declares.
COPIED = {"c": "struct handle *", "copy": "handle_copy", "free": "handle_free"}
UNIQUE = {"c": "struct handle *", "free": "handle_free"}
EXTERNS = [COPIED, UNIQUE, {"c": "Extent"}, {"c": "const char *"}, {"c": "Callback"}]


@dataclass
class Type:
    """A type expression, and what the rules need to know about it."""

    spelling: str
    value: object = None  # a function that draws a default, if it can have one
    required: bool = True
    policies: tuple = ("deep",)
    json_options: tuple = ()
    must_reset: bool = False


@dataclass
class Class:
    """What an object type hands down to its subclasses."""

    name: str | None = None
    clonable: bool = True
    tagged: bool = False
    names: set = field(default_factory=set)
    methods: dict = field(default_factory=dict)  # whether each still lacks an implementation


class Drawing:
    """Draws one file after another. Each imports all of those before it."""

    def __init__(self, random):
        self.random = random
        self.type_names = random.sample(awkward.TYPE_NAMES, len(awkward.TYPE_NAMES))
        self.enums, self.structs, self.externs, self.bases = [], [], [], []
        self.objects = list(STANDARD_OBJECTS)
        self.later_objects = []  # a required field must not name these, or it could need itself
        self.json_keys = 0

    def files(self):
        """Maps the name of each file to its text."""
        files = {}
        for stem in self.random.sample(awkward.FILE_STEMS, self.random.randint(1, 3)):
            schema = {"imports": list(files), **self.schema()}
            unicode = self.chance(0.5)
            files[f"{stem}.yaml"] = yaml.safe_dump(schema, allow_unicode=unicode, sort_keys=False)
        return files

    def chance(self, probability):
        return self.random.random() < probability

    def sometimes(self, probability, **keys):
        return keys if self.chance(probability) else {}

    def doc(self):
        return self.sometimes(0.4, doc=awkward.text(self.random, nul=True))

    def new_type_names(self, least, most):
        return [self.type_names.pop() for _ in range(self.random.randint(least, most))]

    def new_member_names(self, least, most, taken):
        unused = [name for name in awkward.MEMBER_NAMES if name not in taken]
        names = self.random.sample(unused, self.random.randint(least, most))
        taken.update(names)
        return names

    def declare(self, names, draw):
        declarations = [(name, {**self.doc(), **draw(name)}) for name in names]
        return dict(self.random.sample(declarations, len(declarations)))

    def schema(self):
        self.later_objects = self.new_type_names(2, 5)
        return {
            **self.doc(),
            **self.sometimes(0.5, prefix=self.random.choice(awkward.PREFIXES)),
            **self.sometimes(0.3, json={"case": "camel", "omit_empty": self.chance(0.5)}),
            "enums": self.declare(self.new_type_names(0, 2), self.enum),
            "structs": self.declare(self.new_type_names(0, 2), self.struct),
            "externs": self.declare(self.new_type_names(0, 2), self.extern),
            "types": self.declare(self.later_objects, self.object_type),
        }

    # Declarations

    def enum(self, name):
        words = self.random.sample(awkward.ENUM_VALUES, self.random.randint(1, 4))
        numbers = self.random.sample([0, 1, 2, -1, 255, 2**31 - 1, -(2**31)], len(words))
        self.enums.append(Type(name, lambda: self.random.choice(words)))
        return {
            "values": dict(zip(words, numbers, strict=True)) if self.chance(0.5) else words,
            **self.sometimes(0.3, json={"number": True}),
        }

    def struct(self, name):
        types = {
            member: self.array() if self.chance(0.2) else self.plain()
            for member in self.new_member_names(1, 4, set())
        }

        def value():
            return {member: type_.value() for member, type_ in types.items() if self.chance(0.8)}

        self.structs.append(Type(name, value))
        return {"fields": {member: self.member(type_) for member, type_ in types.items()}}

    def member(self, type_):
        return {
            "type": type_.spelling,
            **self.doc(),
            **self.sometimes(0.3, default=type_.value()),
            **self.sometimes(0.1, compare=False),
            "json": {"key": self.json_key()} if self.chance(0.8) else {"skip": True},
        }

    def extern(self, name):
        keys = self.random.choice(EXTERNS)
        self.externs.append(Type(name, must_reset=keys is UNIQUE))
        return {**keys, "include": "random_externs.h"}

    def object_type(self, name):
        keys = self.wrapper() if self.chance(0.25) else self.subclass(name)
        self.objects.append(name)
        return keys

    def wrapper(self):
        clonable = self.chance(0.85)
        wrapped = self.value_keys(self.field_type(), clonable)
        return {"wraps": wrapped, "clonable": clonable, "hooks": self.hooks(clonable)}

    def subclass(self, name):
        if self.bases and self.chance(0.5):
            base = self.random.choice(self.bases)
            keys = {"extends": base.name}
        else:
            base = Class(clonable=self.chance(0.85))
            keys = {"clonable": base.clonable}
        own = Class(name, base.clonable, base.tagged, set(base.names), dict(base.methods))
        keys["abstract"] = self.chance(0.2)
        keys["fields"] = {name: self.field(own) for name in self.new_member_names(0, 8, own.names)}
        keys["hooks"] = self.hooks(own.clonable)
        keys |= self.methods(own, keys["abstract"])
        if own.tagged:
            keys |= self.sometimes(0.5, json={"tag": self.json_key()})
        elif self.chance(0.3):
            keys["json"], own.tagged = {"tag_key": self.json_key()}, True
        self.bases.append(own)
        return keys

    def hooks(self, clonable):
        hooks = [hook for hook in ("init", "destroy") if self.chance(0.25)]
        return [*hooks, "clone"] if clonable and ("destroy" in hooks or self.chance(0.1)) else hooks

    def methods(self, own, abstract):
        overrides = [
            name
            for name, missing in own.methods.items()
            if (missing and not abstract) or self.chance(0.4)
        ]
        own.methods |= dict.fromkeys(overrides, False)
        methods = {}
        for name in self.new_member_names(0, 2, own.names):
            own.methods[name] = abstract and self.chance(0.5)
            methods[name] = {
                **self.doc(),
                "params": {word: self.parameter() for word in self.new_member_names(0, 3, set())},
                **self.sometimes(0.5, returns=self.parameter()),
                "abstract": own.methods[name],
            }
        return {"methods": methods, "overrides": overrides}

    def parameter(self):
        others = ["string", "bytes", "optional<string>", *(e.spelling for e in self.externs)]
        choices = [self.plain().spelling, self.any_object(), f"optional<{self.any_object()}>"]
        return self.random.choice([*choices, self.random.choice(others)])

    # Fields

    def field(self, owner):
        if "rest" not in owner.names and self.chance(0.03):
            owner.names.add("rest")
            return {"type": "map<string, Ref>", "json": {"rest": True}}
        type_ = self.field_type()
        keys = self.value_keys(type_, owner.clonable)
        options = [
            *(["skip"] if "default" in keys or not type_.required else []),
            *(() if "default" in keys else type_.json_options),
        ]
        json = {option: True for option in options if self.chance(0.2)}
        return {**keys, "json": {**json, **self.sometimes(0.3, key=self.json_key())}}

    def value_keys(self, type_, clonable):
        keys = {"type": type_.spelling, **self.doc()}
        for key, probability in (("default", 0.5), ("example", 0.15)):
            if type_.value and self.chance(probability):
                keys[key] = type_.value()
        can_reset = "default" in keys or not type_.required
        if (type_.must_reset and clonable) or (can_reset and self.chance(0.15)):
            keys["clone"] = "reset"
        else:
            keys |= self.sometimes(0.7, clone=self.random.choice(type_.policies))
        return keys | self.sometimes(0.1, compare=False) | self.sometimes(0.15, readonly=True)

    def json_key(self):
        self.json_keys += 1
        return f"{awkward.text(self.random)[:240]}#{self.json_keys}"  # the limit is 255

    # Type expressions

    def field_type(self):
        singles = [self.plain, self.text, self.required_object, self.extern_type, self.weak]
        containers = [self.list, self.list, self.array, self.set, self.map]
        return self.random.choice([*singles, self.optional, self.optional, *containers])()

    def scalar(self, name):
        if name in INTEGERS:
            low, high = INTEGERS[name]
            return Type(name, lambda: self.random.choice([low, high, 0, 1, "0x7F"]))
        words = {"bool": [True, False, "yes"], "float": awkward.REALS, "double": awkward.DOUBLES}
        return Type(name, lambda: self.random.choice(words[name]))

    def plain(self):
        declared = self.enums + self.structs
        if declared and self.chance(0.5):
            return self.random.choice(declared)
        return self.scalar(self.random.choice(NUMBERS))

    def string(self, nul=False):
        return Type("string", lambda: awkward.text(self.random, nul))

    def text(self):
        return self.string(nul=True) if self.chance(0.7) else Type("bytes")

    def any_object(self):
        return self.random.choice(self.objects + self.later_objects)

    def strong(self):
        return Type(self.any_object(), policies=("deep", "share"))

    def required_object(self):
        return Type(self.random.choice(self.objects), policies=("deep", "share"))

    def weak(self):
        policies = ("deep", "detach", "share")
        return Type(f"weak<{self.any_object()}>", required=False, policies=policies)

    def extern_type(self):
        extern = self.random.choice(self.externs) if self.externs else self.plain()
        return self.optional(extern) if extern.must_reset or self.chance(0.4) else extern

    def optional(self, item=None):
        item = item or self.random.choice([self.plain, self.text, self.strong])()
        spelling = f"optional<{item.spelling}>"
        return Type(spelling, item.value, False, item.policies, ("null",), item.must_reset)

    def element(self):
        kinds = [self.plain, self.string, self.strong, self.weak]
        return self.random.choice([*kinds, lambda: self.optional(self.strong())])()

    def key(self):
        integer = self.scalar(self.random.choice(list(INTEGERS)))
        return self.random.choice([integer, self.string(), *self.enums[-1:]])

    def array(self):
        item, length = self.plain(), self.random.randint(1, 3)
        spelling = f"array<{item.spelling}, {length}>"
        return Type(spelling, lambda: [item.value() for _ in range(length)], False)

    def list(self):
        item = self.element()

        def value():
            return [item.value() for _ in range(self.random.randint(0, 3))]

        spelling = f"list<{item.spelling}>"
        return Type(spelling, item.value and value, False, item.policies, ("omit_empty",))

    def set(self):
        item = self.key() if self.chance(0.6) else self.strong()
        return Type(f"set<{item.spelling}>", None, False, item.policies, ("omit_empty",))

    def map(self):
        item = self.element()
        spelling = f"map<{self.key().spelling}, {item.spelling}>"
        return Type(spelling, None, False, item.policies, ("omit_empty",))

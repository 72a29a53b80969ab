"""Draws sets of schemas that obey every rule of the language, unless two C names collide."""

from copy import copy, deepcopy
from dataclasses import dataclass, field

import yaml

from properties import awkward
from properties.random_types import STRONG, Type, TypeDrawing

# What random_externs.h declares.
COPIED = {"c": "struct handle *", "copy": "handle_copy", "free": "handle_free"}
UNIQUE = {"c": "struct handle *", "free": "handle_free"}
EXTERNS = [COPIED, UNIQUE, {"c": "Extent"}, {"c": "const char *"}, {"c": "RawHandler"}]

REST = {"type": "map<string, Ref>", "json": {"rest": True}}


@dataclass
class TagKey:
    numbered: bool
    roles: list  # of "default" and "fallback", those that are still free


@dataclass
class Class:
    """What an object type hands down to its subclasses."""

    name: str | None = None
    clonable: bool = True
    tag_key: TagKey | None = None  # the nearest
    names: set = field(default_factory=set)
    methods: dict = field(default_factory=dict)  # whether each still lacks an implementation
    signatures: dict = field(default_factory=dict)  # of those methods
    defaults: dict = field(default_factory=dict)  # the Type of each field that may get another


class Drawing(TypeDrawing):
    """Draws one file after another. Each imports all of those before it."""

    def __init__(self, random):
        super().__init__(random)
        self.type_names = random.sample(awkward.TYPE_NAMES, len(awkward.TYPE_NAMES))
        self.module_names = random.sample(awkward.MODULE_NAMES, len(awkward.MODULE_NAMES))
        self.bases = []
        self.interfaces = {}  # the signatures of each one's methods
        self.forms = {}  # the method that draws each type under `types`
        self.see_through = set()  # wrappers of one object, through which a union could hold itself
        self.callbacks = set()
        self.json_keys = 0
        self.tracked = self.chance(0.4)  # every file or none, since they hold each other's types

    def files(self):
        """Maps the name of each file to its text."""
        files = {}
        for stem in self.random.sample(awkward.FILE_STEMS, self.random.randint(1, 3)):
            schema = {"imports": list(files), **self.schema()}
            unicode = self.chance(0.5)
            files[f"{stem}.yaml"] = yaml.safe_dump(schema, allow_unicode=unicode, sort_keys=False)
        return files

    def sometimes(self, probability, **keys):
        return keys if self.chance(probability) else {}

    def doc(self):
        return self.sometimes(0.4, doc=awkward.text(self.random, nul=True))

    def deprecated(self):
        return self.sometimes(0.1, deprecated=awkward.text(self.random))

    def meta(self):
        keys = self.random.sample(["min", "unit", "two words", "*/", "é", "0"], 2)
        return self.sometimes(0.15, meta={key: awkward.text(self.random) for key in keys})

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
        types = self.later_objects = self.new_type_names(2, 5)
        forms = [self.wrapper, self.union, self.immutable, *[self.subclass] * 3]
        self.forms |= {name: self.random.choice(forms) for name in types}
        schema = {
            **self.doc(),
            "tracked": self.tracked,
            **self.sometimes(0.5, prefix=self.random.choice(awkward.PREFIXES)),
            **self.sometimes(0.3, module=self.module_names.pop()),
            **self.sometimes(0.6, upcasts="implicit" if self.chance(0.8) else "explicit"),
            **self.sometimes(0.3, json={"case": "camel", "omit_empty": self.chance(0.5)}),
            "enums": self.declare(self.new_type_names(0, 2), self.enum),
            "structs": self.declare(self.new_type_names(0, 2), self.struct),
            "externs": self.declare(self.new_type_names(0, 2), self.extern),
            "interfaces": self.declare(self.new_type_names(0, 2), self.interface),
            "callbacks": self.declare(self.new_type_names(0, 2), self.callback),
            "types": self.declare(types, self.object_type),
        }
        records = [each for each in self.bases if each.name in types]
        for _ in range(self.random.randint(0, 2) if records else 0):
            self.add_inverse(schema["types"], *self.random.choices(records, k=2))
        return schema

    def add_inverse(self, types, holder, held):
        if holder.clonable and not held.clonable:
            return
        self.json_keys += 1
        down, up = f"parts{self.json_keys}", f"holder{self.json_keys}"
        shapes = ["optional<{}>", "list<{}>", "list<optional<{}>>", "set<{}>"]
        shape = self.random.choice([*shapes, f"map<{self.key().spelling}, {{}}>"])
        keys = {"type": shape.format(held.name)} | self.sometimes(0.15, readonly=True)
        types[holder.name]["fields"][down] = keys | self.doc() | self.deprecated()
        link = {"type": f"weak<{holder.name}>", "inverse": down}
        types[held.name]["fields"][up] = link | self.doc() | self.deprecated()

    # Declarations

    def enum(self, name):
        words = self.random.sample(awkward.ENUM_VALUES, self.random.randint(1, 4))
        flags = self.chance(0.3)
        choices = [1, 2, 4, 256, 2**31] if flags else [0, 1, 2, -1, 255, 2**31 - 1, -(2**31)]
        numbers = self.random.sample(choices, len(words))

        def value():
            some = self.random.sample(words, self.random.randint(0, len(words)))
            return some if flags else self.random.choice(words)

        self.enums.append(Type(name, value))
        numbered = {word: self.enum_value(n) for word, n in zip(words, numbers, strict=True)}
        return {
            "values": numbered if self.chance(0.6) else words,
            **({"flags": True} if flags else {}),
            **self.deprecated(),
            "json": self.sometimes(0.3, number=True)
            | self.sometimes(0 if flags else 0.3, fallback=words[0]),
        }

    def enum_value(self, number):
        keys = {
            **self.sometimes(0.3, text=self.json_key()),
            **self.sometimes(0.2, aliases=[self.json_key(), self.json_key()]),
            **self.doc(),
            **self.deprecated(),
        }
        return {"number": number, **keys} if keys else number

    def struct(self, name):
        types = {
            member: self.array() if self.chance(0.2) else self.plain()
            for member in self.new_member_names(1, 4, set())
        }

        def value():
            return {member: type_.value() for member, type_ in types.items() if self.chance(0.8)}

        self.structs.append(Type(name, value))
        members = {member: self.member(type_) for member, type_ in types.items()}
        if self.chance(0.2):
            plain = {word: {**keys, "json": {}} for word, keys in members.items()}
            return {"fields": plain, "json": {"array": True}}
        return {"fields": members, **self.deprecated()}

    def member(self, type_):
        return {
            "type": type_.spelling,
            **self.doc(),
            **self.sometimes(0.3, default=type_.value()),
            **self.sometimes(0.1, compare=False),
            **self.meta(),
            **self.deprecated(),
            "json": {"key": self.json_key()} if self.chance(0.8) else {"skip": True},
        }

    def extern(self, name):
        keys = self.random.choice(EXTERNS)
        self.externs.append(Type(name, must_reset=keys is UNIQUE))
        return {**keys, "include": "random_externs.h"}

    def interface(self, name):
        methods = {word: self.method_signature() for word in self.new_member_names(0, 2, set())}
        self.interfaces[name] = methods
        self.objects.append(name)
        notes = {word: keys | self.doc() | self.deprecated() for word, keys in methods.items()}
        return {"methods": deepcopy(notes), **self.deprecated()}

    def callback(self, name):
        keys = self.signature(returns=0.3)
        self.callbacks.add(name)
        self.objects.append(name)
        if "returns" not in keys:
            self.listeners.append(name)
        return keys | self.deprecated()

    def object_type(self, name):
        keys = self.forms[name](name)
        self.objects.append(name)
        return keys | self.deprecated()

    def wrapper(self, name):
        own = Class(name, self.chance(0.85))
        wrapped = self.value_keys(self.field_type(), own.clonable)
        if wrapped["type"].startswith("optional") or wrapped["type"] in self.see_through:
            self.see_through.add(name)
        return {"wraps": wrapped, "clonable": own.clonable, **self.behaviour(own)}

    def immutable(self, name):
        own = Class(name, self.chance(0.9))
        types = {word: self.unchanging_type() for word in self.new_member_names(1, 3, own.names)}
        fields = {word: self.value_keys(type_, own.clonable) for word, type_ in types.items()}
        cases = {word: {"type": self.key().spelling} for word in types}
        wrapped = {"type": self.random.choice([self.plain, self.text])().spelling}
        form = self.random.choice(
            [{"fields": fields}] * 2 + [{"one_of": cases}, {"wraps": wrapped}]
        )
        self.immutables.append(name)
        return {"immutable": True, "clonable": own.clonable, **form, **self.behaviour(own)}

    def union(self, name):
        own = Class(name, self.chance(0.85))
        first, *others = self.new_member_names(1, 5, own.names)
        cases = [(first, self.case([]))]  # so that it can always be created
        records = [word for word in self.later_objects if self.forms[word] == self.subclass]
        risky = [Type(word, policies=STRONG) for word in records]
        externs = [] if self.tracked else self.externs  # a history cannot record such a case
        risky += [extern for extern in externs if not (extern.must_reset and own.clonable)]
        cases += [(word, self.case(risky)) for word in others]
        self.random.shuffle(cases)
        return {"one_of": dict(cases), "clonable": own.clonable, **self.behaviour(own)}

    def case(self, others):
        if self.chance(0.2):
            return (self.doc() | self.deprecated()) or None
        unfit = self.see_through | (self.callbacks if self.tracked else set())
        held = self.random.choice([word for word in self.objects if word not in unfit])
        choices = [self.plain(), self.text(), Type(held, policies=STRONG)]
        type_ = self.random.choice(others if others and self.chance(0.3) else choices)
        keys = {"type": type_.spelling, **self.doc(), **self.meta(), **self.deprecated()}
        if type_.value and self.chance(0.15):
            keys["example"] = type_.value()
        keys |= self.sometimes(0.5, clone=self.random.choice(type_.policies))
        return keys | self.sometimes(0.1, compare=False)

    def subclass(self, name):
        if self.bases and self.chance(0.5):
            base = self.random.choice(self.bases)
            keys = {"extends": base.name}
        else:
            base = Class(clonable=self.chance(0.85))
            keys = {"clonable": base.clonable}
        own = Class(
            name,
            base.clonable,
            base.tag_key,
            *map(copy, (base.names, base.methods, base.signatures, base.defaults)),
        )
        keys["abstract"] = self.chance(0.2)
        keys["defaults"] = {
            word: type_.value() for word, type_ in base.defaults.items() if self.chance(0.5)
        }
        words = self.new_member_names(0, 8, own.names)
        keys["fields"] = {word: self.field(own, word) for word in words}
        keys |= self.behaviour(own, keys["abstract"])
        keys["json"] = self.tags(own, keys["abstract"], keys["fields"])
        self.bases.append(own)
        return keys

    def tags(self, own, abstract, fields):
        """It may add to `fields` the one that a fallback needs."""
        outer, json = own.tag_key, {}
        if self.chance(0.2 if outer else 0.5):
            roles = ["default", "fallback"] if abstract or not outer else []
            own.tag_key = TagKey(self.chance(0.3), roles)
            json = {"tag_key": self.json_key(), "number": own.tag_key.numbered}
        chooser = outer or own.tag_key
        if not chooser:
            return json
        if own.tag_key.roles and not abstract and self.chance(0.4):
            role = self.random.choice(own.tag_key.roles)
            own.tag_key.roles.remove(role)
            json[role] = True
        if "fallback" in json:
            if "rest" not in own.names:
                own.names.add("rest")
                fields["rest"] = deepcopy(REST)
        elif chooser.numbered:
            self.json_keys += 1
            json["tag"] = self.json_keys * self.random.choice([1, -(2**40)])
        else:
            json |= self.sometimes(0.5, tag=self.json_key())
            json |= self.sometimes(0.2, aliases=[self.json_key(), self.json_key()])
        return json

    # Hooks, methods and interfaces

    def behaviour(self, own, abstract=False):
        keys = {"hooks": self.hooks(own.clonable), **self.methods(own, abstract)}
        chosen = [name for name in self.interfaces if self.chance(0.4)]
        keys["implements"] = [name for name in chosen if self.implement(own, name, keys["methods"])]
        return keys

    def hooks(self, clonable):
        hooks = [hook for hook in ("init", "destroy", "load") if self.chance(0.25)]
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
            own.signatures[name] = self.method_signature()
            notes = {**self.doc(), **self.deprecated(), "abstract": own.methods[name]}
            methods[name] = own.signatures[name] | notes
        return {"methods": methods, "overrides": overrides}

    def implement(self, own, interface, methods):
        """False if its names are in the way. It may add to `methods` those that will serve."""
        wanted = self.interfaces[interface]
        if any(
            word in own.names and own.signatures.get(word) is not wanted[word] for word in wanted
        ):
            return False
        for word in (word for word in wanted if word not in own.names):
            own.names.add(word)
            own.methods[word], own.signatures[word] = False, wanted[word]
            if self.chance(0.3):
                methods[word] = deepcopy(wanted[word])
        return True

    def signature(self, returns):
        return {
            "params": {word: self.parameter() for word in self.new_member_names(0, 3, set())},
            **self.sometimes(returns, returns=self.parameter()),
        }

    def method_signature(self):
        return self.signature(returns=0.5) | self.sometimes(0.3, const=True)

    def parameter(self):
        others = ["string", "bytes", "optional<string>", *(e.spelling for e in self.externs)]
        choices = [self.plain().spelling, self.any_object(), f"optional<{self.any_object()}>"]
        return self.random.choice([*choices, self.random.choice(others)])

    # Fields

    def field(self, owner, name):
        if "rest" not in owner.names and self.chance(0.03):
            owner.names.add("rest")
            return deepcopy(REST)
        type_ = self.field_type()
        keys = self.value_keys(type_, owner.clonable)
        # An empty list may be left out of JSON, and then must not come back as another default.
        if keys.get("default", []) != [] and not type_.spelling.startswith("optional"):
            owner.defaults[name] = type_
        options = [
            *(["skip"] if "default" in keys or not type_.required else []),
            *(() if "default" in keys else type_.json_options),
        ]
        json = {option: True for option in options if self.chance(0.2)}
        if "skip" not in json and type_.value:
            json |= self.sometimes(0.2, aliases=[self.json_key()])
            if type_.spelling.startswith(("list<", "array<")) and "omit_empty" not in json:
                json |= self.sometimes(0.3, required=True)
        return {**keys, "json": {**json, **self.sometimes(0.3, key=self.json_key())}}

    def value_keys(self, type_, clonable):
        keys = {"type": type_.spelling, **self.doc(), **self.meta(), **self.deprecated()}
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

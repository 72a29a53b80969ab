"""Draws type expressions for random_schemas.py, from what has been declared so far."""

from dataclasses import dataclass

from properties import awkward

INTEGERS = {
    **{f"int{bits}": (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": (0, 2**bits - 1) for bits in (8, 16, 32, 64)},
    "int": (-(2**31), 2**31 - 1),
}
NUMBERS = [*INTEGERS, "bool", "float", "double"]
STRONG = ("deep", "share", "link")  # the clone policies
STANDARD_OBJECTS = ["Ref", "RefString", "RefArray", "RefNull"]


@dataclass
class Type:
    """A type expression, and what the rules need to know about it."""

    spelling: str
    value: object = None  # a function that draws a default, if it can have one
    required: bool = True
    policies: tuple = ("deep",)
    json_options: tuple = ()
    must_reset: bool = False


class TypeDrawing:
    def __init__(self, random):
        self.random = random
        self.enums, self.structs, self.externs = [], [], []
        self.objects = list(STANDARD_OBJECTS)
        self.later_objects = []  # a required field must not name these, or it could need itself
        self.immutables = []
        self.listeners = []  # the callbacks that return nothing

    def chance(self, probability):
        return self.random.random() < probability

    def field_type(self):
        singles = [self.plain, self.text, self.required_object, self.extern_type, self.weak]
        containers = [self.list, self.list, self.array, self.set, self.map]
        events = [self.signal] if self.listeners else []
        return self.random.choice([*singles, self.optional, self.optional, *containers, *events])()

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
        return Type(self.any_object(), policies=STRONG)

    def required_object(self):
        return Type(self.random.choice(self.objects), policies=STRONG)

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
        objects = [Type(name, policies=STRONG) for name in self.immutables[-2:]]
        return self.random.choice([integer, self.string(), *self.enums[-1:], *objects])

    def unchanging_type(self):
        """What a field of an immutable type may be."""
        items = [self.plain(), self.string(), *(Type(name) for name in self.immutables)]
        item, key = self.random.choice(items), self.key().spelling
        shapes = [f"list<{item.spelling}>", f"set<{key}>", f"map<{key}, {item.spelling}>"]
        containers = [Type(spelling, required=False) for spelling in shapes]
        return self.random.choice([item, item, self.optional(item), self.array(), *containers])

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

    def signal(self):
        return Type(f"signal<{self.random.choice(self.listeners)}>", None, False, ("deep", "share"))

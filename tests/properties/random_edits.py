"""Edits the YAML of random schemas, as people do and as they do by mistake.

An edit may leave the schemas wrong, or find nothing to change and raise LookupError. Every new name
is an old one with MARK after it, so that old and new values can be compared.
"""

import re

MARK = "Z9"
BOX = "Box" + MARK  # ends the name of a wrapper or a union that was put around a plain value
NUMBERS = [
    "int8",
    "int16",
    "int32",
    "int64",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "float",
    "double",
]
TYPE_KEYS = ("type", "returns", "extends", "implements", "params")


def containers(node):
    if isinstance(node, dict | list):
        yield node
        for child in node.values() if isinstance(node, dict) else node:
            yield from containers(child)


def rename(mapping, old, new):
    items = [(new if key == old else key, value) for key, value in mapping.items()]
    mapping.clear()
    mapping.update(items)


def json_of(keys):
    return keys.setdefault("json", {})


class Edits:
    def __init__(self, random, files):
        self.random, self.pick, self.files = random, random.choice, files

    def fresh(self, start):
        return f"{start}{self.random.randrange(10**6)}"

    def declared(self, *sections):
        """Each declaration, as its section, its name and its keys."""
        found = (file.get(section, {}) for file in self.files.values() for section in sections)
        return [(section, name, keys) for section in found for name, keys in section.items()]

    def having(self, key, *sections):
        return self.pick([each for each in self.declared(*sections) if key in each[2]])

    def members(self):
        """The fields of a type, the members of a struct, or the cases of a union."""
        found = (keys for _, _, keys in self.declared("types", "structs"))
        return self.pick([keys[k] for keys in found for k in ("fields", "one_of") if keys.get(k)])

    def member(self):
        found = [keys for keys in self.members().values() if keys]
        found += [keys["wraps"] for _, _, keys in self.declared("types") if "wraps" in keys][:1]
        return self.pick(found)

    def values(self):
        keys = self.having("values", "enums")[2]
        if isinstance(keys["values"], list):
            keys["values"] = {name: {} for name in keys["values"]}
        for name, value in keys["values"].items():
            keys["values"][name] = value if isinstance(value, dict) else {"number": value}
        return keys["values"]

    # Those that break nothing

    def add_field(self):
        fields = self.having("fields", "types")[2]["fields"]
        choices = ["optional<string>", "list<double>", "weak<Ref>", "map<string, int>", "int"]
        keys = {"type": (type_ := self.pick(choices))} | ({"default": 4} if type_ == "int" else {})
        items = list(fields.items())
        items.insert(self.random.randint(0, len(items)), (self.fresh("added"), keys))
        fields.clear()
        fields.update(items)

    def add_enum_value(self):
        self.values()[self.fresh("added")] = {"number": 2 ** self.random.randint(10, 30)}

    def add_struct_member(self):
        keys = self.having("fields", "structs")[2]
        keys["fields"][self.fresh("added")] = {"type": "int8", "default": 3}

    def add_case(self):
        self.having("one_of", "types")[2]["one_of"][self.fresh("added")] = {"type": "bool"}

    def add_subclass(self):
        section, name, _ = self.having("fields", "types")
        section[self.fresh("Added")] = {"extends": name, "fields": {}}

    def add_method(self):
        keys = self.having("methods", "types", "interfaces")[2]
        keys["methods"] = {self.fresh("added"): {"returns": "int"}, **keys["methods"]}

    def annotate(self):
        self.member().update(doc="Words.", deprecated="use another", meta={"a": "b"})

    def change_key_with_alias(self):
        json = self.pick(
            [k["json"] for k in self.members().values() if "key" in (k or {}).get("json", ())]
        )
        json["aliases"] = [*json.get("aliases", []), json["key"]]
        json["key"] = self.fresh("key")

    def reorder_declarations(self):
        section = self.pick(self.declared("types", "enums", "structs"))[0]
        name = self.pick(list(section))
        section[name] = section.pop(name)

    SAFE = (
        *(add_field, add_enum_value, add_struct_member, add_case, add_subclass, add_method),
        *(annotate, change_key_with_alias, reorder_declarations),
    )

    # Those that may

    def delete_anything(self):
        node = self.pick(list(containers(self.files))[1:])
        keys = range(len(node)) if isinstance(node, list) else node
        del node[self.pick([key for key in keys if key != "text"])]  # that would be a rename

    def swap_neighbours(self):
        node = self.pick([self.members, self.values, self.parameters])()
        items, at = list(node.items()), self.pick(range(len(node) - 1))
        items[at : at + 2] = items[at + 1], items[at]
        node.clear()
        node.update(items)

    def parameters(self):
        return self.pick(
            [
                node["params"]
                for node in containers(self.files)
                if "params" in node and isinstance(node, dict)
            ]
        )

    def remove_member(self):
        node = self.pick([self.members, self.values, self.parameters])()
        del node[self.pick(list(node))]

    def add_required_member(self):
        self.members()[self.fresh("added")] = {"type": self.pick(["int", "string", "double"])}

    def add_first_case(self):
        keys = self.having("one_of", "types")[2]
        case = self.pick([None, *({"type": name} for name in ("int64", "string", "double", "Ref"))])
        keys["one_of"] = {self.fresh("added"): case, **keys["one_of"]}

    def rename_member(self):
        name = self.pick(list(members := self.members()))
        rename(members, name, name + MARK)
        if members[name + MARK] and self.random.random() < 0.6:
            json_of(members[name + MARK]).setdefault("aliases", []).append(name)

    def rename_value(self):
        name = self.pick(list(values := self.values()))
        keys = values[name]
        text = keys.get("text", name)
        if self.random.random() < 0.5:
            rename(values, name, name + MARK)
        else:
            keys["text"] = text + MARK
        if self.random.random() < 0.6:
            keys.setdefault("aliases", []).append(text)

    def rename_type(self):
        section, name, keys = self.pick(self.declared("types", "enums", "structs", "interfaces"))
        rename(section, name, name + MARK)

        def renamed(value):
            if isinstance(value, dict):
                return {key: renamed(each) for key, each in value.items()}
            if isinstance(value, list):
                return list(map(renamed, value))
            return re.sub(rf"\b{name}\b", name + MARK, value) if isinstance(value, str) else value

        for node in containers(self.files):
            for key in TYPE_KEYS if isinstance(node, dict) else ():
                if key in node and (key == "params" or not isinstance(node[key], dict)):
                    node[key] = renamed(node[key])
        if "hooks" in keys and self.random.random() < 0.7:
            prefix = next(
                f.get("prefix", "") for f in self.files.values() if f.get("types") is section
            )
            json_of(keys).setdefault("aliases", []).extend({name: 0, prefix + name: 0})

    def change_number(self):
        keys = self.member()
        keys["type"] = re.sub(
            r"\b(u?int\d*|float|double)\b", self.pick(NUMBERS), keys["type"], count=1
        )

    def change_shape(self):
        keys = self.member()
        declared = self.declared("types", "enums", "structs", "interfaces")
        name = self.pick([n for _, n, keys in declared if not {"wraps", "one_of"} & set(keys)])
        changes = [
            (r"^(\w+)$", r"optional<\1>"),
            (r"optional<(\w+)>", self.pick([r"\1", r"weak<\1>"])),
            (r"weak<(\w+)>", self.pick([r"optional<\1>", "weak<Ref>"])),
            (r"^list<(\w+)>", self.pick([r"set<\1>", r"list<optional<\1>>", r"array<\1, 2>"])),
            (r"^(?:set|array)<(\w+).*", r"list<\1>"),
            (r"^map<\w+", "map<string"),
            (r"\w+(>*)$", self.pick([name, "string", "Ref"]) + r"\1"),
        ]
        pattern, result = self.pick([each for each in changes if re.search(each[0], keys["type"])])
        keys["type"] = re.sub(pattern, result, keys["type"])

    def box(self):
        keys, name = self.member(), self.fresh("T") + BOX
        cases = [
            ("other", {"type": self.pick(["bool", "int8", "string"])}),
            ("it", {"type": keys["type"]}),
        ]
        self.random.shuffle(cases)
        file = next(f for f in self.files.values() if any(n is keys for n in containers(f)))
        file["types"][name] = self.pick(
            [{"wraps": {"type": keys["type"]}}, {"one_of": dict(cases)}]
        )
        keys["type"] = name

    def change_default(self):
        keys = self.member()
        keys["default"] = keys.get("example", self.pick([0, 1, 5, []]))

    def change_option(self):
        keys = self.member()
        key = self.pick(["readonly", "compare", "clone", "skip", "required", "null", "key"])
        holder = keys if key in ("readonly", "compare", "clone") else json_of(keys)
        policy = self.pick(["deep", "share", "link", "detach", "reset"])
        others = {"clone": policy, "key": self.fresh("key")}
        holder[key] = others.get(key, not holder.get(key, key == "compare"))

    def change_enum(self):
        keys = self.having("values", "enums")[2]
        json = json_of(keys)
        json |= self.pick(
            [{"number": not json.get("number")}, {"fallback": self.pick(list(keys["values"]))}]
        )

    def change_type(self):
        keys = self.having("fields", "types")[2]
        other = self.having("fields", "types")[1]
        keys |= self.pick(
            [
                {"extends": other},
                *({key: not keys.get(key)} for key in ("abstract", "clonable", "immutable")),
            ]
        )

    def change_tag(self):
        _, name, keys = self.having("fields", "types")
        json = json_of(keys)
        kept = {
            "tag": self.fresh("tag"),
            "aliases": [*json.get("aliases", []), json.get("tag", name)],
        }
        json |= self.pick(
            [{"tag": self.fresh("tag")}, kept, {"tag_key": self.fresh("key")}, {"default": True}]
        )

    def change_file(self):
        changes = [{"json": {"case": "camel"}}, {"module": "renamed"}, {"upcasts": "explicit"}]
        self.pick(list(self.files.values())).update(self.pick(changes))

    def move_declaration(self):
        kind = self.pick(["types", "enums", "structs"])
        section, name, _ = self.pick(self.declared(kind))
        self.pick(list(self.files.values())).setdefault(kind, {})[name] = section.pop(name)

    RISKY = (
        *(delete_anything, delete_anything, swap_neighbours, remove_member, add_required_member),
        *(add_first_case, rename_member, rename_value, rename_type, change_number, change_shape),
        *(change_shape, box, change_default, change_option, change_enum, change_type, change_tag),
        *(change_file, move_declaration),
    )

"""Counts, fields, clone, saving and equality as the manual states them, however slowly."""

from dataclasses import dataclass, replace
from pathlib import Path

import yaml

SCHEMA = Path(__file__).with_name("random_graph.yaml")
POLICIES = ("deep", "share", "reset", "link")  # of strong fields


@dataclass(frozen=True)
class Field:
    index: int
    name: str
    shape: str  # one, list, set or map
    holds: str  # value, strong or weak
    nullable: bool
    policy: str
    compared: bool
    inverse: str | None  # of a link back: the field that holds its object


def read_field(index, name, keys):
    keys = {"type": keys} if isinstance(keys, str) else keys
    spelling, policy = keys["type"], keys.get("clone", "detach" if "inverse" in keys else "deep")
    shape = next((word for word in ("list", "set", "map") if spelling.startswith(word)), "one")
    is_object = "Ref" in spelling or "Vertex" in spelling  # an Amount counts as its number
    holds = "weak" if "weak" in spelling else "strong" if is_object else "value"
    compared = keys.get("compare", True) and holds != "weak" and policy != "reset"
    nullable = holds == "weak" or "optional" in spelling
    return Field(index, name, shape, holds, nullable, policy, compared, keys.get("inverse"))


FIELDS = [
    read_field(index, *item)
    for index, item in enumerate(
        yaml.safe_load(SCHEMA.read_text())["types"]["Vertex"]["fields"].items()
    )
]
LINKS_BACK = {held: link for held in FIELDS for link in FIELDS if link.inverse == held.name}


def empty(field):
    """Every field is a list of (key, item), where only a map has keys."""
    return [(None, 0 if field.holds == "value" else None)] if field.shape == "one" else []


class Object:
    def __init__(self, class_name):
        self.class_name = class_name
        self.count = 0
        self.watchers = 0
        self.fields = {f: empty(f) for f in FIELDS} if class_name in ("Vertex", "Hooked") else {}

    def entries(self, field):
        """What the accessors give: a dead weak target reads as None."""
        entries = self.fields[field]
        if field.holds != "weak":
            return list(entries)
        return [(key, item if item and item.count else None) for key, item in entries]

    def holder(self, field):
        return self.entries(LINKS_BACK[field])[0][1]

    def ancestry(self):
        """Itself, and all that hold it through fields with inverses."""
        found = [self]
        for each in found:
            found += {each.holder(field) for field in LINKS_BACK} - {None, *found}
        return found

    def children(self, policies=POLICIES):
        fields = [f for f in self.fields if f.holds == "strong" and f.policy in policies]
        return [item for field in fields for _, item in self.fields[field] if item]


class Heap:
    def __init__(self):
        self.alive = []
        self.dead = []
        self.deaths_heard = 0

    def new(self, class_name):
        """An object that nothing holds yet."""
        self.alive.append(Object(class_name))
        return self.alive[-1]

    def release(self, objects):
        pending = list(objects)
        while pending:
            target = pending.pop()
            target.count -= 1
            if not target.count:
                self.alive.remove(target)
                self.dead.append(target)
                self.deaths_heard += target.watchers
                pending += target.children()

    def store(self, owner, field, entries):
        old = owner.children()
        before, owner.fields[field] = owner.fields[field], entries
        for child in owner.children():
            child.count += 1
        if field in LINKS_BACK:
            self.relink(owner, field, before)
        self.release(old)

    def relink(self, owner, field, before):
        """Each link back names the one holder, so an object leaves any other."""
        for item in filter(None, (item for _, item in before)):
            item.fields[LINKS_BACK[field]] = [(None, None)]
        for item in filter(None, (item for _, item in owner.fields[field])):
            if former := item.holder(field):
                others = [entry for entry in former.fields[field] if entry[1] is not item]
                former.fields[field] = others or empty(field)
                item.count -= 1
            item.fields[LINKS_BACK[field]] = [(None, owner)]

    def clone(self, root):
        """Maps each object that is copied to its copy."""
        sources = [source for source in reach(root, ["deep"]) if source.class_name != "Sealed"]
        return self.duplicate(sources, lambda field: field)

    def reload(self, root):
        """Saving and loading a graph is a clone that follows no field's policy."""
        sources = reach(root, POLICIES)
        if any(source.class_name == "Sealed" for source in sources if source is not root):
            return {}  # it would need a "$type"
        return self.duplicate(sources, lambda field: replace(field, policy="detach"))

    def copy(self, source):
        """It holds the source's own objects, but for those that can have only one holder."""

        def treated_as(field):
            if field.holds != "strong" or field.policy == "reset":
                return field
            return replace(field, policy="reset" if field in LINKS_BACK else "share")

        return self.duplicate([source] * (source.class_name != "Sealed"), treated_as)

    def duplicate(self, sources, treated_as):
        copies = {source: self.new(source.class_name) for source in sources}
        for source, copy in copies.items():
            for field in source.fields:
                entries = source.entries(field)
                copy.fields[field] = copied_entries(treated_as(field), entries, copies)
            for child in copy.children():
                child.count += 1
        return copies


def reach(root, policies):
    """Each object comes after one that holds it."""
    found, pending = {}, [root]
    while pending:
        source = pending.pop()
        if source not in found:
            found[source] = None
            pending += source.children(policies)
    return list(found)


def copied_entries(field, entries, copies):
    if field.policy == "reset":
        return empty(field)
    if field.holds == "value" or field.policy == "share":
        return entries
    detach = field.policy == "detach"
    return [(key, copies.get(item, None if detach else item)) for key, item in entries]


def comparable_entries(owner, field):
    unordered = field.shape == "map" or (field.shape == "set" and field.holds == "value")
    entries = owner.entries(field)
    return sorted(entries, key=lambda entry: entry[field.shape == "set"]) if unordered else entries


def equal(first, second):
    """Whether no path of fields tells the two apart."""
    seen, pending = set(), [(first, second)]
    while pending:
        a, b = pending.pop()
        if a is b or (a, b) in seen:
            continue
        seen.add((a, b))
        if not (isinstance(a, Object) and isinstance(b, Object)):
            if a != b:
                return False
            continue
        if a.class_name != b.class_name:
            return False
        for field in (field for field in a.fields if field.compared):
            ours, theirs = comparable_entries(a, field), comparable_entries(b, field)
            if [key for key, _ in ours] != [key for key, _ in theirs]:
                return False
            pending += [(x, y) for (_, x), (_, y) in zip(ours, theirs, strict=True)]
    return True

"""Draws commands for graph_driver.c, and works out each answer on the model."""

from graph_model import FIELDS, LINKS_BACK, Heap, Object, empty, equal

CROWD = 120  # with this many objects alive, no more are cloned
CHAIN = 70  # deeper than the runtime recurses
LINKS = [field for field in FIELDS if field.holds == "strong" and field.policy == "deep"]
EDITABLE = [field for field in FIELDS if not field.inverse]
VERBS = {
    "one": ["set"],
    "list": [
        *["append"] * 5,
        *["insert", "set", "repeat", "remove_at", "remove", "index_of", "reserve", "sort"],
    ],
    "set": ["add", "add", "add", "remove", "has"],
    "map": ["put", "put", "put", "remove", "get"],
}


def moved_within(entries, verb, place, item):
    """The entries of a field that has an inverse, after it is given an object that it has."""
    others = [entry for entry in entries if entry[1] is not item]
    if verb == "put":
        return list((dict(others) | {place: item}).items())
    if verb == "set":
        swap = {entries[place]: (None, item), (None, item): entries[place]}
        return [swap.get(entry, entry) for entry in entries]
    others.insert(place if verb == "insert" else len(others), (None, item))
    return others


class Script:
    def __init__(self, random):
        self.random = random
        self.commands, self.answers = [], []
        self.heap = Heap()
        self.numbers = {None: 0}
        self.owned = []
        self.pools = {0: []}  # the open ones, by the driver's number for them
        self.last_pool = 0
        self.twins = []  # sources with their copies
        # A few fields for each run, so that they fill up.
        self.fields = [random.choice(LINKS), *random.sample(EDITABLE, random.randint(2, 8))]
        self.fields += random.sample(list(LINKS_BACK), random.randint(0, 2))

    def write(self, steps):
        weights = {
            self.create: 10,
            self.edit: 50,
            self.clone: 4,
            self.copy: 2,
            self.reload: 3,
            self.reflect: 8,
            self.compare: 6,
            self.count: 8,
            self.use_pool: 5,
            self.watch: 1,
            self.chain: 0.15,
            self.inspect: 1,
        }
        for _ in range(steps):
            if not self.vertices():
                self.create("Vertex")
            self.random.choices(list(weights), list(weights.values()))[0]()
        self.inspect()
        self.finish()

    def number(self, value):
        if value is None or isinstance(value, Object):
            return self.numbers.setdefault(value, len(self.numbers))
        return value if isinstance(value, str) else int(value)

    def emit(self, verb, target=None, a=0, b=0, field=None, answer=()):
        arguments = [self.number(value) for value in (target, a, b)]
        self.commands.append(" ".join(map(str, [verb, *arguments, field.index if field else -1])))
        self.answers.append("".join(f" {self.number(value)}" for value in answer))
        while self.heap.dead:
            self.emit("forget", self.heap.dead.pop())

    def vertices(self):
        return [candidate for candidate in self.heap.alive if candidate.fields]

    def pick(self, candidates):
        return self.random.choice(candidates[-6:] if self.random.random() < 0.7 else candidates)

    def hold(self, target, holder):
        target.count += 1
        holder.append(target)

    def current_pool(self):
        return self.pools[max(self.pools)]

    # Whole objects

    def create(self, class_name=None):
        names = [*["Vertex"] * 5, "Hooked", "Sealed", "RefNull"]
        made = self.heap.new(class_name or self.random.choice(names))
        self.hold(made, self.current_pool())
        self.emit(made.class_name, answer=[made])
        return made

    def chain(self):
        link, head = self.random.choice(LINKS), None
        self.push()
        for _ in range(CHAIN):
            tail, head = head, self.create(self.random.choice(["Vertex", "Hooked"]))
            self.apply(head, link, VERBS[link.shape][0], 1, tail or self.pick(self.heap.alive))
        self.close("pop_keeping", self.last_pool, head)
        self.random.choice([self.clone, self.reload])(head)

    def copy(self):
        self.clone(None, "copy")

    def reload(self, source=None):
        self.clone(source, "reload")

    def clone(self, source=None, verb="clone"):
        if not source and len(self.heap.alive) > CROWD:
            return
        source = source or self.pick(self.heap.alive)
        copies = getattr(self.heap, verb)(source)
        if copies:
            self.hold(copies[source], self.current_pool())
            self.twins.append((source, copies[source]))
        self.emit(verb, source, self.random.randrange(2), answer=[copies.get(source)])
        for copy in copies.values():  # each comes after a holder, which has given it a number
            self.show(copy)
        self.compare([source, copies.get(source, source)])

    def compare(self, pair=None):
        twins = [(a, b) for a, b in self.twins if a.count and b.count]
        if not pair and twins and self.random.random() < 0.6:
            pair = self.pick(twins)
        pair = pair or (self.pick(self.heap.alive), self.pick(self.heap.alive))
        self.emit("equal", *pair, answer=[equal(*pair)] * 2)

    def watch(self):
        target = self.pick(self.heap.alive)
        target.watchers += 1
        self.emit("watch", target, answer=[True])

    def show(self, target):
        pooled = any(target in pool for pool in self.pools.values())
        words = [target.class_name, target.count, pooled]
        for field in target.fields:
            words.append("|")
            for key, item in target.entries(field):
                words += [key, item] if field.shape == "map" else [item]
        self.emit("show", target, answer=words)

    def inspect(self):
        for target in self.heap.alive:
            self.show(target)
        hooked = sum(target.class_name == "Hooked" for target in self.heap.alive)
        self.emit("tally", answer=[hooked, self.heap.deaths_heard])

    def finish(self):
        """Breaks every cycle, so that the driver can insist that nothing is left."""
        for owner in self.vertices():
            for field in FIELDS:
                if owner.count and field.holds == "strong" and owner.fields[field] != empty(field):
                    self.apply(owner, field, "set" if field.shape == "one" else "clear", 0, None)
        while self.owned:
            self.release(self.owned.pop())
        self.close("pop", 0)
        assert not self.heap.alive
        self.inspect()

    # Counts and pools

    def count(self):
        if not self.owned or self.random.random() < 0.5:
            self.hold(self.pick(self.heap.alive), self.owned)
            self.emit("retain", self.owned[-1])
            return
        target = self.owned.pop(self.random.randrange(len(self.owned)))
        verb = self.random.choice(["release", "autorelease", "pool_add"])
        if verb == "release":
            self.release(target)
        else:
            pool = self.random.choice(list(self.pools)) if verb == "pool_add" else max(self.pools)
            self.pools[pool].append(target)
            self.emit(verb, target, pool)

    def release(self, target):
        self.heap.release([target])
        self.emit("release", target)

    def push(self):
        self.last_pool += 1
        self.pools[self.last_pool] = []
        self.emit("push")

    def use_pool(self):
        verb = self.random.choice(["push", "push", "pop", "pop_keeping", "drain", "pool_count"])
        pool = self.random.choice([*self.pools, self.random.randint(0, self.last_pool)])
        target = self.pick(self.heap.alive)
        if verb == "push":
            self.push()
        elif verb == "pool_count":
            held = self.pools.get(pool, [])
            self.emit(verb, target, pool, answer=[len(held), target in held])
        else:
            self.close(verb, pool, target if verb == "pop_keeping" else None)

    def close(self, verb, pool, kept=None):
        survivors = []
        if kept:
            self.hold(kept, survivors)
        if pool in self.pools:
            for above in [number for number in self.pools if number >= pool]:
                self.heap.release(self.pools.pop(above))
            if verb == "drain" or pool == 0:
                self.pools[pool] = []
        self.current_pool().extend(survivors)
        self.emit(verb, kept, pool)

    # Fields

    def edit(self):
        owner, field = self.pick(self.vertices()), self.random.choice(self.fields)
        entries = owner.entries(field)
        if entries and self.random.random() < 0.25:
            item = self.random.choice(entries)[1]
        elif field.holds == "value":
            item = self.random.randint(0, 12)
        else:
            item = self.pick(self.heap.alive) if self.random.random() < 0.93 else None
        clears = field.shape != "one" and self.random.random() < 0.03
        verb = "clear" if clears else self.random.choice(VERBS[field.shape])
        verb = "append" if verb == "repeat" and not entries else verb
        place = self.random.randint(0, 12 if field.shape == "map" else len(entries) + 1)
        self.apply(owner, field, verb, place, item)
        if owner.count:
            self.show(owner)
        if field in LINKS_BACK and item and item.count:
            self.show(item)

    def reflect(self):
        """The same edits by a path, on the fields that have inverses."""
        fields = [field for field in self.fields if field in LINKS_BACK]
        if not fields:
            return
        owner, item, other = (self.pick(self.vertices()) for _ in range(3))
        field = self.random.choice(fields)
        entries = owner.entries(field)
        place = self.random.randint(0, len(entries) + 1)
        if field.shape == "set" or (field.shape == "list" and self.random.random() < 0.3):
            done = item is not other and not {item, other} & set(owner.ancestry())
            entries = [(None, item), (None, other)] if done else entries
            command = "reflect_all", owner, item, other
        elif field.shape != "one" and self.random.random() < 0.3:
            verb = "remove_at" if field.shape == "list" else "remove"
            _, [done] = self.edited(owner, field, entries, verb, place, None)
            command = "reflect_remove", owner, place, None
        else:
            verb = {"one": "set", "list": "set", "map": "put"}[field.shape]
            verb = "append" if field.shape == "list" and place == len(entries) else verb
            _, answer = self.edited(owner, field, entries, verb, place, item)
            [done] = answer or [item not in owner.ancestry()]
            command = "reflect_set", owner, place, item
        self.heap.store(owner, field, entries)
        self.emit(*command, field=field, answer=[done])
        for target in (owner, item):
            if target.count:
                self.show(target)

    def apply(self, owner, field, verb, place, item):
        """`place` is an index or a key."""
        entries = [] if verb == "clear" else owner.entries(field)
        item = item if field not in LINKS_BACK or item in self.vertices() else None
        arguments, answer = self.edited(owner, field, entries, verb, place, item)
        self.heap.store(owner, field, entries)
        self.emit(verb, owner, *arguments, field=field, answer=answer)

    def edited(self, owner, field, entries, verb, place, item):
        """Changes `entries`, and returns the command's arguments and its answer."""
        if verb == "clear":
            return [], []
        edit = getattr(self, f"edit_{field.shape}")
        storable = item is not None or field.nullable
        if field not in LINKS_BACK:
            return edit(entries, verb, place, item, storable)
        before = list(entries)
        result = edit(entries, verb, place, item, storable and item not in owner.ancestry())
        moved = before[place % len(before)][1] if verb == "repeat" else item
        if [each for _, each in entries].count(moved) > 1:
            entries[:] = moved_within(before, verb, place, moved)
        return result

    # That, for each shape.

    def edit_one(self, entries, _verb, _place, item, storable):
        entries[:] = [(None, item)] if storable else entries
        return [item], []

    def edit_list(self, entries, verb, index, item, storable):
        found = entries.index((None, item)) if (None, item) in entries else -1
        match verb:
            case "append":
                entries += [(None, item)] * storable
                return [item], [storable]
            case "insert" | "set":
                end = index + (verb == "set")
                if done := storable and end <= len(entries):
                    entries[index:end] = [(None, item)]
                return [index, item], [done]
            case "repeat":
                index %= len(entries)
                entries.append(entries[index])
                return [index], [True]
            case "remove_at":
                done = index < len(entries)
                del entries[index : index + 1]
                return [index], [done]
            case "remove":
                if found >= 0:
                    del entries[found]
                return [item], [found >= 0]
            case "index_of":
                return [item], [found]
            case "sort":
                entries.sort(key=lambda entry: self.number(entry[1]) % 3)
                return [3], [True]
        return [index], [True]  # reserve

    def edit_set(self, entries, verb, _place, item, storable):
        present = (None, item) in entries
        if verb == "add":
            entries += [(None, item)] * (storable and not present)
            return [item], [storable]
        if verb == "remove":
            entries[:] = [entry for entry in entries if entry != (None, item)]
            return [item], [present]
        return [item], [present, len(entries)]

    def edit_map(self, entries, verb, key, item, storable):
        mapping = dict(entries)
        present = key in mapping
        if verb == "get":
            return [key], [present, mapping.get(key), len(mapping)]
        if verb == "remove":
            mapping.pop(key, None)
        elif storable:
            mapping[key] = item
        entries[:] = mapping.items()
        return [key, item], [present if verb == "remove" else storable]

"""Shows refgen's objects in gdb. Load it with `source ref/gdb.py`.

It reads the class and field tables straight from memory, so it calls nothing in the program, works
on a core file, and needs debug information only for the variable that is printed.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from typing import Any

import gdb
import gdb.printing

# The leading members of the runtime's structs: P is a pointer or a size_t, I has 32 bits and ? is a
# bool. They and the constants repeat the headers of core/, tables/ and containers/.
LAYOUTS = {
    "Ref": "ref__class:P ref__count:I ref__extra:I",
    "RefClass": "size:P flags:I depth:I parent:P destroy:P copy:P methods:P set_defaults:P "
    "hooks:P name:P interfaces:P graph:P fields:P inherited_count:I field_count:I",
    "Ref__Field": "name:P item:P offset:I flags:I shape:I policy:I length:I presence:I key:P "
    "cls:P json_key:P",
    "Ref__Type": "name:P kind:I nullable:? json_number:? has_negative:? size:P count:P "
    "values:P fields:P",
    "Ref__EnumValue": "name:P number:q aliases:P",
    "Ref__List": "items:P count:I",
    "Ref__Table": "key_type:P item_type:P buckets:P item_offset:P entry_size:P count:I "
    "used:I capacity:I moved:I mark:I before_mark:I closed:P first_cursor:P",
    "Entry": "hash:I gaps:I",
}
BOOL, SIGNED, UNSIGNED, REAL, ENUM, FLAGS, NOTHING, STRUCT = range(8)
STRING, BYTES, OBJECT, WEAK, EXTERN = range(8, 13)
SINGLE, ARRAY, LIST, SET, MAP, CASE, SIGNAL = range(7)
UNION = 1 << 7
SATURATED, CHECKED, SHARED = 1 << 29, 1 << 30, 1 << 31
EXTRA_DESTROYED = 4
DESTROYED_CLASS = "destroyed object"  # see quarantine.c
TEXT_IS_LONG = 0xFF
LONGEST_BRIEF_TEXT = 22

MAX_INHERITANCE = 64
MAX_NAME = 4096
MAX_DEPTH = 64  # gdb recurses, so this holds even if `print max-depth` is unlimited


# Reading memory. Whatever cannot be read, or makes no sense, raises gdb.error.


def pointer_to(name: str, address: int = 0) -> gdb.Value:
    return gdb.Value(address).cast(gdb.lookup_type(name).pointer())


def word_size() -> int:
    return gdb.lookup_type("void").pointer().sizeof


def read(address: int, size: int) -> bytes:
    if address + size > 1 << 8 * word_size() or size >= 1 << 31:
        raise gdb.MemoryError(f"Cannot access memory at address {address:#x}")
    return bytes(gdb.selected_inferior().read_memory(address, size))


def byte_order() -> str:
    return "<" if int(gdb.Value(b"\1\0", gdb.lookup_type("short"))) == 1 else ">"


def read_word(address: int) -> int:
    return int(gdb.Value(read(address, word_size()), gdb.lookup_type("void").pointer()))


def read_name(address: int) -> str:
    name = b""
    while b"\0" not in name and len(name) < MAX_NAME:
        name += read(address + len(name), 64 - (address + len(name)) % 64)  # never across a page
    return name.partition(b"\0")[0].decode(errors="replace")


def layout(name: str) -> tuple[struct.Struct, list[str]]:
    """How to unpack one of LAYOUTS on the program's processor, and its members' names."""
    word = "Q" if word_size() == 8 else "I"
    codes, members = byte_order(), []
    for member, code in re.findall(r"(\w+):(.)", LAYOUTS[name].replace(":P", f":{word}")):
        codes += "x" * (-struct.calcsize(codes) % struct.calcsize(code)) + code
        members.append(member)
    return struct.Struct(codes + "x" * (-struct.calcsize(codes) % word_size())), members


class Record:
    """One of the runtime's structs, or one of an array of them, with its members as attributes."""

    def __init__(self, name: str, address: int, index: int = 0) -> None:
        packing, members = layout(name)
        self.address = address + index * packing.size
        self.end = self.address + packing.size
        self._values = dict(zip(members, packing.unpack(read(self.address, packing.size))))  # noqa: B905

    def __getattr__(self, member: str) -> Any:
        return self._values[member]


class Object:
    """The header and the class of what may be an object."""

    def __init__(self, address: int) -> None:
        header = Record("Ref", address)
        self.address = address
        self.cls = cls = Record("RefClass", header.ref__class)
        self.name = read_name(cls.name)
        if self.name == DESTROYED_CLASS:
            self.name = read_name(address - cls.size)
        self.count = header.ref__count & ~(SHARED | CHECKED)
        self.is_shared = bool(header.ref__count & SHARED and self.count)
        self.is_destroyed = bool(header.ref__extra & EXTRA_DESTROYED)
        if not (
            re.fullmatch(r"[A-Za-z_]\w*", self.name, re.ASCII)
            and cls.depth <= MAX_INHERITANCE
            and bool(cls.depth) == bool(cls.parent)
            and cls.inherited_count <= cls.field_count
            and (cls.flags & UNION or cls.field_count <= cls.size - (header.end - address))
        ):
            raise gdb.error("not an object")

    def fields(self) -> Iterator[tuple[Record, str]]:
        """Each field, inherited ones first, and the class that declares it; or a union's case."""
        if self.cls.flags & UNION:
            case = int(show_integer(Record("Ref", self.address).end, 4, signed=False))
            if case < self.cls.field_count:
                yield Record("Ref__Field", self.cls.fields, case), self.name
            return
        levels = [self.cls]
        for _ in range(self.cls.depth):
            levels.append(Record("RefClass", levels[-1].parent))
        for level in reversed(levels):
            for index in range(level.field_count - level.inherited_count):
                yield Record("Ref__Field", level.fields, index), read_name(level.name)


def text_span(slot: int) -> tuple[int, int]:
    """The address and the length of a Ref__Text's data."""
    length = read(slot + LONGEST_BRIEF_TEXT + 1, 1)[0]
    if length == TEXT_IS_LONG:
        return read_word(slot), read_word(slot + word_size())
    return slot, min(length, LONGEST_BRIEF_TEXT)


def table_entries(table: Record) -> Iterator[int]:
    """The address of each entry that is not a gap. It reads in batches, as gaps can be many."""
    packing, members = layout("Entry")
    gaps = members.index("gaps")
    start = table.end + -table.end % gdb.lookup_type("long long").alignof
    if table.entry_size < packing.size:
        raise gdb.error("not a table")
    for first in range(0, table.used, 512):
        address = start + first * table.entry_size
        batch = read(address, min(512, table.used - first) * table.entry_size)
        for offset in range(0, len(batch), table.entry_size):
            if not packing.unpack_from(batch, offset)[gaps]:
                yield address + offset


def contents(field: Record, base: int) -> tuple[int, Iterator[int]]:
    """How many items a container has, and their slots. A map gives a key's, then its value's."""
    address = base + field.offset
    if field.shape in (ARRAY, LIST, SIGNAL):
        count, size = field.length, Record("Ref__Type", field.item).size
        if field.shape != ARRAY:
            stored = Record("Ref__List", address)
            address, count = stored.items, stored.count
        return count, (address + index * size for index in range(count))
    if not read_word(address):
        return 0, iter(())
    table = Record("Ref__Table", read_word(address))
    offsets = [layout("Entry")[0].size, *[table.item_offset] * (field.shape == MAP)]
    return table.count, (entry + offset for entry in table_entries(table) for offset in offsets)


# Turning slots into what gdb prints: a value, or text that it shows as it is.


def element_limit() -> int:
    # Only from gdb 13 on can a printer see the option in `print -elements N`.
    options: dict[str, Any] = getattr(gdb, "print_options", dict)()
    limit = options.get("max_elements", gdb.parameter("print elements"))
    return limit if isinstance(limit, int) and limit else 1 << 64


def show_integer(slot: int, size: int, signed: bool) -> gdb.Value:
    """Widened, so that an int8 is not shown as a character."""
    order: Any = "little" if byte_order() == "<" else "big"
    number = int.from_bytes(read(slot, size), order, signed=signed)
    return gdb.Value(number).cast(gdb.lookup_type("long long" if signed else "unsigned long long"))


def named_values(item: Record) -> Iterator[tuple[str, int]]:
    for index in range(item.count):
        value = Record("Ref__EnumValue", item.values, index)
        yield read_name(value.name), value.number


def show_enum(slot: int, item: Record) -> gdb.Value | str:
    shown = show_integer(slot, item.size, signed=item.has_negative or item.size >= 4)
    return next((name for name, number in named_values(item) if number == shown), shown)


def show_flags(slot: int, item: Record) -> str:
    bits = int(show_integer(slot, item.size, signed=False))
    named = {name: bit for name, bit in named_values(item) if bits & bit}
    others = bits - sum(named.values())
    return " | ".join([*named, hex(others)] if others or not named else named)


def show_bytes(address: int, size: int) -> str:
    shown = read(address, min(size, element_limit())).hex(" ")
    return f"<{shown}{'...' * (size > element_limit())}>"


def show_weak(slot: int) -> str:
    address = read_word(slot)
    try:
        return f"weak {summary(address)}" if address and Object(address).count else "NULL"
    except gdb.error:
        return f"weak {summary(address)}"


def show_extern(base: int, field: Record, owner: str) -> gdb.Value | str:
    """Only the debug information of the class that declares it knows an extern's C type."""
    slot, item = base + field.offset, Record("Ref__Type", field.item)
    try:
        return pointer_to(f"struct {owner}", base)[f"m_{read_name(field.name)}"]
    except gdb.error:
        is_word = item.size == word_size()
        return f"({read_name(item.name)}) " + (
            hex(read_word(slot)) if is_word else show_bytes(slot, item.size)
        )


def show_item(slot: int, item: Record) -> Any:
    if item.kind == BOOL:
        return "true" if read(slot, 1)[0] else "false"
    if item.kind in (SIGNED, UNSIGNED):
        return show_integer(slot, item.size, signed=item.kind == SIGNED)
    if item.kind == REAL:
        return pointer_to("float" if item.size == 4 else "double", slot).dereference()
    if item.kind == ENUM:
        return show_enum(slot, item)
    if item.kind == FLAGS:
        return show_flags(slot, item)
    if item.kind == NOTHING:
        return "nothing"
    if item.kind == STRUCT:
        return handle(StructPrinter, item, slot)
    if item.kind == STRING:
        return handle(StringPrinter, item, slot)
    if item.kind == BYTES:
        return show_bytes(*text_span(slot))
    if item.kind == WEAK:
        return show_weak(slot)
    if item.kind == OBJECT:
        return pointer_to("struct Ref", read_word(slot))
    return f"<an item of kind {item.kind}>"


def show_field(base: int, field: Record, owner: str = "") -> Any:
    item = Record("Ref__Type", field.item)
    if field.shape not in (SINGLE, CASE):
        return handle(ContainerPrinter, field, base)
    if field.presence and not read(base + field.presence, 1)[0]:
        return "absent"
    if item.kind == EXTERN:
        return show_extern(base, field, owner)
    return show_item(base + field.offset, item)


def summary(address: int) -> str:
    if not address:
        return "NULL"
    try:
        target = Object(address)
    except gdb.error:
        return f"{address:#x} <not an object>"
    state = f"count {target.count}" if target.count < SATURATED else "count saturated"
    if not target.count:
        state = "destroyed" if target.is_destroyed else "dying"
    return f"{target.name} {address:#x} ({state}{', shared' * target.is_shared})"


# The printers.

Children = Iterator[tuple[str, Any]]


class Walk:
    """One `print`, which opens each object once, and none after `print elements` values.

    gdb tells a printer nothing about where it is. But it prints a child before it asks for the
    next, so a printer that is opened for the child just handed over is part of the same walk. A
    front end opens children later, one click at a time, and so can follow any path to any depth.
    """

    handed_over: tuple[Walk, int] | None = None  # and the address of that child

    def __init__(self) -> None:
        self.opened: set[int] = set()
        self.shown = 0
        self.depth = 0

    @classmethod
    def reaching(cls, address: int) -> Walk:
        return cls.handed_over[0] if cls.handed_over and cls.handed_over[1] == address else cls()

    def is_spent(self) -> bool:
        return self.shown >= element_limit() or self.depth >= MAX_DEPTH

    def hand_over(self, children: Children, per_item: int = 1) -> Children:
        self.depth += 1
        try:
            for name, child in children:
                self.shown += 1
                Walk.handed_over = self, address_in(child)
                yield name, child
        except gdb.error as error:
            yield from [("error", f"<{error}>")] * per_item
        finally:
            Walk.handed_over = None
            self.depth -= 1


class ObjectPrinter:
    def __init__(self, address: int) -> None:
        self._address = address

    def to_string(self) -> str:
        return summary(self._address)

    def children(self) -> Children:
        walk = Walk.reaching(self._address)
        try:
            target = Object(self._address)
        except gdb.error:
            return iter(())
        if target.is_destroyed or self._address in walk.opened or walk.is_spent():
            return iter(())
        walk.opened.add(self._address)
        return walk.hand_over(
            (read_name(field.name), show_field(self._address, field, owner))
            for field, owner in target.fields()
        )


class StructPrinter:
    def __init__(self, item: int, slot: int) -> None:
        self._item, self._slot = Record("Ref__Type", item), slot

    def to_string(self) -> None:
        return None

    def children(self) -> Children:
        fields = (Record("Ref__Field", self._item.fields, i) for i in range(self._item.count))
        return Walk.reaching(self._slot).hand_over(
            (read_name(field.name), show_field(self._slot, field)) for field in fields
        )


class ContainerPrinter:
    def __init__(self, field: int, base: int) -> None:
        self._field, self._base = Record("Ref__Field", field), base

    def display_hint(self) -> str:
        return "map" if self._field.shape == MAP else "array"

    def to_string(self) -> str:
        try:
            count, _ = contents(self._field, self._base)
        except gdb.error as error:
            return f"<{error}>"
        shapes = {ARRAY: "array", LIST: "list", SET: "set", MAP: "map", SIGNAL: "signal"}
        return f"{shapes[self._field.shape]} of {count}"

    def children(self) -> Children:
        per_item = 2 if self._field.shape == MAP else 1
        return Walk.reaching(self._base).hand_over(self._items(), per_item)

    def _items(self) -> Children:
        types = [Record("Ref__Type", at) for at in (self._field.key, self._field.item) if at]
        for index, slot in enumerate(contents(self._field, self._base)[1]):
            yield f"[{index}]", show_item(slot, types[index % len(types)])


class StringPrinter:
    def __init__(self, _item: int, slot: int) -> None:
        self._slot = slot

    def display_hint(self) -> str:
        return "string"

    def to_string(self) -> Any:
        address, length = text_span(self._slot)
        length = min(length, element_limit() + 1, (1 << 31) - 1)  # one more, for gdb's "..."
        return pointer_to("char", address).lazy_string(length=length)


class WeakPrinter:
    def __init__(self, slot: int) -> None:
        self._slot = slot

    def to_string(self) -> str:
        return show_weak(self._slot)


# A child has to be a gdb.Value, and the program has no C type for "the list that this field
# describes". A handle stands in: three words, in an array whose bounds no C array has.

HANDLED: list[type[Any]] = [StructPrinter, ContainerPrinter, StringPrinter]
HANDLE_BOUNDS = (-3, -1)


def handle(printer: type[Any], table: Record, address: int) -> gdb.Value:
    words = struct.pack(f"{byte_order()}3Q", HANDLED.index(printer), table.address, address)
    return gdb.Value(words, gdb.lookup_type("unsigned long long").array(*HANDLE_BOUNDS))


def open_handle(value: gdb.Value) -> list[int]:
    return [int(value[index]) for index in range(HANDLE_BOUNDS[0], HANDLE_BOUNDS[1] + 1)]


def is_handle(kind: gdb.Type) -> bool:
    return kind.code == gdb.TYPE_CODE_ARRAY and kind.range() == HANDLE_BOUNDS


def address_in(child: Any) -> int:
    if isinstance(child, gdb.Value) and is_handle(child.type):
        return open_handle(child)[-1]
    return int(child) if isinstance(child, gdb.Value) and points_at_object(child.type) else 0


def is_object(kind: gdb.Type) -> bool:
    """Every object struct starts with a union that has a `ref__is_Ref`."""
    kind = kind.strip_typedefs()
    members = kind.fields() if kind.code == gdb.TYPE_CODE_STRUCT else []
    first = members[0].type if members and not members[0].name else None
    return first is not None and any(member.name == "ref__is_Ref" for member in first.fields())


def points_at_object(kind: gdb.Type) -> bool:
    kind = kind.strip_typedefs()
    return kind.code == gdb.TYPE_CODE_PTR and is_object(kind.target())


class Printers(gdb.printing.PrettyPrinter):
    def __call__(self, value: gdb.Value) -> Any:
        kind = value.type.strip_typedefs()
        try:
            if is_handle(kind):
                printer, table, address = open_handle(value)
                return HANDLED[printer](table, address)
            if points_at_object(kind):
                return ObjectPrinter(int(value))
            if is_object(kind) and value.address is not None:
                return ObjectPrinter(int(value.address))
            if kind.tag == "RefWeak" and value.address is not None:
                return WeakPrinter(int(value.address))
            if kind.tag == "Ref__Text" and value.address is not None:
                return StringPrinter(0, int(value.address))
        except gdb.error:  # optimised out, say: gdb has its own words for that
            pass
        return None


gdb.printing.register_pretty_printer(None, Printers("refgen"), replace=True)

"""Changes to what the generated C does. Most of them compile without a word."""

from ..base.diagnostics import listing, quote
from ..capi import names
from ..model import (
    Declaration,
    EnumType,
    Field,
    Form,
    Method,
    Module,
    ObjectType,
    OptionalOf,
    StructType,
    Type,
    is_keyed_by_value,
    spelling,
)
from . import defaults
from .versions import ADD_ANOTHER, Part, Report, Versions, dotted, inverse_of, namesakes

_SET_IT = "keep the default, and have the callers that want another set it"


def compare(versions: Versions, report: Report) -> set[Part]:
    """Gives the old parts whose C names need no further report."""
    comparison = _Comparison(versions, report)
    for module in versions.old:
        comparison.module(module)
    return comparison.explained


class _Comparison:
    def __init__(self, versions: Versions, report: Report) -> None:
        self._versions = versions
        self._report = report
        self.explained: set[Part] = set()

    def module(self, old: Module) -> None:
        if new := self._versions.modules.get(old):
            self._file(old, new)
        successor = self._versions.successor
        for enum in old.enums:
            if new_enum := successor(enum):
                self._enum(enum, new_enum)
        for struct in old.structs:
            if new_struct := successor(struct):
                self._struct(struct, new_struct)
        for extern in old.externs:
            now = successor(extern)
            if now and (bool(now.copy), bool(now.free)) != (bool(extern.copy), bool(extern.free)):
                message = f"{quote(now.name)} has gained or lost its 'copy' or its 'free'"
                self._report(now, message, "that changes who owns its values: add another extern")
        for type_ in old.types:
            if new_type := successor(type_):
                self._type(type_, new_type)

    def _file(self, old: Module, new: Module) -> None:
        header = f"{new.name}.h"
        if old.prefix != new.prefix:
            message = f"the prefix was {quote(old.prefix)}, so the C names of {header} have changed"
            self._report(new, message, "keep it, and put new types in a file of their own")
            self.explained.add(old)
        if old.tracked and not new.tracked:
            self._report(new, f"a history no longer takes the types of {header}", "keep 'tracked'")
        if old.implicit_upcasts and not new.implicit_upcasts:
            message = f"the functions of {header} no longer take a subclass"
            self._report(new, message, "remove 'upcasts: explicit'")
        lost = {each.name for each in old.imports if not each.standard}
        lost -= {each.name for each in new.imports}
        for name in sorted(lost - {each.name for each in new.closure}) if lost else ():
            hint = "keep the import until its callers include that header themselves"
            self._report(new, f"{header} no longer includes {name}.h", hint)

    def _enum(self, old: EnumType, new: EnumType) -> None:
        if old.flags != new.flags:
            message = f"{quote(new.name)} {'is now' if new.flags else 'is no longer'} flags"
            self._report(new, message, ADD_ANOTHER)
        for was, now in namesakes(old.values, new.values):
            if was.number != now.number:
                message = f"{dotted(new, now)} was {was.number} and is now {now.number}"
                hint = f"give it 'number: {was.number}', and add new values at the end"
                self._report(now, message, hint)
            if was.text != now.text:
                message = f"the text of {dotted(new, now)} was {quote(was.text)}"
                self._report(now, message, "keep it, and put the new one under 'aliases'")
            elif lost := [alias for alias in was.aliases if alias not in now.aliases]:
                message = f"{names.stem(new)}_parse no longer takes {listing(map(quote, lost))}"
                self._report(now, message, "keep the 'aliases'")

    def _struct(self, old: StructType, new: StructType) -> None:
        places = {member: index for index, member in enumerate(new.fields)}
        kept = dict(namesakes(old.fields, new.fields))
        moved = (kept[f] for i, f in enumerate(old.fields) if f in kept and places[kept[f]] != i)
        if first := next(moved, None):
            message = f"{dotted(new, first)} has moved, so an initializer in braces misses it"
            self._report(first, message, "keep the order, and add new members at the end")
        for member in old.fields:
            if member in kept:
                self._field(new, member, kept[member])
            else:
                hint = "keep it with 'deprecated'"
                self._report(new, f"{dotted(old, member)} is gone", hint, member)

    def _type(self, old: ObjectType, new: ObjectType) -> None:
        name = quote(new.name)
        above = set(new.supertypes)
        for lost in old.supertypes:
            if (now := self._versions.successor(lost)) and now not in above:
                hint = f"keep it, or {names.upcast(lost)}() will not take it"
                self._report(new, f"{name} is no longer a kind of {quote(lost.name)}", hint)
        if old.clonable != new.clonable and not (old.parent and new.parent):
            does = "copies" if new.clonable else "shares"
            self._report(new, f"a clone now {does} each {name} that it reaches", "keep 'clonable'")
        if old.immutable and not new.immutable and not (old.parent and old.parent.immutable):
            message = f"{name} may now change, so it is no key, and no two histories can share one"
            self._report(new, message, "keep 'immutable'")
        for was, field in namesakes(old.fields, new.fields):
            self._field(new, was, field)
        for method, successor in namesakes(old.methods, new.methods):
            self._method(method, successor)
        self._defaults(old, new)
        if old.form is new.form is Form.UNION:
            places = {case: index for index, case in enumerate(new.fields)}
            numbers = {case: index for index, case in enumerate(old.fields)}
            for was, case in namesakes(old.fields, new.fields):
                if numbers[was] != places[case]:
                    message = (
                        f"{dotted(new, case)} was case {numbers[was]} and is now {places[case]}"
                    )
                    self._report(case, message, "keep the order, and add new cases at the end")

    def _field(self, owner: Part, old: Field, new: Field) -> None:
        name = dotted(owner, new)
        if not self._is_same(old.type, new.type):
            message = f"{name} was {spelling(old.type)} and is now {spelling(new.type)}"
            self._report(new, message, ADD_ANOTHER)
            self.explained.add(old)
        elif inverse_of(old) != inverse_of(new):
            self._inverse(name, old, new)
        elif is_keyed_by_value(old.type) != is_keyed_by_value(new.type):
            now = "value" if is_keyed_by_value(new.type) else "identity"
            self._report(
                new, f"{name} now matches its members by {now}", "keep 'immutable' as it was"
            )
        elif old.clone is not new.clone:
            message = f"{name} was cloned by '{old.clone.value}' and now by '{new.clone.value}'"
            self._report(new, message, ADD_ANOTHER)
        if old.compare != new.compare:
            message = f"ref_equal {'now compares' if new.compare else 'now ignores'} {name}"
            self._report(new, message, "keep 'compare' as it was")

    def _inverse(self, name: str, old: Field, new: Field) -> None:
        """It is told at the holder's end, whose functions stay the same."""
        if new.has_link_back and not old.has_link_back:
            message = f"storing an object in {name} now takes it from the holder that it has"
            self._report(new, message, "give the inverse to a new field, or check each caller")
        elif old.has_link_back:
            message = f"storing an object in {name} no longer sets its '{inverse_of(old)}'"
            self._report(new, message, "keep the 'inverse'")

    def _is_same(self, old: Type, new: Type) -> bool:
        """To C. But another prefix is reported once, for its file."""

        def as_now(named: Declaration) -> str:
            now = self._versions.successor(named) if named.module in self.explained else None
            return names.c_name(now if now and now.name == named.name else named)

        return spelling(old, as_now) == names.c_spelling(new)

    def _defaults(self, old: ObjectType, new: ObjectType) -> None:
        """A change is reported for the highest class that has it."""
        given = {field.name for type_ in (old, new) for field in (*type_.fields, *type_.defaults)}
        same_parent = old.parent and self._versions.successor(old.parent) is new.parent
        others = old.all_defaults, new.all_defaults
        for was, now in namesakes(old.all_fields, new.all_fields):
            if (same_parent and was.name not in given) or was.required or now.required:
                continue
            starts = (
                defaults.start(was, others[0]),
                was.type,
                defaults.start(now, others[1]),
                now.type,
            )
            if self._is_same(was.type, now.type) and not defaults.are_same(*starts):
                message = f"the default of {dotted(new, now)} {defaults.change(*starts)}"
                self._report(now if now in new.fields else new, message, _SET_IT)

    def _method(self, old: Method, new: Method) -> None:
        """C cannot tell an optional pointer from a required one."""
        name = dotted(new.owner, new)
        both_ways = new.owner.form is Form.CALLBACK  # callers also write its functions
        pairs = zip(old.parameters, new.parameters, strict=False)
        for was, now in pairs if len(old.parameters) == len(new.parameters) else ():
            if _admits_null(was.type, now.type):
                self._report(now, f"{name} no longer takes NULL as '{now.name}'", ADD_ANOTHER)
            elif both_ways and _admits_null(now.type, was.type):
                self._report(now, f"{name} may now be given NULL as '{now.name}'", ADD_ANOTHER)
        if old.returns and new.returns:
            if _admits_null(new.returns, old.returns):
                self._report(new, f"{name} may now give NULL", ADD_ANOTHER)
            elif both_ways and _admits_null(old.returns, new.returns):
                self._report(new, f"{name} must no longer give NULL", ADD_ANOTHER)


def _admits_null(this: Type, other: Type) -> bool:
    return isinstance(this, OptionalOf) and not isinstance(other, OptionalOf)

"""The C names that are gone, and the functions that take or give something else."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..base.diagnostics import listing, quote
from ..capi import names
from ..capi.classes import CClass
from ..capi.functions import Function
from ..capi.module import CModule
from ..model import Declaration, Field, Form, Module
from .versions import ADD_ANOTHER, Part, Report, Versions, dotted

_DEPRECATE = "keep it with 'deprecated' until its callers have moved on"


class Symbol(NamedTuple):
    name: str
    owner: Declaration
    part: Part  # its owner, or a field, a method or a value of that
    function: Function | None = None
    users: bool = False  # whether the user defines it


def compare(
    old: Sequence[CModule],
    new: Sequence[CModule],
    versions: Versions,
    explained: set[Part],
    report: Report,
) -> None:
    table: dict[str, dict[Module, Symbol]] = defaultdict(dict)
    for module in new:
        for symbol in _symbols(module):
            table[symbol.name][module.model] = symbol
    planned = {module.model: module for module in new}
    closure = cache(lambda module: set(module.closure))

    def find(name: str, home: Module) -> Symbol | None:
        """What the name means to those who include a module's header."""
        found = table.get(name, {})
        return found.get(home) or next((found[m] for m in found if m in closure(home)), None)

    for module in old:
        model = module.model
        if model.standard or model in explained:
            continue
        if not (home := versions.modules.get(model)):
            hint = "keep the file, which may import what has moved; if it is there, name it too"
            report(model, f"{model.name}.h is gone", hint)
            continue
        lost: dict[tuple[Declaration, Part], list[Symbol]] = defaultdict(list)
        changed: set[Part] = set()
        for symbol in _symbols(module):
            if symbol.part in explained:
                continue
            if not (now := find(symbol.name, home)):
                lost[symbol.owner, symbol.part].append(symbol)
            elif symbol.part not in changed and _report_change(symbol, now, report):
                changed.add(symbol.part)
        gone = {owner for owner, _ in lost if not find(names.type_name(owner), home)}
        for (owner, part), symbols in lost.items():
            if owner not in gone:
                _report_loss(symbols, versions.place_of(owner), report)
            elif part is owner:
                message = f"{home.name}.h no longer has {quote(names.type_name(owner))}"
                report(home, message, _DEPRECATE, owner)
        _compare_visitors(module, planned[home], gone, report)


def _symbols(module: CModule) -> Iterator[Symbol]:
    for enum in module.enums:
        yield Symbol(enum.name, enum.model, enum.model)
        yield from (Symbol(f.name, enum.model, enum.model, f) for f in enum.functions)
        yield from (Symbol(name, enum.model, value) for name, value in enum.constants)
    for struct in module.structs:
        yield Symbol(struct.name, struct.model, struct.model)
    for cls in module.classes:
        yield from _of_class(cls)


def _of_class(cls: CClass) -> Iterator[Symbol]:
    model = cls.model
    parts: dict[str, Part] = {f.name: kind.field for kind in cls.fields for f in kind.functions}
    parts |= {method.function.name: method.model for method in cls.dispatchers}
    for own in cls.implementations:
        parts[own.function.name] = parts[own.super_function.name] = own.method.model
    for each in cls.constructors if cls.is_union else ():
        parts[each.new.name] = parts[each.create.name] = each.fields[0].field
    yield Symbol(cls.name, model, model)
    # `create` before `new`, as only the first change of a part is reported.
    creates = [each.create for each in cls.constructors]
    for function in {f.name: f for f in (*creates, *cls.functions)}.values():
        yield Symbol(function.name, model, parts.get(function.name, model), function)
    yield from (Symbol(case.constant, model, case.field) for case in cls.cases)
    for function in cls.users_functions:
        yield Symbol(function.name, model, parts.get(function.name, model), function, users=True)


def _report_loss(symbols: list[Symbol], place: Part, report: Report) -> None:
    _, owner, part, _, _ = symbols[0]
    if called := [symbol.name for symbol in symbols if not symbol.users]:
        subject = quote(owner.name) if part is owner else dotted(owner, part)
        hint = "keep its form, and 'abstract' and 'clonable'" if part is owner else _DEPRECATE
        if isinstance(part, Field) and not part.readonly and _is_readonly(place, part.name):
            hint = "they are 'readonly' now: write functions of these names yourself"
        report(place, f"{subject} no longer gives {listing(called)}", hint, part)
    else:
        message = f"nothing calls {listing(symbol.name for symbol in symbols)} any more"
        report(place, message, "keep the hook or the method's implementation")


def _is_readonly(owner: Part, name: str) -> bool:
    return any(field.readonly and field.name == name for field in getattr(owner, "fields", ()))


def _report_change(old: Symbol, new: Symbol, report: Report) -> bool:
    was, now = old.function, new.function
    if not (was and now):
        if was or now or type(old.part) is not type(new.part):
            report(new.part, f"{new.name} is now another kind of thing", ADD_ANOTHER)
            return True
        return False
    hint = ADD_ANOTHER
    if new.part is new.owner and getattr(new.owner, "form", None) is Form.RECORD:
        hint = "it takes the fields that have no default: keep those, in their order, and give"
        hint += " each new field a default or make it optional<T>"
    if _types(was) != _types(now):
        report(new.part, f"{_signature(was)} is now {_signature(now)}", hint)
        return True
    # A parameter may be renamed, but not take another's place.
    places = {name: index for index, name in enumerate(now.arguments)}
    if any(places.get(name, index) != index for index, name in enumerate(was.arguments)):
        takes = f"takes ({', '.join(now.arguments)}), where it took ({', '.join(was.arguments)})"
        report(new.part, f"{new.name} {takes}", hint)
        return True
    return False


def _types(function: Function) -> list[str]:
    """What a pointer to a function takes is left out: it shows in a sibling, such as `call`."""
    receiver = [function.receiver.pointer] if function.receiver else []
    return [function.result.type, *receiver, *(each.type for each in function.parameters)]


def _signature(function: Function) -> str:
    return f"{function.result.type}{function.name}({', '.join(function.declarations)})"


def _compare_visitors(old: CModule, new: CModule, gone: set[Declaration], report: Report) -> None:
    members = {member: cls.name for cls, member in new.visits.items()}
    if old.visited and new.visited and old.visitor != new.visitor:
        message = f"{old.visitor} and {old.accept_function} have other names"
        report(new.model, message, f"write 'module: {old.stem}'")
        return
    for cls, member in old.visits.items():
        if members.get(member) != cls.name and cls.model not in gone:
            message = f"{old.visitor} no longer has {member} for {quote(cls.name)}"
            hint = "a visitor has members for the types of its own file, and for their ancestors"
            report(new.model, message, hint, cls.model)

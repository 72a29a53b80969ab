"""A function of the C API as the text that declares it, or opens its definition."""

from functools import cache
from typing import assert_never

from ...capi import text
from ...capi.functions import Access, Function, Ownership, Result

_LONGEST_ADVICE = 1_000  # characters, which any compiler takes in one literal


def deprecation(advice: str | None, before: str = "", after: str = "") -> str:
    """The attribute, with what stands around it if there is one."""
    return (
        ""
        if advice is None
        else f"{before}REF__DEPRECATED({text.literal(advice[:_LONGEST_ADVICE])}){after}"
    )


def _ownership(result: Result) -> str:
    match result.ownership:
        case Ownership.VALUE:
            return ""
        case Ownership.BORROWED:
            return "The result is borrowed."
        case Ownership.AUTORELEASED:
            return "The result is autoreleased, or NULL on failure."
        case Ownership.OWNED:
            return "The caller owns the result, which is NULL on failure."
        case _:
            assert_never(result.ownership)


def _annotation(result: Result) -> str:
    """What tells clang's analyzer who owns an object that is returned."""
    if not result.is_object:
        return ""
    return "REF__GIVES " if result.ownership is Ownership.OWNED else "REF__LENDS "


@cache
def _preface(doc: str, result: Result, deprecated: str | None) -> str:
    note = _ownership(result)
    fits = doc.endswith(".") and "\n" not in doc and len(doc + note) < text.WIDTH - len("/**  */")
    comment = text.comment(f"{doc} {note}" if fits else f"{doc}\n{note}")
    return comment + deprecation(deprecated, "", "\n")


def _signature(function: Function, storage: str, end: str) -> str:
    preface = _preface(function.doc, function.result, function.deprecated)
    head = f"{_annotation(function.result)}{storage}{function.result.type}{function.name}("
    return preface + text.fill(head, function.declarations, end)


def declare(function: Function) -> str:
    return _signature(function, "", ");")


def define(function: Function) -> str:
    takes_object = function.receiver or any(each.object_type for each in function.parameters)
    opaque = takes_object or function.result.is_object
    return _signature(function, "static inline ", ") {") + ("\n    REF__OPAQUE;" if opaque else "")


def accessor(function: Function) -> str:
    builds = function.receiver and function.receiver.access is Access.BUILDS
    check = "    REF__BUILD(self);" if builds else "    REF__ACCESS(self);"
    opening = _signature(function, "static inline ", ") {")
    return "\n".join(filter(None, [opening, check, function.announcement]))

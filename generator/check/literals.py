"""Numbers as a schema writes them."""

from __future__ import annotations

import math
import re
import struct

from ..base.diagnostics import quote
from ..model import Scalar

INTEGER_RANGES: dict[object, range] = {
    **{Scalar(f"int{n}"): range(-(1 << n - 1), 1 << n - 1) for n in (8, 16, 32, 64)},
    **{Scalar(f"uint{n}"): range(1 << n) for n in (8, 16, 32, 64)},
}

_INTEGER = r"[-+]?(?:0[xX][0-9a-fA-F]+(?:_[0-9a-fA-F]+)*|0o[0-7]+|0b[01]+|[0-9]+(?:_[0-9]+)*)"
_REAL = r"[-+]?(?:[0-9]+(?:_[0-9]+)*(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_SPECIAL_REALS = {".nan": math.nan, ".inf": math.inf, "+.inf": math.inf, "-.inf": -math.inf}
_MAX_DIGITS = 1_100  # enough to write any double in full


class LiteralError(Exception):
    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.hint = hint


def parse_integer(text: str) -> int:
    if len(text) > _MAX_DIGITS or not re.fullmatch(_INTEGER, text):
        raise LiteralError(f"{quote(text)} is not an integer", _number_hint(text))
    if octal := re.fullmatch(r"([-+]?)0[0_]*([0-9][0-9_]*)", text):
        sign, digits = octal.groups()
        hint = f"write {sign}{digits}"
        if re.fullmatch("[0-7]{2,}", digits):
            hint += f", or {sign}0o{digits} for octal"
        raise LiteralError(f"{quote(text)} has a leading zero, so it could be octal", hint)
    return int(text, 0)


def parse_sized_integer(text: str, type_: Scalar) -> int:
    number, allowed = parse_integer(text), INTEGER_RANGES[type_]
    if number not in allowed:
        hint = f"{type_.value} holds {allowed.start} to {allowed.stop - 1}"
        raise LiteralError(f"{quote(text)} does not fit {type_.value}", hint)
    return number


def parse_real(text: str, type_: Scalar) -> float:
    if text.lower() in _SPECIAL_REALS:
        return _SPECIAL_REALS[text.lower()]
    if len(text) > _MAX_DIGITS or not re.fullmatch(f"{_REAL}|{_INTEGER}", text):
        raise LiteralError(f"{quote(text)} is not a number", _number_hint(text))
    # Through its decimal digits, an integer that is too large becomes infinite like any other.
    digits = str(parse_integer(text)) if re.fullmatch(_INTEGER, text) else text
    number = math.copysign(float(digits), -1 if text.startswith("-") else 1)
    stored = _as_float(number) if type_ is Scalar.FLOAT else number
    wider = "use double, or " if type_ is Scalar.FLOAT else ""
    if math.isinf(stored):
        raise LiteralError(f"{quote(text)} does not fit {type_.value}", f"{wider}write .inf")
    if stored == 0 and re.match(r"[^eE]*[1-9]", digits):
        raise LiteralError(f"{quote(text)} is too small for {type_.value}", f"{wider}write 0")
    return number


def _as_float(number: float) -> float:
    try:
        return float(struct.unpack("<f", struct.pack("<f", number))[0])
    except OverflowError:
        return math.inf


def _number_hint(text: str) -> str:
    if len(text) > _MAX_DIGITS:
        return "it has too many digits"
    if text.lower().lstrip("+-") in ("nan", "inf", "infinity"):
        return "a float or a double can be .nan, .inf or -.inf"
    if re.fullmatch(_REAL, text):
        return "write a whole number with no point or exponent, or make the type double"
    if suffixed := re.fullmatch(f"({_INTEGER}|{_REAL})[fFuUlL]+", text):
        return f"leave out the C suffix: write {suffixed[1]}"
    if re.fullmatch(r"[-+]?[0-9][0-9.,]*", text):
        return "write '.' as the decimal point, and no ',' between thousands"
    return "write digits, as in 42, -7 or 0xFF: a schema has no constants or expressions"

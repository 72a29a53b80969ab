"""Seeded values of every kind that a property list holds."""

import math
import struct
from datetime import datetime, timedelta

LETTERS = "ab <>&\"']\t\néß€日😀"
EDGES = [0, 1, 127, 255, 256, 2**16, 2**32 - 1, 2**32, 2**63 - 1, -1, -(2**63)]


def _text(rng):
    return "".join(rng.choices(LETTERS[: rng.choice([7, 99])], k=rng.choice([0, 1, 14, 15, 300])))


def _date(rng):
    seconds = rng.choice([0, 315537897599, rng.randrange(315537897600)])
    return datetime.min + timedelta(seconds=seconds)


_SCALARS = [
    _text,
    _date,
    lambda rng: rng.random() < 0.5,
    lambda rng: rng.choice([*EDGES, rng.randrange(-(2**63), 2**63)]),
    lambda rng: rng.choice([0.1, 5e-324, math.inf, -math.inf, math.nan]),
    lambda rng: struct.unpack("d", rng.randbytes(8))[0],
    lambda rng: rng.randbytes(rng.choice([0, 1, 2, 3, 15, 200])),
]


def random_value(rng, depth=3):
    if not depth or rng.random() < 0.2:
        return rng.choice(_SCALARS)(rng)
    items = [random_value(rng, depth - 1) for _ in range(rng.choice([0, 1, 3, 5, 16 // depth]))]
    items += items[:1]  # the binary form stores a repeat once
    return items if rng.random() < 0.5 else {_text(rng): item for item in items}

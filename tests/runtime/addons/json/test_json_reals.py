"""Reals are read as the C library's `strtod` reads them, and written in few digits."""

import ctypes
import json
import math
import struct
from dataclasses import dataclass
from decimal import Context, Decimal, localcontext
from random import Random

import pytest
from json_programs import HERE, JsonPrograms
from random_texts import rewrite_texts

from properties.seeds import seeds

EXACT = Context(prec=2000)


@dataclass(frozen=True)
class Format:
    cls: str
    code: str  # for `struct`
    fraction_bits: int
    exponents: int  # the finite ones, with that of the subnormals
    c_type: type

    def from_bits(self, bits):
        return struct.unpack(f"<{self.code}", bits.to_bytes(struct.calcsize(self.code), "little"))[
            0
        ]

    def parse(self, token):
        """A float is the nearest to the nearest double."""
        return self.c_type(LIBC.strtod(token.encode(), None)).value

    def samples(self, random, count):
        """Bit patterns: both ends of every exponent, subnormals of every length, and any."""
        powers = [exponent << self.fraction_bits for exponent in range(1, self.exponents)]
        limit = self.exponents << self.fraction_bits
        subnormals = [random.getrandbits(n) for n in range(self.fraction_bits)] + list(range(12))
        others = [random.randrange(limit) for _ in range(count)]
        return [*powers, *(power - 1 for power in powers), limit - 1, *subnormals, *others]


LIBC = ctypes.CDLL(None)
LIBC.strtod.restype = ctypes.c_double
LIBC.strtof.restype = ctypes.c_float
DOUBLE = Format("Doubles", "d", 52, 2047, ctypes.c_double)
FLOAT = Format("Floats", "f", 23, 255, ctypes.c_float)

pytestmark = [
    pytest.mark.parametrize("seed", seeds(1)),
    pytest.mark.parametrize("form", [DOUBLE, FLOAT], ids=["double", "float"]),
]


@pytest.fixture
def rewritten(runtime, form):
    """Each token with what is written for it."""

    def call(tokens):
        program = JsonPrograms(runtime).build(HERE / "rewrite_texts.c")
        (line,) = rewrite_texts(program, form.cls, [f"[{','.join(tokens)}]".encode()])
        assert line.startswith("["), line
        return zip(tokens, json.loads(line, parse_float=str), strict=True)

    return call


def assert_read_as_in_c(form, rewritten, tokens):
    for token, written in rewritten([t for t in tokens if math.isfinite(form.parse(t))]):
        assert form.parse(written).hex() == form.parse(token).hex(), token


def test_halfway_between_neighbours_and_just_beside(form, seed, rewritten):
    random, tokens = Random(seed), []
    samples = form.samples(random, 500)
    with localcontext(EXACT):
        for bits in [0, 1, max(samples) - 1, *random.sample(samples, 900)]:
            low, high = (Decimal(form.from_bits(bits + step)) for step in (0, 1))
            if high.is_finite():
                middle = (low + high) / 2
                hair = Decimal(1).scaleb(middle.adjusted() - random.choice([18, 25, 770, 1100]))
                tokens += [f"{middle:e}", f"{middle - hair:e}", f"-{middle + hair:e}"]
                tokens += [f"{middle:.{digits}e}" for digits in (8, 16, 18, 19)]
    assert_read_as_in_c(form, rewritten, tokens)


def test_ties_of_few_digits(form, seed, rewritten):
    random = Random(seed)
    with localcontext(EXACT):
        odd = [random.getrandbits(form.fraction_bits + 2) | 1 for _ in range(3000)]
        tokens = [f"{number * Decimal(2) ** random.randint(-6, 12):e}" for number in odd]
    assert_read_as_in_c(form, rewritten, tokens)


def test_any_digits_with_any_exponent(form, seed, rewritten):
    random = Random(seed)

    def digits():
        length = random.choice([random.randint(1, 8)] * 3 + [random.randint(9, 22), 40, 900])
        alphabet = random.choice(["0123456789"] * 4 + ["0", "9", "01"])
        return "".join(random.choices(alphabet, k=length))

    def token():
        whole = random.choice(["0", digits().lstrip("0") or "0"])
        fraction = "." + "0" * random.choice([0, 0, 0, 7, 30, 400]) + digits()
        reach = random.choice([25, 50, 350, 1000])
        exponent = f"{random.choice('eE')}{random.randint(-reach, reach):+0{random.randint(1, 5)}}"
        tail = random.choice([fraction, exponent, fraction + exponent])
        return random.choice(["", "-"]) + whole + tail

    extremes = ["0e" + "9" * 30, "1e-" + "9" * 30, "1e-4294967296", f"0.{'0' * 70000}1e70001"]
    assert_read_as_in_c(form, rewritten, [*extremes, *(token() for _ in range(6000))])


def test_what_is_written_is_shortest_and_reads_back(form, seed, rewritten):
    values = list(map(form.from_bits, form.samples(Random(seed), 4000)))
    for token, written in rewritten(list(map(repr, values))):
        value = float(token)
        assert form.parse(written) == value
        if form is DOUBLE:  # Python's is the shortest, and the nearest of those
            assert Decimal(written) == Decimal(token)
            continue
        assert LIBC.strtof(written.encode(), None) == value
        if (count := len(Decimal(written).normalize().as_tuple().digits)) > 1:
            assert form.parse(f"{value:.{count - 2}e}") != value, written


def test_few_decimals_and_their_neighbours(form, seed, rewritten):
    """Reading and writing both have a short way for these."""
    random = Random(seed)
    values = [2.0**power for power in range(-15, 28)]
    for _ in range(3000):
        value = random.randrange(10 ** random.randint(1, 13)) / 10 ** random.randint(0, 5)
        values += [value, -math.nextafter(value, random.choice([0, math.inf]))]
    for token, written in rewritten(list(map(repr, values))):
        assert form.parse(written).hex() == form.parse(token).hex(), token
        assert form is FLOAT or written == token

"""Random JSON: values, the many ways to spell one, damage, and a way to try many texts."""

import json
import math
import struct

from harness import run

CHARACTERS = [
    *'ab /"\\\b\f\n\r\t\x01\x1f\x7f\x80\xe9\u07ff\u0800\u2028\ud7ff\ue000\ufeff\uffff',
    *["\U00010000", "\U0010ffff", "//", "/*", "*/", ",]", "$id"],
]
SHORT_ESCAPES = dict(zip('"\\/\b\f\n\r\t', '"\\/bfnrt', strict=True))
SPACES = ["", "", "", " ", "\n", "\r\n", "\t", " " * 9, "\n" + " " * 17]
COMMENTS = ["/**/", '/* " \\ é\n * / */', "/***/", '// ] " /*\n', "//\r\n"]
SPLINTERS = [
    *(bytes([byte]) for byte in b'{}[]",:\\/ \n\t\f019.-+eEtu\x00\x1f\x7f\x80\xbf\xc3\xe2\xf0\xff'),
    *rb"null true NaN Infinity e999 \u \u0000 \ud800 \udc00 \u12g4 \x41 '' 0x1 /**/".split(),
    *[b"\xc0\xaf", b"\xe0\x9f\xbf", b"\xed\xa0\x80", b"\xf0\x8f\xbf\xbf", b"\xf4\x90\x80\x80"],
    *[b"9" * 19, b'"a":0,'],
]


def text(random):
    """Plain runs of every length put the other characters at every place in a machine word."""
    pieces = [random.choice(CHARACTERS) for _ in range(random.randint(0, 3))]
    pieces += ["x" * random.randint(0, 35) for _ in range(random.randint(0, 2))]
    random.shuffle(pieces)
    return "".join(pieces)


def real(random):
    any_bits = struct.unpack("d", random.randbytes(8))[0]
    short = round(random.uniform(-1000, 1000), random.randint(0, 6))
    return any_bits if math.isfinite(any_bits) and random.random() < 0.4 else short


def value(random, depth=4):
    count = random.choice([0, 1, 2, 3, 12 if depth == 1 else 4])
    match random.randrange(7 if depth else 4):
        case 0:
            return random.choice([None, True, False, -(2**63), 2**63 - 1, "a\0b"])
        case 1:
            return random.choice([1, -1]) * random.getrandbits(random.randint(1, 63))
        case 2:
            return real(random)
        case 3:
            return text(random)
        case 4:
            return [value(random, depth - 1) for _ in range(count)]
    return {text(random): value(random, depth - 1) for _ in range(count)}


class Speller:
    """Spells a value as no one writer would. With `comments`, it adds last commas too."""

    def __init__(self, random, comments=False, shuffles=False):
        self.random, self.comments, self.shuffles = random, comments, shuffles

    def spell(self, item):
        match item:
            case str():
                token = '"' + "".join(map(self._character, item)) + '"'
            case float():
                token = self.random.choice(["%r", "%.16e", "%.25E"]) % item
            case list():
                token = self._enclose("[]", list(map(self.spell, item)))
            case dict():
                members = [f"{self.spell(key)}:{self.spell(item[key])}" for key in item]
                if self.shuffles:
                    self.random.shuffle(members)
                token = self._enclose("{}", members)
            case _:
                token = json.dumps(item)
        return self._gap() + token + self._gap()

    def _gap(self):
        return self.random.choice(SPACES + COMMENTS if self.comments else SPACES)

    def _enclose(self, brackets, parts):
        last = "," if parts and self.comments and self.random.random() < 0.5 else ""
        return brackets[0] + ",".join(parts) + last + self._gap() + brackets[1]

    def _character(self, character):
        if character >= " " and character not in '"\\' and self.random.random() < 0.9:
            return character
        if character in SHORT_ESCAPES and self.random.random() < 0.7:
            return "\\" + SHORT_ESCAPES[character]
        units = character.encode("utf-16-be").hex(" ", 2)
        return "".join(f"\\u{u}" for u in self.random.choice([units, units.upper()]).split())


def damage(random, data):
    """The bytes with one part cut off, dropped, doubled, replaced or added."""
    start = random.randint(0, len(data))
    before, after = data[:start], data[start + random.choice([0, 0, 1, 1, 5]) :]
    middle = random.choice([b"", data[max(start - 9, 0) : start], *random.sample(SPLINTERS, 5)])
    return before if random.random() < 0.1 else before + middle + after


def rewrite_texts(program, cls, texts, flags=0):
    """The line that rewrite_texts.c prints for each of the byte strings."""
    stdin = "".join(f"{len(text)}\n{text.hex()}" for text in texts)
    return run(program, f"ref__class_{cls}", flags, stdin=stdin).stdout.split("\n")[:-1]

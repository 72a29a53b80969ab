"""Random texts, whole and damaged, mean to the add-on what they mean to Python's `json`."""

import json
import math
import re
from random import Random

import pytest
import random_texts
from json_programs import COMMENTS, HERE, IGNORE_UNKNOWN, JsonPrograms

from properties.seeds import seeds

REFUSED = "refused"


@pytest.fixture
def meanings(runtime):
    """What is written for each text, in a form that tells 1 from 1.0 and keeps the keys' order."""

    def call(cls, texts, flags=0):
        program = JsonPrograms(runtime).build(HERE / "rewrite_texts.c")
        lines = random_texts.rewrite_texts(program, cls, texts, flags)
        placed = re.compile(r"error: line \d+, column \d+: ")
        return [REFUSED if placed.match(line) else repr(json.loads(line)) for line in lines]

    return call


def demand(condition):
    if not condition:
        raise ValueError


def strict_object(pairs):
    demand(len(dict(pairs)) == len(pairs) and not any("\0" in key for key, _ in pairs))
    return dict(pairs)


def pythons_meaning(data, any_number=False):
    """With the rules that the manual adds to Python's."""

    def integer(token):
        demand(any_number or -(2**63) <= int(token) < 2**63)
        return int(token)

    def real(token):
        demand(any_number or math.isfinite(float(token)))
        return float(token)

    try:
        value = json.loads(
            data.decode("utf-8-sig"),
            object_pairs_hook=strict_object,
            parse_int=integer,
            parse_float=real,
            parse_constant=lambda _: demand(False),
        )
        json.dumps(value, ensure_ascii=False).encode()  # fails on half a surrogate pair
    except ValueError:
        return REFUSED
    return repr(value)


def damaged_texts(random, count):
    speller = random_texts.Speller(random)
    whole = (speller.spell(random_texts.value(random, depth=2)).encode() for _ in range(count))
    return [random_texts.damage(random, text) for text in whole]


@pytest.mark.parametrize("seed", seeds(1))
@pytest.mark.parametrize("flags", [0, COMMENTS], ids=["plain", "comments"])
def test_every_spelling_gives_the_value(meanings, flags, seed):
    random = Random(seed)
    values = [random_texts.value(random) for _ in range(400)]
    speller = random_texts.Speller(random, comments=bool(flags))
    texts = [speller.spell(value).encode() for value in values]
    for text, value, ours in zip(texts, values, meanings("Ref", texts, flags), strict=True):
        assert ours == repr(value), text


@pytest.mark.parametrize("seed", seeds(1))
def test_damage_is_judged_alike(meanings, seed):
    texts = damaged_texts(Random(seed), 2500)
    found = meanings("Ref", texts)
    for text, ours in zip(texts, found, strict=True):
        assert ours == pythons_meaning(text), text
    assert 0.1 < found.count(REFUSED) / len(texts) < 0.9


@pytest.mark.parametrize("seed", seeds(1))
def test_an_ignored_value_must_be_json_too(meanings, seed):
    texts = [b'{"ignored":%s}' % text for text in damaged_texts(Random(-seed - 1), 1500)]
    for text, ours in zip(texts, meanings("Empty", texts, IGNORE_UNKNOWN), strict=True):
        refused = pythons_meaning(text, any_number=True) == REFUSED
        assert ours == (REFUSED if refused else "{}"), text

"""Damaged schemas give an error message or code that compiles, and never a traceback.

FUZZ_SEED picks other cases, and FUZZ_SCALE multiplies their number.
"""

import json
import os
import random
import re

import pytest

from generator.base.diagnostics import Diagnostics
from generator.check import loader
from generator.syntax import grammar, reader
from generator.syntax.grammar import BUILT_IN
from harness import STRICT, refgen, run
from support.loading import WHOLE_LANGUAGE, plain

SEED = int(os.environ.get("FUZZ_SEED", "1"))
SCALE = int(os.environ.get("FUZZ_SCALE", "1"))
TRIED, COMPILED = 500 * SCALE, 10 * SCALE

SOURCE = WHOLE_LANGUAGE.read_text()
TREE = plain(reader.read(SOURCE.encode(), "source", Diagnostics()))
# What an extern says about C is taken on trust, so damage to it need not compile.
EXTERNS = TREE.pop("externs")

DECLARED = [name for key in grammar.DECLARATION_KEYS for name in TREE.get(key, EXTERNS)]
TYPES = [*BUILT_IN, *DECLARED, "RefArray"]
RECORDS = [form for form in vars(grammar).values() if isinstance(form, grammar.Record)]
KEYS = sorted({key for record in RECORDS for key in record.keys})
WORDS = [
    *[*grammar.CLONE.words, *grammar.HOOK.words, "true", "false", "null", "update", "x", "add"],
    *["0", "-1", "010", "1e400", "0.1", ".nan", "65536", "-9223372036854775808", "0x", ""],
    *["class", "errno", "self", "value", "_", "__LINE__", "NULL", "a b", "é", "*/", "??/", "\0"],
]
PUNCTUATION = [*"<>,:-[]{}&*!|'\"#?.\\ \t\n\r\0é\u2028", "&a ", "*a", "<<: ", "---\n", ": ", "- "]


def random_type(rng, depth=0):
    if rng.random() < 0.25 + 0.4 * depth:
        return rng.choice(TYPES)
    name = rng.choice(list(grammar.GENERICS))
    first = random_type(rng, depth + 1)
    second = {"map": f", {random_type(rng, depth + 1)}", "array": f", {rng.randrange(4)}"}
    return f"{name}<{first}{second.get(name, '')}>"


def garble(rng, text):
    start = rng.randrange(len(text) + 1)
    return text[:start] + rng.choice([*PUNCTUATION, ""]) + text[start + rng.randrange(3) :]


def slots(node):
    """Every place that holds a value, as its container and its key or index."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if not isinstance(node[key], str):
            yield from slots(node[key])


def copy(node):
    return json.loads(json.dumps(node))


def damaged_types(rng):
    tree = copy(TREE)
    type_ = random_type(rng)
    type_ = garble(rng, type_) if rng.random() < 0.3 else type_
    sprite = tree["types"]["Sprite"]
    holder, key = rng.choice(
        [
            (sprite["fields"], "more"),
            (sprite["fields"]["blend"], "type"),
            (sprite, "extends"),
            (tree["types"], "More"),
            (tree["types"]["Node"]["methods"]["find"], "returns"),
            (tree["types"]["Node"]["methods"]["update"]["params"], "dt"),
            (tree["types"]["Id"]["one_of"], "more"),
            (tree["callbacks"]["OnHit"]["params"], "more"),
            (tree["callbacks"]["Filter"], "returns"),
            (tree["interfaces"]["Solid"]["methods"]["radius"], "returns"),
            (sprite["implements"], 0),
            (tree["structs"]["Vec2"]["fields"], "z"),
        ]
    )
    holder[key] = type_
    return json.dumps({**tree, "externs": EXTERNS})


def damaged_shape(rng):
    tree = copy(TREE)
    for _ in range(rng.choice([1, 1, 2, 5])):
        places = list(slots(tree))
        (holder, key), (donor, donated) = rng.choice(places), rng.choice(places)
        value = rng.choice([rng.choice(WORDS), rng.choice(TYPES), copy(donor[donated]), [], {}])
        action = rng.choice(["replace", "remove", "rename", "add"])
        if action == "remove":
            del holder[key]
        elif action == "replace" or isinstance(holder, list):
            holder[key] = value
        else:
            holder[rng.choice(KEYS + WORDS)] = holder.pop(key) if action == "rename" else value
    return json.dumps({**tree, "externs": EXTERNS})


def damaged_text(rng):
    before, externs, after = re.split(r"(?s)(\nexterns:.*?\n\n)", SOURCE)
    rest = before + after
    for _ in range(rng.choice([1, 1, 3])):
        rest = garble(rng, rest)
    return rest + externs


def check_message(text):
    assert re.match(r".*\.yaml:\d+:\d+: error: \S", text)
    assert all(line.isprintable() for line in text.split("\n"))


@pytest.mark.parametrize("damage", [damaged_types, damaged_shape, damaged_text])
def test_a_message_or_code_that_compiles(project, damage):
    rng = random.Random(SEED)
    accepted = []
    for number in range(TRIED):
        path = project.folder / f"case{number}.yaml"
        path.write_bytes(damage(rng).encode())
        diagnostics = Diagnostics()
        loader.load([path], [], diagnostics)
        if diagnostics.failed:
            check_message(diagnostics.format(colour=False))
        else:
            accepted.append(path)
    assert COMPILED <= len(accepted) < TRIED / 2

    for path in accepted[:COMPILED]:
        result = refgen("generate", path, "-o", project.gen, check=False)
        if result.returncode:
            check_message(result.stderr)
    includes = [f"-I{project.runtime.sources()}", f"-I{WHOLE_LANGUAGE.parent}"]
    sources = sorted(project.gen.glob("*.c"))
    run("gcc", "-std=c11", "-fsyntax-only", *STRICT, *includes, *sources)

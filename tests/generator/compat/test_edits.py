"""Each kind of edit, with what it is said to break."""
# ruff: noqa: E501

import re
from pathlib import Path

import pytest

from harness import refgen

HERE = Path(__file__).parent
FILES = {name: (HERE / name).read_text() for name in ("before.yaml", "parts.yaml")}
SAFE = None
NEW_FIELD = "      user:>>      {}\n      user:".format
NEW_TYPE = "  Animal:>>  {}\n  Animal:".format

# Edits of the form `old>>new`, joined by `&&`; words of what breaks callers, and stored JSON.
EDITS = [
    ("  Account:>>  Account:\n    doc: Money.\n    deprecated: use Part", SAFE, SAFE),
    (NEW_FIELD("age: optional<int>"), SAFE, SAFE),
    (NEW_FIELD("age: {type: int, default: 3}"), SAFE, SAFE),
    (NEW_FIELD("age: list<int>"), SAFE, SAFE),
    (NEW_FIELD("age: int"), "account_create(int32_t age,", "'Account.age' is required"),
    (NEW_FIELD("age: {type: list<int>, json: {required: true}}"), SAFE, "is required"),
    (NEW_FIELD("age: OnHit"), "account_create", "cannot fill 'Account.age'"),
    ("      credit: {type: int, default: 1}\n>>&&" + NEW_FIELD("credit: {type: int, default: 1}"), SAFE, SAFE),
    ("user: string\n      email:>>email: string\n      user:", "takes (email, user, size)", SAFE),
    ("email: string>>email: optional<string>", "was string and is now optional<string>", SAFE),
    ("email: string>>email: {type: string, default: x}", "account_create", SAFE),
    ("email: string>>email: {type: string, readonly: true}", "account_set_email", SAFE),
    ("email: string>>email: {type: string, compare: false}", "ref_equal now ignores", SAFE),
    ("email: string>>email: {type: string, json: {key: mail}}", SAFE, "aliases: [email]"),
    ("email: string>>email: {type: string, json: {key: mail, aliases: [email]}}", SAFE, SAFE),
    ("email: string>>mail: string", "account_get_email", "aliases: [email]"),
    ("email: string>>mail: {type: string, json: {key: email}}", "account_get_email", SAFE),
    ("email: string>>email: RefString", "is now RefString", SAFE),
    ("email: string>>email: Id", "is now Id", SAFE),
    ("email: string>>email: bytes", "is now bytes", "was string"),
    (", json: {aliases: [alias]}>>", SAFE, "no longer reads the key 'alias'"),
    ("nick: {type: optional<string>>>nick: {type: string, default: a", "now string", "optional"),
    ("int, default: 1>>int, default: 7", "was '1' and is now '7'", "a missing 'Account.credit'"),
    ("int, default: 1>>int", "account_create", "is now required"),
    ("int, default: 1>>int64, default: 1", "now int64", SAFE),
    ("int, default: 1>>double, default: 1", "now double", SAFE),
    ("int, default: 1>>float, default: 1", "now float", "was int32"),
    ("int, default: 1>>uint64, default: 1", "now uint64", "was int32"),
    ("int, default: 1>>optional<int>, default: 1", "now optional<int32>", SAFE),
    ("int, default: 1>>int, default: 1, clone: reset", "by 'reset'", SAFE),
    ("int, default: 1>>int, default: 1, json: {skip: true}", SAFE, "no longer reads"),
    ("default: 1}>>default: 1, json: {key: debit}}&&default: 2}>>default: 2, json: {key: credit}}", SAFE, "now goes to"),
    ("float, default: .nan>>double, default: .nan", "now double", SAFE),
    (", json: {skip: true}>>", SAFE, SAFE),
    ("      cache: {type: int, default: 0, json: {skip: true}}\n>>", "account_get_cache", SAFE),
    ("upcasts:>>json: {case: camel, omit_empty: true}\nupcasts:", SAFE, SAFE),
    ("upcasts: implicit>>upcasts: explicit", "no longer take a subclass", SAFE),
    ("upcasts: implicit>>", SAFE, SAFE),
    ("upcasts:>>prefix: Bk\nupcasts:", "the prefix was", "'$type' may call"),
    ("upcasts:>>module: bank\nupcasts:", "write 'module: before'", SAFE),
    # Containers and references
    ("array<int8, 2>>>array<int8, 3>", "array<int8, 3>", "array<int8, 2>"),
    ("array<int8, 2>>>array<int16, 2>", "array<int16, 2>", SAFE),
    ("array<int8, 2>>>list<int8>", "list<int8>", "a missing"),
    ("set<string>>>list<string>", "list<string>", SAFE),
    ("list<Coin>>>set<Coin>", "set<Coin>", "list<Coin>"),
    ("list<Coin>>>list<optional<Coin>>", "optional<Coin>", SAFE),
    ("list<Coin>>>list<weak<Coin>>", "weak<Coin>", "list<Coin>"),
    ("list<Coin>>>list<Shape>", "list<Shape>", "list<Coin>"),
    ("list<Shape>>>list<Thing>", "list<Thing>", SAFE),
    ("list<Shape>>>list<Coin>", "list<Coin>", "list<Shape>"),
    ("map<int8, int8>>>map<string, int16>", "map<string, int16>", SAFE),
    ("map<int8, int8>>>map<uint8, int8>", "map<uint8, int8>", "map<int8, int8>"),
    ("optional<Ref>>>optional<Any>&&" + NEW_TYPE("Any: Ref"), "optional<Any>", "optional<Ref>"),
    ("weak<Account>>>weak<Ref>", "weak<Ref>", SAFE),
    ("weak<Account>>>weak<Cat>", "weak<Cat>", "weak<Account>"),
    ("      boss: weak<Account>\n>>", "account_get_boss", "the key 'boss'"),
    ("      log: optional<File>\n      hit: signal<OnHit>\n>>", "account_hit_connect", SAFE),
    ("include: <stdio.h>>>include: <stdio.h>, copy: duplicate", "'copy'", SAFE),
    ("Row: list<int8>>>Row: list<int16>", "list<int16>", SAFE),
    ("Row: list<int8>>>Row: {fields: {value: list<int8>}}", "row_append", "changed its form"),
    ("Row: list<int8>>>Row: {one_of: {text: string}}", "row_create", "changed its form"),
    # Enums
    ("review, published>>review, published, archived", SAFE, SAFE),
    ("review, published>>published", "'State.published' was 2", "a stored 2 was 'State.published'"),
    ("review, published>>published, review", "is now 1", "and is now 'review'"),
    ("review, published>>checking, published", "STATE_REVIEW", SAFE),
    ("[draft, review, published]>>{published: 2, draft: 0, review: 1}", SAFE, SAFE),
    (", json: {number: true}>>", SAFE, "was stored as a number"),
    ("[small, large]>>[large, small]", "'Size.small' was 0", SAFE),
    ("[small, large]>>[small]", "SIZE_LARGE", "and is now refused"),
    ("[small, large]>>{values: {small: {aliases: [large]}}}", "SIZE_LARGE", SAFE),
    ("[small, large]>>{values: {small: {text: S}, large: }}", "the text of", "'aliases'"),
    ("size: Size>>size: string", "now string", SAFE),
    ("[one, two]>>[one]", "UNSTORED_TWO", SAFE),
    ("[one, two]>>{flags: true, values: [one, two]}", "is now flags", SAFE),
    ("{aliases: [quiet]}>>{}", "mood_parse", "'quiet' was 'Mood.calm', and is now 'other'"),
    ("fallback: other>>fallback: angry", SAFE, "an unknown value"),
    ("default: calm>>default: angry", "was 'calm' and is now 'angry'", "was 'calm'"),
    ("[left, right]>>[left, right, top]", SAFE, SAFE),
    ("[left, right]>>[right, left]", "'Side.left' was 1", SAFE),
    # Structs, of which one is imported
    ("default: 3}}>>default: 3}, z: {type: float, default: 9}}", SAFE, SAFE),
    ("default: 3}}>>default: 3}, z: float}", SAFE, "'Vec2.z' is required"),
    ("{x: float,>>{w: {type: float, default: 0}, x: float,", "'Vec2.x' has moved", SAFE),
    ("default: 3}>>default: 4}", SAFE, "a missing 'Vec2.y'"),
    ("x: 1, y: 2>>x: 1", "'{x: 1.0, y: 3.0}'", "'Account.at'"),
    ("Vec2: {>>Point: {&&type: Vec2>>type: Point", "parts.h no longer has 'Vec2'", SAFE),
    ("first: int16, second:>>second: int16, first:", "has moved", "goes to 'Pair.second'"),
    ("first: int16>>one: int16", "'Pair.first' is gone", SAFE),
    ("second: int16>>second: int16, third: int16", SAFE, "an array of 2"),
    ("second: int16>>second: int16, third: {type: int16, default: 1}", SAFE, SAFE),
    (", json: {array: true}>>", SAFE, "was an array"),
    # Unions
    ("text: string}}>>text: string, flag: bool}}", SAFE, SAFE),
    ("text: string}}>>text: string, real: double}}", SAFE, "such as 2.0 from 'tiny'"),
    ("text: string}}>>text: string, none: }}", SAFE, "a null in 'Account.id'"),
    ("tiny: int8, wide: int64>>wide: int64, tiny: int8", "was case 0", "'Id.wide' may now take"),
    ("wide: int64, text: string>>text: string, wide: int64", "was case 1", SAFE),
    ("tiny: int8>>tiny: int16", "now int16", "'Id.tiny' may now take what was 'wide'"),
    (", text: string}}>>}}", "id_create_text", "'Id.text' is gone"),
    ("text: string}}>>word: string}}", "ID_CASE_TEXT", "a graph stores its name"),
    ("file: File,>>file: ,", "is now nothing", "'Sink.file' may now take what was 'none'"),
    ("ratio: int8>>ratio: {type: int8, default: 0}", "plain_create", "'Either.plain' may now"),
    ("ratio: int8>>ratio: int8, colour: optional<string>", SAFE, SAFE),
    # Methods, callbacks and hooks
    ("      pay:>>      close:\n      pay:", SAFE, SAFE),
    ("      pay:>>      send:", "account_pay", SAFE),
    ("sum: int, fee: int>>amount: int, fee: int", SAFE, SAFE),
    ("sum: int, fee: int>>fee: int, sum: int", "account_pay takes (to, fee, sum)", SAFE),
    ("to: optional<Account>>>to: Account", "no longer takes NULL", SAFE),
    ("returns: Account>>returns: optional<Account>", "may now give NULL", SAFE),
    ("returns: float>>returns: double", "double solid_radius", SAFE),
    ("damage: int, armour: int>>armour: int, damage: int", "on_hit_call takes", SAFE),
    ("damage: int>>harm: int", SAFE, SAFE),
    ("by: Account>>by: optional<Account>", "may now be given NULL", SAFE),
    ("hooks: [init]>>hooks: [init, load]", SAFE, SAFE),
    ("    hooks: [init]\n>>", "nothing calls account_on_init", SAFE),
    (" overrides: [draw],>>", "coin_draw_super", SAFE),
    # Hierarchies and tags
    (NEW_TYPE("Gem: {extends: Shape}"), SAFE, SAFE),
    ("Cat: {extends: Animal}>>Pet: {extends: Animal}\n  Cat: {extends: Pet}", SAFE, SAFE),
    ("Cat: {extends: Animal}>>Cat: {}", "is no longer a kind of", "no longer fits"),
    ("Cat: {extends: Animal}>>Lion: {extends: Animal}", "no longer has 'Cat'", "aliases: [Cat]"),
    ("Cat: {extends: Animal>>Lion: {extends: Animal, json: {aliases: [Cat]}", "'Cat'", SAFE),
    ("Animal: {}>>Animal: {abstract: true}", "animal_create", "is now abstract"),
    ("Animal: {}>>Animal: {clonable: false}", "a clone now shares", "'$type' may no longer"),
    ("Animal: {}>>Animal: {json: {tag_key: kind}}", SAFE, SAFE),
    ("Animal: {}>>Animal: {json: {tag_key: k}}&&ends: Animal>>ends: Animal, json: {default: true}", SAFE, "is now read as 'Cat'"),
    (" implements: [Solid],>>", "is no longer a kind of 'Solid'", "where 'Solid' is"),
    ("tag: coin>>tag: money", SAFE, "aliases: [coin]"),
    ("tag: coin>>tag: money, aliases: [coin]", SAFE, SAFE),
    ("tag: coin>>tag: coin, default: true", SAFE, "was read as 'Odd', and is now read as 'Coin'"),
    ("tag_key: type>>tag_key: kind", SAFE, "was tagged by 'type'"),
    (" json: {fallback: true},>>", SAFE, "is now refused"),
    ("json: {tag: coin}>>json: {tag: coin}, defaults: {speed: 6}", "'Coin.speed'", "'Coin.speed'"),
    (", fields: {speed: {type: int, default: 5}}>>", "thing_get_speed", "the key 'speed'"),
    # Files
    ("  Cat: {extends: Animal}\n>>&&  Animal: {}\n>>&&  Part:>>  Animal:\n  Cat: {extends: Animal}\n  Part:", "visit_cat", SAFE),
    ("  Size: [small, large]\n>>&&structs:\n  Vec2>>enums: {Size: [small, large]}\nstructs:\n  Vec2", SAFE, SAFE),
    ("  Part: {fields: {label: string}}>>&&" + NEW_TYPE("Part: {fields: {label: string}}"), "parts.h no longer has 'Part'", SAFE),
]  # fmt: skip


def edited(edits):
    files = dict(FILES)
    for edit in edits.split("&&"):
        old, new = re.split(">>(?!>)", edit, maxsplit=1)
        [name] = [name for name in files for _ in range(files[name].count(old))]
        files[name] = files[name].replace(old, new)
    return files


@pytest.mark.parametrize(("edits", "callers", "stored"), EDITS, ids=range(len(EDITS)))
def test_an_edit(tmp_path, edits, callers, stored):
    for name, text in edited(edits).items():
        (tmp_path / name).write_text(text)
    result = refgen("check", tmp_path / "before.yaml", "--against", HERE, check=False)
    assert result.returncode == bool(callers or stored), result.stderr
    reports = re.findall(r":\d+:\d+: error: (.*)\n.*\n.*\n  hint: (.*)", result.stderr)
    assert all(message.startswith("breaks ") for message, _ in reports), result.stderr
    for victim, words in (("callers", callers), ("stored JSON", stored)):
        said = "\n".join(" ".join(each) for each in reports if f"breaks {victim}: " in each[0])
        assert words in said if words else not said, result.stderr


def test_a_default_is_reported_once_for_a_class_and_those_below_it(tmp_path):
    schema = "types: {A: {fields: {n: {type: int, default: 1}}}, B: {extends: A, defaults: {n: 2}}, C: {extends: B}}"
    (tmp_path / "old.yaml").write_text(schema)
    (tmp_path / "new.yaml").write_text(schema.replace("2", "3"))
    said = refgen("check", "new.yaml", "--against", "old.yaml", cwd=tmp_path, check=False).stderr
    assert re.findall(r"error: .*('\w\.n')", said) == ["'B.n'", "'B.n'"]


TREE = "types: {N: {fields: {children: list<N>, parent: {type: weak<N>, inverse: children}}}}"
TAGGED = "A: {abstract: true, json: {tag_key: k}}, A1: {extends: A}, B: {abstract: true, json: {tag_key: k}}, B1: {extends: B, json: {tag: b}}, U: {one_of: {a: A, b: B}}"

# A schema, an edit to it that changes what some stored text gives, and words of the report.
SUBTLE_EDITS = [
    ("types: {U: {one_of: {any: Ref}}}", "Ref>>Ref, real: double", "numbers such as 2.0 from 'any'"),
    ("types: {U: {one_of: {any: Ref, real: float}}}", "float>>double", "numbers such as 2.0"),
    ("enums: {E: [a, b]}\ntypes: {S: set<E>}", "[a, b]>>{values: {a: {aliases: [b]}}}", "both 'a' and 'b'"),
    ("enums: {E: [a, b]}\ntypes: {M: 'map<E, int>'}", "[a, b]>>{values: {a: {aliases: [b]}}}", "both 'a'"),
    ("enums: {E: [a]}\ntypes: {U: {one_of: {e: E, text: string}}}", "[a]>>[a, b]", "what was 'text'"),
    ("enums: {E: [a]}\ntypes: {M: 'map<E, int>', R: {fields: {b: int}}, U: {one_of: {m: M, r: R}}}", "[a]>>[a, b]", "what was 'r'"),
    ("types: {R: {fields: {a: int}}, U: {one_of: {r: R, any: Ref}}}", "a: int>>a: int, b: list<int>", "what was 'any'"),
    ("structs: {P: {fields: {x: int}, json: {array: true}}}\ntypes: {L: list<int>, U: {one_of: {p: P, l: L}}}", "x: int>>x: int, y: {type: int, default: 0}", "what was 'l'"),
    ("structs: {P: {fields: {x: {type: int, default: 1}, y: int}, json: {array: true}}}\ntypes: {W: P}", "1>>2", "a missing 'P.x'"),
    (f"types: {{{TAGGED}}}", "A1:>>A2: {extends: A, json: {tag: b}}, A1:", "what was 'b'"),
    (f"types: {{{TAGGED}}}", "extends: A}>>extends: A, json: {aliases: [b]}}", "what was 'b'"),
    ("types: {A: {abstract: true, json: {tag_key: k}}, A1: {extends: A}, R: {}, U: {one_of: {a: A, r: R}}}", "extends: A>>extends: A, json: {default: true}", "what was 'r'"),
    ("types: {U: {one_of: {any: Ref}}, R: {fields: {u: U}}}", "u: U>>u: optional<U>", "'R.u' was U"),
    ("types: {W: optional<int>, U: {one_of: {w: W}}, R: {fields: {u: optional<U>}}}", "w: W>>w: W, none: ", "a null in 'R.u'"),
    (TREE.replace(", inverse: children", ""), "weak<N>}>>weak<N>, inverse: children}", "one object twice"),
    (TREE, ", inverse: children>>", "'N.parent' was never stored"),
    ("types: {K: {fields: {a: int}}, S: set<K>}", "{fields>>{immutable: true, fields", "two objects that are equal"),
    ("types: {K: {immutable: true, fields: {a: int}}, M: 'map<K, int>'}", "a: int>>a: {type: int, compare: false}", "only in 'a'"),
    ("types: {K: {immutable: true, wraps: int}, M: 'map<int, int>'}", "map<int>>map<K", "may not read alike"),
]  # fmt: skip


def against(folder, old, new, only="json"):
    for name, text in (("old.yaml", old), ("new.yaml", new)):
        (folder / name).write_text(text)
    call = ["check", "new.yaml", "--against", "old.yaml", "--only", only]
    return refgen(*call, cwd=folder, check=False).stderr


@pytest.mark.parametrize(("schema", "edit", "words"), SUBTLE_EDITS, ids=range(len(SUBTLE_EDITS)))
def test_an_edit_that_changes_few_texts(tmp_path, schema, edit, words):
    assert against(tmp_path, schema, schema) == ""
    assert words in against(tmp_path, schema, schema.replace(*re.split(">>(?!>)", edit)))


def test_callers_hear_of_inverse_immutable_and_tracked(tmp_path):
    plain = TREE.replace(", inverse: children", "")
    assert "now takes it from the holder" in against(tmp_path, plain, TREE, "c")
    assert "no longer sets its 'parent'" in against(tmp_path, TREE, plain, "c")
    keyed = "types: {K: {immutable: true}, S: set<K>}"
    assert "by identity" in against(tmp_path, keyed, keyed.replace("true", "false"), "c")
    assert "by value" in against(tmp_path, keyed.replace("true", "false"), keyed, "c")
    assert "keep 'tracked'" in against(tmp_path, f"tracked: true\n{TREE}", TREE, "c")
    assert against(tmp_path, TREE, f"tracked: true\n{TREE}", "c") == ""


# A tracked schema, an edit that stored JSON survives, and words of what it does to stored streams.
STREAM_EDITS = [
    ("A: {fields: {n: int}}, W: int", "n: int>>n: W", "'A.n' was int32, which is not stored as W"),
    ("A: {fields: {m: 'map<int, int>'}}", "map<int>>map<string", "'A.m' was map<int32, int32>"),
    ("A: {fields: {n: int}}", "A: {>>A: {immutable: true, ", "'A' is now immutable"),
    ("A: {clonable: false}", "A: {>>B: {json: {aliases: [A]}, ", None),
    ("A: {clonable: false, json: {aliases: [Old]}}", "[Old]>>[]", "may call 'A' 'Old'"),
    ("A: {fields: {more: {type: 'map<string, Ref>', json: {rest: true}}}}", "more>>extra", "the key 'more'"),
    ("A: {fields: {n: int}}", "tracked: true>>", "can no longer record 'A'"),
    ("A: {fields: {n: int, s: set<int>}}", "int, s: set>>int64, x: list<A>, s: list", None),
]  # fmt: skip


@pytest.mark.parametrize(("types", "edit", "words"), STREAM_EDITS, ids=range(len(STREAM_EDITS)))
def test_an_edit_that_only_streams_may_mind(tmp_path, types, edit, words):
    old = f"tracked: true\ntypes: {{{types}}}"
    new = old.replace(*edit.split(">>"))
    said = against(tmp_path, old, new)
    assert said.count("error: ") == said.count("error: breaks stored streams: ")
    assert words in said if words else not said
    untracked = (schema.replace("tracked: true", "") for schema in (old, new))
    assert against(tmp_path, *untracked) == ""


def test_two_lists_in_one_union_are_not_mistaken_for_each_other(tmp_path):
    schema = """types: {Numbers: list<int>, Words: list<string>, Column: {one_of: {n: Numbers, w: Words}},
        Bare: {fields: {data: Column}}, Titled: {fields: {data: Column, title: optional<string>}},
        Chart: {one_of: {bare: Bare, titled: Titled}}}"""
    assert against(tmp_path, schema, schema) == ""


def test_a_syntax_tree_of_many_kinds_may_gain_one(tmp_path):
    def tree(count):
        kinds = "".join(
            f"  K{n}: {{fields: {{left: optional<Expr>, own{n}: optional<int>}}}}\n"
            for n in range(count)
        )
        return f"types:\n{kinds}  Expr: {{one_of: {{{', '.join(f'k{n}: K{n}' for n in range(count))}}}}}"

    assert against(tmp_path, tree(64), tree(65)) == ""

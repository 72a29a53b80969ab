"""Each limit takes what reaches it and refuses what passes it. Long chains need no recursion."""

import pytest

from generator.base import limits
from support.loading import load, messages

BLOCK = "structs:\n  Block: {fields: {cells: 'array<double, 65536>'}}\n"


def lines(first, pattern, count):
    return first + "".join(pattern.format(n=n, previous=n - 1) + "\n" for n in range(1, count))


def aliased(size):
    """A file in which aliases repeat a text `size` times."""
    return lines(
        f"types:\n  T0: {{doc: &d {'x' * (limits.MIB - 3)}}}\n", "  T{n}: {{doc: *d}}", size + 1
    )


def defaults(size):
    """A file whose defaults hold `size` values."""
    rows, rest = divmod(size, 1_000)
    return f"""
        structs: {{Row: {{fields: {{cells: 'array<int8, 1000>'}}}}}}
        types:
          Rows: {{wraps: {{type: list<Row>, default: {[{}] * rows}}}}}
          Rest: {{wraps: {{type: list<int8>, default: {[0] * rest}}}}}
        """


SCHEMAS = {
    "16 MiB": (limits.FILE_BYTES, lambda size: b"#" * size),
    "64 MiB of text": (limits.ALIASED_TEXT // limits.MIB, aliased),
    "20,000 declarations": (
        limits.DECLARATIONS,
        lambda size: lines("enums: {E: [a]}\ntypes:\n", "  T{n}:", size),
    ),
    "64 levels": (
        limits.INHERITANCE,
        lambda size: lines("types:\n  T0:\n", "  T{n}: {{extends: T{previous}}}", size),
    ),
    "32 levels": (
        limits.STRUCT_NESTING,
        lambda size: lines(
            "structs:\n  S0: {fields: {a: int}}\n",
            "  S{n}: {{fields: {{a: {{type: S{previous}, default: {{}}}}}}}}",
            size,
        ),
    ),
    "65,536": (limits.ARRAY_LENGTH, lambda size: f"types: {{A: 'array<int8, {size}>'}}"),
    "1 MiB": (2, lambda size: BLOCK + f"  S: {{fields: {{a: 'array<Block, {size}>'}}}}"),
    "64 MiB for": (
        128,
        lambda size: (
            BLOCK
            + "types: {A: {fields: {a: Block}},"
            + f" B: {{extends: A, fields: {{b: 'array<Block, {size - 1}>'}}}}}}"
        ),
    ),
    "2,000,000 values": (limits.DEFAULT_VALUES, defaults),
    "255 characters": (limits.NAME_LENGTH, lambda size: f"types: {{{'A' * size}: int}}"),
    "30,000 fields": (
        limits.PARAMETERS,
        lambda size: lines("types:\n A:\n  fields:\n", "   f{n}: int", size + 1),
    ),
    "30,000 parameters": (
        limits.PARAMETERS,
        lambda size: lines(
            "types:\n A:\n  methods:\n   m:\n    params:\n", "     p{n}: int", size + 1
        ),
    ),
}


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_limit_is_exact_and_its_refusal_names_it(tmp_path, name):
    size, schema = SCHEMAS[name]
    assert messages(tmp_path, schema(size)) == []
    [message] = messages(tmp_path, schema(size + 1))
    assert f"limit of {name}" in message


@pytest.mark.parametrize(("depth", "refused"), [(32, False), (33, True), (100_000, True)])
def test_nesting(tmp_path, depth, refused):
    [message] = messages(tmp_path, "[" * depth + "]" * depth)
    assert ("limit of 32" in message) == refused


@pytest.mark.parametrize(("nodes", "refused"), [(limits.NODES, False), (limits.NODES + 1, True)])
def test_nodes_are_counted_with_aliases_expanded(tmp_path, nodes, refused):
    rows, rest = divmod(nodes - 1, 1_000)
    [message] = messages(tmp_path, f"[&row [{'x,' * 999}], {'*row,' * (rows - 1)} {'x,' * rest}]")
    assert ("limit of 2,000,000" in message) == refused


@pytest.mark.parametrize(("nodes", "refused"), [(3_000, False), (3_001, True)])
def test_nodes_that_are_written_out_are_counted_before_any_is_built(
    tmp_path, monkeypatch, nodes, refused
):
    monkeypatch.setattr(limits, "NODES", 3_000)
    [message] = messages(tmp_path, "[!first [], " + "[x], " * 1_000 + "x, " * (nodes - 2_002) + "]")
    assert ("YAML nodes" if refused else "'!first'") in message


def test_counting_stops_at_deep_nesting(tmp_path):
    [message] = messages(tmp_path, "[" * (limits.NODES + 1))
    assert "limit of 32" in message


def test_reading_stops_at_too_many_declarations(tmp_path):
    [message] = messages(tmp_path, lines("types:\n", "  T{n}:", 21_000) + "  {{ never read")
    assert "limit of 20,000 declarations" in message


def test_padding_counts_towards_a_structs_size(tmp_path):
    schema = """
        structs:
          Loose: {fields: {a: int8, b: double, c: int8}}
          Many: {fields: {all: 'array<Loose, 65536>'}}
        """
    assert messages(tmp_path, schema) == ["'Many' is larger than the limit of 1 MiB for a struct"]


def test_a_long_chain_of_imports(tmp_path):
    chain = {f"m{n}": f"imports: [../{tmp_path.name}/m{n + 1}.yaml]" for n in range(1_200)}
    assert len(load(tmp_path, "imports: [m0.yaml]", **chain, m1200="").closure) == 1_202


@pytest.mark.parametrize(
    ("key", "body", "words"),
    [
        ("types", "{{fields: {{a: T{}}}}}", "requires itself"),
        ("types", "{{extends: T{}}}", "inheritance cycle"),
        ("structs", "{{fields: {{a: T{}}}}}", "holds itself"),
    ],
)
def test_a_long_cycle_is_one_short_message(tmp_path, key, body, words):
    entries = [f"  T{n}: {body.format((n + 1) % 2_000)}" for n in range(2_000)]
    [message] = messages(tmp_path, "\n".join([f"{key}:", *entries]))
    assert words in message
    assert len(message) < 200

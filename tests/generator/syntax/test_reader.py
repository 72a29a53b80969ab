import pytest

from generator.base.diagnostics import Diagnostics
from generator.syntax import reader
from support.loading import plain


def read(source):
    diagnostics = Diagnostics()
    root = reader.read(source if isinstance(source, bytes) else source.encode(), "a", diagnostics)
    assert not diagnostics.failed, diagnostics.format(colour=False)
    return root


def test_scalars_stay_text():
    words = ["on", "no", "null", "~", "1.10", "010", "1e3", "2001-01-01", "1:30", "="]
    assert plain(read(f"[{', '.join(words)}, !!int 7]")) == [*words, "7"]


@pytest.mark.parametrize(
    "source",
    [
        "a: {b: é}",
        "\ufeffa:\r\n  b: é\r\n",
        "a:\r  b: é\r",
        "%YAML 1.2\n---\n# comment\n\na :   \n\n      'b': \"é\"  # comment\n...\n",
        "---\n---\na: {b: é,}\n---\n",
        "a:\n\t\n\t# comment\n  \t# comment\n  b: é\r\n  \t \r\n\t",
        "a:\t{b:\té}\t",
        '{\n\t"a": {"b":"\\u00e9"}\n}',
        "\ufeffa: {b: é}".encode("utf-16-le"),
        "\ufeffa: {b: é}".encode("utf-16-be"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(source):
    assert plain(read(source)) == {"a": {"b": "é"}}


@pytest.mark.parametrize("source", ["", "# only a comment\n", "---\n"])
def test_an_empty_file_is_blank(source):
    assert read(source).blank


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_messages_show_the_line_whatever_the_encoding(encoding):
    diagnostics = Diagnostics()
    reader.read("\ufeff{é: 1, é: 2}".encode(encoding), "a", diagnostics)
    assert diagnostics.format(colour=False).splitlines()[:3] == [
        "a:1:8: error: duplicate key 'é'",
        "    1 | {é: 1, é: 2}",
        "      |        ^",
    ]


@pytest.mark.parametrize("value", ["list<X>", "'list<X>'", "&t list<X>", '!!str "list<X>"'])
def test_a_character_of_a_value_knows_its_column(value):
    line = f"é: {value}"
    _, text = read(f"\n{line}").entries["é"]
    assert text.at(5) == ("a", 2, line.index("X") + 1)


def test_own_keys_win_over_merged_ones_and_earlier_merges_over_later():
    root = read("a: &a {x: a, y: a}\nb: &b {y: b, z: b}\nc: {w: c, <<: [*a, *b], x: c}")
    assert list(plain(root)["c"].items()) == [("w", "c"), ("x", "c"), ("y", "a"), ("z", "b")]


def test_an_own_key_before_the_merge_wins_too():
    assert plain(read("{x: own, <<: {x: merged}}")) == {"x": "own"}


def test_tabs_in_a_block_of_text_are_kept():
    assert plain(read("a: |\n  x\n  \t\n  \t# y\n\t\nb: c")) == {"a": "x\n\t\n\t# y\n", "b": "c"}


def test_a_quoted_merge_key_is_an_ordinary_key():
    assert plain(read("{'<<': 1}")) == {"<<": "1"}


def test_an_alias_means_the_latest_anchor():
    assert plain(read("[&a 1, *a, &a 2, *a]")) == ["1", "1", "2", "2"]


@pytest.mark.parametrize(
    "written", ["map<K, V>", "map<K,V>", "map<K,   V>", "array<T, 3>", "map<K, array<T, 3>>"]
)
def test_a_type_that_yaml_splits_at_its_comma_is_mended(written):
    root = read(f"{{a: &t {written}, b: {written}, c: *t}}")
    assert plain(root) == {"a": written, "b": written, "c": written}


def test_other_text_is_not_joined():
    assert plain(read("{a: 1 + 1 < 3, b, c: 'x<', d}")) == {
        "a": "1 + 1 < 3",
        "b": "",
        "c": "x<",
        "d": "",
    }

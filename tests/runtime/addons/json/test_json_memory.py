"""Beyond the text, reading holds little more than its result, whatever the shape."""

import pytest
from json_programs import COMMENTS, GRAPH, HERE, IGNORE_UNKNOWN

from harness import ASAN, Project, run

COUNT = 30_000
SLACK = 64 * 1024


def many(item):
    return ",".join(item.replace("#", str(number)) for number in range(COUNT))


# The class, the flags, and a text in which @ stands for many of the item.
SHAPES = {
    "numbers": ("Numbers", 0, "[@]", "#"),
    "records": ("Cell", 0, '{"cells":[@]}', '{"n":#}'),
    "standard values": ("Ref", 0, '{"a":[[@]]}', '{"n":[#,"\\u0000"]}'),
    "one escaped string": ("Ref", 0, '["@"]', "line #\\n"),
    "one long number": ("Ref", 0, f"[0.{'3' * 10 * COUNT}]", ""),
    "the tag last": ("Sheet", 0, '{"rows":[@],"type":"table"}', "[#]"),
    "every tag last": ("Sheet", 0, '{"sheets":[@],"type":"table"}', '{"rows":[],"type":"table"}'),
    "a union's last case": ("Either", 0, "[@]", '{"n":#}'),
    "many unions": ("Eithers", 0, "[@]", "[#]"),
    "unions in a union": ("Either", 0, "[@]", "[#]"),
    "an ignored array": ("Cell", IGNORE_UNKNOWN, '{"other":[@]}', '{"n":[#,"text"]}'),
    "comments": ("Numbers", COMMENTS, "[@,]", "# /* a note */"),
    "a tree as a graph": ("Cell", GRAPH, '{"cells":[@]}', '{"n":#}'),
}


@pytest.fixture(scope="module")
def weigh(tmp_path_factory, runtime):
    """Gives the highest peak over a text and damaged copies of it, and the size of its result."""
    project = Project(tmp_path_factory.mktemp("weigh"), runtime)
    project.generate(HERE / "weighed.yaml")
    program = project.build(HERE / "weigh.c", flavour=ASAN, addons=["json", "reflect"])

    def call(cls, flags, text):
        texts = [text, text[:-1], text[:-2] + "\1" + text[-2:], text + "]"]
        paths = [project.write(f"{i}.json", each) for i, each in enumerate(texts)]
        lines = run(program, cls, flags, *paths).stdout.splitlines()
        peaks, results, accepted = zip(*(map(int, line.split()) for line in lines), strict=True)
        assert accepted == (1, 0, 0, 0)
        return max(peaks), results[0]

    return call


@pytest.mark.parametrize("shape", SHAPES)
def test_the_peak_is_the_result(shape, weigh):
    cls, flags, frame, item = SHAPES[shape]
    peak, result = weigh(cls, flags, frame.replace("@", many(item)))
    assert peak <= result + SLACK


def test_a_large_map_also_holds_the_table_that_it_outgrew(weigh):
    peak, result = weigh("Counts", 0, "{" + many('"key #":#') + "}")
    assert peak <= result * 1.5 + SLACK


def test_an_ignored_object_costs_a_table_of_its_keys(weigh):
    """That finds a key that comes twice."""
    peak, _ = weigh("Cell", IGNORE_UNKNOWN, '{"other":{' + many('"key #":#') + "}}")
    assert peak <= 32 * COUNT

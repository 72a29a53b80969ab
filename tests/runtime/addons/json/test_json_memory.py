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
    "an ignored array": ("Cell", IGNORE_UNKNOWN, '{"other":[@]}', '{"n":[#,"text"]}'),
    "comments": ("Numbers", COMMENTS, "[@,]", "# /* a note */"),
    "a tree as a graph": ("Cell", GRAPH, '{"cells":[@]}', '{"n":#}'),
}


@pytest.fixture(scope="module")
def weigh(tmp_path_factory, runtime):
    """Gives the peak and the result of a text, after checking that damaged ones take no more."""
    project = Project(tmp_path_factory.mktemp("weigh"), runtime)
    project.generate(HERE / "weighed.yaml")
    program = project.build(HERE / "weigh.c", flavour=ASAN, addons=["json", "reflect"])

    def call(cls, flags, text):
        texts = [text, text[:-1], text[:-2] + "\1" + text[-2:], text + "]"]
        paths = [project.write(f"{i}.json", each) for i, each in enumerate(texts)]
        lines = run(program, cls, flags, *paths).stdout.splitlines()
        (peak, result, accepted), *damaged = (map(int, line.split()) for line in lines)
        assert accepted
        for damaged_peak, _, damage_accepted in damaged:
            assert not damage_accepted and damaged_peak <= peak + SLACK
        return peak, result

    return call


@pytest.mark.parametrize("shape", SHAPES)
def test_the_peak_is_the_result(shape, weigh):
    cls, flags, frame, item = SHAPES[shape]
    peak, result = weigh(cls, flags, frame.replace("@", many(item)))
    assert peak <= result + SLACK


def test_a_large_map_also_holds_the_table_that_it_outgrew(weigh):
    peak, result = weigh("Counts", 0, "{" + many('"key #":#') + "}")
    assert peak <= result * 1.5 + SLACK


def test_an_ignored_object_takes_no_more_than_a_map_of_its_keys(weigh):
    """They are kept for a while, to find one that comes twice."""
    members = "{" + many('"key #":#') + "}"
    peak, _ = weigh("Cell", IGNORE_UNKNOWN, f'{{"other":{members}}}')
    assert peak <= weigh("Counts", 0, members)[0] + SLACK

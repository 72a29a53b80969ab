"""A schema's types, used from Python. The library runs under REF_DEBUG."""

import copy
import ctypes
import dataclasses
import enum
import gc
import pickle
from collections.abc import Mapping, MutableMapping, MutableSequence, MutableSet
from concurrent.futures import ThreadPoolExecutor

import pytest

from generator import RefusedError
from support.conversions import REFUSED, ROWS, disagreements


def as_in_json(value):
    if dataclasses.is_dataclass(value):
        return dataclasses.asdict(value)
    if isinstance(value, Mapping):
        return {str(key): item for key, item in value.items()}
    return value.name if isinstance(value, enum.Enum) else value


def test_it_follows_the_table_of_conversions(zoo):
    def outcome(row):
        slots = zoo.Slots()
        try:
            setattr(slots, row.field, row.given)
        except RefusedError:
            assert slots == zoo.Slots()
            return REFUSED
        stored = as_in_json(getattr(slots, row.field))
        if row.field == "f32" and row.stored != REFUSED:
            return row.stored if stored == ctypes.c_float(row.stored).value else stored
        return stored

    assert disagreements(map(outcome, ROWS)) == []


def test_classes_follow_the_schema(zoo):
    rock = zoo.Rock("r", 2.5, op=zoo.Op.minus)
    assert isinstance(rock, zoo.Thing) and isinstance(rock, zoo.Solid)
    assert not isinstance(zoo.Thing("t"), zoo.Solid)
    assert (rock.name, rock.weight, rock.op.value, rock.radius()) == ("r", 2.5, -4, 2.5)
    assert (zoo.__doc__, zoo.Keeper.__doc__) == ("Types for the binding's tests.", "Keeps animals.")
    assert (zoo.Keeper.age.__doc__, zoo.Keeper.ask.__doc__) == ("In years.", "Calls the namer.")
    assert repr(zoo.Money(5)) == "Money(cents=5)"
    assert repr(zoo.Id(text="a")) == "Id(text='a')"
    assert list(zoo.Trail([zoo.Vec2(1)]).value) == [zoo.Vec2(1, 9)]


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (lambda z, t: z.Thing(), RefusedError, "name: a value is required"),
        (lambda z, t: z.Thing("a", "b"), RefusedError, "takes 1"),
        (lambda z, t: z.Thing("a", name="b"), RefusedError, "twice"),
        (lambda z, t: z.Thing("a", nme=1), RefusedError, "no field nme"),
        (lambda z, t: z.Thing("refused"), RefusedError, "init hook"),
        (lambda z, t: z.Shape(), RefusedError, "abstract"),
        (lambda z, t: setattr(t, "nme", "x"), AttributeError, "nme"),
        (lambda z, t: setattr(t, "anchor", z.Vec2(1)), AttributeError, "setter"),
        (lambda z, t: setattr(t, "name", 2**70), RefusedError, "does not fit"),
        (lambda z, t: setattr(t, "op", z.Side.left), RefusedError, "expected Op, not Side"),
        (lambda z, t: setattr(t, "next", z.Money(1)), RefusedError, "expected Thing, not Money"),
        (lambda z, t: setattr(t.position, "x", 3), AttributeError, "x"),
        (lambda z, t: t.history.append(3), RefusedError, "readonly"),
        (lambda z, t: t.words.extend(["a", 1]), RefusedError, "expected string"),
        (lambda z, t: t.scores.update(a=1, b="x"), RefusedError, "expected int32"),
        (lambda z, t: t.scores.update({"a": 1, 2: 2}), RefusedError, "expected string"),
        (lambda z, t: t.ids.__ior__([1, 0.5]), RefusedError, "does not fit"),
        (lambda z, t: t.ids.__ixor__([1, 2, 2.5]), RefusedError, "does not fit"),
        (lambda z, t: t.corners.append(z.Vec2(1)), RefusedError, "corners"),
        (lambda z, t: t.corners.insert(0, z.Vec2(1)), RefusedError, "keeps its length"),
        (lambda z, t: t.words[0], IndexError, "no item 0"),
        (lambda z, t: t.scores["a"], KeyError, "a"),
        (lambda z, t: t.handle, AttributeError, "extern"),
        (lambda z, t: t.grow(), RefusedError, r"takes \(by\)"),
        (lambda z, t: t.hit.emit("x"), RefusedError, "hit.damage"),
        (lambda z, t: t.hit.connect(3), RefusedError, "expected OnHit"),
        (lambda z, t: hash(t), TypeError, "unhashable"),
        (lambda z, t: pickle.dumps(t), TypeError, "cannot be pickled"),
    ],
)
def test_a_mistake_raises_and_changes_nothing(zoo, action, error, words):
    thing = zoo.Thing("t")
    with pytest.raises(error, match=words):
        action(zoo, thing)
    assert thing == zoo.Thing("t")


def test_values_of_every_kind(zoo):
    thing = zoo.Thing("a\0\udcff", data=b"\0\xff", sides=zoo.Side.left | zoo.Side.top)
    assert (thing.name, thing.data, thing.note) == ("a\0\udcff", b"\0\xff", None)
    assert list(thing.sides) == [zoo.Side.left, zoo.Side.top]
    thing.grid = zoo.Grid(zoo.Vec2(0.1), range(12))
    assert thing.grid.origin == zoo.Vec2(0.1, 9) and thing.spread(thing.grid).cells[0] == 11
    thing.position = dataclasses.replace(thing.position, x=3)
    assert thing.position == zoo.Vec2(3)
    thing.id = zoo.Id(number=1)
    thing.id.none = None
    assert thing.id.case == "none" and not hasattr(thing.id, "number")
    assert zoo.Thing("t").describe(None, "-", thing.position, data=b"ab", other=None) == (
        "t (none) - 9 2 (none)"
    )
    thing.any = zoo.RefString("s")
    assert thing.any.value == "s"
    walls = zoo.Walls(costs={zoo.Side.left | zoo.Side.top: 1})
    assert walls.costs == {zoo.Side.left | zoo.Side.top: 1}


def test_copies_and_equality(zoo):
    root = zoo.Thing("root", children=[zoo.Thing("a")])
    root.children[0].parent = root
    deep, shallow = copy.deepcopy(root), copy.copy(root)
    assert deep == root and deep.children[0].parent is deep
    assert shallow is not root and shallow.children[0] is root.children[0]
    assert copy.deepcopy(zoo.Keeper()).age == 31
    assert len({zoo.Money(1), zoo.Money(1), zoo.Money(2)}) == 2
    assert copy.copy(root.history) == [1, 2] and type(copy.copy(root.scores)) is dict


def test_a_list_is_live_and_acts_as_pythons_does(zoo):
    words, model = zoo.Thing("t").words, []
    assert isinstance(words, MutableSequence)
    for edit in [
        lambda x: x.extend("dcba"),
        lambda x: x.insert(-1, "c"),
        lambda x: x.insert(99, "e"),
        lambda x: x.__setitem__(-1, "f"),
        lambda x: (x.count("c"), x.index("c"), x.index("c", 2), "z" in x, 5 in x, x[::2]),
        lambda x: x.remove("c"),
        lambda x: x.pop(0),
        lambda x: x.reverse(),
        lambda x: x.__setitem__(slice(1, 2), ["y", "z"]),
        lambda x: x.__delitem__(slice(0, 1)),
        lambda x: x.sort(reverse=True),
        lambda x: x.clear(),
    ]:
        assert edit(words) == edit(model) and words == model
    assert 0.1 in zoo.Keeper(weights=[0.1]).weights


def test_lists_match_objects_by_identity_and_swap_structs(zoo):
    a, twin = zoo.Thing("a"), zoo.Thing("a")
    thing = zoo.Thing("t", children=[a, twin], corners=[zoo.Vec2(1), zoo.Vec2(2)])
    assert (thing.children.index(twin), thing.children.count(a)) == (1, 1)
    assert zoo.Thing("a") not in thing.children
    thing.children.remove(twin)
    assert thing.children[0] is a
    thing.corners[0], thing.corners[1] = thing.corners[1], thing.corners[0]
    assert [corner.x for corner in thing.corners] == [2, 1] and zoo.Vec2(1) in thing.corners


def test_maps_and_sets(zoo):
    thing, till = zoo.Thing("t"), zoo.Till()
    assert isinstance(thing.places, MutableMapping) and isinstance(thing.tags, MutableSet)
    thing.places[-7] = zoo.Vec2(1)
    thing.by_op[zoo.Op.minus] = thing.spawn("x")
    assert thing.places == {-7: zoo.Vec2(1)} and list(thing.by_op) == [zoo.Op.minus]
    assert thing.places.pop(-7).x == 1 and thing.places.get(2**40) is None
    thing.tags |= {"a", "b"}
    thing.tags.discard("a")
    assert thing.tags == {"b"} and thing.tags | {"c"} == {"b", "c"}
    till.notes[zoo.Money(5)] = 1
    till.notes[zoo.Money(5)] += 1
    till.seen.add(zoo.Money(5))
    till.seen.add(zoo.Money(5))
    assert till.notes == {zoo.Money(5): 2} and till.seen == {zoo.Money(5)}


def test_operators_on_sets_of_objects_go_by_identity(zoo):
    a, twin, c = map(zoo.Thing, "aac")
    ours, theirs = zoo.Thing("t", friends=[a, c]), zoo.Thing("t", friends=[twin, c])
    [common], [own] = ours.friends & theirs.friends, ours.friends - [twin, c]
    assert common is c and own is a and len(ours.friends | theirs.friends) == 3
    ours.friends ^= theirs.friends
    ours.friends &= [twin, c]
    assert len(ours.friends) == 1 and twin in ours.friends
    assert zoo.Till(seen=[zoo.Money(1)]).seen - [zoo.Money(1)] == set()


def test_none_is_no_object(zoo):
    assert zoo.Thing("t", any=None) == zoo.Thing("t")
    assert zoo.Branch("b").lacks() and zoo.Branch("b").lacks(None)


def test_a_tree_keeps_its_links_back(zoo):
    a, b, c = map(zoo.Branch, "abc")
    root = zoo.Branch("root", twigs=[a, b, c])
    root.twigs.reverse()
    a.twigs.append(b)
    assert [twig.name for twig in root.twigs] == ["c", "a"] and b.stem is a
    with pytest.raises(RefusedError, match="inside itself"):
        b.twigs.append(root)
    for series in ([c, root], [c, b]):
        with pytest.raises(RefusedError, match="inside itself"):
            b.twigs.extend(series)
    with pytest.raises(RefusedError, match="init hook"):
        zoo.Branch("refused", twigs=[c])
    assert c.stem is root
    del root
    assert a.stem is None


def test_signals(zoo):
    thing, heard = zoo.Thing("t"), []

    @thing.hit.connect
    def once(damage):
        thing.hit.disconnect(once)
        heard.append(-damage)

    thing.hit.connect(heard.append)
    thing.hit.emit(1)
    thing.hit.emit(damage=2)
    assert heard == [-1, 1, 2] and heard.append in thing.hit and once not in thing.hit
    thing.hit.clear()
    assert len(thing.hit) == 0


def test_an_exception_in_a_callback_reaches_the_caller(zoo):
    keeper = zoo.Keeper(namer=lambda where, thing: f"{where.y} {thing}")
    assert keeper.ask() == "2.0 None" and keeper.namer(zoo.Vec2(0), None) == "9.0 None"
    keeper.namer = lambda *_: 1 / 0
    with pytest.raises(ZeroDivisionError):
        keeper.ask()
    keeper.namer = lambda *_: 7
    with pytest.raises(RefusedError, match="the result: expected string"):
        keeper.ask()
    thing = zoo.Thing("t", hit=[lambda _: 1 / 0, lambda _: [].pop()])
    with pytest.raises(ExceptionGroup) as group:
        thing.hit.emit(1)
    assert [type(each) for each in group.value.exceptions] == [ZeroDivisionError, IndexError]


def test_a_dying_object_can_be_read_only_during_the_callback(zoo):
    kept = []
    keeper = zoo.Keeper(age=3)
    keeper.died.connect(lambda dying: kept.extend([dying.age, dying, dying.weights]))
    del keeper
    assert kept[0] == 3
    for use in (lambda: kept[1].age, lambda: len(kept[2]), lambda: zoo.Keeper(friend=kept[1])):
        with pytest.raises(ReferenceError):
            use()


def test_an_object_that_only_its_own_listener_refers_to_is_collected(zoo):
    counter = zoo.Keeper()
    gc.collect()
    before = counter.living()

    def knot():
        outer = zoo.Keeper(friend=zoo.Keeper())
        outer.friend.namer = lambda *_: str(outer.age)
        return outer

    knot()
    counter.friend = knot()  # which only C holds
    clone = copy.deepcopy(knot().friend)  # whose namer keeps the original alive
    gc.collect()
    assert counter.living() == before + 5
    assert counter.friend.friend.ask() == clone.ask() == "30"
    counter.friend = clone = None
    gc.collect()
    assert counter.living() == before


def test_threads_take_turns(zoo):
    thing = zoo.Thing("t")

    def work(_):
        for _ in range(200):
            thing.next = zoo.Thing("n")
            assert thing.next.name == "n"

    with ThreadPoolExecutor(3) as threads:
        list(threads.map(work, range(3)))


def test_a_finalizer_cannot_reach_an_object_that_was_collected_with_it(zoo):
    outcomes = []

    class Owner:
        def __del__(self):
            outcomes.append(repr(self.thing))

    owner = Owner()
    owner.thing, owner.cycle = zoo.Thing("t"), owner
    del owner
    gc.collect()
    assert outcomes == ["<destroyed Thing>"]


def test_a_wrapper_of_a_container_can_be_used_as_that_container(zoo):
    trail = zoo.Trail([zoo.Vec2(1)])
    trail.append(zoo.Vec2(2))
    del trail[0]
    assert (len(trail), list(trail), trail[0]) == (1, [zoo.Vec2(2)], zoo.Vec2(2))
    table, members = zoo.RefDictionary(), zoo.RefSet()
    table["members"] = members  # an empty one is false, but is still an object
    assert dict(table)["members"] is members
    members.add(trail)
    assert trail in members
    assert not hasattr(zoo.RefString("text"), "__len__")

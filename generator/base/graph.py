"""Orders declarations or files by what they depend on, with no recursion, and finds cycles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

_Node = TypeVar("_Node")
_Edge = TypeVar("_Edge")


def dependencies_first(
    roots: Iterable[_Node],
    edges: Callable[[_Node], Iterable[tuple[_Edge, _Node]]],
    on_cycle: Callable[[list[_Node], list[_Edge]], None],
) -> list[_Node]:
    """Every node that the roots reach, each after those that its edges lead to, cycles aside.

    `on_cycle` gets a cycle's nodes, and the edge that leaves each one. A cycle that runs through
    one already reported is passed over, as the same fix may well cure both.
    """
    done: dict[_Node, None] = {}
    for root in roots:
        if root not in done:
            _walk(root, edges, on_cycle, done)
    return list(done)


def post_order(
    roots: Iterable[_Node], successors: Callable[[_Node], Iterable[_Node]]
) -> list[_Node]:
    """The same order, where a cycle is impossible or no mistake."""
    return dependencies_first(roots, lambda node: enumerate(successors(node)), lambda *_: None)


def _walk(
    root: _Node,
    edges: Callable[[_Node], Iterable[tuple[_Edge, _Node]]],
    on_cycle: Callable[[list[_Node], list[_Edge]], None],
    done: dict[_Node, None],
) -> None:
    path, pending, depths = [root], [iter(edges(root))], {root: 0}
    taken: list[_Edge] = []
    reported = 0  # how much of the path leads to a reported cycle, or lies on one
    while path:
        step = next(pending[-1], None)
        if step is None:
            done[path.pop()] = None
            pending.pop()
            del taken[-1:]
            reported = min(reported, len(path))
            continue
        edge, node = step
        if node in done:
            continue
        if node not in depths:
            depths[node] = len(path)
            path.append(node)
            taken.append(edge)
            pending.append(iter(edges(node)))
        elif (start := depths[node]) >= reported or node is path[-1]:
            on_cycle(path[start:], [*taken[start:], edge])
            reported = len(path)


def show_cycle(names: list[str]) -> str:
    """`a -> b -> a`, without the middle of a long cycle."""
    shown = names if len(names) <= 8 else [*names[:4], "...", *names[-3:]]
    return " -> ".join([*shown, names[0]])


def components(successors: Mapping[_Node, Iterable[_Node]]) -> dict[_Node, _Node]:
    """For each node, one that stands for all those that it both reaches and is reached from."""
    order = post_order(successors, successors.__getitem__)
    predecessors: dict[_Node, list[_Node]] = {node: [] for node in order}
    for node in order:
        for successor in successors[node]:
            predecessors[successor].append(node)
    leaders: dict[_Node, _Node] = {}
    for leader in reversed(order):
        waiting = [leader]
        while waiting:
            if (node := waiting.pop()) not in leaders:
                leaders[node] = leader
                waiting += predecessors[node]
    return leaders

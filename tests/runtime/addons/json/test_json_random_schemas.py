"""Objects of random types are read and written as the manual says."""

import json
from contextlib import suppress
from random import Random

import pytest
from json_programs import COMMENTS, GRAPH, HERE
from random_documents import Documents, Unfit, with_aliases
from random_texts import Speller, rewrite_texts

from generator.base.diagnostics import Diagnostics
from generator.capi.names import type_name
from generator.check import loader
from harness import ASAN
from properties.random_projects import FIND_EXTERNS, draw_schemas, write_users_functions
from properties.seeds import seeds


@pytest.mark.parametrize("seed", seeds(3))
def test_documents_come_back(project, seed):
    schemas = draw_schemas(project, seed)
    project.generate(*schemas)
    sources = [HERE / "rewrite_texts.c", write_users_functions(project)]
    program = project.build(
        *sources, flavour=ASAN, addons=["json"], flags=[FIND_EXTERNS, "-rdynamic", "-ldl"]
    )

    def rewritten(type_, texts, flags=0):
        lines = rewrite_texts(program, type_name(type_), list(map(str.encode, texts)), flags)
        for text, line in zip(texts, lines, strict=True):
            assert not line.startswith("error: "), f"{type_name(type_)}: {line}, for {text}"
        return list(map(json.loads, lines))

    random = Random(seed)
    speller = Speller(random, comments=True, shuffles=True)
    types = [type_ for module in loader.load(schemas, [], Diagnostics()) for type_ in module.types]
    documents = Documents(random, types)
    tried = 0
    for type_ in types:
        values = []
        for _ in range(12):
            with suppress(Unfit):
                values.append(documents.draw(type_))
        if not values:
            continue
        tried += 1
        texts = list(map(json.dumps, values))
        for flags in 0, GRAPH:
            assert list(map(json.dumps, rewritten(type_, texts, flags))) == texts, type_name(type_)
        respelled = [speller.spell(with_aliases(random, value)) for value in values]
        assert rewritten(type_, respelled, COMMENTS) == values, type_name(type_)
    assert tried

/*
 * Holds a clone to the rules, field by field. A clone hook may do as it likes with `reset` fields
 * and plain externs, and may aim a weak field at any copy: in its own object or one that it holds.
 * There it may also set callbacks of its own, and connect them.
 */
#ifndef REF__TESTING_CHECK_CLONE_H
#define REF__TESTING_CHECK_CLONE_H

#include "failure_paths.h"
#include "walk_graph.h"

typedef struct Ref__Comparison {
    Ref__Tracked *source;
    const Ref__TestField *field;
    size_t index; /* among the objects in the source's field, which is in the second reading */
    bool partial; /* the walk may have missed objects that were copied */
    bool shallow; /* the copy is ref_copy()'s */
} Ref__Comparison;

static _Noreturn void ref__fail_field(const Ref__Comparison *at, const char *problem) {
    ref__fail_at(at->source, at->field, ref__seen_object(&ref__readings.second, at->index), "%s",
                 problem);
}

static _Noreturn void ref__fail_objects(const Ref__Comparison *at, const Ref__Tracked *copy,
                                        const Ref__Tracked *source) {
    ref__fail_at(at->source, at->field, ref__seen_object(&ref__readings.second, at->index),
                 "is %s in the clone, but %s in the source", ref__shown_object(copy),
                 ref__shown_object(source));
}

static void ref__pair(Ref__Tracked *copy, Ref__Tracked *source) {
    ref__visit(copy)->twin = source;
    ref__visit(source)->twin = copy;
    copy->closes_cycle_to = source->closes_cycle_to;
}

static void ref__compare_deep(const Ref__Comparison *at, Ref__Tracked *copy, Ref__Tracked *source) {
    if (ref__visit(copy)->reached) {
        ref__fail_field(at, "is deep, but the clone holds an object of the source's, not a copy");
    }
    if (copy->cls != source->cls) {
        ref__fail_objects(at, copy, source);
    }
    if (source->visit.twin && source->visit.twin != copy) {
        ref__fail_field(at, "holds a second copy of an object: a diamond or a cycle was lost");
    }
    if (copy->visit.twin && copy->visit.twin != source) {
        ref__fail_field(at, "holds a copy that also stands for another object of the source");
    }
    ref__pair(copy, source);
}

static void ref__compare_link(const Ref__Comparison *at, Ref__Tracked *copy, Ref__Tracked *source) {
    if (ref__visit(source)->reached) {
        if (source->visit.twin && copy != source->visit.twin) {
            ref__fail_field(at, "has `clone: link` and its target was copied, but does not lead to "
                                "the copy");
        }
    } else if (copy != source && !at->partial) {
        ref__fail_field(at, "has `clone: link` and nothing else copies its target, but the clone "
                            "holds another object");
    }
}

static void ref__count_holder(const Ref__Comparison *at, Ref__Tracked *held) {
    if (++ref__visit(held)->holders > ref_count(held->object)) {
        ref__fail_field(at, "holds an object that has more holders than references");
    }
}

static void ref__compare_strong(const Ref__Comparison *at, Ref__Tracked *copy,
                                Ref__Tracked *source) {
    if (copy && at->source->visit.under_hook && ref__is_callback(copy->cls) &&
        !ref__is_tests_callback(copy)) {
        return;
    }
    if (!copy || !source) {
        if (copy != source) {
            ref__fail_objects(at, copy, source);
        }
        return;
    }
    if (at->field->clone == REF__SHARE) {
        if (copy != source) {
            ref__fail_field(at, "has `clone: share`, but the clone holds another object");
        }
    } else if (at->shallow && !at->field->emit) {
        if (copy != source) {
            ref__fail_field(at, "holds another object after ref_copy()");
        }
    } else if (at->field->clone == REF__LINK) {
        ref__compare_link(at, copy, source);
    } else if (!ref__is_unclonable(source)) {
        ref__compare_deep(at, copy, source);
    } else if (copy != source) {
        ref__fail_field(at, "holds an object that is not clonable, but the clone holds another");
    }
    ref__count_holder(at, copy);
    ref__count_holder(at, source);
}

static void ref__compare_weak(const Ref__Comparison *at, Ref__Tracked *copy, Ref__Tracked *source) {
    bool aimed_at_a_copy = copy && !ref__visit(copy)->reached && copy->visit.twin;
    if ((aimed_at_a_copy || at->shallow) && at->source->visit.under_hook) {
        return;
    }
    if (!source) {
        if (copy) {
            ref__fail_objects(at, copy, source);
        }
    } else if (at->field->clone == REF__SHARE) {
        if (copy != source) {
            ref__fail_field(at, "has `clone: share`, but does not keep its target in the clone");
        }
    } else if (ref__visit(source)->reached) {
        if (source->visit.twin && copy != source->visit.twin) {
            ref__fail_field(at, "is weak and its target was copied, but does not lead to the copy");
        }
    } else if (at->partial && copy && copy != source) {
        return;
    } else if (at->field->clone == REF__DETACH) {
        if (copy) {
            ref__fail_field(at, "has `clone: detach` and its target was not copied, but is not "
                                "NULL in the clone");
        }
    } else if (copy != source) {
        ref__fail_field(at, "is weak and its target was not copied, but the clone has lost it");
    }
}

static void ref__compare_reset(const Ref__Comparison *at) {
    if (!ref__is_at_default(at->source->visit.twin, at->field)) {
        ref__expect_same_lines(at->source, at->field, &ref__readings.first, &ref__readings.second,
                               "in the clone", "after `clone: reset`");
    }
}

/* Of a hook's own connections, nothing is known if a hook runs or the walk missed their targets. */
static bool ref__is_accounted_for(const Ref__Comparison *at, const Ref__Tracked *callback) {
    return ref__is_tests_callback(callback) || !(at->source->visit.under_hook || at->partial);
}

static bool ref__stays_connected(const Ref__Comparison *at, const Ref__Tracked *callback) {
    return ref__is_accounted_for(at, callback) &&
           (at->field->clone == REF__SHARE || ref__is_bound_inside(callback));
}

static void ref__compare_signal(Ref__Comparison *at, const Ref__Pointers *copy,
                                const Ref__Pointers *source) {
    unsigned found = 0;
    unsigned expected = 0;
    for (size_t i = 0; i < copy->count; i++) {
        found += ref__is_accounted_for(at, copy->items[i]);
    }
    for (size_t i = 0; i < source->count; i++) {
        expected += ref__stays_connected(at, source->items[i]);
    }
    if (found != expected) {
        ref__fail_at(at->source, at->field, (Ref__Seen){0},
                     "keeps %u of its connections in the clone, but %s %u", found,
                     at->field->clone == REF__SHARE ? "`clone: share` keeps all"
                                                    : "those whose target was copied number",
                     expected);
    }
    size_t next = 0;
    for (at->index = 0; at->index < source->count; at->index++) {
        if (ref__stays_connected(at, source->items[at->index])) {
            while (!ref__is_accounted_for(at, copy->items[next])) {
                next++;
            }
            ref__compare_strong(at, copy->items[next++], source->items[at->index]);
        }
    }
}

static void ref__compare_field(Ref__Comparison *at) {
    const Ref__TestField *field = at->field;
    bool reset = field->clone == REF__RESET;
    if (at->source->visit.under_hook && (reset || field->plain_extern)) {
        return;
    }
    if (reset) {
        ref__compare_reset(at);
        return;
    }
    const Ref__Reading *copy = ref__read(&ref__readings.first, at->source->visit.twin, field);
    const Ref__Reading *source = ref__read(&ref__readings.second, at->source, field);
    if (field->emit) {
        ref__compare_signal(at, &copy->objects, &source->objects);
        return;
    }
    if (at->shallow && field->link_back) {
        if (copy->objects.count > 1 || (copy->objects.count && copy->objects.items[0])) {
            ref__fail_at(at->source, field, (Ref__Seen){0},
                         "has an inverse, but is not empty after ref_copy()");
        }
        return;
    }
    ref__expect_same_lines(at->source, field, copy, source, "in the clone", "in the source");
    if (copy->storage && copy->storage == source->storage) {
        ref__fail_field(at, "is stored in the same memory in the clone and in the source");
    }
    for (at->index = 0; at->index < source->objects.count; at->index++) {
        (field->weak ? ref__compare_weak : ref__compare_strong)(at, copy->objects.items[at->index],
                                                                source->objects.items[at->index]);
    }
}

/* Compares the fields that depend on what else was copied, or all the others. */
static void ref__compare_fields(const Ref__Graph *graph, bool shallow, bool dependent) {
    for (size_t i = 0; i < graph->objects.count; i++) {
        Ref__Comparison at = {
            .source = graph->objects.items[i], .partial = graph->partial, .shallow = shallow};
        for (size_t f = 0; at.source->visit.twin && (at.field = ref__walked_field(at.source, f));
             f++) {
            if ((at.field->weak || at.field->clone == REF__LINK) == dependent) {
                ref__compare_field(&at);
            }
        }
    }
}

/* What was read from the copies' memory must be what a call or an emit does. */
static void ref__call_copies(const Ref__Graph *graph) {
    for (size_t i = 0; i < graph->objects.count; i++) {
        const Ref__Tracked *source = graph->objects.items[i];
        Ref__Tracked *copy = source->visit.twin;
        if (copy && ref__is_tests_callback(copy) && !ref__call_arrives(copy)) {
            ref__fail_at(source, &ref__callback_fields[0], (Ref__Seen){0},
                         "is not called once, with its context or living target, in the clone");
        }
        const Ref__TestField *field;
        for (size_t f = 0; copy && (field = ref__walked_field(source, f)); f++) {
            if (field->emit && !ref__emit_arrives(copy, field)) {
                ref__fail_at(source, field, (Ref__Seen){0},
                             "does not call each of its connections, in order, in the clone");
            }
        }
    }
}

static void ref__compare_graphs(Ref *copy, Ref *source, bool shallow) {
    Ref__Tracked *cloned = ref__track(ref__cloned(copy));
    Ref__Graph graph = ref__walk_over(source, shallow ? REF__NO_PARTS : REF__ALL_PARTS);
    Ref__Tracked *root = graph.objects.items[0];
    if (cloned == root) {
        ref__fail_test("%s: the clone is the source itself", root->name);
    }
    if (cloned->cls != root->cls) {
        ref__fail_test("%s: the clone is a %s", root->name, cloned->name);
    }
    ref__pair(cloned, root);
    ref__compare_fields(&graph, shallow, false);
    ref__compare_fields(&graph, shallow, true);
    ref__call_copies(&graph);
}

static void ref__expect_faithful_clone(void *copy, void *source) {
    ref__compare_graphs(copy, source, false);
#ifndef REF__WITHOUT_GRAPH
    const char *name = ref__track(source)->name;
    if (!ref_equal((Ref *)copy, (Ref *)source)) {
        ref__fail_test("%s: ref_equal() tells the clone from its source", name);
    }
    if (ref_hash((Ref *)copy) != ref_hash((Ref *)source)) {
        ref__fail_test("%s: ref_hash() tells the clone from its source", name);
    }
#endif
}

static void ref__expect_shallow_copy(void *copy, void *source) {
    ref__compare_graphs(copy, source, true);
}

#endif

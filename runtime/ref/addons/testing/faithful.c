/*
 * Holds a clone to the rules, field by field. A clone hook may do as it likes with `reset` fields
 * and plain externs, and may aim a weak field at any copy: in its own object or one that it holds.
 */

typedef struct Ref__Comparison {
    Ref__Tracked *source;
    const Ref__TestField *field;
    bool partial; /* the walk may have missed objects that were copied */
} Ref__Comparison;

static _Noreturn void ref__fail_field(const Ref__Comparison *at, const char *problem) {
    ref__fail_test("%s.%s %s", at->source->name, at->field->name, problem);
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
        ref__fail_test("%s.%s holds a %s in the clone, but a %s in the source", at->source->name,
                       at->field->name, copy->name, source->name);
    }
    if (source->visit.twin && source->visit.twin != copy) {
        ref__fail_field(at, "holds a second copy of an object: a diamond or a cycle was lost");
    }
    if (copy->visit.twin && copy->visit.twin != source) {
        ref__fail_field(at, "holds a copy that also stands for another object of the source");
    }
    ref__pair(copy, source);
}

static void ref__count_holder(const Ref__Comparison *at, Ref__Tracked *held) {
    if (++ref__visit(held)->holders > ref_count(held->object)) {
        ref__fail_field(at, "holds an object that has more holders than references");
    }
}

static void ref__compare_strong(const Ref__Comparison *at, Ref__Tracked *copy,
                                Ref__Tracked *source) {
    if (!copy || !source) {
        if (copy != source) {
            ref__fail_field(at, copy ? "is NULL in the source, but not in the clone"
                                     : "is NULL in the clone, but not in the source");
        }
        return;
    }
    if (at->field->clone == REF__CLONE_SHARE) {
        if (copy != source) {
            ref__fail_field(at, "has `clone: share`, but the clone holds another object");
        }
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
    if (aimed_at_a_copy && at->source->visit.under_hook) {
        return;
    }
    if (!source) {
        if (copy) {
            ref__fail_field(at, "is NULL in the source, but not in the clone");
        }
    } else if (at->field->clone == REF__CLONE_SHARE) {
        if (copy != source) {
            ref__fail_field(at, "has `clone: share`, but does not keep its target in the clone");
        }
    } else if (ref__visit(source)->reached) {
        if (copy != source->visit.twin) {
            ref__fail_field(at, "is weak and its target was copied, but does not lead to the copy");
        }
    } else if (at->partial && copy && copy != source) {
        return;
    } else if (at->field->clone == REF__CLONE_DETACH) {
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
        ref__expect_same_text(at->source, at->field, ref__readings.first.text,
                              ref__readings.second.text, "in the clone", "after `clone: reset`");
        ref__fail_field(at, "has `clone: reset`, but is not empty in the clone");
    }
}

static void ref__compare_field(const Ref__Comparison *at) {
    const Ref__TestField *field = at->field;
    bool reset = field->clone == REF__CLONE_RESET;
    if (at->source->visit.under_hook && (reset || field->plain_extern)) {
        return;
    }
    if (reset) {
        ref__compare_reset(at);
        return;
    }
    const Ref__Reading *copy = ref__read(&ref__readings.first, at->source->visit.twin, field);
    const Ref__Reading *source = ref__read(&ref__readings.second, at->source, field);
    ref__expect_same_text(at->source, field, copy->text, source->text, "in the clone",
                          "in the source");
    if (copy->storage && copy->storage == source->storage) {
        ref__fail_field(at, "is stored in the same memory in the clone and in the source");
    }
    if (copy->objects.count != source->objects.count) {
        ref__fail_test("%s.%s has a count of %zu in the clone, but %zu in the source",
                       at->source->name, field->name, copy->objects.count, source->objects.count);
    }
    for (size_t i = 0; i < source->objects.count; i++) {
        (field->weak ? ref__compare_weak : ref__compare_strong)(at, copy->objects.items[i],
                                                                source->objects.items[i]);
    }
}

static void ref__compare_fields(const Ref__Graph *graph, bool weak) {
    for (size_t i = 0; i < graph->objects.count; i++) {
        Ref__Comparison at = {.source = graph->objects.items[i], .partial = graph->partial};
        for (size_t f = 0; (at.field = ref__walked_field(at.source, f)); f++) {
            if (at.field->weak == weak) {
                ref__compare_field(&at);
            }
        }
    }
}

static void ref__expect_faithful_clone(void *copy, void *source) {
    Ref__Tracked *cloned = ref__track(ref__cloned(copy));
    Ref__Graph graph = ref__walk(source);
    Ref__Tracked *root = graph.objects.items[0];
    if (cloned == root) {
        ref__fail_test("%s: the clone is the source itself", root->name);
    }
    if (cloned->cls != root->cls) {
        ref__fail_test("%s: the clone is a %s", root->name, cloned->name);
    }
    ref__pair(cloned, root);
    ref__compare_fields(&graph, false);
    ref__compare_fields(&graph, true); /* now that it is known what was copied */
    if (!ref_equal(cloned->object, root->object)) {
        ref__fail_test("%s: ref_equal() tells the clone from its source", root->name);
    }
    if (ref_hash(cloned->object) != ref_hash(root->object)) {
        ref__fail_test("%s: ref_hash() tells the clone from its source", root->name);
    }
}

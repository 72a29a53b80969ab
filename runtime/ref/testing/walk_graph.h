/* Walks the graph that deep fields make. */
#ifndef REF__TESTING_WALK_GRAPH_H
#define REF__TESTING_WALK_GRAPH_H

#include "callbacks.h"

/* Only a chain of required fields goes deeper, and each of its links has tests of its own. */
enum { REF__HORIZON = 16 };

/* Which deep fields a walk follows. */
typedef enum Ref__Reach { REF__ALL_PARTS, REF__RECORDED_PARTS, REF__NO_PARTS } Ref__Reach;

typedef struct Ref__Graph {
    Ref__Pointers objects; /* Ref__Tracked: what a clone must copy, each after one that holds it */
    bool rejoins;          /* some object is reached twice */
    bool partial;          /* some object's fields were not all read */
} Ref__Graph;

static unsigned ref__walk_number;

static Ref__Visit *ref__visit(Ref__Tracked *tracked) {
    if (tracked->visit.walk != ref__walk_number) {
        tracked->visit = (Ref__Visit){.walk = ref__walk_number};
    }
    return &tracked->visit;
}

static bool ref__is_past_horizon(const Ref__Tracked *reached) {
    return reached->visit.depth >= REF__HORIZON && !ref__run.has_cycle;
}

/* The fields of an object that the latest walk reached. NULL after the last. */
static const Ref__TestField *ref__walked_field(const Ref__Tracked *reached, size_t index) {
    return ref__is_past_horizon(reached) ? NULL : ref__nth_field(reached->type, index);
}

static void ref__reach(Ref__Graph *graph, Ref__Tracked *tracked, Ref__Way way) {
    const Ref__Visit *from = way.from ? &way.from->visit : NULL;
    Ref__Visit *visit = ref__visit(tracked);
    if (visit->reached) {
        graph->rejoins = true;
        return;
    }
    visit->reached = true;
    visit->way = way;
    visit->depth = from ? from->depth + 1 : 0;
    visit->under_hook = (from && from->under_hook) || tracked->type->hooks & REF__CLONE_HOOK;
    graph->partial |= ref__is_past_horizon(tracked) || !ref__is_described(tracked);
    ref__pointers_add(&graph->objects, tracked);
}

/* Once the walk has been through all the deep fields. */
static bool ref__is_bound_inside(const Ref__Tracked *callback) {
    Ref__Tracked *target = ref__target_of(callback);
    return target && ref__visit(target)->reached;
}

static void ref__reach_connections(Ref__Graph *graph, Ref__Tracked *owner) {
    const Ref__TestField *field;
    for (size_t f = 0; (field = ref__walked_field(owner, f)); f++) {
        if (!field->emit || field->clone != REF__DEEP) {
            continue;
        }
        const Ref__Pointers *connected = &ref__read(&ref__readings.first, owner, field)->objects;
        for (size_t i = 0; i < connected->count; i++) {
            if (ref__is_bound_inside(connected->items[i])) {
                ref__reach(graph, connected->items[i], (Ref__Way){owner, field, i});
            }
        }
    }
}

static Ref__Graph ref__walk_over(Ref *root, Ref__Reach reach) {
    Ref__Graph graph = {0};
    ref__walk_number++;
    ref__reach(&graph, ref__track(root), (Ref__Way){0});
    for (size_t i = 0; i < graph.objects.count; i++) {
        Ref__Tracked *owner = graph.objects.items[i];
        const Ref__TestField *field;
        for (size_t f = 0; (field = ref__walked_field(owner, f)); f++) {
            bool followed =
                reach == REF__RECORDED_PARTS ? !field->unrecorded : reach != REF__NO_PARTS;
            if (!followed || !ref__holds_deeply(field)) {
                continue;
            }
            const Ref__Pointers *held = &ref__read(&ref__readings.first, owner, field)->objects;
            for (size_t h = 0; h < held->count; h++) {
                if (held->items[h] && !ref__is_unclonable(held->items[h])) {
                    ref__reach(&graph, held->items[h], (Ref__Way){owner, field, h});
                }
            }
        }
    }
    for (size_t i = 0, holders = graph.objects.count; i < holders; i++) {
        ref__reach_connections(&graph, graph.objects.items[i]);
    }
    return graph;
}

static Ref__Graph ref__walk(Ref *root) {
    return ref__walk_over(root, REF__ALL_PARTS);
}

#endif

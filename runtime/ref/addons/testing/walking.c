/* Walks the graph that deep fields make. */

/* Only a chain of required fields goes deeper, and each of its links has tests of its own. */
enum { REF__HORIZON = 16 };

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

static void ref__reach(Ref__Graph *graph, Ref__Tracked *tracked, const Ref__Visit *from) {
    Ref__Visit *visit = ref__visit(tracked);
    if (visit->reached) {
        graph->rejoins = true;
        return;
    }
    visit->reached = true;
    visit->depth = from ? from->depth + 1 : 0;
    visit->under_hook = (from && from->under_hook) || tracked->type->hooks & REF__CLONE_HOOK;
    graph->partial |= ref__is_past_horizon(tracked) || !ref__is_described(tracked);
    ref__pointers_add(&graph->objects, tracked);
}

static Ref__Graph ref__walk(Ref *root) {
    Ref__Graph graph = {0};
    ref__walk_number++;
    ref__reach(&graph, ref__track(root), NULL);
    for (size_t i = 0; i < graph.objects.count; i++) {
        Ref__Tracked *owner = graph.objects.items[i];
        const Ref__TestField *field;
        for (size_t f = 0; (field = ref__walked_field(owner, f)); f++) {
            if (!ref__holds_deeply(field)) {
                continue;
            }
            const Ref__Pointers *held = &ref__read(&ref__readings.first, owner, field)->objects;
            for (size_t h = 0; h < held->count; h++) {
                if (held->items[h] && !ref__is_unclonable(held->items[h])) {
                    ref__reach(&graph, held->items[h], &owner->visit);
                }
            }
        }
    }
    return graph;
}

/* What holds for any text at all. rewrite.c and fuzz_target.c abort where it does not. */
#ifndef ROUND_TRIP_H
#define ROUND_TRIP_H

#include "ref_json.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition, const char *expectation, const RefJsonError *error) {
    if (!condition) {
        fprintf(stderr, "expected that %s (%s)\n", expectation, error->message);
        abort();
    }
}

/* Pops the pool that holds the result of a read, and frees the cycles that a graph may have. */
static void pop_with_cycles(RefPool pool, Ref *object) {
    ref_retain(object);
    ref_pool_pop(pool);
    ref_release_cyclic(object);
}

/* Takes the result of a read. Gives it as text again or, if the read failed, NULL. */
static RefString *check_round_trip(const RefClass *cls, const Ref *object, unsigned flags,
                                   const RefJsonError *error) {
    if (!object) {
        require(*error->message && !strchr(error->message, '\n'), "one line says why", error);
        require(ref_json_write(REF(ref_string_create(error->message)), 0, NULL),
                "the message is UTF-8", error);
        return NULL;
    }
    require(!*error->message, "success leaves no message", error);
    require(!cls || ref_is_a(object, cls), "the object has the class asked for", error);
    RefJsonError later;
    RefString *text = ref_json_write(object, flags, &later);
    require(text, "what was read can be written", &later);
    RefPool pool = ref_pool_push("again");
    cls = flags & REF_JSON_GRAPH ? ref_class_of(object) : cls; /* the top has no "$type" */
    Ref *again = ref_json_read(cls, ref_string_get_value(text), ref_string_get_value_length(text),
                               flags & REF_JSON_GRAPH, &later);
    require(again, "what was written can be read", &later);
    require(ref_equal(object, again), "it reads as an equal object", &later);
    require(ref_equal(text, ref_json_write(again, flags, &later)), "the text is stable", &later);
    pop_with_cycles(pool, again);
    return text;
}

#endif

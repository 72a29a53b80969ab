/* Uses of implicit upcasts and REF_EACH that are the same in C and C++. Define CHECK first. */
#ifndef UPCAST_USES_H
#define UPCAST_USES_H

#include "crates.h"

#ifdef __cplusplus
#define SPAN(...)                                                                                  \
    Span {                                                                                         \
        __VA_ARGS__                                                                                \
    }
#else
#define SPAN(...)                                                                                  \
    (Span) {                                                                                       \
        __VA_ARGS__                                                                                \
    }
#endif

static int evaluations;

static inline Chest *counted(Chest *chest) {
    evaluations++;
    return chest;
}

static inline void each_argument_is_evaluated_once(void) {
    Chest *chest = chest_create();
    evaluations = 0;
    CHECK(crate_contents_append(counted(chest), counted(chest_create())));
    CHECK(crate_contents_insert(counted(chest), (size_t)evaluations++ * 0, chest_create()));
    CHECK(crate_contents_count(counted(chest)) == 2);
    CHECK(crate_clone(counted(chest)) != NULL);
    CHECK(evaluations == 6);
}

static inline void null_and_untyped_pointers_pass(void) {
    Chest *chest = chest_create();
    void *untyped = chest_create();
    Chest *none = NULL;
    CHECK(crate_set_lid(chest, untyped) && crate_get_lid(chest) == untyped);
    CHECK(crate_set_lid(chest, NULL) && !crate_has_lid(chest));
    CHECK(crate_set_lid(chest, none) && !crate_clone(none));
    on_open_call((OnOpen *)NULL, chest);
}

static inline void the_function_is_still_there(void) {
    bool (*append)(Crate *, Crate *) = crate_contents_append;
    Crate *crate = crate_create();
    CHECK(append(crate, crate_create()));
    CHECK((crate_contents_count)(crate) == 1);
}

static inline void struct_literals_need_no_parentheses(void) {
    Chest *chest = chest_create();
    crate_set_span(chest, SPAN(1, 2));
    CHECK(crate_get_span(chest).to == 2);
    CHECK(crate_get_span(parcel_get_crate(parcel_create(chest, SPAN(3, 4)))).to == 2);
}

static inline Chest *chest_of(int count) {
    Chest *chest = chest_create();
    for (int i = 1; i <= count; i++) {
        Crate *crate = crate_create();
        crate_set_span(crate, SPAN(i, i));
        crate_contents_append(chest, crate);
    }
    return chest;
}

static inline void a_loop_takes_break_continue_and_nesting(void) {
    const Chest *chest = chest_of(5);
    int digits = 0;
    REF_EACH(outer, crate_contents, chest) {
        if (crate_get_span(outer).to == 2) {
            continue;
        }
        if (crate_get_span(outer).to == 4) {
            break;
        }
        REF_EACH(inner, crate_contents, chest) {
            digits = (digits * 10) + crate_get_span(inner).to;
            if (inner == outer) {
                break;
            }
        }
        CHECK(ref_count(outer) == 2 && ref_count(chest) == 1);
    }
    CHECK(digits == 1123);
}

static inline void a_loop_evaluates_its_owner_once_and_its_count_each_turn(void) {
    Chest *chest = chest_of(4);
    int digits = evaluations = 0;
    REF_EACH(crate, crate_contents, counted(chest)) {
        digits = (digits * 10) + crate_get_span(crate).to;
        if (digits == 1) {
            crate_contents_remove(chest, crate);
            crate_contents_append(chest, crate);
        }
    }
    CHECK(digits == 12341 && evaluations == 1);
    REF_EACH(crate, crate_contents, crate_create()) {
        CHECK(false);
    }
    REF_EACH(crate, crate_contents, crate_contents_at(chest, 99)) {
        CHECK(false);
    }
}

static inline void a_loop_goes_over_arrays_strings_and_wrappers(void) {
    int total = 0;
    REF_EACH(span, crate_slots, chest_create()) {
        total += span.to;
    }
    REF_EACH(label, labels, labels_create()) {
        total += label[0] == 'b' ? 100 : 10;
    }
    CHECK(total == 2 + 4 + 10 + 100);
}

static inline void use_upcasts_and_loops(void) {
    each_argument_is_evaluated_once();
    null_and_untyped_pointers_pass();
    the_function_is_still_there();
    struct_literals_need_no_parentheses();
    a_loop_takes_break_continue_and_nesting();
    a_loop_evaluates_its_owner_once_and_its_count_each_turn();
    a_loop_goes_over_arrays_strings_and_wrappers();
}

#endif

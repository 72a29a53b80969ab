/* The methods of kinds.yaml, and a callback. For programs of one source file. */
#ifndef KINDS_IMPL_H
#define KINDS_IMPL_H

#include "kinds.h"

int32_t whole_initial_impl(const Whole *self) {
    return whole_get_number(self);
}

float whole_radius_impl(Whole *self) {
    return (float)whole_get_number(self);
}

void whole_bump_impl(Whole *self, int32_t force) {
    whole_set_number(self, force);
}

static void hear(Part *part, void *context) {
    (void)part;
    (void)context;
}

#endif

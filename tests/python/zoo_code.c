/* The hooks and methods of zoo.yaml. */
#include "zoo.h"

static int32_t living;

bool keeper_on_init(Keeper *self) {
    (void)self;
    living++;
    return true;
}

bool keeper_on_clone(Keeper *self, const Keeper *original) {
    living++;
    keeper_set_age(self, keeper_get_age(original) + 1);
    return true;
}

void keeper_on_destroy(Keeper *self) {
    living--;
    keeper_died_emit(self, self);
}

const char *keeper_ask_impl(Keeper *self) {
    return namer_call(keeper_get_namer(self), (Vec2){1, 2}, NULL);
}

int32_t keeper_living_impl(Keeper *self) {
    (void)self;
    return living;
}

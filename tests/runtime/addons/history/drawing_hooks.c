#include "drawing_hooks.h"

bool (*when_group_loads)(Group *group);
void (*when_group_dies)(Group *group);

bool group_on_load(Group *self) {
    return !when_group_loads || when_group_loads(self);
}

bool group_on_clone(Group *self, const Group *source) {
    (void)self;
    (void)source;
    return true;
}

void group_on_destroy(Group *self) {
    if (when_group_dies) {
        when_group_dies(self);
    }
}

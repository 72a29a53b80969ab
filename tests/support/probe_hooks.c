#include "testing.h"

bool probe_on_clone(Probe *copy, const Probe *source) {
    return copy != source;
}

void probe_on_destroy(Probe *self) {
    note("%s", probe_get_name(self));
    if (probe_has_action(self)) {
        probe_get_action(self)(self);
    }
}

Probe *dying_does(Probe *probe, ProbeAction action) {
    probe_set_action(probe, action);
    return probe;
}

/* Callbacks and signals. */
#ifndef REF__EVENTS_EVENTS_H
#define REF__EVENTS_EVENTS_H

#include "../graph/graph.h"

#include "../events.h"

/* Copies all but the target, which is left empty. */
INTERNAL void callback_copy(Ref__Callback *copy, const Ref__Callback *source);

/* NULL for a gap. */
INTERNAL Ref__Callback *signal_at(const Ref__Signal *signal, size_t index);

#endif

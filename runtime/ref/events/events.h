/*
 * The events layer: callbacks and signals.
 *
 * A *callback* is an object that holds a function and its last argument. That is a *context*, which
 * is any pointer, or a *target*, an object to which the callback is *bound* by a weak reference. A
 * *relayed* callback hands its arguments to an add-on, such as a script engine. A *signal* is a
 * list of callbacks, each of which is a *connection*. One that leaves during an emit leaves a
 * *gap*.
 */
#ifndef REF__EVENTS_EVENTS_H
#define REF__EVENTS_EVENTS_H

#include "../graph/graph.h"

#include "../events.h"

/* Copies all but the target, which is left empty. */
INTERNAL void callback_copy(Ref__Callback *copy, const Ref__Callback *source);

/* Returns NULL for a gap. */
INTERNAL Ref__Callback *signal_at(const Ref__Signal *signal, size_t index);

#endif

/* What generated code calls for callbacks and signals. Private to refgen. */
#ifndef REF__EVENTS_H
#define REF__EVENTS_H

#include "graph.h"

REF__BEGIN_DECLARATIONS

/* Callbacks */

/* What the struct of every callback type starts with. */
typedef struct Ref__Callback {
    Ref header;
    Ref__Function function;
    void *context;
    struct Ref__Keeper *keeper; /* frees the context after the last copy; or NULL */
    RefWeak target;
    bool bound;         /* it does nothing without its target */
    bool relayed;       /* `context` is the callback itself, and `keeper` has a Ref__Relay */
    bool was_connected; /* to any signal; atomic */
} Ref__Callback;

extern const Ref__Field ref__callback_target;
void ref__callback_destroy(Ref *object);
void ref__copy_callback(Ref *target, const Ref *original, Ref__Clone *clone);

/* The members that the classes of all callbacks have in common. */
#define REF__CALLBACK_STEPS                                                                        \
    .fields = &ref__callback_target, .field_count = 1, .copy = ref__copy_callback,                 \
    .destroy = ref__callback_destroy

/* A callback that is owned or, if `pooled`, autoreleased. A failure leaves the context alone. */
Ref *ref__callback_new(const RefClass *cls, Ref__Function function, void *context,
                       void (*free_context)(void *), bool pooled);
Ref *ref__callback_new_bound(const RefClass *cls, Ref__Function function, Ref *target, bool pooled);

/* The context of a callback that an add-on answers, whatever its signature. */
typedef struct Ref__Relay {
    /* The arguments and the result are as a Ref__Method's. The result starts as zero. */
    void (*run)(struct Ref__Relay *relay, const RefClass *cls, Ref *target, void *const *arguments,
                void *result);
} Ref__Relay;

/* An owned callback, which is bound unless `target` is NULL. A failure leaves the relay alone. */
Ref *ref__callback_new_relayed(const RefClass *cls, Ref__Relay *relay, void (*free_relay)(void *),
                               Ref *target);

/* The callback's relay, or NULL. `copies` is set to the number of callbacks that share it. */
Ref__Relay *ref__callback_relay_of(const Ref *callback, size_t *copies);

/* What the one function in a callback class's `methods` hands its arguments to. */
void ref__callback_relay(const void *callback, void *const *arguments, void *result);

/* A call in progress, which holds a reference to the callback and to its target. */
typedef struct Ref__Call {
    Ref__Function function;
    void *argument; /* the function's last */
    Ref *callback;
    Ref *target;
} Ref__Call;

/* Returns false if there is nothing to call. */
static inline bool ref__call_begin(Ref__Call *call, Ref__Callback *callback) {
    if (!callback) {
        return false;
    }
    call->callback = ref__retain(&callback->header);
    call->function = callback->function;
    call->argument = callback->context;
    call->target = NULL;
    if (callback->bound) {
        call->target = callback->target.ref__target;
        if (!ref__try_retain(call->target)) {
            ref__release(call->callback);
            return false;
        }
        call->argument = callback->relayed ? call->argument : call->target;
    }
    return true;
}

static inline void ref__call_end(const Ref__Call *call) {
    ref__release(call->target);
    ref__release(call->callback);
}

/*
 * Ends a call whose result is borrowed, perhaps from the target or the context, so the pool keeps
 * those alive. Returns false if the pool had no room, in which case the result may be gone.
 */
bool ref__call_end_lending(const Ref__Call *call);

/* Signals */

/*
 * While it is emitting, nothing in the list moves: a callback that leaves is replaced with NULL.
 * So each emit needs only an index, and one that a longjmp ends leaves nothing dangling.
 */
typedef struct Ref__Signal {
    Ref__List callbacks;
    uint32_t emitting; /* how many emits are under way */
    uint32_t sweep_at; /* the length at which connect looks for dead targets; 0 to look soon */
    uint32_t calling;  /* the index of the callback that was called last */
    uint32_t gaps;     /* how many NULLs the list has */
} Ref__Signal;

size_t ref__signal_count(const Ref__Signal *signal);
bool ref__signal_connect(void *owner, Ref__Signal *signal, void *callback);
bool ref__signal_disconnect(Ref__Signal *signal, const void *callback);
/* The callback that an emit is calling, if it is still connected, or else NULL. */
Ref__Callback *ref__signal_current(const Ref__Signal *signal);
void ref__signal_clear(Ref__Signal *signal);
void ref__signal_sweep(Ref__Signal *signal);
void ref__signal_drop(Ref__Signal *signal);
void ref__copy_signal(Ref__Clone *clone, Ref__Signal *target, const Ref__Signal *source,
                      Ref__Policy policy);

/* An emit in progress, which holds a reference to the sender. */
typedef struct Ref__Emit {
    Ref *sender;
    Ref__Signal *signal;
    uint32_t next;
    uint32_t end;
} Ref__Emit;

static inline Ref__Emit ref__emit_begin(Ref *sender, Ref__Signal *signal) {
    Ref__Emit emission = {ref__retain(sender), signal, 0, signal->callbacks.count};
    signal->emitting++;
    return emission;
}

/*
 * Text is often borrowed from a field, which one listener could change before the next has read it.
 * So these point the argument at a copy, which starts as zeros and which the caller drops. If
 * memory runs out, the emit calls nobody.
 */
void ref__emit_keep_string(Ref__Emit *emit, Ref__Text *copy, const char **argument);
void ref__emit_keep_bytes(Ref__Emit *emit, Ref__Text *copy, RefBytes *argument);

/* Begins the next call, which the caller makes and ends. Returns false if there is none. */
static inline bool ref__emit_next(Ref__Emit *emission, Ref__Call *call) {
    while (emission->next < emission->end) {
        Ref **callbacks = (Ref **)emission->signal->callbacks.items;
        emission->signal->calling = emission->next;
        if (REF__LIKELY(ref__call_begin(call, (Ref__Callback *)callbacks[emission->next++]))) {
            return true;
        }
        emission->signal->sweep_at = 0;
    }
    return false;
}

static inline void ref__emit_end(const Ref__Emit *emission) {
    if (!--emission->signal->emitting && !emission->signal->sweep_at) {
        ref__signal_sweep(emission->signal);
    }
    ref__release(emission->sender);
}

REF__END_DECLARATIONS

#endif

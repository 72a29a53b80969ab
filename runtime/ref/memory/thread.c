/* The start of the runtime, and what it keeps for each thread that uses it. */
#include "memory.h"

static const Ref__PoolRoom no_room = {NULL, NULL};

DEFINE_THREAD(Ref__Thread, .pool = (Ref__PoolRoom *)&no_room, .cache = &no_cache);

static size_t attached_threads; /* atomic */
static PER_THREAD Thread *attached;

SELDOM static void thread_enter(Thread *thread) {
    OWN(attached) = thread;
    heap_enter(thread ? thread->heap : NULL);
}

/* NULL unless the thread is attached. If its variables have been made afresh, sets them again. */
INTERNAL Thread *thread_current(void) {
    if (!OWN(attached)) {
        runtime_start();
        thread_enter(port_thread_value());
    }
    return OWN(attached);
}

/* Whether no other thread is attached. */
INTERNAL bool thread_is_alone(void) {
    return REF__ATOMIC_LOAD(&attached_threads, ACQUIRE) == (OWN(attached) ? 1 : 0);
}

SELDOM static void thread_free(Thread *thread) {
#ifndef REF__WITHOUT_VALUES
    ref__kept_free(thread->kept);
#endif
    heap_abandon();
    thread_enter(NULL);
    allocator_free(thread, sizeof *thread);
}

SELDOM static Thread *thread_new(void) {
    Thread *thread = allocator_allocate(sizeof *thread);
    if (!thread) {
        return NULL;
    }
    bool needs_heap = comes_from_a_slab(1);
    *thread = (Thread){.heap = needs_heap ? heap_adopt() : NULL};
    thread_enter(thread);
    if ((needs_heap && !thread->heap) || !port_set_thread_value(thread)) {
        thread_free(thread);
        return fail_null(REF_ERROR_MEMORY);
    }
    REF__ATOMIC_ADD(&attached_threads, 1, RELAXED);
    return thread;
}

/* Must come before the thread allocates anything that its exit has to free. NULL on failure. */
INTERNAL Thread *thread_attach(void) {
    Thread *thread = thread_current();
    return thread ? thread : thread_new();
}

#ifndef REF__WITHOUT_VALUES
Ref__Kept *ref__kept_exchange(Ref__Kept *chain) {
    Thread *thread = thread_current();
    Ref__Kept *old = thread ? thread->kept : chain;
    if (thread) {
        thread->kept = chain;
    }
    return old;
}

void ref__kept_free(Ref__Kept *chain) {
    for (Ref__Kept *next; chain; chain = next) {
        next = chain->next;
        ref__free(chain, chain->size);
    }
}
#endif

SELDOM INTERNAL void thread_detach(void) {
    const Thread *thread = thread_current();
    if (thread && thread->pools) {
        thread->close_pools();
    }
    if (OWN(attached)) { /* a destroy hook may have called ref_shutdown() meanwhile */
        thread_free(OWN(attached));
        port_set_thread_value(NULL);
        REF__ATOMIC_SUB(&attached_threads, 1, RELEASE);
    }
}

SELDOM static void thread_on_exit(void *thread) {
    thread_enter(thread);
    thread_detach();
}

SELDOM static void runtime_start_once(void) {
#ifndef REF_NO_DEBUG
    const char *debug = getenv("REF_DEBUG");
    checks_enabled = debug && *debug && strcmp(debug, "0") != 0;
#endif
    memory_is_watched = port_under_sanitizer() || port_under_memcheck();
    port_start(thread_on_exit);
    if (start_hook) {
        start_hook();
    }
    memory_configure();
}

INTERNAL void runtime_start(void) {
    if (!OWN(attached)) {
        port_once(runtime_start_once);
    }
}

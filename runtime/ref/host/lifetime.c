/* The start of the runtime, a thread's joining and leaving it, and the choice of allocator. */

/*
 * What a thread's exit must clean up. It is not thread-local, since Apple's systems and emulated
 * TLS may free such variables, and make them afresh, before the exit is announced.
 */
typedef struct Thread {
    Pools pools;
    Heap *heap; /* NULL while the slabs are off */
} Thread;

static size_t attached_threads; /* atomic */
static PER_THREAD Thread *attached;

static void thread_enter(Thread *thread) {
    OWN(attached) = thread;
    pools_enter(thread ? &thread->pools : NULL);
    heap_enter(thread ? thread->heap : NULL);
}

/* Whether the thread is attached. If its variables have been made afresh, sets them again. */
static bool thread_resume(void) {
    if (!OWN(attached)) {
        runtime_start();
        thread_enter(port_thread_value());
    }
    return OWN(attached) != NULL;
}

static void thread_free(Thread *thread) {
    heap_abandon();
    thread_enter(NULL);
    allocator_free(thread, sizeof *thread);
}

static void thread_detach(void) {
    if (thread_resume()) {
        pools_free();
    }
    if (OWN(attached)) { /* unless a destroy hook has done all this */
        thread_free(OWN(attached));
        port_set_thread_value(NULL);
        REF__ATOMIC_SUB(&attached_threads, 1, RELEASE);
    }
}

static void thread_on_exit(void *thread) {
    thread_enter(thread);
    thread_detach();
}

static void runtime_start_once(void) {
    const char *debug = getenv("REF_DEBUG");
    checks_enabled = debug && *debug && strcmp(debug, "0") != 0;
    port_start(thread_on_exit);
    checks_start();
    hashing_start();
    memory_configure();
}

INTERNAL void runtime_start(void) {
    if (!OWN(attached)) {
        port_once(runtime_start_once);
    }
}

/* Comes before anything is allocated that the thread's exit must free. */
INTERNAL bool thread_attach(void) {
    if (thread_resume()) {
        return true;
    }
    Thread *thread = allocator_allocate(sizeof *thread);
    if (!thread) {
        return false;
    }
    *thread = (Thread){.pools = NEW_POOLS, .heap = largest_slab_block ? heap_adopt() : NULL};
    thread_enter(thread);
    if ((largest_slab_block && !thread->heap) || !port_set_thread_value(thread)) {
        thread_free(thread);
        return ref__fail(REF_ERROR_MEMORY);
    }
    REF__ATOMIC_ADD(&attached_threads, 1, RELAXED);
    return true;
}

void ref_shutdown(void) {
    thread_detach();
    if (checks_enabled) {
        leaks_report(REF__ATOMIC_LOAD(&attached_threads, ACQUIRE) == 0);
        quarantine_empty();
    }
}

void ref_trim(void) {
    if (thread_resume()) {
        pools_trim();
    }
    memory_trim();
}

bool ref_use_allocator(void *(*reallocate)(void *context, void *block, size_t old_size,
                                           size_t new_size),
                       void *context) {
    if (!thread_resume() || pools_are_idle()) { /* then what the runtime holds are only caches */
        thread_detach();
        quarantine_empty();
    }
    return memory_use_allocator(reallocate, context);
}

/* The start of the runtime, a thread's joining and leaving it, and the choice of allocator. */

static struct {
    bool has_exit_key;
    size_t attached_threads; /* atomic */
} runtime;

static PER_THREAD bool attached; /* it will be cleaned up after at its exit */

static void thread_detach(void) {
    pools_free();
    heap_abandon();
    if (OWN(attached)) {
        OWN(attached) = false;
        port_set_thread_value(NULL);
        REF__ATOMIC_SUB(&runtime.attached_threads, 1, RELEASE);
    }
}

static void thread_on_exit(void *unused) {
    (void)unused;
    thread_detach();
}

static void runtime_start_once(void) {
    const char *debug = getenv("REF_DEBUG");
    checks_enabled = debug && *debug && strcmp(debug, "0") != 0;
    runtime.has_exit_key = port_watch_thread_exits(thread_on_exit);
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
    if (!OWN(attached)) {
        runtime_start();
        if (!runtime.has_exit_key || !port_set_thread_value(&runtime)) {
            return ref__fail(REF_ERROR_MEMORY);
        }
        OWN(attached) = true;
        REF__ATOMIC_ADD(&runtime.attached_threads, 1, RELAXED);
    }
    return true;
}

void ref_shutdown(void) {
    runtime_start();
    thread_detach();
    if (checks_enabled) {
        leaks_report(REF__ATOMIC_LOAD(&runtime.attached_threads, ACQUIRE) == 0);
        quarantine_trim(0);
    }
}

bool ref_use_allocator(void *(*reallocate)(void *context, void *block, size_t old_size,
                                           size_t new_size),
                       void *context) {
    runtime_start();
    if (pools_are_idle()) { /* then what the runtime holds are only caches */
        thread_detach();
        quarantine_trim(0);
    }
    return memory_use_allocator(reallocate, context);
}

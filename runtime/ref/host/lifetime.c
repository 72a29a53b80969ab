/* The start of the runtime, a thread's joining and leaving it, and the choice of allocator. */

static struct {
    pthread_once_t once;
    pthread_key_t exit_key; /* its destructor cleans up after a thread, but not at process exit */
    bool has_exit_key;
    size_t attached_threads; /* atomic */
} runtime = {.once = PTHREAD_ONCE_INIT};

static void thread_detach(void) {
    ref_pool_clear((RefPool){DEFAULT_POOL_SERIAL, 0});
    pools_free();
    heap_abandon();
    if (thread.attached) {
        thread.attached = false;
        pthread_setspecific(runtime.exit_key, NULL);
        __atomic_fetch_sub(&runtime.attached_threads, 1, __ATOMIC_RELEASE);
    }
}

static void thread_on_exit(void *unused) {
    (void)unused;
    thread_detach();
}

static void runtime_start_once(void) {
    const char *debug = getenv("REF_DEBUG");
    checks_enabled = debug && *debug && strcmp(debug, "0") != 0;
    runtime.has_exit_key = pthread_key_create(&runtime.exit_key, thread_on_exit) == 0;
    hashing_start();
    memory_configure();
}

static void runtime_start(void) {
    if (!thread.attached) {
        pthread_once(&runtime.once, runtime_start_once);
    }
}

/* Comes before anything is allocated that the thread's exit must free. */
static bool thread_attach(void) {
    if (!thread.attached) {
        runtime_start();
        if (!runtime.has_exit_key || pthread_setspecific(runtime.exit_key, &runtime) != 0) {
            return ref__fail(REF_ERROR_MEMORY);
        }
        thread.attached = true;
        __atomic_fetch_add(&runtime.attached_threads, 1, __ATOMIC_RELAXED);
    }
    return true;
}

void ref_shutdown(void) {
    runtime_start();
    thread_detach();
    if (checks_enabled) {
        leaks_report(__atomic_load_n(&runtime.attached_threads, __ATOMIC_ACQUIRE) == 0);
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
    if (__atomic_load_n(&allocator.blocks, __ATOMIC_RELAXED)) {
        return ref__fail(REF_ERROR_ARGUMENT);
    }
    allocator.reallocate = reallocate;
    allocator.context = context;
    memory_configure();
    return true;
}

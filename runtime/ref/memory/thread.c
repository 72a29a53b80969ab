/* Each thread's state, which works before anything has been allocated for it. */

#define DEFAULT_POOL_SERIAL 1

typedef struct Pool {
    Ref__PoolRoom room;
    Ref **objects;
    const char *name;
    uint64_t serial; /* tells it from earlier pools at the same depth, and from other threads' */
    bool clearing;
} Pool;

typedef struct Thread {
    RefError error;
    bool attached;    /* it will be cleaned up after at its exit */
    unsigned dying;   /* how many destructions are under way */
    Ref *put_off;     /* dead objects that the outermost destruction has yet to destroy */
    size_t depth;     /* how many pools are open above the default one */
    Ref__List pushed; /* those pools, then popped ones whose memory can be used again */
    Pool default_pool;
    uint64_t last_serial;
} Thread;

/* Never written. */
static Ref__PoolRoom no_room;
static Ref__Cache no_cache;

static PER_THREAD Thread thread = {
    .default_pool = {.name = "default", .serial = DEFAULT_POOL_SERIAL},
};

#ifdef _WIN32
#define thread (*(Thread *)own_copy(&thread))

Ref__Thread *ref__own_thread(void) {
    static PER_THREAD Ref__Thread state = {&no_room, &no_cache};
    return own_copy(&state);
}
#else
REF__THREAD_LOCAL Ref__Thread ref__thread = {&no_room, &no_cache};
#endif

RefError ref_last_error(void) {
    return thread.error;
}

bool ref__fail(RefError error) {
    thread.error = error;
    return false;
}

static void *fail_null(RefError error) {
    thread.error = error;
    return NULL;
}

/* Cleans up after a failure. Users' hooks may run, and must not hide its cause. */
static void *release_and_fail(Ref *object, RefError error) {
    ref__release(object);
    return fail_null(error);
}

/* POSIX threads. */
#include "port.h"

#include <pthread.h>

__extension__ static pthread_mutex_t locks[] = {[0 ... LOCK_COUNT - 1] = PTHREAD_MUTEX_INITIALIZER};

INTERNAL void port_lock(Lock lock) {
    pthread_mutex_lock(&locks[lock]);
}

INTERNAL void port_unlock(Lock lock) {
    pthread_mutex_unlock(&locks[lock]);
}

INTERNAL void port_once(void (*start)(void)) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
}

/*
 * fork() holds every lock, so the child finds whole what they guard. What other threads change
 * with no lock may be half changed, so the child never takes over their pools and slabs.
 */

static PER_THREAD unsigned fork_handlers_entered;

SELDOM static void before_fork(void) {
    if (!fork_handlers_entered++) {
        for (unsigned lock = 0; lock < LOCK_COUNT; lock++) {
            port_lock((Lock)lock);
        }
    }
}

SELDOM static void after_fork(void) {
    if (!--fork_handlers_entered) {
        for (unsigned lock = 0; lock < LOCK_COUNT; lock++) {
            port_unlock((Lock)lock);
        }
    }
}

/*
 * Runs at loading, as modules take a lock from then on, and again at the start. The newest handler
 * goes first, and these locks must be taken before those of an allocator, which is called in them.
 */
__attribute__((__constructor__)) static void watch_forks(void) {
    pthread_atfork(before_fork, after_fork, after_fork);
}

/* A thread's exit */

static pthread_key_t exit_key;
static enum { KEY_MISSING, KEY_MADE, KEY_DELETED } exit_key_state; /* atomic */

INTERNAL void port_start(void (*on_exit)(void *value)) {
    watch_forks();
    if (exit_key_state == KEY_MISSING && pthread_key_create(&exit_key, on_exit) == 0) {
        REF__ATOMIC_STORE(&exit_key_state, KEY_MADE, RELEASE);
    }
}

INTERNAL void *port_thread_value(void) {
    bool has_key = REF__ATOMIC_LOAD(&exit_key_state, RELAXED) == KEY_MADE;
    return has_key ? pthread_getspecific(exit_key) : NULL;
}

INTERNAL bool port_set_thread_value(void *value) {
    unsigned state = REF__ATOMIC_LOAD(&exit_key_state, RELAXED);
    return state == KEY_MADE ? pthread_setspecific(exit_key, value) == 0 : state == KEY_DELETED;
}

/*
 * Keys are few, and this one's destructor is about to be unmapped. The end of the process comes
 * here too, after the module's other destructors, and the runtime goes on working without a key.
 */
__attribute__((__destructor__(101))) static void on_unloading(void) {
    if (REF__ATOMIC_EXCHANGE(&exit_key_state, KEY_DELETED, ACQUIRE) == KEY_MADE) {
        pthread_key_delete(exit_key);
    }
}

/* POSIX threads. */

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

static pthread_key_t exit_key;

INTERNAL bool port_watch_thread_exits(void (*on_exit)(void *value)) {
    return pthread_key_create(&exit_key, on_exit) == 0;
}

INTERNAL bool port_set_thread_value(void *value) {
    return pthread_setspecific(exit_key, value) == 0;
}

/* A system with one thread, which never ends. */
#include "port.h"

INTERNAL void port_lock(Lock lock) {
    (void)lock;
}

INTERNAL void port_unlock(Lock lock) {
    (void)lock;
}

INTERNAL void port_once(void (*start)(void)) {
    static bool started;
    if (!started) {
        started = true;
        start();
    }
}

INTERNAL void port_start(void (*on_exit)(void *value)) {
    (void)on_exit;
}

INTERNAL void *port_thread_value(void) {
    return NULL;
}

INTERNAL bool port_set_thread_value(void *value) {
    (void)value;
    return true;
}

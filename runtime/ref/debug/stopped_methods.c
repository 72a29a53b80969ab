/* A destroyed object gets a class whose every method stops the program. */
#include "debug.h"

#define MOST_STOPPED_METHODS 256
#define MOST_STOPPED_INTERFACES 1024

typedef struct StoppedTables {
    Ref__Function methods[MOST_STOPPED_METHODS];
    /* Those of all the objects destroyed so far. A cast ends at the first, which stays empty. */
    Ref__Conformance interfaces[MOST_STOPPED_INTERFACES];
} StoppedTables;

/* Under LOCK_RECORDS. They come from malloc, since a release never calls the user's allocator. */
static StoppedTables *stopped;

static RefClass destroyed_class = {
    .name = "destroyed object",
    .size = sizeof(Record) - offsetof(Record, dead.name), /* leads gdb.py back to the real name */
    .details = &ref__no_details,
};

/* Stands in for any method. `self` comes second if the address of a struct result comes first. */
static void stopped_method(const void *first, const void *second) {
    static const char long_ago[] = MISTAKE("the object was destroyed long ago", RETAIN_IT);
    const Ref *object = quarantine_find(first);
    object = object ? object : quarantine_find(second);
    stop_program(object, "method call", object ? USED_LATE : long_ago, REF__CALLER());
}

static bool stopped_tables_make(void) {
    if (!stopped && (stopped = malloc(sizeof *stopped))) {
        memset(stopped->interfaces, 0, sizeof stopped->interfaces);
        for (size_t i = 0; i < MOST_STOPPED_METHODS; i++) {
            stopped->methods[i] = (Ref__Function)stopped_method;
        }
        destroyed_class.methods = stopped->methods;
        destroyed_class.interfaces = stopped->interfaces;
    }
    return stopped != NULL;
}

static bool stopped_tables_add(const RefClass *interface) {
    for (size_t i = 1; i < MOST_STOPPED_INTERFACES; i++) {
        Ref__Conformance *known = &stopped->interfaces[i];
        if (!known->cls) {
            *known = (Ref__Conformance){interface, stopped->methods};
        }
        if (known->cls == interface) {
            return interface->details->signature_count <= MOST_STOPPED_METHODS;
        }
    }
    return false;
}

/* Returns false if the tables have no room for all of this class's methods. */
static bool stopped_tables_cover(const RefClass *cls) {
    if ((cls->methods || cls->interfaces) && !stopped_tables_make()) {
        return false;
    }
    for (const Ref__Conformance *each = cls->interfaces; each && each->cls; each++) {
        if (!stopped_tables_add(each->cls)) {
            return false;
        }
    }
    size_t count = 0;
    for (; cls; cls = cls->parent) {
        count += cls->details->signature_count;
    }
    return count <= MOST_STOPPED_METHODS;
}

INTERNAL void stop_methods_of(Ref *object) {
    port_lock(LOCK_RECORDS);
    if (stopped_tables_cover(object->ref__class)) {
        object->ref__class = &destroyed_class;
    }
    port_unlock(LOCK_RECORDS);
}

/* Under LOCK_RECORDS, once no destroyed object is left. */
INTERNAL void stopped_methods_free(void) {
    free(stopped);
    stopped = NULL;
    destroyed_class.methods = NULL;
    destroyed_class.interfaces = NULL;
}

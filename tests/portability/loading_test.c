/* The runtime as a plug-in's library: loaded when threads are already running, and unloaded. */
#include "checks.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#define OPEN() ((void *)LoadLibraryA("libref.dll"))
#define FIND(library, name) GetProcAddress(library, name)
#define CLOSE(library) FreeLibrary(library)
#else
#include <dlfcn.h>
#define OPEN() dlopen("libref.so", RTLD_NOW)
#define FIND(library, name) dlsym(library, name)
#define CLOSE(library) (dlclose(library) == 0)
#endif

#include "mixed.h" /* unused, but it must compile after windows.h */
#include "ref_values.h"

#define LOAD(function)                                                                             \
    __typeof__(FIND(library, "")) found_##function = FIND(library, #function);                     \
    __typeof__(&function) loaded_##function;                                                       \
    memcpy(&loaded_##function, &found_##function, sizeof loaded_##function)

static void *library;
static enum { STARTED, LOADED, USED, UNLOADED } stage;

static void wait_for(unsigned awaited) {
    while (__atomic_load_n(&stage, __ATOMIC_ACQUIRE) != awaited) {
        sched_yield();
    }
}

/* Gives the number of objects in the thread's pool before it shuts down. */
static size_t use_the_library(size_t objects) {
    LOAD(ref_string_create_format);
    LOAD(ref_pool_current);
    LOAD(ref_pool_count);
    LOAD(ref_shutdown);
    for (size_t i = 0; i < objects; i++) {
        loaded_ref_string_create_format("%zu", i);
    }
    size_t count = loaded_ref_pool_count(loaded_ref_pool_current());
    loaded_ref_shutdown();
    return count;
}

static void *outlive_the_library(void *count) {
    wait_for(LOADED);
    *(size_t *)count = use_the_library(3);
    __atomic_store_n(&stage, USED, __ATOMIC_RELEASE);
    wait_for(UNLOADED);
    return NULL;
}

static void an_older_thread_can_use_it_and_outlive_it(void **state) {
    (void)state;
    for (int round = 0; round < 3; round++) {
        size_t count = 0;
        pthread_t thread;
        stage = STARTED;
        assert_int_equal(pthread_create(&thread, NULL, outlive_the_library, &count), 0);
        assert_non_null(library = OPEN());
        __atomic_store_n(&stage, LOADED, __ATOMIC_RELEASE);
        assert_int_equal(use_the_library(5), 5);
        wait_for(USED);
        assert_true(CLOSE(library));
        __atomic_store_n(&stage, UNLOADED, __ATOMIC_RELEASE);
        assert_int_equal(pthread_join(thread, NULL), 0);
        assert_int_equal(count, 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_older_thread_can_use_it_and_outlive_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/*
 * rewrite CLASS FLAGS FILE...
 *
 * Reads each file as the C type CLASS, or as standard values for "Ref", and prints it again or
 * "error: MESSAGE". It works in the environment's locale, on a stack of 64 KiB.
 */
#define _GNU_SOURCE /* RTLD_DEFAULT */

#include "round_trip.h"

#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>

/* The sanitizers' frames are several times as large. */
#ifdef __SANITIZE_ADDRESS__
#define STACK_SIZE ((size_t)1 << 20)
#else
#define STACK_SIZE ((size_t)64 << 10)
#endif

static bool all_read = true;

static void *rewrite_all(void *arguments) {
    char **argv = arguments;
    char symbol[256];
    snprintf(symbol, sizeof symbol, "ref__class_%s", argv[1]);
    const RefClass *cls = dlsym(RTLD_DEFAULT, symbol);
    require(cls || strcmp(argv[1], "Ref") == 0, "the class exists", &(RefJsonError){""});
    unsigned flags = (unsigned)strtoul(argv[2], NULL, 10);
    for (char **path = argv + 3; *path; path++) {
        RefPool pool = ref_pool_push("file");
        RefJsonError error = {"stale"};
        Ref *object = ref_json_read_file(cls, *path, flags, &error);
        RefString *text = check_round_trip(cls, object, flags, &error);
        printf("%s%s\n", text ? "" : "error: ", text ? ref_string_get_value(text) : error.message);
        all_read &= text != NULL;
        pop_with_cycles(pool, object);
    }
    return NULL;
}

int main(int argc, char **argv) {
    pthread_attr_t attributes;
    pthread_t thread;
    if (argc < 4 || !setlocale(LC_ALL, "") || pthread_attr_init(&attributes) ||
        pthread_attr_setstacksize(&attributes, STACK_SIZE) ||
        pthread_create(&thread, &attributes, rewrite_all, (void *)argv) ||
        pthread_join(thread, NULL)) {
        return 2;
    }
    ref_shutdown();
    return all_read ? 0 : 3;
}

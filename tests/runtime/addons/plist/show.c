/*
 * show [--starve] FILE...: prints a line for each, which is its value as a Python expression, or
 * "!" and the message. With --starve, each allocation fails in turn first.
 */
#include "ref_plist.h"

#include <stdlib.h>
#include <string.h>

static long live_blocks;
static long until_failure = -1;

static void *reallocate(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context, (void)old_size;
    if (new_size && until_failure >= 0 && until_failure-- == 0) {
        return NULL;
    }
    live_blocks += !block - !new_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static void show_bytes(const void *data, size_t size, const char *suffix) {
    printf("b'");
    for (size_t i = 0; i < size; i++) {
        printf("\\x%02x", ((const uint8_t *)data)[i]);
    }
    printf("'%s", suffix);
}

static void show(Ref *value) {
    const RefString *string = ref_string_cast(value);
    const RefArray *array = ref_array_cast(value);
    const RefDictionary *dictionary = ref_dictionary_cast(value);
    if (string) {
        show_bytes(ref_string_get_value(string), ref_string_get_value_length(string), ".decode()");
    } else if (array) {
        printf("[");
        for (size_t i = 0; i < ref_array_count(array); i++) {
            show(ref_array_at(array, i));
            printf(",");
        }
        printf("]");
    } else if (dictionary) {
        printf("{");
        const char *key;
        Ref *item;
        for (size_t cursor = 0; ref_dictionary_next(dictionary, &cursor, &key, &item);) {
            show_bytes(key, strlen(key), ".decode():");
            show(item);
            printf(",");
        }
        printf("}");
    } else if (ref_data_cast(value)) {
        RefBytes bytes = ref_data_get_value(ref_data_cast(value));
        show_bytes(bytes.data, bytes.size, "");
    } else if (ref_integer_cast(value)) {
        printf("%lld", (long long)ref_integer_get_value(ref_integer_cast(value)));
    } else if (ref_double_cast(value)) {
        printf("float('%.17g')", ref_double_get_value(ref_double_cast(value)));
    } else if (ref_bool_cast(value)) {
        printf(ref_bool_get_value(ref_bool_cast(value)) ? "True" : "False");
    } else {
        printf("None");
    }
}

/* Returns whether each failed allocation gave the whole value, or else said so and left nothing. */
static bool starve(const char *path) {
    Ref *whole = ref_retain(ref_plist_read_file(path, NULL));
    ref_shutdown();
    long before = live_blocks;
    bool is_right = whole != NULL;
    for (long successes = 0; is_right && until_failure < 0; successes++) {
        RefPlistError error;
        until_failure = successes;
        Ref *value = ref_plist_read_file(path, &error);
        long left = until_failure;
        until_failure = -1;
        is_right = value ? ref_equal(value, whole)
                         : ref_last_error() == REF_ERROR_MEMORY && strstr(error.message, "memory");
        ref_shutdown();
        is_right = is_right && live_blocks == before;
        if (!is_right) {
            fprintf(stderr, "after %ld allocations: %s\n", successes, error.message);
        }
        until_failure = left;
    }
    until_failure = -1;
    ref_release(whole);
    return is_right;
}

int main(int argc, char **argv) {
    bool starves = argc > 1 && strcmp(argv[1], "--starve") == 0;
    ref_use_allocator(reallocate, NULL);
    for (int i = 1 + starves; i < argc; i++) {
        if (starves && !starve(argv[i])) {
            return 1;
        }
        RefPlistError error;
        Ref *value = ref_plist_read_file(argv[i], &error);
        if (value && !*error.message) {
            show(value);
        } else {
            printf("!%s", error.message);
        }
        printf("\n");
    }
    ref_shutdown();
    return live_blocks != 0;
}

#include "testing.h"

#include <locale.h>

typedef struct Test {
    char name[160];
    void (*body)(void);
    const void *named_case;
} Test;

static Test tests[1024];
static struct CMUnitTest units[LENGTH(tests)];
static size_t test_count;
const void *test_case;

static char notes[4096];
static Ledger ledger;
static size_t allocations_left; /* up to and including the one that is to fail, or 0 */

void note(const char *format, ...) {
    char event[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(event, sizeof event, format, arguments);
    va_end(arguments);
    size_t used = strlen(notes);
    snprintf(notes + used, sizeof notes - used, "%s%s", used ? " " : "", event);
}

const char *take_notes(void) {
    static char taken[sizeof notes];
    memcpy(taken, notes, sizeof notes);
    notes[0] = '\0';
    return taken;
}

void end_frame(void) {
    ref_pool_clear(ref_pool_current());
}

Ref *release_and_return(Ref *object) {
    assert_true(ref_count(object) > 1);
    ref_release(object);
    return object;
}

const char *read_back(FILE *file) {
    static char text[1 << 20];
    rewind(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

const char *print_to_text(const Ref *object) {
    FILE *out = tmpfile();
    ref_print(object, out);
    return read_back(out);
}

Likeness likeness(const Ref *a, const Ref *b) {
    bool equal = ref_equal(a, b);
    if (equal != ref_equal(b, a) || (equal && ref_hash(a) != ref_hash(b))) {
        return INCONSISTENT;
    }
    return equal ? ALIKE : UNLIKE;
}

void use_german_locale(void) {
#if (defined(__linux__) && !defined(__GLIBC__)) || defined(__wasm__)
    puts("the decimal comma is skipped: musl has no locale with one");
    return;
#elif defined(_WIN32)
    assert_non_null(setlocale(LC_ALL, "German_Germany.1252"));
#else
    assert_non_null(setlocale(LC_ALL, "de_DE.UTF-8"));
#endif
    assert_string_equal(localeconv()->decimal_point, ",");
}

/* Keeps each block's size in front of it, to hold the runtime to the `old_size` that it gives. */
static void *reallocate(void *context, void *block, size_t old_size, size_t new_size) {
    typedef union Header {
        size_t size;
        max_align_t alignment;
    } Header;
    Header *header = block ? (Header *)block - 1 : NULL;
    assert_ptr_equal(context, &ledger);
    assert_int_equal(old_size, header ? header->size : 0);
    ledger.calls++;
    if (new_size && allocations_left && !--allocations_left) {
        return NULL;
    }
    ledger.live_bytes += new_size - old_size;
    ledger.total_bytes += new_size;
    if (!new_size) {
        free(header);
        return NULL;
    }
    header = realloc(header, sizeof *header + new_size);
    assert_non_null(header);
    header->size = new_size;
    return header + 1;
}

const Ledger *count_allocations(void) {
    ledger = (Ledger){0};
    assert_true(ref_use_allocator(reallocate, &ledger));
    return &ledger;
}

bool fail_allocation(size_t nth) {
    bool has_failed = !allocations_left;
    allocations_left = nth;
    return has_failed;
}

static void run_and_check_for_leaks(void **state) {
    static bool unfinished; /* a failure leaves objects behind, which would fail every later test */
    if (unfinished) {
        skip();
    }
    unfinished = true;
    const Test *test = *state;
    take_notes();
    test_case = test->named_case;
    test->body();
    ref_shutdown();
    setlocale(LC_ALL, "C");
    bool nothing_is_left_allocated = ref_use_allocator(NULL, NULL);
    assert_true(nothing_is_left_allocated);
    assert_int_equal(ledger.live_bytes, 0);
    unfinished = false;
}

void add_test(const char *name, void (*body)(void), const void *named_case) {
    if (test_count == LENGTH(tests)) {
        abort();
    }
    Test *test = &tests[test_count];
    *test = (Test){.body = body, .named_case = named_case};
    snprintf(test->name, sizeof test->name, named_case ? "%s/%s" : "%s", name,
             named_case ? *(const char *const *)named_case : "");
    units[test_count++] =
        (struct CMUnitTest){test->name, run_and_check_for_leaks, NULL, NULL, test};
}

/* An argument is a pattern that picks tests by name. */
int main(int argc, char **argv) {
    if (argc > 1) {
        cmocka_set_test_filter(argv[1]);
    }
    return !test_count || _cmocka_run_group_tests(argv[0], units, test_count, NULL, NULL);
}

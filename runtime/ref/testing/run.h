/* One run of a test's body: its memory, and how it fails. */
#ifndef REF__TESTING_RUN_H
#define REF__TESTING_RUN_H

#include "interface.h"

typedef struct Ref__Pointers {
    void **items;
    size_t count;
    size_t capacity;
} Ref__Pointers;

typedef union Ref__Scratch {
    union Ref__Scratch *next;
    max_align_t alignment;
} Ref__Scratch;

typedef struct Ref__Run {
    Ref__Test test;
    RefPool pool;
    bool finished; /* all that it made has been released */
    Ref__Scratch *scratch;
    Ref__Pointers tracked;      /* Ref__Tracked, in the order that they were met */
    Ref__Pointers by_address;   /* the same, as a hash table */
    Ref__Pointers weak_targets; /* retained */
    Ref__Pointers contexts;     /* Ref__TestContext */
    Ref__Pointers heard;        /* the last argument of each call of a listener */
    Ref__Pointers distant_classes, distant_objects; /* those tried, and those made, for one part */
    unsigned bindings, cases;                       /* how many have been chosen in turn */
    unsigned values;                                /* how many have been made up */
    unsigned parts;                                 /* how many objects have been made for fields */
    size_t nesting; /* the depth of the deepest object that was built */
    bool has_cycle;
    char obstacle[768]; /* why the latest object or value could not be made */
} Ref__Run;

static Ref__Run ref__run;
static unsigned ref__run_number;

/* The runtime's allocations. The tests' own go straight to malloc. */
static struct {
    bool installed;
    size_t blocks;
    bool failing; /* allocations are being made to fail */
    bool keeps_failing;
    unsigned paused; /* while the tests call the runtime for their own needs */
    size_t first_failure;
    size_t requests;
} ref__heap;

static bool ref__heap_refuses(void) {
    if (!ref__heap.failing || ref__heap.paused) {
        return false;
    }
    size_t request = ref__heap.requests++;
    return ref__heap.keeps_failing ? request >= ref__heap.first_failure
                                   : request == ref__heap.first_failure;
}

/* Spoils new and freed memory, so that a field that was not copied shows without a sanitizer. */
static void *ref__heap_reallocate(void *context, void *block, size_t old_size, size_t new_size) {
    static void *(*volatile const spoil)(void *, int, size_t) = memset; /* never optimised away */
    (void)context;
    void *fresh = NULL;
    if (new_size) {
        if (ref__heap_refuses() || !(fresh = malloc(new_size))) {
            return NULL;
        }
        spoil(fresh, 0xA5, new_size);
        ref__heap.blocks++;
    }
    if (block) {
        if (fresh) {
            memcpy(fresh, block, old_size < new_size ? old_size : new_size);
        }
        spoil(block, 0xDD, old_size);
        free(block);
        ref__heap.blocks--;
    }
    return fresh;
}

static _Noreturn void ref__fail_test(const char *format, ...) {
    static char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    ref__heap.failing = false;
    ref__framework_fail(message);
    abort();
}

/* Zeroed, and lasts until the next run starts. */
static void *ref__scratch(size_t size) {
    Ref__Scratch *block = calloc(1, sizeof *block + size);
    if (!block) {
        ref__fail_test("the test itself ran out of memory");
    }
    block->next = ref__run.scratch;
    ref__run.scratch = block;
    return block + 1;
}

/* A scratch block of `size` bytes that starts as `old` does. */
static void *ref__scratch_copy(const void *old, size_t old_size, size_t size) {
    void *block = ref__scratch(size);
    return old_size ? memcpy(block, old, old_size) : block;
}

static void ref__pointers_add(Ref__Pointers *list, void *item) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? 2 * list->capacity : 8;
        list->items =
            ref__scratch_copy(list->items, list->count * sizeof item, list->capacity * sizeof item);
    }
    list->items[list->count++] = item;
}

/* A string that grows. */
typedef struct Ref__Words {
    char *text;
    size_t length;
    size_t capacity;
} Ref__Words;

static void ref__words_add(Ref__Words *words, const char *text, size_t length) {
    if (words->length + length >= words->capacity) {
        words->capacity = 2 * (words->length + length) + 64;
        words->text = ref__scratch_copy(words->text, words->length, words->capacity);
    }
    memcpy(words->text + words->length, text, length);
    words->length += length;
    words->text[words->length] = '\0';
}

#endif

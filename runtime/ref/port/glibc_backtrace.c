/*
 * Quick backtraces with glibc, whose backtrace() takes microseconds.
 *
 * A function that is stopped at a given call, with the stack at a given depth, keeps its own return
 * address in the same place each time. So the unwinder is asked once for that place, and later
 * backtraces just read it. What they read must be known in its turn, or the unwinder is asked
 * again.
 */
#include "port.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <pthread.h>

int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes); /* hidden by default */
#pragma weak dlsym /* before glibc 2.34 it needs -ldl */

#define STEP_BITS 13
#define STEP_COUNT ((size_t)1 << STEP_BITS)
#define READS_ANY_STACK __attribute__((__no_sanitize__("address", "thread"))) OUT_OF_LINE

/* A call that is under way: where it returns to, and the caller's stack pointer. */
typedef struct Call {
    void *address;
    void *const *stack;
} Call;

/* The way from a call to the one that led to it. */
typedef struct Step {
    Call from;
    void *const *address; /* where that one's is kept; NULL at the end of the stack */
    void *const *stack;
    struct Step *likely; /* the step that followed it last time, or else itself */
} Step;

/* Under LOCK_BACKTRACES. It is made on first use, and emptied when half full. */
static struct KnownSteps {
    Step table[STEP_COUNT];
    size_t count;
} * known_steps;

INTERNAL void port_free_backtrace_cache(void) {
    port_lock(LOCK_BACKTRACES);
    free(known_steps);
    known_steps = NULL;
    port_unlock(LOCK_BACKTRACES);
}

/* The functions are those that backtrace() loads for itself, so no program has to link them. */
static PER_THREAD struct {
    bool is_started;
    void *const *bottom;
    void *const *top;
    int (*unwind)(int (*visit)(void *frame, void *context), void *context);
    void *(*address_of)(void *frame);
    void *const *(*stack_of)(void *frame);
    void *const *(*register_of)(void *frame, int number);
} unwinder;

static bool function_find(void *library, const char *name, void *function) {
    void *found = dlsym(library, name);
    memcpy(function, (const void *)&found, sizeof found);
    return found;
}

SELDOM OUT_OF_LINE static void unwinder_start(void) {
    unwinder.is_started = true;
    void *(*load)(const char *, int); /* naming dlopen would make a static link warn */
    if (!dlsym || port_under_memcheck() || !function_find(NULL, "dlopen", (void *)&load)) {
        return;
    }
    void *library = load("libgcc_s.so.1", RTLD_LAZY);
    pthread_attr_t attributes;
    if (library && function_find(library, "_Unwind_Backtrace", (void *)&unwinder.unwind) &&
        function_find(library, "_Unwind_GetIP", (void *)&unwinder.address_of) &&
        function_find(library, "_Unwind_GetCFA", (void *)&unwinder.stack_of) &&
        function_find(library, "_Unwind_GetGR", (void *)&unwinder.register_of) &&
        pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void *bottom = NULL;
        size_t size = 0;
        pthread_attr_getstack(&attributes, &bottom, &size);
        pthread_attr_destroy(&attributes);
        unwinder.bottom = (void *const *)bottom;
        unwinder.top = unwinder.bottom + (size / sizeof(void *));
    }
}

/* False on a coroutine's stack, say, as nothing tells how far that may be read. */
static inline bool is_on_own_stack(void *const *place) {
    return place >= unwinder.bottom && place < unwinder.top;
}

static inline bool step_is_from(const Step *step, Call call) {
    return step->from.address == call.address && step->from.stack == call.stack;
}

/* Returns an unused step if there is none yet. */
static inline Step *step_find(Call from) {
    uint64_t key = (uintptr_t)from.address + ((uint64_t)(uintptr_t)from.stack << 20);
    for (size_t i = (size_t)(key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - STEP_BITS));; i++) {
        Step *step = &known_steps->table[i % STEP_COUNT];
        if (!step->from.stack || step_is_from(step, from)) {
            return step;
        }
    }
}

/* A return address as it is on the stack may carry a signature, which the unwinder's has not. */
static inline void *load_address(void *const *place) {
#ifdef __aarch64__
    register void *address __asm__("x30") = *place;
    __asm__("hint #7" : "+r"(address)); /* xpaclri, which older processors pass over */
    return address;
#else
    return *place;
#endif
}

/* Returns -1 if the way is not known. */
READS_ANY_STACK static int steps_follow(Call start, void **frames, int capacity) {
    void *const *top = unwinder.top;
    Step *step = step_find(start);
    for (int count = 0; step->from.stack && step->address < top; count++) {
        if (!step->address || count == capacity) {
            return count;
        }
        Call call = {load_address(step->address), step->stack};
        frames[count] = call.address;
        if (!REF__LIKELY(step_is_from(step->likely, call))) {
            step->likely = step_find(call);
        }
        step = step->likely;
    }
    return -1;
}

/*
 * Where the frame between two calls keeps the outer one's address. NULL if that is not certain.
 * `record` is the frame's pointer on aarch64, where a frame often has stale copies of the address.
 */
READS_ANY_STACK static void *const *address_place(Call inner, Call outer, void *const *record) {
    void *const *found = NULL;
    if (!is_on_own_stack(inner.stack) || !is_on_own_stack(outer.stack)) {
        return NULL;
    }
    if (record && record >= inner.stack && record < outer.stack - 1 &&
        load_address(record + 1) == outer.address) {
        return record + 1;
    }
#if defined(__x86_64__) || defined(__i386__)
    inner.stack = outer.stack - 1; /* the call pushed it */
#endif
    for (void *const *place = inner.stack; place < outer.stack; place++) {
        if (load_address(place) == outer.address) {
            if (found) {
                return NULL;
            }
            found = place;
        }
    }
    return found;
}

typedef struct Unwinding {
    const void *first; /* the calls before it are the unwinding's own */
    int count;
    Call calls[MAX_BACKTRACE + 2];
    void *const *records[MAX_BACKTRACE + 2];
} Unwinding;

static int unwinding_visit(void *frame, void *context) {
    Unwinding *unwinding = context;
    Call call = {unwinder.address_of(frame), unwinder.stack_of(frame)};
    if (unwinding->count > 1 ? call.address != NULL : call.address == unwinding->first) {
#ifdef __aarch64__
        unwinding->records[unwinding->count] = unwinder.register_of(frame, 29);
#endif
        unwinding->calls[unwinding->count++] = call;
    }
    return unwinding->count == MAX_BACKTRACE + 2; /* anything but 0 ends it */
}

SELDOM OUT_OF_LINE static int steps_learn(Call start, const void *first, void **frames,
                                          int capacity) {
    Unwinding unwinding = {.first = first, .count = 1, .calls = {start}};
#ifdef __aarch64__
    unwinding.records[0] = start.stack;
#endif
    unwinder.unwind(unwinding_visit, &unwinding);
    port_lock(LOCK_BACKTRACES);
    bool is_new = !known_steps && (known_steps = malloc(sizeof *known_steps));
    if (is_new || (known_steps && known_steps->count > STEP_COUNT / 2)) {
        memset(known_steps->table, 0, sizeof known_steps->table);
        known_steps->count = 0;
    }
    for (int i = 0; known_steps && i < unwinding.count && i <= MAX_BACKTRACE; i++) {
        Call call = unwinding.calls[i];
        Call outer = unwinding.calls[i + 1];
        void *const *place = address_place(call, outer, unwinding.records[i]);
        if (place || !outer.address) {
            Step *step = step_find(call);
            known_steps->count += !step->from.stack;
            *step = (Step){call, place, outer.stack, step};
        }
    }
    port_unlock(LOCK_BACKTRACES);
    int count = 0;
    for (; count < capacity && count + 1 < unwinding.count; count++) {
        frames[count] = unwinding.calls[count + 1].address;
    }
    return count;
}

OUT_OF_LINE INTERNAL int port_backtrace(void **frames, int capacity) {
    Call start = {NULL, (void *const *)__builtin_frame_address(0)};
    if (!unwinder.is_started) {
        unwinder_start();
    }
    if (!is_on_own_stack(start.stack)) {
        return backtrace(frames, capacity);
    }
    port_lock(LOCK_BACKTRACES);
    int count = known_steps ? steps_follow(start, frames, capacity) : -1;
    port_unlock(LOCK_BACKTRACES);
    if (count < 0) {
        count = steps_learn(start, REF__CALLER(), frames, capacity);
    }
    __asm__ volatile(""); /* a tail call would give up the frame that `start` points at */
    return count;
}

/* The remembered backtraces agree with glibc's own, whatever the stack has been through. */
#include "ref.c"

#include <alloca.h>

#define ROUNDS 20000

static unsigned seed = 1;
static int mismatches;

static unsigned next_random(void) {
    seed = (seed * 1664525) + 1013904223;
    return seed >> 16;
}

OUT_OF_LINE static void compare_traces(void) {
    void *ours[MAX_BACKTRACE];
    void *theirs[MAX_BACKTRACE];
    int count = port_backtrace(ours, MAX_BACKTRACE);
    mismatches +=
        count != backtrace(theirs, MAX_BACKTRACE) ||
        memcmp((void *)(ours + 1), (void *)(theirs + 1), (size_t)(count - 1) * sizeof *ours) != 0;
}

static void descend(int depth);

/* Frames that leave room for stale return addresses. */
#define FRAME(name, size)                                                                          \
    OUT_OF_LINE static void name(int depth) {                                                      \
        void *unused = alloca(size);                                                               \
        descend(depth);                                                                            \
        __asm__ volatile("" : : "r"(unused) : "memory");                                           \
    }

FRAME(small, 16)
FRAME(also_small, 16)
FRAME(large, 400)

OUT_OF_LINE static void descend(int depth) {
    static void (*const frames[])(int) = {small, also_small, large};
    if (depth) {
        frames[next_random() % 3](depth - 1);
    } else {
        compare_traces();
    }
    __asm__ volatile("");
}

static int (*real_unwind)(int (*visit)(void *frame, void *context), void *context);
static int unwound;

static int counted_unwind(int (*visit)(void *frame, void *context), void *context) {
    unwound++;
    return real_unwind(visit, context);
}

static void *wander(void *unused) {
    compare_traces(); /* starts this thread's unwinder */
    real_unwind = unwinder.unwind;
    unwinder.unwind = counted_unwind;
    for (int i = 0; i < ROUNDS; i++) {
        descend((int)(next_random() % 9));
    }
    return unused;
}

int main(void) {
    pthread_t thread;
    wander(NULL);
    pthread_create(&thread, NULL, wander, NULL);
    pthread_join(thread, NULL);
    printf("%d mismatches, and %s\n", mismatches,
           unwound < ROUNDS / 10 ? "most remembered" : "too many unwound");
}

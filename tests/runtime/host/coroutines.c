/* Coroutines on one thread share its pools. One that retains what it keeps over a yield is safe. */
#include "expect.h"
#include "guest.h"

#include <ucontext.h>

static ucontext_t scheduler, coroutines[2];
static char stacks[2][256 * 1024];
static int current;

static void yield(void) {
    swapcontext(&coroutines[current], &scheduler);
}

static void yields_in_a_scope(void) {
    REF_POOL_SCOPE("across a yield");
    RefWeak weak = {0};
    ref_weak_set(&weak, coin_create());
    yield();
    printf("%s ", ref_weak_get(&weak) ? "alive" : "dead");
    ref_weak_clear(&weak);
}

static void yields_between_scopes(void) {
    Coin *kept;
    {
        REF_POOL_SCOPE("between yields");
        kept = ref_retain(coin_create());
    }
    yield();
    printf("%d ", (int)ref_count(kept));
    ref_release(kept);
}

static void prepare(ucontext_t *context, char *stack, void (*body)(void)) {
    getcontext(context);
    context->uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof *stacks};
    context->uc_link = &scheduler;
    makecontext(context, body, 0);
}

static void run_two(void (*body)(void)) {
    prepare(&coroutines[0], stacks[0], body);
    prepare(&coroutines[1], stacks[1], body);
    for (int turn = 0; turn < 4; turn++) {
        swapcontext(&scheduler, &coroutines[current = turn % 2]);
    }
}

int main(void) {
    run_two(yields_in_a_scope);
    run_two(yields_between_scopes);
    ref_shutdown();
    return !ref_use_allocator(NULL, NULL);
}

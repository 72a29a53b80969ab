/* Runs a test's body, cleans up after it, and looks for what it leaked. */

/* What failed runs left behind. It stays reachable, so that a leak checker adds no noise. */
static Ref__Scratch *volatile ref__abandoned;

/* The objects of a failed run may be corrupt, so they are never destroyed. */
static void ref__abandon_run(void) {
    for (size_t i = 0; i < ref__run.tracked.count; i++) {
        const Ref__Tracked *tracked = ref__run.tracked.items[i];
        ref_retain(tracked->dead ? NULL : tracked->object);
    }
    Ref__Scratch **end = &ref__run.scratch;
    while (*end) {
        end = &(*end)->next;
    }
    *end = ref__abandoned;
    ref__abandoned = ref__run.scratch;
    ref__run = (Ref__Run){0};
}

static void ref__release_everything(void) {
    ref__break_cycles();
    ref__release_weak_targets();
    ref_shutdown();
}

static void ref__forget_run(void) {
    for (size_t i = 0; i < ref__run.tracked.count; i++) {
        Ref__Tracked *tracked = ref__run.tracked.items[i];
        if (!tracked->dead) {
            ref_unwatch(tracked->object, ref__note_death, tracked);
        }
    }
    for (Ref__Scratch *block; (block = ref__run.scratch);) {
        ref__run.scratch = block->next;
        free(block);
    }
    ref__run = (Ref__Run){0};
}

static void ref__skip(const char *type_name, const char *reason) {
    printf("%s is skipped: %s\n", type_name, reason);
    ref__release_everything();
    ref__forget_run();
    ref__framework_skip();
}

/* Names the survivor that keeps the others alive, if the test has met it. */
static _Noreturn void ref__fail_for_leak(size_t blocks) {
    for (size_t i = 0; i < ref__run.tracked.count; i++) {
        const Ref__Tracked *survivor = ref__run.tracked.items[i];
        if (survivor->dead || survivor->from_earlier_run) {
            continue;
        }
        if (!survivor->holder) {
            ref__fail_test("%s: a reference to a %s has leaked", ref__run.test.type_name,
                           survivor->name);
        }
        if (survivor->holder->dead) {
            ref__fail_test("%s.%s: a reference to the %s that it held has leaked",
                           survivor->holder->name, survivor->holding_field, survivor->name);
        }
    }
    ref__check_contexts(true);
    ref__fail_test("%s: memory has leaked (blocks: %zu)", ref__run.test.type_name, blocks);
}

/* Gives the number of blocks that the body left allocated. */
static size_t ref__run_once(const Ref__Test *test) {
    ref__heap.starving = false;
    ref__heap.paused = 0;
    ref__abandon_run(); /* there is one only if it failed or crashed */
    ref_shutdown();
    memset(&ref__readings, 0, sizeof ref__readings);
    ref__ids.latest_before_run = ref__ids.latest;
    ref__run_number++;
    ref__run.test = *test;

    size_t blocks = ref__heap.blocks;
    ref_pool_push("test");
    test->body();
    ref__release_everything();
    ref__check_contexts(false);
    return ref__heap.blocks > blocks ? ref__heap.blocks - blocks : 0;
}

/* A hook may set up something lasting on first use, so only what happens twice is a leak. */
static void ref__run_test(void **state) {
    if (ref__run_once(*state)) {
        ref__forget_run();
        size_t leaked = ref__run_once(*state);
        if (leaked) {
            ref__fail_for_leak(leaked);
        }
    }
    ref__forget_run();
}

static void ref__start_testing(Ref__TestType **types) {
    ref__describe(types);
    ref__heap.installed = ref_use_allocator(ref__heap_reallocate, NULL);
}

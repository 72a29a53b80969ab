/* The stack of pools. */
#include "testing.h"

#define assert_current(name) assert_string_equal(ref_pool_name(ref_pool_current()), name)

TEST(a_clear_releases_newest_first_and_leaves_the_pool_open) {
    RefPool pool = ref_pool_push("frame");
    for (int frame = 0; frame < 2; frame++) {
        probe_create("a");
        probe_create("b");
        probe_create("c");
        assert_int_equal(ref_pool_count(pool), 3);
        ref_pool_clear(pool);
        assert_notes("c b a");
        assert_int_equal(ref_pool_count(pool), 0);
        assert_current("frame");
    }
}

TEST(a_pop_releases_only_its_own_objects) {
    Probe *below = probe_create("below");
    RefPool pool = ref_pool_push("inner");
    probe_create("inside");
    assert_false(ref_pool_contains(pool, below));
    assert_true(ref_is_in_pools(below));
    ref_pool_pop(pool);
    assert_notes("inside");
    assert_current("default");
}

static RefPool push_three(void) {
    RefPool first = ref_pool_push("first");
    probe_create("a");
    ref_pool_push("second");
    probe_create("b");
    ref_pool_push("third");
    probe_create("c");
    return first;
}

TEST(pop_and_clear_pop_the_pools_above) {
    ref_pool_pop(push_three());
    assert_notes("c b a");
    assert_current("default");
    ref_pool_clear(push_three());
    assert_notes("c b a");
    assert_current("first");
}

TEST(the_default_pool_is_only_cleared) {
    RefPool bottom = ref_pool_current();
    probe_create("bottom");
    push_three();
    ref_pool_pop(bottom);
    assert_notes("c b a bottom");
    assert_true(ref_pool_contains(bottom, probe_create("again")));
}

TEST(a_dead_handle_does_not_reach_the_pool_in_its_place) {
    RefPool handles[] = {ref_pool_push("dead"), ref_pool_push("dead too"), {0}};
    ref_pool_pop(handles[0]);
    RefPool live = ref_pool_push("live");
    Probe *probe = probe_create("a");
    for (size_t i = 0; i < LENGTH(handles); i++) {
        ref_pool_pop(handles[i]);
        ref_pool_clear(handles[i]);
        assert_int_equal(ref_pool_count(handles[i]), 0);
        assert_false(ref_pool_contains(handles[i], probe));
        assert_false(ref_pool_is_clearing(handles[i]));
        assert_null(ref_pool_name(handles[i]));
        FILE *out = tmpfile();
        ref_pool_dump(handles[i], out);
        assert_null(strstr(read_back(out), "Probe"));
    }
    assert_notes("");
    assert_true(ref_pool_contains(live, ref_pool_add(handles[0], probe_new("b"))));
    assert_ptr_equal(ref_pool_pop_keeping(handles[0], probe), probe);
    assert_current("live");
    ref_pool_pop(live);
    assert_notes("b a"); /* "a" is in the pool twice, once below "b" */
}

TEST(a_pop_recovers_from_a_longjmp) {
    static jmp_buf escape;
    RefPool outer = ref_pool_push("outer");
    if (!setjmp(escape)) {
        REF_POOL_SCOPE("skipped");
        push_three();
        longjmp(escape, 1);
    }
    assert_current("third");
    ref_pool_pop(outer);
    assert_notes("c b a");
    assert_current("default");
}

static int leave_by_return(void) {
    REF_POOL_SCOPE("one");
    REF_POOL_SCOPE("two");
    return (int)probe_get_name_length(probe_create("return"));
}

TEST(a_scope_pops_on_every_exit) {
    assert_int_equal(leave_by_return(), 6);
    for (int i = 0;; i++) {
        REF_POOL_SCOPE("loop");
        probe_create(i ? "break" : "continue");
        if (!i) {
            continue;
        }
        break;
    }
    {
        REF_POOL_SCOPE("block");
        probe_create("goto");
        goto out;
    }
out:
    assert_notes("return continue break goto");
    assert_current("default");
}

TEST(a_scope_whose_pool_has_been_popped_leaves_others_alone) {
    {
        REF_POOL_SCOPE("scope");
        ref_pool_pop(ref_pool_current());
        ref_pool_push("other");
    }
    assert_current("other");
}

TEST(pop_keeping_moves_the_result_down) {
    RefPool bottom = ref_pool_current();
    RefPool pool = push_three();
    Probe *kept = ref_pool_pop_keeping(pool, probe_create("kept"));
    assert_notes("c b a");
    assert_count(kept, 1);
    assert_true(ref_pool_contains(bottom, kept));
    assert_ptr_equal(ref_pool_pop_keeping(bottom, kept), kept);
    assert_int_equal(ref_pool_count(bottom), 1);
    assert_notes("");
}

TEST(pop_keeping_saves_a_borrowed_child) {
    RefPool pool = ref_pool_push("inner");
    Probe *parent = probe_create("parent");
    probe_set_next(parent, probe_create("child"));
    assert_count(ref_pool_pop_keeping(pool, probe_get_next(parent)), 1);
    assert_notes("parent");
}

TEST(add_reaches_a_pool_below) {
    RefPool outer = ref_pool_push("outer");
    RefPool inner = ref_pool_push("inner");
    for (int i = 0; i < 5000; i++) {
        assert_non_null(ref_pool_add(outer, ref_integer_new(i)));
        ref_integer_create(i);
    }
    Probe *probe = ref_pool_add(outer, probe_new("a"));
    assert_int_equal(ref_pool_count(inner), 5000);
    ref_pool_pop(inner);
    assert_int_equal(ref_pool_count(outer), 5001);
    assert_count(probe, 1);
    ref_pool_pop(outer);
    assert_notes("a");
}

TEST(an_object_may_be_in_pools_several_times) {
    Probe *probe = probe_create("a");
    RefPool pool = ref_pool_push("inner");
    ref_autorelease(ref_retain(probe));
    ref_autorelease(ref_retain(probe));
    assert_int_equal(ref_pool_count(pool), 2);
    assert_count(probe, 3);
    ref_pool_pop(pool);
    assert_count(probe, 1);
    ref_retain(probe);
    end_frame();
    assert_false(ref_is_in_pools(probe));
    ref_release(probe);
    assert_notes("a");
}

TEST(handles_survive_a_deep_stack) {
    RefPool pools[1000];
    RefInteger *numbers[LENGTH(pools)];
    for (size_t i = 0; i < LENGTH(pools); i++) {
        pools[i] = ref_pool_push("level");
        numbers[i] = ref_integer_create(1);
    }
    for (size_t i = 0; i < LENGTH(pools); i++) {
        assert_int_equal(ref_pool_count(pools[i]), 1);
        assert_true(ref_pool_contains(pools[i], numbers[i]));
    }
    ref_pool_pop(pools[1]);
    assert_int_equal(ref_pool_count(ref_pool_current()), 1);
    assert_null(ref_pool_name(pools[999]));
}

/* The line of a dump that shows the object's address. */
static void check_line(const char *dump, const void *object, const char *type, const char *count) {
    char address[32];
    char line[200] = "";
    snprintf(address, sizeof address, "%p", object);
    const char *start = strstr(dump, address);
    assert_non_null(start);
    while (start[-1] != '\n') {
        start--;
    }
    sscanf(start, "%199[^\n]", line);
    assert_non_null(strstr(line, type));
    assert_non_null(strstr(strstr(line, address) + strlen(address), count));
}

TEST(a_dump_shows_the_pool_and_each_object) {
    ref_bool_create(true);
    RefPool pool = ref_pool_push("100%s frame");
    Probe *probe = probe_create("a");
    RefInteger *number = ref_retain(ref_retain(ref_integer_create(7)));
    FILE *out = tmpfile();
    ref_pool_dump(pool, out);
    const char *dump = read_back(out);
    assert_non_null(strstr(dump, "100%s frame"));
    assert_non_null(memchr(dump, '2', strcspn(dump, "\n")));
    assert_null(strstr(dump, "RefBool"));
    check_line(dump, probe, "Probe", "1");
    check_line(dump, number, "RefInteger", "3");
    ref_release(let_go(number));
}

TEST(a_pool_needs_no_name) {
    RefPool pool = ref_pool_push(NULL);
    probe_create("a");
    FILE *out = tmpfile();
    ref_pool_dump(pool, out);
    assert_non_null(strstr(read_back(out), "Probe"));
    ref_pool_pop(pool);
    assert_notes("a");
}

/* The order and pairing of hooks, and what their failure undoes. */
#include "testing.h"

#include "hooked.h"

/* An event is a level (B, T or U), then + for init, = for clone or - for destroy, then a name. */
static const char *refused = "";
static void (*action)(const char *event, Base *self);
static int open_levels;

static bool hook(const char *level, Base *self) {
    char event[64];
    snprintf(event, sizeof event, "%s%s", level, base_get_name(self));
    note("%s", event);
    if (action) {
        action(event, self);
    }
    bool agreed = strcmp(event, refused) != 0;
    open_levels += level[0] == 'U' ? 0 : level[1] == '-' ? -1 : agreed;
    return agreed;
}

bool base_on_init(Base *self) {
    assert_int_equal(base_get_size(self), 7);
    assert_string_equal(top_get_title(top_cast(self)), LONG_TEXT);
    assert_count(self, 1);
    return hook("B+", self);
}

bool base_on_clone(Base *copy, const Base *source) {
    assert_ptr_not_equal(copy, source);
    assert_string_equal(base_get_name(copy), base_get_name(source));
    return hook("B=", copy);
}

void base_on_destroy(Base *self) {
    assert_string_equal(top_get_title(top_cast(self)), LONG_TEXT);
    ref_array_remove_at(ref_array_create(), 0); /* sets the last error */
    hook("B-", self);
}

bool top_on_init(Top *self) {
    return hook("T+", as_base(self));
}

bool top_on_clone(Top *copy, const Top *source) {
    return copy != source && hook("T=", as_base(copy));
}

void top_on_destroy(Top *self) {
    hook("T-", as_base(self));
}

bool uninitialised_on_clone(Uninitialised *copy, const Uninitialised *source) {
    return copy != source && hook("U=", as_base(copy));
}

void uninitialised_on_destroy(Uninitialised *self) {
    hook("U-", as_base(self));
}

bool checked_on_init(Checked *self) {
    note("checked");
    return bare_get_name_length(as_bare(self)) > 0;
}

void port_on_destroy(Port *self) {
    note("closed:%s", port_get_value(self));
}

static void start(void) {
    refused = "";
    action = NULL;
    open_levels = 0;
}

static Base *node(const char *name) {
    Base *made = as_base(top_create(name, LONG_TEXT));
    take_notes();
    return made;
}

static Base *adopt(Base *parent, Base *child) {
    assert_true(base_parts_append(parent, REF(child)) && base_set_parent(child, parent));
    return child;
}

TEST(set_up_goes_base_first_and_destruction_subclass_first_before_the_fields) {
    start();
    Top *top = top_new("a", LONG_TEXT);
    assert_notes("B+a T+a");
    Probe *part = probe_new("part");
    base_parts_append(as_base(top), REF(part));
    ref_release(part);
    Top *copy = top_new_clone(top);
    assert_notes("B=a T=a");
    ref_release(top);
    assert_notes("T-a B-a part");
    ref_release(copy);
    assert_notes("T-a B-a part");
}

TEST(a_refused_init_destroys_only_the_levels_that_were_set_up) {
    start();
    ref_release(uninitialised_new("a", LONG_TEXT));
    assert_notes("B+a T+a U-a T-a B-a");
    refused = "T+a";
    assert_fails(uninitialised_create("a", LONG_TEXT), REF_ERROR_HOOK);
    assert_notes("B+a T+a B-a");
    refused = "B+a";
    assert_fails(uninitialised_new("a", LONG_TEXT), REF_ERROR_HOOK);
    assert_notes("B+a");
}

TEST(a_refused_clone_destroys_only_the_levels_that_were_set_up) {
    start();
    Uninitialised *source = uninitialised_create("a", LONG_TEXT);
    const char *cases[][2] = {
        {"U=a", "B=a T=a U=a T-a B-a"}, {"T=a", "B=a T=a B-a"}, {"B=a", "B=a"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        take_notes();
        refused = cases[i][0];
        assert_fails(uninitialised_clone(source), REF_ERROR_HOOK);
        assert_notes(cases[i][1]);
    }
}

TEST(no_hook_runs_when_an_argument_is_refused) {
    start();
    assert_refused(top_create(NULL, LONG_TEXT));
    assert_refused(uninitialised_create("a", NULL));
    assert_refused(port_create(NULL));
    assert_notes("");
    ref_release(port_new("a"));
    assert_notes("closed:a");
}

TEST(init_never_runs_on_a_copy) {
    assert_fails(checked_create(""), REF_ERROR_HOOK);
    Bare *source = as_bare(checked_create("a"));
    assert_notes("checked checked");
    bare_set_name(source, "");
    assert_alike(bare_clone(source), source);
    assert_notes("");
}

static void adopt_a_child(const char *event, Base *self) {
    if (strcmp(event, "B+a") == 0) {
        adopt(self, as_base(top_create("b", LONG_TEXT)));
    }
}

TEST(what_a_refused_object_was_given_is_released) {
    start();
    action = adopt_a_child;
    refused = "T+a";
    assert_fails(top_create("a", LONG_TEXT), REF_ERROR_HOOK);
    assert_notes("B+a B+b T+b T+a B-a");
    end_frame();
    assert_notes("T-b B-b");
}

enum { DEPTH = 70 };

/* A chain, each link named after its depth, with weak links back. */
static Base *chain(Base **last) {
    Base *root = *last = node("0");
    for (int depth = 1; depth < DEPTH; depth++) {
        char name[16];
        snprintf(name, sizeof name, "%d", depth);
        *last = adopt(*last, node(name));
    }
    return root;
}

static void check_linked(const char *event, Base *self) {
    if (event[1] == '=') {
        int links = 1;
        for (Base *up = self; (up = base_get_parent(up));) {
            links++;
        }
        for (Base *down = self; (down = base_cast(base_parts_at(down, 0)));) {
            links++;
        }
        assert_int_equal(links, DEPTH);
    }
}

TEST(clone_hooks_find_the_whole_graph_linked_and_run_once_for_each_copy) {
    start();
    Base *last;
    Base *root = chain(&last);
    base_parts_append(root, REF(last));
    base_set_library(root, node("shared"));
    open_levels = 0;
    action = check_linked;
    base_clone(root);
    assert_int_equal(open_levels, 2 * DEPTH);
    assert_null(strstr(take_notes(), "shared"));
}

static void cut_loose(const char *event, Base *self) {
    if (event[1] == '=') {
        base_parts_clear(self);
        if (base_get_parent(self)) {
            base_parts_clear(base_get_parent(self));
        }
    }
}

TEST(every_copy_lives_until_all_clone_hooks_have_run) {
    start();
    Base *last;
    RefPool pool = ref_pool_push("links");
    Base *root = ref_pool_pop_keeping(pool, chain(&last));
    base_parts_append(last, REF(ref_autorelease(probe_new("leaf"))));
    action = cut_loose;
    assert_int_equal(base_parts_count(base_clone(root)), 0);
    const char *events = take_notes();
    assert_true(strrchr(events, '=') < strchr(events, '-'));
    assert_true(strrchr(events, '=') < strstr(events, "leaf"));
    assert_int_equal(open_levels, 2 * DEPTH + 2);
}

TEST(a_refusal_anywhere_in_a_graph_undoes_all_of_the_clone) {
    const char *refusals[] = {"B=0", "T=0", "T=1", "B=32", "T=33", "B=69", "T=69"};
    for (size_t i = 0; i < LENGTH(refusals) * 3; i++) {
        start();
        Base *last;
        Base *root = chain(&last);
        base_set_library(last, node("shared"));
        if (i % 3) { /* a diamond, or a cycle */
            base_parts_append(i % 3 == 1 ? root : last, REF(i % 3 == 1 ? last : root));
        }
        int before = open_levels;
        refused = refusals[i / 3];
        assert_fails(base_clone(root), REF_ERROR_HOOK);
        assert_int_equal(open_levels, before);
        assert_count(base_get_library(last), 2);
        base_parts_clear(last);
        end_frame();
        assert_int_equal(open_levels, 0);
    }
}

static void try_to_keep(const char *event, Base *self) {
    if (event[1] == '-') {
        assert_count(self, 0);
        assert_refused(ref_array_append(ref_array_create(), REF(self)));
    }
}

TEST(a_failed_clone_of_a_diamond_runs_destroy_hooks_at_count_zero) {
    start();
    Base *root = node("a");
    base_parts_append(root, REF(adopt(root, node("b"))));
    base_parts_append(root, REF(node("c")));
    action = try_to_keep;
    const char *refusals[] = {"T=a", "T=b", "T=c"};
    for (size_t i = 0; i < LENGTH(refusals); i++) {
        refused = refusals[i];
        assert_fails(base_clone(root), REF_ERROR_HOOK);
    }
}

static void clone_another(const char *event, Base *self) {
    if (strcmp(event, "T=a") == 0) {
        base_set_library(self, base_clone(base_get_library(self)));
    }
}

TEST(a_clone_hook_may_clone) {
    start();
    Base *source = node("a");
    base_set_library(source, node("b"));
    action = clone_another;
    assert_ptr_not_equal(base_get_library(base_clone(source)), base_get_library(source));
    assert_notes("B=a T=a B=b T=b");
}

static void store_in_self(const char *event, Base *self) {
    if (event[1] == '-') {
        Probe *late = probe_new("late");
        assert_true(base_parts_append(self, REF(late)) && base_set_name(self, LONG_TEXT));
        ref_release(late);
    }
}

TEST(what_a_destroy_hook_stores_in_its_own_object_is_released) {
    start();
    node("a");
    action = store_in_self;
    end_frame();
    assert_non_null(strstr(take_notes(), "late late"));
}

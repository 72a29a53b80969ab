/* Unions: every kind of case, and every switch from one to another. */
#include "choices.h"
#include "testing.h"

#include "../../../runtime/memory/starved/sweep.h"

static struct resource original = {5};

struct resource *resource_copy(struct resource *resource) {
    struct resource *copy =
        resource->number < 0 ? NULL : sweep_reallocate(NULL, NULL, 0, sizeof *copy);
    if (copy) {
        *copy = *resource;
    }
    return copy;
}

void resource_free(struct resource *resource) {
    note("free%d", resource->number);
    sweep_reallocate(NULL, resource, sizeof *resource, 0);
}

bool even_on_init(Even *self) {
    return even_get_value(self) % 2 == 0;
}

enum { CASES = ANY_CASE_UNKNOWN + 1 };

static const Slab SLAB = {.cells = {[0] = -1, [39] = 39}, .edges = EDGE_LEFT};
static const RefBytes DATA = {(const uint8_t *)LONG_TEXT, sizeof LONG_TEXT};

/* No value is zero. False if memory runs out. */
static bool set_case(Any *any, AnyCase which) {
    switch (which) {
    // clang-format off
    case ANY_CASE_NUMBER: any_set_number(any, -1); break;
    case ANY_CASE_OTHER_NUMBER: any_set_other_number(any, -1); break;
    case ANY_CASE_TRUTH: any_set_truth(any, true); break;
    case ANY_CASE_REAL: any_set_real(any, 0.5); break;
    case ANY_CASE_SIGN: any_set_sign(any, SIGN_MINUS); break;
    case ANY_CASE_EDGES: any_set_edges(any, EDGE_LEFT | EDGE_TOP); break;
    case ANY_CASE_SLAB: any_set_slab(any, SLAB); break;
    case ANY_CASE_TEXT: return any_set_text(any, LONG_TEXT);
    case ANY_CASE_DATA: return any_set_data(any, DATA);
    case ANY_CASE_PROBE: return any_set_probe(any, probe_create("p"));
    case ANY_CASE_KEPT: return any_set_kept(any, probe_create("p"));
    case ANY_CASE_CACHED: any_set_cached(any, 3); break;
    case ANY_CASE_MANY: return any_set_many(any, anys_create());
    case ANY_CASE_DUPLICATE: return any_set_duplicate(any, &original);
    case ANY_CASE_ADDRESS: any_set_address(any, &original); break;
    case ANY_CASE_NONE: any_set_none(any); break;
    case ANY_CASE_UNKNOWN: any_set_unknown(any); break;
        // clang-format on
    }
    return true;
}

static Any *any_with(int which) {
    Any *any = any_create_none();
    assert_true(set_case(any, (AnyCase)which));
    return any;
}

/* The getter gives what set_case() stored if this is the case, and else zero. */
#define assert_reads(CASE, got, stored)                                                            \
    assert_true((got) == ((int)ANY_CASE_##CASE == which ? (stored) : 0))

static void assert_holds(const Any *any, int which) {
    assert_int_equal(any_case(any), which);
    assert_reads(NUMBER, any_get_number(any), -1);
    assert_reads(OTHER_NUMBER, any_get_other_number(any), -1);
    assert_reads(TRUTH, any_get_truth(any), true);
    assert_reads(REAL, any_get_real(any), 0.5);
    assert_reads(SIGN, any_get_sign(any), SIGN_MINUS);
    assert_reads(EDGES, any_get_edges(any), 5U);
    assert_reads(SLAB, any_get_slab(any).cells[39], 39);
    assert_reads(SLAB, any_get_slab(any).edges, EDGE_LEFT);
    assert_reads(TEXT, any_get_text(any) != NULL, true);
    assert_reads(TEXT, any_get_text_length(any), strlen(LONG_TEXT));
    assert_reads(DATA, any_get_data(any).size, DATA.size);
    assert_reads(PROBE, ref_class_of(any_get_probe(any)), probe_class());
    assert_reads(KEPT, ref_class_of(any_get_kept(any)), probe_class());
    assert_reads(CACHED, any_get_cached(any), 3);
    assert_reads(MANY, ref_class_of(any_get_many(any)), anys_class());
    assert_reads(DUPLICATE, any_get_duplicate(any) && any_get_duplicate(any)->number == 5, true);
    assert_reads(ADDRESS, any_get_address(any), (void *)&original);
}

TEST(any_case_switches_to_any_other_and_reads_as_no_other) {
    for (int from = 0; from < CASES; from++) {
        for (int to = 0; to < CASES; to++) {
            Any *any = any_with(from);
            assert_true(set_case(any, (AnyCase)to));
            assert_holds(any, to);
            assert_holds(any_clone(any), to);
            assert_alike(any_clone(any), any_with(to));
            assert_int_equal(likeness(REF(any), REF(any_with(from))), from == to ? ALIKE : UNLIKE);
        }
    }
    end_frame();
    assert_int_equal(sweep_state.live_blocks, 0);
}

TEST(each_case_has_constructors) {
    assert_holds(any_create_number(-1), ANY_CASE_NUMBER);
    assert_holds(any_create_slab(SLAB), ANY_CASE_SLAB);
    assert_holds(any_create_text(LONG_TEXT), ANY_CASE_TEXT);
    assert_holds(any_create_data(DATA), ANY_CASE_DATA);
    assert_holds(any_create_kept(probe_create("p")), ANY_CASE_KEPT);
    assert_holds(any_create_duplicate(&original), ANY_CASE_DUPLICATE);
    assert_holds(ref_autorelease(any_new_unknown()), ANY_CASE_UNKNOWN);
}

TEST(a_refused_value_leaves_the_case_alone) {
    Any *any = any_with(ANY_CASE_DATA);
    assert_refused(any_set_text(any, NULL));
    assert_refused(any_set_probe(any, NULL));
    assert_refused(any_set_duplicate(any, NULL));
    assert_false(any_set_duplicate(any, &(struct resource){-1}));
    assert_holds(any, ANY_CASE_DATA);
    assert_refused(any_create_text(NULL));
    assert_refused(any_create_probe(NULL));
    assert_refused(any_create_duplicate(NULL));
}

TEST(the_new_value_may_be_part_of_the_old) {
    Any *any = any_create_probe(probe_create(LONG_TEXT));
    ref_retain(any);
    end_frame();
    assert_true(any_set_kept(any, any_get_probe(any)));
    assert_true(any_set_text(any, probe_get_name(any_get_kept(any))));
    assert_notes(LONG_TEXT);
    assert_true(any_set_text_n(any, any_get_text(any) + 2, 4));
    assert_true(any_set_data(any, (RefBytes){(const uint8_t *)any_get_text(any), 5}));
    assert_string_equal(any_get_data(any).data, "text");
    ref_release(any);
}

static Any *holder;

static void switch_and_release_the_holder(Probe *probe) {
    assert_true(any_case(holder) == ANY_CASE_NUMBER && any_get_probe(holder) != probe);
    assert_true(any_set_text(holder, LONG_TEXT));
    ref_release(holder);
}

TEST(the_old_value_dies_after_the_switch) {
    holder = any_new_probe(dying_does(probe_create("old"), switch_and_release_the_holder));
    end_frame();
    any_set_number(holder, 1);
    assert_notes("old");
}

TEST(a_case_has_its_own_clone_policy_and_comparison) {
    Probe *probe = probe_create("p");
    assert_ptr_not_equal(any_get_probe(any_clone(any_create_probe(probe))), probe);
    assert_ptr_equal(any_get_kept(any_clone(any_create_kept(probe))), probe);
    assert_alike(any_create_cached(1), any_create_cached(2));
    assert_unlike(any_create_number(1), any_create_number(2));
    assert_true(ref_hash(any_create_none()) != ref_hash(any_create_unknown()));
    assert_true(ref_hash(any_create_number(1)) != ref_hash(any_create_other_number(1)));
}

TEST(an_extern_with_one_owner_is_taken) {
    Slot *slot = slot_new_empty();
    struct resource *first = resource_copy(&(struct resource){1});
    slot_take_lone(slot, NULL);
    assert_int_equal(slot_case(slot), SLOT_CASE_EMPTY);
    slot_take_lone(slot, first);
    slot_take_lone(slot, first);
    assert_notes("");
    slot_take_lone(slot, resource_copy(&(struct resource){2}));
    slot_set_empty(slot);
    slot_take_lone(slot, resource_copy(&(struct resource){3}));
    ref_release(slot);
    assert_notes("free1 free2 free3");
}

TEST(an_extern_with_no_functions_is_copied_whatever_its_size) {
    Tiny *tiny = tiny_clone(tiny_create_letter('a'));
    assert_int_equal(tiny_get_letter(tiny), 'a');
    tiny_set_none(tiny);
    assert_int_equal(tiny_get_letter(tiny), 0);
    Roomy *roomy = roomy_create_text(LONG_TEXT);
    roomy_set_broad(roomy, (Wide){1, 'z'});
    assert_int_equal(roomy_get_broad(roomy_clone(roomy)).tail, 'z');
    assert_true(roomy_set_text(roomy, LONG_TEXT));
    assert_int_equal(any_case(any_create_address(NULL)), ANY_CASE_ADDRESS);
}

TEST(the_init_hook_sees_the_case) {
    assert_non_null(even_create_value(2));
    assert_fails(even_create_value(3), REF_ERROR_HOOK);
}

TEST(print_shows_the_case) {
    Anys *all = anys_create();
    anys_append(all, any_create_none());
    anys_append(all, any_create_text("a"));
    anys_append(all, any_create_sign(SIGN_PLUS));
    anys_append(all, any_create_many(all));
    assert_string_equal(printed(all), "Anys #1 = [\n"
                                      "  Any #2 = none\n"
                                      "  Any #3 = text: \"a\"\n"
                                      "  Any #4 = sign: +\n"
                                      "  Any #5 = many: Anys #1 (cycle)\n"
                                      "]\n");
    ref_retain(all);
    end_frame();
    assert_true(ref_release_cyclic(all));
}

static void count_child(Ref *child, void *count) {
    *(int *)count += child != NULL;
}

TEST(walks_see_only_the_current_case) {
    for (int which = 0; which < CASES; which++) {
        Any *any = any_with(which);
        int children = 0;
        ref_each_child(any, count_child, &children);
        assert_int_equal(children, any_get_probe(any) || any_get_kept(any) || any_get_many(any));
        assert_true(ref_share(any) && set_case(any, ANY_CASE_PROBE));
        assert_true(ref__load_count(REF(any_get_probe(any))) & REF__SHARED);
    }
}

TEST(a_deep_chain_of_unions_is_cloned) {
    Any *chain = any_create_text(LONG_TEXT);
    for (int i = 0; i < 3000; i++) {
        Anys *link = anys_create();
        anys_append(link, chain);
        chain = any_create_many(link);
    }
    assert_alike(chain, any_clone(chain));
}

static int swept;

static void switch_create_and_clone(void) {
    Any *any = any_with(ANY_CASE_TEXT);
    sweep_begin();
    bool switched = set_case(any, (AnyCase)swept);
    Any *copy = any_clone(any);
    Any *made = any_create_text(LONG_TEXT);
    Any *other = any_create_duplicate(&original);
    assert_int_equal(sweep_end(), !switched || !copy || !made || !other);
    assert_holds(any, switched ? swept : ANY_CASE_TEXT);
    assert_true(!copy || ref_equal(copy, any));
    take_notes();
}

TEST(a_failed_allocation_leaves_the_case_alone) {
    for (swept = 0; swept < CASES; swept++) {
        assert_true(sweep(switch_create_and_clone) >= 5);
    }
}

/* Flags and enums' texts */

TEST(flags_are_bits_of_a_uint32) {
    assert_type((Edge)0, uint32_t);
    assert_type(EDGE_LEFT, uint32_t);
    assert_type(RIGHT_ALL_OF_IT, uint32_t);
    assert_true(EDGE_LEFT == 1 && EDGE_RIGHT == 2 && EDGE_TOP == 4);
    assert_true(RIGHT_READ == 4 && RIGHT_WRITE == 8 && RIGHT_ALL_OF_IT == 0x80000000);
    Right right = 0;
    assert_true(right_parse("root", &right) && right == RIGHT_ALL_OF_IT);
    assert_string_equal(right_name(right), "*");
    assert_null(right_name(RIGHT_READ | RIGHT_WRITE));
    assert_null(right_name(0));
}

TEST(any_combination_of_flags_is_a_value_anywhere) {
    Panel *panel = panel_create();
    Right odd = RIGHT_ALL_OF_IT | RIGHT_READ | 1;
    panel_set_maybe(panel, 0);
    assert_true(panel_history_append(panel, EDGE_RIGHT | EDGE_TOP));
    assert_true(panel_seen_add(panel, odd) && panel_signs_put(panel, odd, SIGN_TIMES));
    assert_true(panel_corners_set(panel, 1, 0x30));
    Panel *copy = panel_clone(panel);
    assert_alike(panel, copy);
    assert_true(panel_seen_has(copy, odd) && !panel_seen_has(copy, RIGHT_READ));
    assert_string_equal(printed(copy), "Panel #1 {\n"
                                       "  edges: left | top\n"
                                       "  rights: *\n"
                                       "  maybe: 0\n"
                                       "  history: [right | top]\n"
                                       "  seen: {read | * | 0x1}\n"
                                       "  signs: {read | * | 0x1: times}\n"
                                       "  corners: [0, 0x30, 0]\n"
                                       "}\n");
    panel_set_rights(copy, 0);
    assert_unlike(panel, copy);
}

TEST(a_values_text_stands_for_it_and_aliases_are_only_read) {
    assert_true(SIGN_PLUS == 0 && SIGN_MINUS == -5 && SIGN_TIMES == -4 && SIGN_BLANK == -3);
    const char *texts[] = {"+", "add", "\"?\\", "-", "times", "", "plus", "minus", "ADD"};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        Sign sign = SIGN_TIMES;
        note("[%s]", sign_parse(texts[i], &sign) ? sign_name(sign) : "?");
    }
    assert_notes("[+] [+] [+] [-] [times] [] [?] [?] [?]");
}

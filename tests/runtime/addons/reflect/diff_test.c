/* ref_diff(), by example and against ref_equal(). */
#include "checks.h"

#include <math.h>

static const char *after_setting(const char *path, Ref *value) {
    Thing *root = full_thing();
    assert_true(value ? ref_set(root, path, value) : ref_remove(root, path));
    return differences(full_thing(), root);
}

#define assert_reports(path, value, expected)                                                      \
    assert_string_equal(after_setting(path, value), expected)

TEST(each_kind_of_difference_has_its_path_and_both_sides) {
    assert_reports("name", TEXT("root"), "");
    assert_reports("position", VEC2(3, 4), "position.x 1f 3f; position.y 2f 4f");
    assert_reports("grid.cells[1]", REAL(5), "grid.cells[1] 1d 5d");
    assert_reports("lifetime", NULL, "lifetime 0.5f NULL");
    assert_reports("sides", TEXT("top"), "sides ['left' 'top'] ['top']");
    assert_reports("children[1].op", TEXT("-"), "children[1].op '+' '-'"); /* once, of three ways */
    assert_reports("words[1]", TEXT("more"), "words[1] NULL 'more'");
    assert_reports("any[0].x", REAL(0), "any[0].x 5f 0f");
    assert_reports("any", INTEGER(1), "any Trail 1");
    assert_reports("id.none", NOTHING, "id Id Id");
    assert_reports("id.number", INTEGER(8), "id.number 7 8");
    assert_reports("scores[\"a b\"]", NULL, "scores[\"a b\"] 1 NULL");
    assert_reports("scores[\"\\t\"]", INTEGER(4), "scores[\"\\t\"] NULL 4");
    assert_reports("places[-7].y", REAL(0), "places[-7].y 8f 0f");
    assert_reports("ids", ARRAY(INTEGER(8)), "ids[\"7\"] 7 NULL; ids[\"8\"] NULL 8");
    assert_reports("tags[0]", TEXT("old"), "tags[\"new\"] 'new' NULL; tags[\"old\"] NULL 'old'");
    assert_reports("hit[0]", NULL, "");
    assert_reports("handle", NULL, "");
}

TEST(roots_may_be_anything) {
    assert_string_equal(differences((Ref *)NULL, (Ref *)NULL), "");
    assert_string_equal(differences(THING("a"), (Ref *)NULL), " a NULL");
    assert_string_equal(differences(THING("a"), rock_create("b", 1)), " a b");
    assert_string_equal(differences(REAL(NAN), REAL(NAN)), "");
    assert_string_equal(
        differences(DICTIONARY("k", ARRAY(REAL(1))), DICTIONARY("k", ARRAY(REAL(2)))),
        "[\"k\"][0] 1d 2d");
}

TEST(a_weak_reference_must_have_the_same_place) {
    Thing *left = full_thing();
    Thing *right = thing_clone(left);
    Thing *outside = thing_create("outside");
    assert_string_equal(differences(left, right), "");
    assert_true(thing_set_parent(left, outside) && thing_set_parent(right, outside));
    assert_string_equal(differences(left, right), "");
    thing_set_parent(right, thing_clone(outside));
    assert_string_equal(differences(left, right), "parent outside outside");
    thing_set_parent(left, thing_children_at(left, 1)); /* which comes later in the walk */
    thing_set_parent(right, thing_children_at(right, 1));
    assert_string_equal(differences(left, right), "");
    thing_set_parent(right, thing_children_at(left, 1));
    assert_string_equal(differences(left, right), "parent b b");
    thing_set_parent(right, NULL);
    thing_seen_set(right, 0, right);
    assert_string_equal(differences(left, right), "parent b NULL; seen[0] b root");
    assert_true(ref_equal(left, right));
}

/* Gives the last, and links each back to the one before. */
static Link *extend(Link *last, int length) {
    for (int i = 1; i < length; i++) {
        Link *next = link_create();
        assert_true(link_set_next(last, next) && link_set_back(next, last));
        last = next;
    }
    return last;
}

static void note_length(const char *path, Ref *left, Ref *right, void *context) {
    (void)context;
    note("%d %s", (int)strlen(path), shown(left ? left : right));
}

/* The tests run this on a stack of 256 KiB. */
TEST(long_chains_and_rings_are_compared_and_drawn) {
    enum { LONG = 20000 };
    Link *left = link_create();
    Link *right = link_create();
    Link *ends[] = {extend(left, LONG), extend(right, LONG)};
    link_set_number(ends[0], 1);
    for (int closed = 0; closed < 2; closed++) {
        assert_true(ref_diff(left, right, note_length, NULL));
        assert_notes("100001 1"); /* "next." for each link, then "number" */
        assert_true(link_set_next(ends[0], left) && link_set_next(ends[1], right));
    }
    FILE *file = tmpfile();
    ref_write_dot(left, file);
    rewind(file);
    int arrows = 0;
    for (char line[200]; fgets(line, sizeof line, file);) {
        arrows += strstr(line, " -> ") != NULL;
    }
    fclose(file);
    assert_int_equal(arrows, (2 * LONG) - 1);
    assert_true(link_set_next(ends[0], NULL) && link_set_next(ends[1], NULL));
}

TEST(rings_of_different_lengths_take_linear_time) {
    enum { LONG = 50000 };
    Link *rings[] = {link_new(), link_new()};
    for (int side = 0; side < 2; side++) {
        Link *last = rings[side];
        for (int i = 0; i < LONG + side; i++, last = link_get_next(last)) {
            link_set_next(last, link_create());
        }
        link_set_next(last, rings[side]);
    }
    end_frame(); /* so that only the heads are held twice */
    assert_string_equal(differences(rings[0], rings[1]), "");
    assert_true(ref_release_cyclic(rings[0]) && ref_release_cyclic(rings[1]));
}

TEST(a_shared_object_that_is_reported_whole_is_reported_once) {
    Thing *left = thing_create("");
    Id *id = id_create_number(1);
    assert_true(thing_set_any(left, REF(id)) && thing_set_id(left, id));
    Thing *right = thing_clone(left);
    id_set_none(id);
    assert_string_equal(differences(left, right), "any Id Id");
}

TEST(what_is_no_part_is_reported_whole_at_each_field) {
    Scenery *left = scenery_create();
    Link *asset = link_create();
    assert_true(scenery_set_main(left, asset) && scenery_others_put(left, "a", asset) &&
                scenery_others_put(left, "b", asset) && scenery_owned_append(left, link_create()));
    Scenery *right = scenery_clone(left);
    Link *other = link_clone(asset);
    assert_true(scenery_set_main(right, other) && scenery_others_put(right, "b", other));
    assert_string_equal(differences(left, right), "");
    link_set_number(scenery_owned_at(right, 0), 1);
    assert_string_equal(differences(left, right), "owned[0].number 0 1");
    link_set_number(other, 2);
    assert_string_equal(differences(left, right),
                        "owned[0].number 0 1; main Link Link; others[\"b\"] Link Link");
}

/* Each link leads to the next, and the scenery shares every one. */
static Scenery *chain_of_links(int last_number) {
    Scenery *scenery = scenery_create();
    Link *before = NULL;
    for (int i = 0; i < 50000; i++) {
        char key[16];
        snprintf(key, sizeof key, "%d", i);
        Link *link = link_create();
        assert_true(scenery_others_put(scenery, key, link) &&
                    (!before || link_set_next(before, link)));
        before = link;
    }
    link_set_number(before, last_number);
    return scenery;
}

static void count_report(const char *path, Ref *left, Ref *right, void *context) {
    (void)path, (void)left, (void)right;
    ++*(size_t *)context;
}

TEST(shared_targets_that_lead_to_each_other_take_linear_time) {
    Scenery *left = chain_of_links(0);
    Scenery *right = chain_of_links(1);
    size_t reports = 0;
    assert_true(ref_diff(left, right, count_report, &reports));
    assert_int_equal(reports, 50000);
    link_set_number(scenery_others_get(right, "49999"), 0);
    link_set_number(scenery_others_get(right, "1"), 1);
    assert_string_equal(differences(left, right),
                        "others[\"0\"] Link Link; others[\"1\"] Link Link");
}

TEST(a_ladder_of_diamonds_takes_linear_time) {
    Thing *tops[2];
    for (int side = 0; side < 2; side++) {
        tops[side] = thing_create(side ? "right" : "left");
        for (int i = 0; i < 100; i++) {
            Thing *above = thing_create("");
            assert_true(thing_set_next(above, tops[side]) &&
                        thing_children_append(above, tops[side]));
            tops[side] = above;
        }
    }
    assert_true(ref_diff(tops[0], tops[1], note_length, NULL));
    assert_notes("504 'left'");
}

/* Random graphs, with few values so that different shapes are often equal */

static uint32_t below(uint32_t *state, uint32_t limit) {
    *state = (*state * 1664525) + 1013904223;
    return (*state >> 8) % limit;
}

static void change(Thing *const *things, uint32_t count, uint32_t *state) {
    static const char *const links[] = {"next",        "any",          "children[0]",
                                        "children[1]", "by_op[\"+\"]", "by_op[\"-\"]",
                                        "friends[0]",  "friends[1]"};
    static const char *const numbers[] = {
        "lifetime", "position.x", "scores[\"a\"]", "scores[\"b\"]", "ids[0]", "ids[1]", "sides"};
    Thing *thing = things[below(state, count)];
    if (below(state, 3)) {
        const char *path = links[below(state, LENGTH(links))];
        ref_set(thing, path, things[below(state, count)]);
    } else {
        const char *path = numbers[below(state, LENGTH(numbers))];
        ref_set(thing, path, INTEGER(below(state, 2)));
    }
}

typedef struct Compared {
    Thing *left, *right;
    size_t reports;
} Compared;

static void check_report(const char *path, Ref *left, Ref *right, void *context) {
    Compared *compared = context;
    compared->reports++;
    assert_false(ref_equal(left, right));
    assert_true(!left || ref_equal(ref_get(compared->left, path), left));
    assert_true(!right || ref_equal(ref_get(compared->right, path), right));
}

/* Shares each thing of either side, so that later comparisons build on earlier ones. */
static void check_shared(Thing *const *things, uint32_t count) {
    Scenery *left = scenery_create();
    Scenery *right = scenery_create();
    size_t expected = 0;
    size_t reports = 0;
    for (uint32_t i = 0; i < count * count; i++) {
        Thing *ours = things[i % count];
        Thing *theirs = things[count + ((i + (i / count)) % count)];
        assert_true(scenery_things_append(left, ours) && scenery_things_append(right, theirs));
        expected += !ref_equal(ours, theirs);
    }
    assert_true(ref_diff(left, right, count_report, &reports));
    assert_int_equal(reports, expected);
}

TEST(it_reports_something_exactly_when_ref_equal_is_false) {
    size_t equal = 0;
    for (uint32_t seed = 0; seed < 2000; seed++) {
        Thing *things[8];
        uint32_t count = 1 + (seed % 4);
        uint32_t state = 0;
        for (uint32_t side = 0; side < 2; side++) {
            state = seed * 2654435761U;
            for (uint32_t i = 0; i < count; i++) {
                things[(side * count) + i] = thing_new("");
            }
            for (uint32_t i = 0; i < seed % 13; i++) {
                change(things + ((size_t)side * count), count, &state);
            }
        }
        for (uint32_t i = 0; i < seed % 3; i++) {
            change(things, 2 * count, &state); /* which may join the graphs */
        }
        Compared compared = {things[0], things[count], 0};
        assert_true(ref_diff(compared.left, compared.right, check_report, &compared));
        assert_int_equal(!compared.reports, ref_equal(compared.left, compared.right));
        equal += !compared.reports;
        check_shared(things, count);
        end_frame();
        for (uint32_t i = 0; i < 2 * count; i++) {
            ref_release_cyclic(things[i]);
        }
    }
    assert_in_range(equal, 700, 1600);
}

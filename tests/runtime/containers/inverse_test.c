/* Fields that have an `inverse`: each link back names the one holder, whatever is done. */
#include "testing.h"

#include "forests.h"
#include "ref/inspect/inspect.h"

bool felled_on_clone(Felled *copy, const Felled *source) {
    return copy != source;
}

void felled_on_destroy(Felled *self) {
    while (felled_get_heir(self) && bough_twigs_count(as_bough(self))) {
        assert_true(bough_twigs_append(felled_get_heir(self), bough_twigs_at(as_bough(self), 0)));
    }
}

/* One of the four holding fields, behind the same few functions. */
typedef struct Way {
    const char *name;
    bool (*store)(Bough *holder, Bough *object);
    bool (*remove)(Bough *holder, Bough *object);
    void (*clear)(Bough *holder);
    size_t (*count)(const Bough *holder);
    Bough *(*holder_of)(const Bough *object);
} Way;

static bool remove_graft(Bough *holder, Bough *object) {
    return bough_get_graft(holder) == object && bough_set_graft(holder, NULL);
}

static size_t count_graft(const Bough *holder) {
    return bough_has_graft(holder);
}

static const char *key_of(const Bough *object) {
    static char key[100];
    snprintf(key, sizeof key, LONG_TEXT " %d", bough_get_id(object));
    return key;
}

static bool put_shoot(Bough *holder, Bough *object) {
    return bough_shoots_put(holder, key_of(object), object);
}

static bool remove_shoot(Bough *holder, Bough *object) {
    return bough_shoots_remove(holder, key_of(object));
}

static const Way ways[] = {
    {"list", bough_twigs_append, bough_twigs_remove, bough_twigs_clear, bough_twigs_count,
     bough_get_trunk},
    {"optional", bough_set_graft, remove_graft, bough_clear_graft, count_graft, bough_get_stock},
    {"set", bough_buds_add, bough_buds_remove, bough_buds_clear, bough_buds_count,
     bough_get_budded_on},
    {"map", put_shoot, remove_shoot, bough_shoots_clear, bough_shoots_count, bough_get_shot_from},
};

#define WAY ((const Way *)test_case)

/* A holder whose twigs are numbered from 1, and are held by it alone. */
static Bough *with_twigs(int count) {
    Bough *holder = bough_create(0);
    for (int id = 1; id <= count; id++) {
        Bough *twig = bough_new(id);
        assert_true(bough_twigs_append(holder, twig));
        ref_release(twig);
    }
    return holder;
}

static void assert_twigs(const Bough *holder, const char *ids) {
    REF_EACH(twig, bough_twigs, holder) {
        assert_ptr_equal(bough_get_trunk(twig), holder);
        note("%d", bough_get_id(twig));
    }
    assert_notes(ids);
}

TEST_EACH(storing_sets_the_link_and_removing_clears_it, ways) {
    Bough *holder = bough_create(1), *object = bough_create(2);
    for (int turn = 0; turn < 2; turn++) {
        assert_true(WAY->store(holder, object) && WAY->store(holder, object));
        assert_ptr_equal(WAY->holder_of(object), holder);
        assert_int_equal(WAY->count(holder), 1);
        assert_count(object, 2);
        if (turn) {
            WAY->clear(holder);
        } else {
            assert_true(WAY->remove(holder, object));
        }
        assert_null(WAY->holder_of(object));
        assert_count(object, 1);
    }
}

TEST_EACH(removing_from_another_holder_leaves_the_link, ways) {
    Bough *holder = bough_create(1), *other = bough_create(2), *object = bough_create(3);
    assert_true(WAY->store(holder, object) && WAY->store(other, bough_create(4)));
    assert_false(WAY->remove(other, object));
    assert_ptr_equal(WAY->holder_of(object), holder);
}

TEST_EACH(a_move_needs_no_retain, ways) {
    Bough *from = bough_create(1), *to = bough_create(2), *object = bough_new(3);
    assert_true(WAY->store(from, object));
    assert_true(WAY->store(to, let_go(object)));
    assert_ptr_equal(WAY->holder_of(object), to);
    assert_int_equal(WAY->count(from), 0);
    assert_count(object, 1);
}

TEST_EACH(an_object_outlives_its_holder, ways) {
    Bough *holder = bough_new(1), *object = bough_create(2), *next = bough_create(3);
    assert_true(WAY->store(holder, object));
    ref_release(holder);
    assert_null(WAY->holder_of(object));
    assert_true(WAY->store(next, object));
    assert_ptr_equal(WAY->holder_of(object), next);
}

TEST_EACH(nothing_is_its_own_ancestor_at_any_depth_through_any_field, ways) {
    Bough *top = bough_create(0), *bottom = top;
    for (int depth = 1; depth < 100; depth++) {
        assert_refused(WAY->store(bottom, top));
        assert_int_equal(WAY->count(bottom), 0);
        Bough *next = bough_create(depth);
        assert_true(ways[(size_t)depth % LENGTH(ways)].store(bottom, next));
        bottom = next;
    }
    assert_null(WAY->holder_of(top));
}

TEST_EACH(the_top_of_a_copy_has_no_holder, ways) {
    Bough *root = bough_create(1), *middle = bough_create(2), *leaf = bough_create(3);
    assert_true(WAY->store(root, middle) && WAY->store(middle, leaf));
    Bough *clone = bough_clone(middle), *copy = ref_copy(middle);
    assert_alike(clone, middle);
    assert_null(WAY->holder_of(clone));
    assert_null(WAY->holder_of(copy));
    assert_int_equal(WAY->count(copy), 0);
    assert_ptr_equal(WAY->holder_of(leaf), middle);
    assert_count(leaf, 2);
}

static void check_link(Ref *child, void *holder) {
    assert_ptr_equal(WAY->holder_of(bough_cast(child)), holder);
    note("checked");
}

TEST_EACH(a_clones_objects_link_to_the_clone, ways) {
    Bough *holder = bough_create(1);
    assert_true(WAY->store(holder, bough_create(2)));
    Bough *clone = bough_clone(holder);
    ref_each_child(clone, check_link, clone);
    assert_notes("checked");
}

static bool is_shared(const Bough *object) {
    return ref__load_count(REF(object)) & REF__SHARED;
}

TEST_EACH(a_shared_holder_shares_its_object_and_not_the_old_holder, ways) {
    Bough *from = bough_create(1), *to = bough_create(2), *object = bough_create(3);
    assert_true(ref_share(to) && WAY->store(from, object) && WAY->store(to, object));
    assert_true(is_shared(object));
    assert_false(is_shared(from));
    assert_true(WAY->store(from, object)); /* a shared object's link shares its target */
    assert_true(is_shared(from));
    assert_int_equal(WAY->count(to), 0);
}

/* A chain, from the top down. Returns its last object. */
static Bough *extend(Bough *bottom, int length) {
    for (; length; length--) {
        Bough *next = bough_create(-length);
        assert_true(bough_twigs_append(bottom, next));
        bottom = next;
    }
    return bottom;
}

TEST_EACH(a_failed_move_changes_nothing, ways) {
    count_allocations();
    size_t refusals = 0;
    for (size_t nth = 1, has_failed = true; has_failed; nth++, ref_shutdown()) {
        Bough *from = bough_create(1), *object = bough_create(2), *to = extend(bough_create(3), 40);
        extend(object, 40);
        assert_true(WAY->store(from, object) && ref_share(to));
        fail_allocation(nth);
        bool is_moved = WAY->store(to, object);
        has_failed = fail_allocation(0);
        refusals += !is_moved;
        assert_true(is_moved || ref_last_error() == REF_ERROR_MEMORY);
        assert_int_equal(WAY->count(from), !is_moved);
        assert_int_equal(WAY->count(to), is_moved);
        assert_int_equal(is_shared(object), is_moved);
        assert_count(object, 2);
        assert_ptr_equal(WAY->holder_of(object), is_moved ? to : from);
    }
    assert_true(refusals > 2);
}

TEST(within_a_list_insert_says_where_the_item_ends_up) {
    Bough *holder = with_twigs(4);
    assert_true(bough_twigs_insert(holder, 2, bough_twigs_at(holder, 0)));
    assert_twigs(holder, "2 3 1 4");
    assert_true(bough_twigs_insert(holder, 0, bough_twigs_at(holder, 3)));
    assert_twigs(holder, "4 2 3 1");
    assert_true(bough_twigs_insert(holder, 4, bough_twigs_at(holder, 1)));
    assert_twigs(holder, "4 3 1 2");
    assert_true(bough_twigs_append(holder, bough_twigs_at(holder, 0)));
    assert_refused(bough_twigs_insert(holder, 5, bough_twigs_at(holder, 0)));
    assert_refused(bough_twigs_append(holder, NULL));
    assert_twigs(holder, "3 1 2 4");
}

TEST(within_a_list_set_swaps) {
    Bough *holder = with_twigs(3);
    Bough *first = bough_twigs_at(holder, 0), *last = bough_twigs_at(holder, 2);
    assert_true(bough_twigs_set(holder, 0, last) && bough_twigs_set(holder, 2, first));
    assert_refused(bough_twigs_set(holder, 3, first));
    assert_refused(bough_twigs_set(holder, 0, NULL));
    assert_twigs(holder, "3 2 1");
}

TEST(an_object_can_replace_the_holder_that_keeps_it_alive) {
    Bough *root = with_twigs(2), *middle = bough_twigs_at(root, 0), *leaf = bough_new(3);
    assert_true(bough_twigs_append(middle, leaf));
    assert_true(bough_twigs_set(root, 0, let_go(leaf)));
    assert_twigs(root, "3 2");
    assert_count(leaf, 1);
}

TEST(what_is_replaced_or_removed_by_index_has_no_holder) {
    Bough *holder = with_twigs(2);
    Bough *first = ref_autorelease(ref_retain(bough_twigs_at(holder, 0)));
    assert_true(bough_twigs_set(holder, 0, bough_create(3)));
    assert_null(bough_get_trunk(first));
    assert_true(bough_twigs_insert(holder, 1, first) && bough_twigs_remove_at(holder, 1));
    assert_null(bough_get_trunk(first));
    assert_refused(bough_twigs_remove_at(holder, 2));
    assert_twigs(holder, "3 2");
}

TEST(within_a_map_an_object_has_one_key) {
    Bough *holder = bough_create(0), *a = bough_create(1), *b = bough_create(2);
    assert_true(bough_shoots_put(holder, "a", a) && bough_shoots_put(holder, "b", b));
    assert_true(bough_shoots_put(holder, "new", a));
    assert_false(bough_shoots_has(holder, "a"));
    assert_true(bough_shoots_put(holder, "b", a));
    assert_int_equal(bough_shoots_count(holder), 1);
    assert_ptr_equal(bough_get_shot_from(a), holder);
    assert_null(bough_get_shot_from(b));
    assert_true(bough_shoots_put(holder, "b", NULL) && bough_shoots_put(holder, "none", NULL));
    assert_null(bough_get_shot_from(a));
    assert_true(bough_shoots_remove(holder, "b"));
    assert_int_equal(bough_shoots_count(holder), 1);
}

TEST(a_destroy_hook_can_hand_its_objects_on) {
    Bough *heir = bough_create(0), *old = with_twigs(3);
    Felled *felled = felled_new(0);
    while (bough_twigs_count(old)) {
        assert_true(bough_twigs_append(as_bough(felled), bough_twigs_at(old, 0)));
    }
    assert_true(felled_set_heir(felled, heir));
    ref_release(felled);
    assert_twigs(heir, "1 2 3");
}

TEST(an_object_that_outlives_its_list_does_not_keep_the_holders_block) {
    const Ledger *ledger = count_allocations();
    Bough *twig = bough_create(1);
    size_t bytes = ledger->live_bytes;
    Bough *holder = bough_new(2);
    assert_true(bough_twigs_append(holder, twig));
    ref_release(holder);
    assert_true(ledger->live_bytes == bytes || ref__load_count(REF(twig)) & REF__CHECKED);
}

static Bough *watched;

static void note_twigs(Probe *probe) {
    (void)probe;
    REF_EACH(twig, bough_twigs, watched) {
        note("%d", bough_get_trunk(twig) == watched ? bough_get_id(twig) : -1);
    }
}

TEST(what_is_replaced_dies_once_the_move_is_whole) {
    watched = with_twigs(2);
    Probe *probe = dying_does(probe_new("dies"), note_twigs);
    assert_true(bough_set_probe(bough_twigs_at(watched, 0), probe));
    ref_release(probe);
    Bough *other = with_twigs(3);
    assert_true(bough_twigs_set(watched, 0, bough_twigs_at(other, 2)));
    assert_notes("dies 3 2");
    assert_twigs(other, "1 2");
}

/* A search that has to go far allocates, so the bytes allocated are a measure of all the work. */
static size_t bytes_to_build(int length, bool from_the_top) {
    const Ledger *ledger = count_allocations();
    Bough *top = bough_create(0), *bottom = top;
    for (int i = 0; i < length; i++) {
        Bough *first = bough_create(1), *last = extend(first, 2);
        /* Both links lead to the same holder, which a search must not follow twice over. */
        assert_true(bough_twigs_append(from_the_top ? bottom : last, from_the_top ? first : top));
        assert_true(bough_buds_add(from_the_top ? bottom : last, from_the_top ? first : top));
        bottom = from_the_top ? last : bottom;
        top = from_the_top ? top : first;
    }
    assert_refused(bough_set_graft(bottom, top));
    size_t bytes = ledger->total_bytes;
    ref_shutdown();
    return bytes;
}

TEST(building_from_either_end_takes_work_in_step_with_the_size) {
    assert_true(bytes_to_build(800, true) < 6 * bytes_to_build(200, true));
    assert_true(bytes_to_build(800, false) < 6 * bytes_to_build(200, false));
}

/* What add-ons call */

static const Ref__Field *twigs_field(void) {
    return &bough_class()->fields[1];
}

static Ref__List staged_list(Bough *const *objects, size_t count) {
    Ref__List list = {0};
    for (size_t i = 0; i < count; i++) {
        assert_true(ref__list_insert(NULL, &list, &ref__object_type, i, (const void *)&objects[i]));
    }
    return list;
}

static bool replace_twigs(Bough *holder, Bough *const *objects, size_t count, size_t failing) {
    Ref__List staged = staged_list(objects, count);
    fail_allocation(failing);
    bool is_replaced = ref__held_replace(holder, twigs_field(), &staged);
    fail_allocation(0);
    ref__list_clear(&staged, &ref__object_type);
    return is_replaced;
}

TEST(a_whole_list_is_replaced_or_nothing_is) {
    count_allocations();
    Bough *holder = with_twigs(2), *other = with_twigs(4);
    Bough *dropped = ref_autorelease(ref_retain(bough_twigs_at(holder, 0)));
    Bough *kept = bough_twigs_at(holder, 1), *moved = bough_twigs_at(other, 3);
    Bough *twice[] = {moved, kept, moved}, *with_itself[] = {moved, holder};
    assert_refused(replace_twigs(holder, twice, 3, 0));
    assert_refused(replace_twigs(holder, with_itself, 2, 0));
    assert_fails(replace_twigs(holder, twice, 2, 1), REF_ERROR_MEMORY);
    assert_twigs(holder, "1 2");
    assert_twigs(other, "1 2 3 4");
    assert_true(replace_twigs(holder, twice, 2, 0));
    assert_twigs(holder, "4 2");
    assert_twigs(other, "1 2 3");
    assert_null(bough_get_trunk(dropped));
}

/* Fills the twigs as a reader does, and then has them linked. */
static bool read_twig(Bough *holder, Bough *twig) {
    holder->m_twigs = staged_list(&twig, 1);
    return ref__held_adopt(holder, twigs_field());
}

TEST(a_reader_cannot_give_an_object_two_holders_or_make_a_cycle) {
    Bough *top = bough_create(1), *twig = bough_create(2);
    assert_true(read_twig(top, twig));
    assert_twigs(top, "2");
    assert_refused(read_twig(bough_create(3), twig));
    assert_refused(read_twig(twig, top));
    assert_twigs(top, "2");
    bough_twigs_clear(twig);
}

/* Random edits, against a table of who holds whom */

enum { OBJECTS = 12, NOBODY = -1 };

static int holder_in_model[LENGTH(ways)][OBJECTS];

static bool descends_in_model(int object, int ancestor) {
    bool descends = object == ancestor;
    for (size_t way = 0; way < LENGTH(ways) && !descends; way++) {
        int holder = holder_in_model[way][object];
        descends = holder != NOBODY && descends_in_model(holder, ancestor);
    }
    return descends;
}

static void empty_in_model(size_t way, int holder) {
    for (int *each = holder_in_model[way]; each < holder_in_model[way] + OBJECTS; each++) {
        *each = *each == holder ? NOBODY : *each;
    }
}

static void assert_as_in_model(Bough *const *objects, size_t way) {
    size_t counts[OBJECTS] = {0};
    for (int i = 0; i < OBJECTS; i++) {
        int holder = holder_in_model[way][i];
        assert_ptr_equal(ways[way].holder_of(objects[i]),
                         holder == NOBODY ? NULL : objects[holder]);
        if (holder != NOBODY) {
            counts[holder]++;
        }
    }
    for (int i = 0; i < OBJECTS; i++) {
        assert_int_equal(ways[way].count(objects[i]), counts[i]);
    }
}

TEST(after_any_edits_each_link_names_the_one_holder) {
    Bough *objects[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        objects[i] = bough_create(i);
        for (size_t way = 0; way < LENGTH(ways); way++) {
            holder_in_model[way][i] = NOBODY;
        }
    }
    uint64_t state = 1;
    for (int turn = 0; turn < 5000; turn++) {
        state = (state * UINT64_C(6364136223846793005)) + 1;
        size_t way = (state >> 32) % LENGTH(ways);
        int holder = (int)((state >> 36) % OBJECTS), object = (int)((state >> 46) % OBJECTS);
        int *modelled = &holder_in_model[way][object];
        if (state >> 61 == 0) {
            ways[way].clear(objects[holder]);
            empty_in_model(way, holder);
        } else if (state >> 61 < 3) {
            assert_int_equal(ways[way].remove(objects[holder], objects[object]),
                             *modelled == holder);
            *modelled = *modelled == holder ? NOBODY : *modelled;
        } else if (descends_in_model(holder, object)) {
            assert_refused(ways[way].store(objects[holder], objects[object]));
        } else {
            assert_true(ways[way].store(objects[holder], objects[object]));
            if (ways[way].count == count_graft) {
                empty_in_model(way, holder);
            }
            *modelled = holder;
        }
        assert_as_in_model(objects, way);
    }
}

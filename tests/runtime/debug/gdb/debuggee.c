/* Makes one of everything, and stops where gdb can look at it. */
#include "ref_values.h"
#include "shown.h"

#include <stdlib.h>
#include <string.h>

#define HUGE_COUNT 300000

Node *family, *null, *cycle, *diamond, *chain, *lattice, *shared, *saturated;
const Sprite *sprite;
Ref *any;
Empty *empty, *destroyed;
Numbers *numbers;
Values *values;
Texts *texts, *huge_texts;
Containers *containers;
Foreign *foreign;
Events *events;
Marked *marked;
OnHit *callback;
Small *small;
Purse *purse;
RefDictionary *document;
Numbering *huge_list;
Squares *huge_map, *gappy_map;
RefWeak living_weak, dead_weak;
Node *unmapped, *last_address, *not_an_object, *freed;
Node broken_node;
Squares broken_map;

static Node *make_chain(int length, int width) {
    Node *head = node_create("end");
    for (int i = 1; i < length; i++) {
        Node *link = node_create("link");
        for (int j = 0; j < width; j++) {
            node_children_append(link, head);
        }
        head = link;
    }
    return head;
}

static void make_graphs(void) {
    Sprite *hero = sprite_create("hero", 7);
    sprite = hero;
    any = REF(hero);
    family = node_create("level");
    node_children_append(family, as_node(hero));
    node_set_parent(as_node(hero), family);
    ref_weak_set(&living_weak, family);

    cycle = node_create("a");
    node_set_next(cycle, node_create("b"));
    node_set_next(node_get_next(cycle), cycle);
    diamond = make_chain(2, 2);
    chain = make_chain(10000, 1);
    lattice = make_chain(30, 100);

    shared = node_create("shared");
    if (!ref_share(shared)) {
        __builtin_trap();
    }
    saturated = node_create("saturated");
    REF(saturated)->ref__count = REF__SATURATED;
}

static void make_fields(void) {
    empty = empty_create();
    numbers = numbers_create();
    values = values_create();
    values_set_stray(values, (Blend)3);
    values_set_present(values, 0);
    texts = texts_create((RefBytes){(const uint8_t *)"\0\1\xFF", 3});
    texts_set_with_nul_n(texts, "a\0b", 3);
    foreign = foreign_create("remember", div(7, 2));
    document = ref_dictionary_create();
    ref_dictionary_put(document, "answer", REF(ref_integer_create(42)));

    purse = purse_create();
    purse_coins_put(purse, coin_create(5), 2);
    purse_coins_put(purse, coin_create(10), 1);
    purse_set_inner(purse, purse_create());

    containers = containers_create();
    containers_scores_put(containers, "z", 26);
    containers_scores_put(containers, "gone", 0);
    containers_scores_put(containers, "a key that is too long to be inline", 1);
    containers_scores_remove(containers, "gone");
    containers_names_put(containers, 200, "two hundred");
    containers_blends_add(containers, BLEND_UNKNOWN);
    containers_members_add(containers, empty);
    destroyed = empty_new();
    containers_watched_append(containers, empty);
    containers_watched_append(containers, destroyed);
    ref_weak_set(&dead_weak, destroyed);
    ref_release(destroyed);
}

static void ignore(void *context) {
    (void)context;
}

static void make_events(void) {
    events = events_create();
    events_sides_append(events, SIDE_RIGHT | 0x30);
    events_ids_append(events, as_marked(id_create_text("x")));
    events_ids_append(events, as_marked(id_create_none()));
    events_ids_append(events, as_marked(id_create_note("n")));
    events_hit_connect(events, on_hit_create_bound(ignore, events));
    marked = as_marked(id_create_number(-7));
    callback = on_hit_create(ignore, NULL, NULL);
    small = small_create_j(true);
}

static void make_huge(void) {
    static char filler[HUGE_COUNT];
    memset(filler, 'x', sizeof filler);
    huge_texts = texts_create((RefBytes){(const uint8_t *)filler, sizeof filler});
    texts_set_empty_n(huge_texts, filler, sizeof filler);
    huge_list = numbering_create();
    huge_map = squares_create();
    gappy_map = squares_create();
    for (int32_t i = 0; i < HUGE_COUNT; i++) {
        numbering_append(huge_list, i);
        squares_put(huge_map, i, (int64_t)i * i);
        squares_put(gappy_map, i, -i);
    }
    for (int32_t i = 1; i < HUGE_COUNT - 1; i++) {
        squares_remove(gappy_map, i);
    }
}

/* NOLINTBEGIN(performance-no-int-to-ptr) */
static void make_garbage(void) {
    static void *points_at_itself[32];
    for (size_t i = 0; i < 32; i++) {
        points_at_itself[i] = (void *)points_at_itself;
    }
    not_an_object = (Node *)points_at_itself;
    unmapped = (Node *)16;
    last_address = (Node *)(UINTPTR_MAX - 7);

    broken_node = *node_create("broken");
    broken_node.m_name.brief.length = REF__TEXT_IS_LONG;
    broken_node.m_name.heap.data = (char *)16;
    broken_node.m_name.heap.length = SIZE_MAX;
    broken_node.m_next = unmapped;
    broken_node.m_parent.ref__target = (Ref *)unmapped;
    broken_node.m_children = (Ref__List){.items = unmapped, .count = UINT32_MAX};
    broken_map = *squares_create();
    broken_map.m_value = (Ref__Table *)16;

    freed = node_new("freed");
    ref_release(freed);
}
/* NOLINTEND(performance-no-int-to-ptr) */

__attribute__((noinline)) static void stop_here(Ref *dying, void *context) {
    __asm__ volatile("" : : "r"(dying), "r"(context) : "memory");
}

int main(void) {
    Node *last = node_new("last");
    ref_watch(last, stop_here, NULL);
    make_graphs();
    make_fields();
    make_events();
    make_huge();
    make_garbage();
    ref_release(last);
    return 0;
}

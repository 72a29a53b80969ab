/* The graph that operations are tried on, its hooks, and a record of all that users can see. */
#ifndef STARVED_WORLD_H
#define STARVED_WORLD_H

#include "ref_values.h"
#include "starved.h"
#include "sweep.h"

#define LONG_TEXT "text that is too long to be stored inline"
#define DEEP 40 /* more than the runtime recurses */
#define FULL 4  /* a container of this many items must grow to take another */

/* Users' code allocates too, so it takes its turn to fail. */

static struct {
    bool failed_first;
    int blobs, catalogs, parts, machines, watchers;
} user;

static bool user_acquire(int *tally) {
    bool refused = sweep_refuses();
    user.failed_first |= refused && sweep_state.refusals == 1;
    *tally += !refused;
    return !refused;
}

/* Cleaning up makes a call that fails, which must not hide why the operation did. */
static void user_let_go(int *tally) {
    assert_true(--*tally >= 0);
    assert_false(ref_share((Ref *)NULL));
}

struct blob *blob_copy(struct blob *blob) {
    return user_acquire(&user.blobs) ? memcpy(malloc(sizeof *blob), blob, sizeof *blob) : NULL;
}

void blob_free(struct blob *blob) {
    user_let_go(&user.blobs);
    free(blob);
}

bool catalog_on_init(Catalog *self) {
    return self && user_acquire(&user.catalogs);
}

void catalog_on_destroy(Catalog *self) {
    (void)self;
    user_let_go(&user.catalogs);
}

bool part_on_init(Part *self) {
    assert_int_equal(part_cache_count(self), 2);
    return user_acquire(&user.parts);
}

bool part_on_clone(Part *copy, const Part *source) {
    assert_string_equal(part_get_name(copy), part_get_name(source));
    assert_int_equal(part_parts_count(copy), part_parts_count(source));
    return user_acquire(&user.parts);
}

void part_on_destroy(Part *self) {
    assert_string_not_equal(part_get_name(self), "");
    user_let_go(&user.parts);
}

bool machine_on_init(Machine *self) {
    assert_non_null(machine_get_engine(self));
    return user_acquire(&user.machines);
}

bool machine_on_clone(Machine *copy, const Machine *source) {
    assert_ptr_not_equal(machine_get_program(copy), machine_get_program(source));
    return user_acquire(&user.machines);
}

void machine_on_destroy(Machine *self) {
    assert_string_not_equal(part_get_name(as_part(machine_get_engine(self))), "");
    assert_non_null(machine_get_program(self));
    user_let_go(&user.machines);
}

static void hear_death(Ref *object, void *context) {
    (void)object;
    (void)context;
    user.watchers--;
}

static struct {
    Part *root;     /* has cycles, diamonds and every container, each full */
    Part *tree;     /* has hooks and no cycle */
    Part *spare;    /* a small graph of its own */
    Part *shared;   /* has been through ref_share() */
    Link *chain;    /* has no hooks, and is deep */
    Link *twin;     /* equals it */
    RefString *csv; /* a standard value */
    Ref *result;    /* what the operation made */
} world;

static struct blob sample_blob = {7};
static const RefBytes long_bytes = {(const uint8_t *)LONG_TEXT, sizeof LONG_TEXT};

static Machine *sample_machine(Part *engine) {
    return machine_create(LONG_TEXT, long_bytes, &sample_blob, engine);
}

static Part *sample_tree(void) {
    Part *top = part_create(LONG_TEXT);
    for (int i = 0; i < FULL + 1; i++) {
        Part *child = as_part(sample_machine(part_create("engine")));
        assert_true(part_parts_append(top, child) && part_set_owner(child, top));
    }
    return top;
}

static Link *sample_chain(void) {
    Link *head = NULL;
    for (int i = 0; i < DEEP; i++) {
        Link *link = link_create();
        assert_true(link_set_next(link, head) && (!head || i % 3 || link_set_back(head, link)));
        head = link;
    }
    return head;
}

static Part *sample_root(void) {
    Part *root = as_part(sample_machine(part_create("engine")));
    assert_true(part_set_note(root, LONG_TEXT) && part_set_data(root, long_bytes) &&
                part_set_blob(root, &sample_blob) && part_set_catalog(root, catalog_create()));
    for (int i = 0; i < FULL; i++) {
        const char *key = &LONG_TEXT[i];
        Part *part = part_create(key);
        assert_true(part_set_next(part, i % 2 ? root : part) && part_set_owner(part, root) &&
                    part_observers_append(root, part) && part_by_number_put(root, i, part) &&
                    part_parts_append(root, part) && part_by_name_put(root, key, part) &&
                    part_group_add(root, part_create("member")) &&
                    part_lent_append(root, part_create("lent")) &&
                    part_numbers_append(root, FULL - i) && part_words_append(root, key) &&
                    part_labels_add(root, key) && part_glossary_put(root, key, key));
    }
    Part *last = root;
    for (int i = 0; i < DEEP; i++) {
        Part *part = part_create("ring");
        assert_true(part_set_next(last, part) && part_set_owner(last, i % 8 ? NULL : part));
        last = part;
    }
    assert_true(part_set_next(last, root));
    return root;
}

/* Only the roots stay in the pool, so most counts are 1, as in a program's long-lived data. */
static void world_build(void) {
    RefPool outer = ref_pool_current();
    REF_POOL_SCOPE("building");
    world.root = ref_pool_add(outer, ref_retain(sample_root()));
    world.tree = ref_pool_add(outer, ref_retain(sample_tree()));
    world.spare = ref_pool_add(outer, ref_retain(sample_tree()));
    world.shared = ref_pool_add(outer, part_new("shared"));
    world.chain = ref_pool_add(outer, ref_retain(sample_chain()));
    world.twin = ref_pool_add(outer, ref_retain(sample_chain()));
    world.csv = ref_pool_add(outer, ref_string_new("a,," LONG_TEXT ",b,c,d"));
    world.result = NULL;
    assert_true(ref_share(world.shared) && part_set_owner(world.shared, world.shared));
}

#define MAX_REACHED 1000

typedef struct Reached {
    Ref *objects[MAX_REACHED];
    size_t count;
} Reached;

static void reach(Ref *object, void *context) {
    Reached *reached = context;
    for (size_t i = 0; i < reached->count; i++) {
        if (reached->objects[i] == object) {
            return;
        }
    }
    assert_true(reached->count < MAX_REACHED);
    reached->objects[reached->count++] = object;
    ref_each_child(object, reach, reached);
}

/* A weak read puts only a shared object in the pool. */
static bool is_marked_shared(Ref *object) {
    REF_POOL_SCOPE("probe");
    RefWeak weak = {0};
    assert_true(ref_weak_set(&weak, object) && ref_weak_get(&weak));
    ref_weak_clear(&weak);
    return ref_pool_count(ref_pool_current()) > 0;
}

/* Every field, count and mark, as text that the caller frees. */
static char *world_describe(void) {
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    Ref *roots[] = {REF(world.root),  REF(world.tree), REF(world.spare), REF(world.shared),
                    REF(world.chain), REF(world.csv),  world.result};
    Reached reached = {0};
    for (size_t i = 0; i < sizeof roots / sizeof(Ref *) && roots[i]; i++) {
        ref_print(roots[i], out);
        reach(roots[i], &reached);
    }
    for (size_t i = 0; i < reached.count; i++) {
        Ref *object = reached.objects[i];
        fprintf(out, "count %u, shared %d\n", ref_count(object), is_marked_shared(object));
    }
    fprintf(out, "pooled %zu; set up %d %d %d %d %d\n", ref_pool_count(ref_pool_current()),
            user.blobs, user.catalogs, user.parts, user.machines, user.watchers);
    fclose(out);
    return text;
}

/* Breaks the cycles and drains the pools. Whatever users' code acquired must have been let go. */
static void world_destroy(void) {
    Reached reached = {0};
    reach(REF(world.root), &reached);
    if (world.result) {
        reach(world.result, &reached);
    }
    for (size_t i = 0; i < reached.count; i++) {
        assert_non_null(ref_autorelease(ref_retain(reached.objects[i])));
    }
    sweep_begin(); /* letting go never allocates */
    size_t requests = sweep_state.requests;
    for (size_t i = 0; i < reached.count; i++) {
        if (part_cast(reached.objects[i])) {
            part_clear_next(part_cast(reached.objects[i]));
        }
    }
    ref_shutdown();
    sweep_end();
    assert_int_equal(sweep_state.requests, requests);
    assert_int_equal(user.blobs | user.catalogs | user.parts | user.machines | user.watchers, 0);
}

#endif

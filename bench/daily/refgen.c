/* The tasks on the code generated from daily.yaml, through its public functions. */
#include "tasks.h"

#include "daily.h"

#include <stdlib.h>

/* Trees */

static Node *tree, *twin;
static Branch *family, *twin_family;
static Twig *shrub;

/* The nodes are autoreleased, as a program makes them. */
static Node *make_tree(size_t number, size_t count) {
    Node *node = node_create(name_of(number), x_of(number), y_of(number));
    for (size_t i = 1; i <= TREE_WIDTH && (number * TREE_WIDTH) + i < count; i++) {
        node_children_append(node, make_tree((number * TREE_WIDTH) + i, count));
    }
    return node;
}

static Branch *make_family(size_t number, size_t count) {
    Branch *branch = branch_create(name_of(number), x_of(number), y_of(number));
    for (size_t i = 1; i <= TREE_WIDTH && (number * TREE_WIDTH) + i < count; i++) {
        Branch *child = make_family((number * TREE_WIDTH) + i, count);
        branch_set_parent(child, branch);
        branch_children_append(branch, child);
    }
    return branch;
}

static Twig *make_shrub(size_t number, size_t count) {
    Twig *twig = twig_create(name_of(number), x_of(number), y_of(number));
    for (size_t i = 1; i <= TREE_WIDTH && (number * TREE_WIDTH) + i < count; i++) {
        twig_children_append(twig, make_shrub((number * TREE_WIDTH) + i, count));
    }
    return twig;
}

static void set_up_pooled_tree(size_t size) {
    tree = make_tree(0, size);
}

static void set_up_tree(size_t size) {
    REF_POOL_SCOPE("set-up");
    tree = ref_retain(make_tree(0, size));
}

static void set_up_twins(size_t size) {
    set_up_tree(size);
    twin = tree;
    set_up_tree(size);
}

static void set_up_family(size_t size) {
    REF_POOL_SCOPE("set-up");
    family = ref_retain(make_family(0, size));
}

static void set_up_twin_families(size_t size) {
    set_up_family(size);
    twin_family = family;
    set_up_family(size);
}

static void set_up_shrub(size_t size) {
    REF_POOL_SCOPE("set-up");
    shrub = ref_retain(make_shrub(0, size));
}

static size_t compare_families(size_t size) {
    return ref_equal(family, twin_family) ? size : 0;
}

static size_t compare_twins(size_t size) {
    return ref_equal(tree, twin) ? size : 0;
}

static void count_nodes(Ref *node, void *count) {
    ++*(size_t *)count;
    ref_each_child(node, count_nodes, count);
}

static size_t walk_tree(size_t size) {
    (void)size;
    size_t count = 0;
    count_nodes(REF(tree), &count);
    return count;
}

static size_t clone_tree(size_t size) {
    Node *copy = node_new_clone(tree);
    bool right = node_children_count(copy) == TREE_WIDTH;
    ref_release(copy);
    return right ? size : 0;
}

static size_t clone_family(size_t size) {
    Branch *copy = branch_new_clone(family);
    bool right = branch_get_parent(branch_children_at(copy, 0)) == copy;
    ref_release(copy);
    return right ? size : 0;
}

static size_t clone_shrub(size_t size) {
    Twig *copy = twig_new_clone(shrub);
    bool right = twig_get_parent(twig_children_at(copy, 0)) == copy;
    ref_release(copy);
    return right ? size : 0;
}

/* Each round gives a parent all the children, and then takes them away and clears their links. */

static Branch **branches;
static Twig **twigs;

static void set_up_orphans(size_t size) {
    family = branch_new("parent", 0, 0);
    shrub = twig_new("parent", 0, 0);
    branches = (Branch **)calloc(size, sizeof(Branch *));
    twigs = (Twig **)calloc(size, sizeof(Twig *));
    for (size_t i = 0; i < size; i++) {
        branches[i] = branch_new(name_of(i), x_of(i), y_of(i));
        twigs[i] = twig_new(name_of(i), x_of(i), y_of(i));
    }
}

static size_t adopt_by_hand(size_t size) {
    Branch *parent = family;
    for (size_t i = 0; i < size; i++) {
        branch_children_append(parent, branches[i]);
        branch_set_parent(branches[i], parent);
    }
    size_t count = branch_children_count(parent);
    for (size_t i = 0; i < size; i++) {
        branch_set_parent(branches[i], NULL);
    }
    branch_children_clear(parent);
    return count;
}

static size_t adopt(size_t size) {
    Twig *parent = shrub;
    for (size_t i = 0; i < size; i++) {
        twig_children_append(parent, twigs[i]);
    }
    size_t count = twig_children_count(parent);
    twig_children_clear(parent);
    return count;
}

/* Records */

static Record **records;

static void set_up_records(size_t size) {
    records = (Record **)calloc(size, sizeof(Record *));
    for (size_t i = 0; i < size; i++) {
        Vec2 position = {x_of(i), y_of(i)};
        records[i] = record_new((int64_t)i, (int32_t)i % 7, y_of(i), i % 2, name_of(i), position);
        for (int32_t score = 0; score < RECORD_SCORES; score++) {
            record_scores_append(records[i], score + (int32_t)i);
        }
    }
}

static size_t hash_records(size_t size) {
    size_t distinct = 0;
    uint64_t last = 0;
    for (size_t i = 0; i < size; i++) {
        uint64_t hash = ref_hash(records[i]);
        distinct += hash != last;
        last = hash;
    }
    return distinct;
}

/* Fields. Each round gives every holder another node than it had. */

static Holder **holders;
static Node **nodes;
static size_t turn;

static void set_up_holders(size_t size) {
    holders = (Holder **)calloc(size, sizeof(Holder *));
    nodes = (Node **)calloc(size + 1, sizeof(Node *));
    for (size_t i = 0; i <= size; i++) {
        nodes[i] = node_new(name_of(i), x_of(i), y_of(i));
    }
    for (size_t i = 0; i < size; i++) {
        holders[i] = holder_new();
    }
}

static size_t set_objects(size_t size) {
    Node **given = nodes + (turn++ % 2);
    for (size_t i = 0; i < size; i++) {
        holder_set_held(holders[i], given[i]);
    }
    return holder_get_held(holders[0]) == given[0] ? size : 0;
}

static size_t set_weak_fields(size_t size) {
    Node **given = nodes + (turn++ % 2);
    for (size_t i = 0; i < size; i++) {
        holder_set_watched(holders[i], given[i]);
    }
    return holder_get_watched(holders[0]) == given[0] ? size : 0;
}

static size_t append_objects(size_t size) {
    Node *parent = node_new("parent", 0, 0);
    for (size_t i = 0; i < size; i++) {
        node_children_append(parent, nodes[i]);
    }
    size_t count = node_children_count(parent);
    ref_release(parent);
    return count;
}

/* A map */

static const int64_t *to_put, *to_get, *to_remove;

static void set_up_keys(size_t size) {
    to_put = keys_of(size, 1);
    to_get = keys_of(size, 2);
    to_remove = keys_of(size, 3);
}

static size_t fill_and_empty_map(size_t size) {
    Table *map = table_new();
    size_t right = 0;
    for (size_t i = 0; i < size; i++) {
        table_put(map, to_put[i], -to_put[i]);
    }
    for (size_t i = 0; i < size; i++) {
        right += table_get(map, to_get[i]) == -to_get[i];
    }
    for (size_t i = 0; i < size; i++) {
        right += table_remove(map, to_remove[i]);
    }
    ref_release(map);
    return right / 2;
}

/* Calls */

static Solid **solids;
static Holder *sender;
static size_t heard;

int32_t rock_weight_impl(const Rock *self) {
    return rock_get_grams(self);
}

int32_t wall_weight_impl(const Wall *self) {
    return wall_get_bricks(self) / 2;
}

static void set_up_solids(size_t size) {
    solids = (Solid **)calloc(size, sizeof(Solid *));
    for (size_t i = 0; i < size; i++) {
        solids[i] = i % 2 ? as_solid(rock_new(1)) : as_solid(wall_new(2));
    }
}

static size_t weigh_solids(size_t size) {
    size_t total = 0;
    for (size_t i = 0; i < size; i++) {
        total += (size_t)solid_weight(solids[i]);
    }
    return total;
}

static Value **values;

static void set_up_values(size_t size) {
    values = (Value **)calloc(size, sizeof(Value *));
    for (size_t i = 0; i < size; i += VALUE_KINDS) {
        values[i] = as_value(pair_new());
        values[i + 1] = as_value(number_new());
        values[i + 2] = as_value(symbol_new());
        values[i + 3] = as_value(fraction_new());
    }
}

static size_t find_numbers(size_t size) {
    size_t found = 0;
    for (size_t i = 0; i < size; i++) {
        found += number_cast(values[i]) != NULL;
    }
    return found * 2;
}

static void hear(int32_t damage, void *total) {
    *(size_t *)total += (size_t)damage;
}

static void set_up_listeners(size_t size) {
    (void)size;
    sender = holder_new();
    for (size_t i = 0; i < LISTENERS; i++) {
        holder_hit_connect(sender, on_hit_create(hear, &heard, NULL));
    }
    ref_pool_clear(ref_pool_current());
}

static size_t emit_hits(size_t size) {
    heard = 0;
    for (size_t i = 0; i < size / LISTENERS; i++) {
        holder_hit_emit(sender, 1);
    }
    return heard;
}

const Task tasks[] = {
    {"equal", set_up_twins, compare_twins},
    {"equal-parents", set_up_twin_families, compare_families},
    {"hash", set_up_records, hash_records},
    {"walk", set_up_tree, walk_tree},
    {"set", set_up_holders, set_objects},
    {"append", set_up_holders, append_objects},
    {"weak", set_up_holders, set_weak_fields},
    {"parents", set_up_family, clone_family},
    {"inverse", set_up_shrub, clone_shrub},
    {"adopt", set_up_orphans, adopt},
    {"adopt-by-hand", set_up_orphans, adopt_by_hand},
    {"unpooled", set_up_tree, clone_tree},
    {"pooled", set_up_pooled_tree, clone_tree},
    {"integers", set_up_keys, fill_and_empty_map},
    {"interface", set_up_solids, weigh_solids},
    {"downcast", set_up_values, find_numbers},
    {"emit", set_up_listeners, emit_hits},
    {0},
};

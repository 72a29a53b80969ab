/* The scene example's tree: adding and removing, z order, prefabs and updates. */
#include "scene_tree.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static Node *add(Node *parent, const char *name, int32_t z) {
    Node *child = as_node(sprite_create(name, image_create("image.png")));
    assert_true(node_set_z(child, z) && node_add_child(parent, child));
    return child;
}

/* The first letters of the children's names. */
static const char *order(const Node *parent) {
    static char letters[8];
    size_t count = node_children_count(parent);
    for (size_t i = 0; i < count; i++) {
        letters[i] = node_get_name(node_children_at(parent, i))[0];
    }
    letters[count] = '\0';
    return letters;
}

static int end_frame(void **state) {
    (void)state;
    ref_pool_clear(ref_pool_current());
    return 0;
}

static void children_are_in_order_of_z_then_of_arrival(void **state) {
    (void)state;
    Node *root = node_create("root");
    Node *a = add(root, "a", 1);
    add(root, "b", -1);
    add(root, "c", 1);
    add(root, "d", 0);
    assert_string_equal(order(root), "bdac");
    assert_true(node_set_z(a, -2));
    assert_string_equal(order(root), "abdc");
}

static void a_child_moves_although_only_its_parent_holds_it(void **state) {
    Node *from = node_new("from");
    Node *to = node_new("to");
    Node *child = add(from, "child", 0);
    end_frame(state);
    assert_true(node_add_child(to, child));
    assert_true(node_add_child(to, child));
    assert_string_equal(order(from), "");
    assert_string_equal(order(to), "c");
    assert_ptr_equal(node_get_parent(child), to);
    assert_int_equal(ref_count(child), 1);
    ref_release(from);
    ref_release(to);
}

static void a_node_cannot_contain_itself(void **state) {
    (void)state;
    Node *root = node_create("root");
    Node *leaf = add(add(root, "branch", 0), "leaf", 0);
    assert_false(node_add_child(leaf, root));
    assert_false(node_add_child(leaf, leaf));
    assert_false(node_add_child(leaf, NULL));
    assert_string_equal(order(leaf), "");
}

static void removal_destroys_a_child_and_spares_a_stranger(void **state) {
    Node *root = node_new("root");
    Node *child = add(root, "child", 0);
    Node *grandchild = add(child, "grandchild", 0);
    RefWeak watched = {0};
    assert_true(ref_weak_set(&watched, grandchild));
    end_frame(state);
    assert_false(node_remove_child(root, grandchild));
    assert_non_null(ref_weak_get(&watched));
    assert_true(node_remove_child(root, child));
    assert_null(ref_weak_get(&watched));
    ref_weak_clear(&watched);
    ref_release(root);
}

static void a_clone_leaves_its_parent_and_shares_only_images(void **state) {
    (void)state;
    Node *prefab = add(node_create("library"), "rocket", 0);
    Node *flame = add(prefab, "flame", 0);
    Node *copy = node_clone(prefab);
    Node *copied_flame = node_find_child(copy, "flame");
    assert_null(node_get_parent(copy));
    assert_ptr_not_equal(copied_flame, flame);
    assert_ptr_equal(node_get_parent(copied_flame), copy);
    assert_ptr_equal(sprite_get_image(sprite_cast(copied_flame)),
                     sprite_get_image(sprite_cast(flame)));
}

static void an_update_goes_on_after_a_node_removes_itself(void **state) {
    Node *root = node_new("root");
    Node *doomed = add(root, "doomed", 0);
    Node *orphan = ref_retain(add(doomed, "orphan", 0));
    Node *sibling = add(root, "sibling", 0);
    sprite_set_lifetime(sprite_cast(doomed), 1);
    node_set_velocity(orphan, (Vec2){1, 0});
    node_set_velocity(sibling, (Vec2){1, 0});
    end_frame(state);
    assert_true(node_update_tree(root, 1));
    assert_string_equal(order(root), "s");
    assert_true(node_get_position(sibling).x == 1);
    assert_true(node_get_position(orphan).x == 0);
    assert_null(node_get_parent(orphan));
    ref_release(orphan);
    ref_release(root);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(children_are_in_order_of_z_then_of_arrival, end_frame),
        cmocka_unit_test_teardown(a_child_moves_although_only_its_parent_holds_it, end_frame),
        cmocka_unit_test_teardown(a_node_cannot_contain_itself, end_frame),
        cmocka_unit_test_teardown(removal_destroys_a_child_and_spares_a_stranger, end_frame),
        cmocka_unit_test_teardown(a_clone_leaves_its_parent_and_shares_only_images, end_frame),
        cmocka_unit_test_teardown(an_update_goes_on_after_a_node_removes_itself, end_frame),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    ref_shutdown();
    return failures;
}

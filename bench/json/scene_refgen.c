/* The scene as JSON, with REF_JSON_GRAPH. */
#include "harness.h"
#include "scene.h"

#include "documents.h"
#include "ref_json.h"

#include <stdlib.h>

static RefString *saved;

void save_scene(const NodePlan *plans, size_t count) {
    REF_POOL_SCOPE("save");
    Node **nodes = (Node **)allocate(count, sizeof(Node *));
    for (size_t i = 0; i < count; i++) {
        nodes[i] = node_create(plans[i].name, plans[i].x, plans[i].y);
    }
    for (size_t i = 0; i < count; i++) {
        if (i) {
            node_children_append(nodes[plans[i].parent], nodes[i]);
            node_set_parent(nodes[i], nodes[plans[i].parent]);
        }
        node_set_target(nodes[i], plans[i].target ? nodes[plans[i].target] : NULL);
    }
    saved = ref_retain(ref_json_write(nodes[0], REF_JSON_GRAPH, NULL));
    free((void *)nodes);
}

static Node *load(void) {
    Ref *root = ref_json_read(node_class(), ref_string_get_value(saved),
                              ref_string_get_value_length(saved), REF_JSON_GRAPH, NULL);
    check(root != NULL, "the scene is read");
    return node_cast(root);
}

void load_and_free_scene(void *unused) {
    (void)unused;
    REF_POOL_SCOPE("load");
    load();
}

static double sum_of(const Node *node) {
    double sum = node_get_x(node);
    sum += node_get_parent(node) ? node_get_y(node_get_parent(node)) : 0;
    sum += node_get_target(node) ? node_get_y(node_get_target(node)) : 0;
    REF_EACH(child, node_children, node) {
        sum += sum_of(child);
    }
    return sum;
}

double sum_of_loaded_scene(void) {
    REF_POOL_SCOPE("load");
    return sum_of(load());
}

/* The macros of a user's file, for the targets that are only compiled for. */
#include "mixed.h"
#include "ref_values.h"

#define TWO_SCOPES                                                                                 \
    REF_POOL_SCOPE("outer");                                                                       \
    REF_POOL_SCOPE("inner")

int main(void) {
    TWO_SCOPES;
    Node *node = ref_retain(node_create("one"));
    bool equal = ref_equal(node, ref_clone(node));
    ref_release(node);
    return !(equal && ref_string_create_format("%zu", ref_pool_count(ref_pool_current())));
}

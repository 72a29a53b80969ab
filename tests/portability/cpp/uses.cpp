// The headers as C++, for the targets that are only compiled for.
#include "mixed.h"
#include "ref.hpp"
#include "ref_values.h"

int main() {
    REF_POOL_SCOPE("main");
    refgen::Ptr<Node> node = node_create("one");
    return !ref_equal(node, ref_clone(node));
}

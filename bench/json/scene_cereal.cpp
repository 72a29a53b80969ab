// The scene as `shared_ptr` and `weak_ptr`, in cereal's binary archive, which is read in place.
#include "scene.h"

#include <cereal/archives/binary.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include <sstream>

namespace {

struct Node {
    std::string name;
    float x = 0, y = 0;
    std::vector<std::shared_ptr<Node>> children;
    std::weak_ptr<Node> parent, target;

    template <typename Archive> void serialize(Archive &archive) {
        archive(name, x, y, children, parent, target);
    }
};

std::stringstream saved;

std::shared_ptr<Node> load() {
    std::shared_ptr<Node> root;
    saved.seekg(0);
    cereal::BinaryInputArchive{saved}(root);
    return root;
}

double sum_of(const Node &node) {
    double sum = node.x;
    for (const auto &link : {node.parent.lock(), node.target.lock()}) {
        sum += link ? link->y : 0;
    }
    for (const auto &child : node.children) {
        sum += sum_of(*child);
    }
    return sum;
}

} // namespace

void save_scene(const NodePlan *plans, size_t count) {
    std::vector<std::shared_ptr<Node>> nodes(count);
    for (auto &node : nodes) {
        node = std::make_shared<Node>();
    }
    for (size_t i = 0; i < count; i++) {
        Node &node = *nodes[i];
        node.name = plans[i].name;
        node.x = plans[i].x;
        node.y = plans[i].y;
        if (i) {
            nodes[plans[i].parent]->children.push_back(nodes[i]);
            node.parent = nodes[plans[i].parent];
        }
        node.target = plans[i].target ? nodes[plans[i].target] : nullptr;
    }
    cereal::BinaryOutputArchive{saved}(nodes[0]);
}

void load_and_free_scene(void *) {
    load();
}

double sum_of_loaded_scene() {
    return sum_of(*load());
}

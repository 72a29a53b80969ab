// C++ structs, held by value. simdjson's On-Demand API fills them, and RapidJSON's Writer writes
// them. Neither builds a tree of its own.
#include "library.h"

#ifdef __SSE4_2__
#define RAPIDJSON_SSE42
#endif
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>
#include <simdjson.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace {

using namespace std::string_view_literals;

constexpr std::array ROLES{"player"sv, "enemy"sv, "pickup"sv, "trigger"sv, "scenery"sv};

struct Entity {
    int64_t id = 0;
    std::string name;
    uint8_t role = 0;
    bool visible = false;
    double x = 0, y = 0;
    std::optional<int32_t> health;
    std::vector<std::string> tags;
    std::vector<int32_t> tiles;
};

struct Outline {
    std::vector<double> coordinates;
};

struct Post {
    std::string author, body;
};

struct Document {
    std::vector<Entity> entities;
    std::vector<Outline> outlines;
    std::vector<Post> posts;
};

// Reading. Keys may come in any order. They are compared as they stand, which is simdjson's fast
// way, and neither a missing key nor a repeated one is looked for.

namespace ondemand = simdjson::ondemand;

[[noreturn]] void refuse() {
    throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
}

int32_t read_int32(ondemand::value value) {
    int64_t number = value.get_int64();
    if (!std::in_range<int32_t>(number)) {
        refuse();
    }
    return int32_t(number);
}

uint8_t read_role(std::string_view name) {
    const auto *found = std::find(ROLES.begin(), ROLES.end(), name);
    if (found == ROLES.end()) {
        refuse();
    }
    return uint8_t(found - ROLES.begin());
}

// Growing from one item would allocate up to four times for a short list.
constexpr size_t FEW = 4;

void read(ondemand::object object, Entity &entity) {
    for (ondemand::field field : object) {
        ondemand::raw_json_string key = field.key();
        ondemand::value &value = field.value();
        if (key == "id") {
            entity.id = value.get_int64();
        } else if (key == "name") {
            entity.name = std::string_view(value);
        } else if (key == "role") {
            entity.role = read_role(value);
        } else if (key == "visible") {
            entity.visible = value.get_bool();
        } else if (key == "position") {
            ondemand::object position = value.get_object();
            entity.x = position["x"];
            entity.y = position["y"];
        } else if (key == "health") {
            entity.health = read_int32(value);
        } else if (key == "tags") {
            entity.tags.reserve(FEW);
            for (std::string_view tag : value.get_array()) {
                entity.tags.emplace_back(tag);
            }
        } else if (key == "tiles") {
            entity.tiles.reserve(2 * FEW);
            for (ondemand::value tile : value.get_array()) {
                entity.tiles.push_back(read_int32(tile));
            }
        } else {
            refuse();
        }
    }
}

void read(ondemand::object object, Outline &outline) {
    outline.coordinates.reserve(2 * FEW);
    for (double coordinate : object["coordinates"].get_array()) {
        outline.coordinates.push_back(coordinate);
    }
}

void read(ondemand::object object, Post &post) {
    post.author = std::string_view(object["author"]);
    post.body = std::string_view(object["body"]);
}

template <typename Item> void read_all(ondemand::array array, std::vector<Item> &items) {
    for (ondemand::object object : array) {
        read(object, items.emplace_back());
    }
}

ondemand::parser parser; // keeps its buffers from one round to the next

void *read_document(Text text) {
    auto document = std::make_unique<Document>();
    try {
        ondemand::document root = parser.iterate(text.data, text.size, text.size + TEXT_PADDING);
        for (ondemand::field field : root.get_object()) {
            if (field.key() == "entities") {
                read_all(field.value().get_array(), document->entities);
            } else if (field.key() == "outlines") {
                read_all(field.value().get_array(), document->outlines);
            } else if (field.key() == "posts") {
                read_all(field.value().get_array(), document->posts);
            }
        }
    } catch (const simdjson::simdjson_error &) {
        return nullptr;
    }
    return document.release();
}

// Writing. RapidJSON is not asked to check that strings are UTF-8.

using Writer = rapidjson::Writer<rapidjson::StringBuffer>;

std::unique_ptr<rapidjson::StringBuffer> written;

void write(Writer &out, std::string_view text) {
    out.String(text.data(), rapidjson::SizeType(text.size()));
}

void write(Writer &out, int32_t number) {
    out.Int(number);
}

void write(Writer &out, double number) {
    out.Double(number);
}

void write(Writer &out, const Entity &entity);
void write(Writer &out, const Outline &outline);
void write(Writer &out, const Post &post);

template <typename Item>
void write_all(Writer &out, std::string_view key, const std::vector<Item> &items) {
    if (!items.empty()) {
        write(out, key);
        out.StartArray();
        for (const Item &item : items) {
            write(out, item);
        }
        out.EndArray();
    }
}

template <typename Value> void write(Writer &out, std::string_view key, const Value &value) {
    write(out, key);
    write(out, value);
}

void write(Writer &out, const Entity &entity) {
    out.StartObject();
    write(out, "id");
    out.Int64(entity.id);
    write(out, "name", entity.name);
    write(out, "role", ROLES[entity.role]);
    write(out, "visible");
    out.Bool(entity.visible);
    write(out, "position");
    out.StartObject();
    write(out, "x", entity.x);
    write(out, "y", entity.y);
    out.EndObject();
    if (entity.health) {
        write(out, "health", *entity.health);
    }
    write_all(out, "tags", entity.tags);
    write_all(out, "tiles", entity.tiles);
    out.EndObject();
}

void write(Writer &out, const Outline &outline) {
    out.StartObject();
    write_all(out, "coordinates", outline.coordinates);
    out.EndObject();
}

void write(Writer &out, const Post &post) {
    out.StartObject();
    write(out, "author", post.author);
    write(out, "body", post.body);
    out.EndObject();
}

Text write_text(void *untyped) {
    const auto &document = *static_cast<Document *>(untyped);
    written = std::make_unique<rapidjson::StringBuffer>();
    Writer out(*written);
    out.StartObject();
    write_all(out, "entities", document.entities);
    write_all(out, "outlines", document.outlines);
    write_all(out, "posts", document.posts);
    out.EndObject();
    return {written->GetString(), written->GetSize()};
}

// The buffer and the writer are kept from one message to the next.
Text write_message(void *document, size_t index) {
    static rapidjson::StringBuffer buffer;
    static Writer out;
    buffer.Clear();
    out.Reset(buffer);
    write(out, static_cast<Document *>(document)->entities[index]);
    return {buffer.GetString(), buffer.GetSize()};
}

void digest_entity(const Entity &entity, Digest *digest) {
    auto text = [=](std::string_view value) { digest_text(digest, value.data(), value.size()); };
    auto number = [=](double value) { digest_number(digest, value); };
    number(double(entity.id));
    text(entity.name);
    text(ROLES[entity.role]);
    number(entity.visible);
    number(entity.x);
    number(entity.y);
    if (entity.health) {
        number(*entity.health);
    }
    std::for_each(entity.tags.begin(), entity.tags.end(), text);
    std::for_each(entity.tiles.begin(), entity.tiles.end(), number);
}

bool read_message(Text text, Digest *digest) {
    Entity entity;
    try {
        ondemand::document root = parser.iterate(text.data, text.size, text.size + TEXT_PADDING);
        read(root.get_object(), entity);
    } catch (const simdjson::simdjson_error &) {
        return false;
    }
    if (digest) {
        digest_entity(entity, digest);
    }
    return true;
}

void digest_document(void *untyped, Digest *digest) {
    const auto &document = *static_cast<Document *>(untyped);
    auto text = [=](std::string_view value) { digest_text(digest, value.data(), value.size()); };
    auto number = [=](double value) { digest_number(digest, value); };
    for (const Entity &entity : document.entities) {
        digest_entity(entity, digest);
    }
    for (const Outline &outline : document.outlines) {
        std::for_each(outline.coordinates.begin(), outline.coordinates.end(), number);
    }
    for (const Post &post : document.posts) {
        text(post.author);
        text(post.body);
    }
}

} // namespace

const Library library = {
    .read = read_document,
    .digest = digest_document,
    .destroy = [](void *document) { delete static_cast<Document *>(document); },
    .write = write_text,
    .drop_text = [](Text) { written.reset(); },
    .read_message = read_message,
    .write_message = write_message,
};

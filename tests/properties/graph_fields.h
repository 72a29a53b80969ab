/*
 * One function for each field of a Vertex, which does a verb to it and prints the result.
 *
 * Every value travels as a number. The including file defines `to_KIND` and `from_KIND`.
 */
#ifndef GRAPH_FIELDS_H
#define GRAPH_FIELDS_H

typedef int32_t number_value;
typedef const char *text_value;
typedef Ref *object_value;
typedef Vertex *vertex_value;
typedef Amount *amount_value;

#define IS(word) (strcmp(verb, (word)) == 0)
#define FIELD_FUNCTION(field) static void do_##field(Vertex *self, const char *verb, int a, int b)

#define ONE(field, kind)                                                                           \
    FIELD_FUNCTION(field) {                                                                        \
        (void)b;                                                                                   \
        if (IS("set")) {                                                                           \
            vertex_set_##field(self, to_##kind(a));                                                \
        } else {                                                                                   \
            say(from_##kind(vertex_get_##field(self)));                                            \
        }                                                                                          \
    }

#define LINK_BACK(field, kind)                                                                     \
    FIELD_FUNCTION(field) {                                                                        \
        (void)verb, (void)a, (void)b;                                                              \
        say(from_##kind(vertex_get_##field(self)));                                                \
    }

#define LIST(field, kind)                                                                          \
    static int order_##field(kind##_value a, kind##_value b, void *context) {                      \
        int modulus = *(int *)context;                                                             \
        return (from_##kind(a) % modulus) - (from_##kind(b) % modulus);                            \
    }                                                                                              \
    FIELD_FUNCTION(field) {                                                                        \
        if (IS("append")) {                                                                        \
            say(vertex_##field##_append(self, to_##kind(a)));                                      \
        } else if (IS("insert")) {                                                                 \
            say(vertex_##field##_insert(self, (size_t)a, to_##kind(b)));                           \
        } else if (IS("set")) {                                                                    \
            say(vertex_##field##_set(self, (size_t)a, to_##kind(b)));                              \
        } else if (IS("repeat")) {                                                                 \
            say(vertex_##field##_append(self, vertex_##field##_at(self, (size_t)a)));              \
        } else if (IS("remove_at")) {                                                              \
            say(vertex_##field##_remove_at(self, (size_t)a));                                      \
        } else if (IS("remove")) {                                                                 \
            say(vertex_##field##_remove(self, to_##kind(a)));                                      \
        } else if (IS("index_of")) {                                                               \
            say(vertex_##field##_index_of(self, to_##kind(a)));                                    \
        } else if (IS("reserve")) {                                                                \
            say(vertex_##field##_reserve(self, (size_t)a));                                        \
        } else if (IS("sort")) {                                                                   \
            say(vertex_##field##_sort(self, order_##field, &a));                                   \
        } else if (IS("clear")) {                                                                  \
            vertex_##field##_clear(self);                                                          \
        } else {                                                                                   \
            for (size_t i = 0; i < vertex_##field##_count(self); i++) {                            \
                say(from_##kind(vertex_##field##_at(self, i)));                                    \
            }                                                                                      \
        }                                                                                          \
    }

#define SET(field, kind)                                                                           \
    FIELD_FUNCTION(field) {                                                                        \
        (void)b;                                                                                   \
        if (IS("add")) {                                                                           \
            say(vertex_##field##_add(self, to_##kind(a)));                                         \
        } else if (IS("remove")) {                                                                 \
            say(vertex_##field##_remove(self, to_##kind(a)));                                      \
        } else if (IS("has")) {                                                                    \
            say(vertex_##field##_has(self, to_##kind(a)));                                         \
            say((long)vertex_##field##_count(self));                                               \
        } else if (IS("clear")) {                                                                  \
            vertex_##field##_clear(self);                                                          \
        } else {                                                                                   \
            kind##_value member;                                                                   \
            for (size_t cursor = 0; vertex_##field##_next(self, &cursor, &member);) {              \
                say(from_##kind(member));                                                          \
            }                                                                                      \
        }                                                                                          \
    }

#define MAP(field, key_kind, kind)                                                                 \
    FIELD_FUNCTION(field) {                                                                        \
        if (IS("put")) {                                                                           \
            say(vertex_##field##_put(self, to_##key_kind(a), to_##kind(b)));                       \
        } else if (IS("remove")) {                                                                 \
            say(vertex_##field##_remove(self, to_##key_kind(a)));                                  \
        } else if (IS("get")) {                                                                    \
            say(vertex_##field##_has(self, to_##key_kind(a)));                                     \
            say(from_##kind(vertex_##field##_get(self, to_##key_kind(a))));                        \
            say((long)vertex_##field##_count(self));                                               \
        } else if (IS("clear")) {                                                                  \
            vertex_##field##_clear(self);                                                          \
        } else {                                                                                   \
            key_kind##_value key;                                                                  \
            kind##_value value;                                                                    \
            for (size_t cursor = 0; vertex_##field##_next(self, &cursor, &key, &value);) {         \
                say(from_##key_kind(key));                                                         \
                say(from_##kind(value));                                                           \
            }                                                                                      \
        }                                                                                          \
    }

/* In the schema's order. */
#define EACH_FIELD(X)                                                                              \
    X(ONE, number, number)                                                                         \
    X(ONE, text, text)                                                                             \
    X(LIST, numbers, number)                                                                       \
    X(LIST, texts, text)                                                                           \
    X(SET, number_set, number)                                                                     \
    X(SET, text_set, text)                                                                         \
    X(MAP, text_map, number, text)                                                                 \
    X(LIST, reset_texts, text)                                                                     \
    X(ONE, deep_one, object)                                                                       \
    X(ONE, shared_one, object)                                                                     \
    X(ONE, reset_one, object)                                                                      \
    X(ONE, ignored_one, object)                                                                    \
    X(ONE, weak_one, object)                                                                       \
    X(ONE, detached_one, object)                                                                   \
    X(ONE, shared_weak_one, object)                                                                \
    X(ONE, reset_weak_one, object)                                                                 \
    X(LIST, deep_list, object)                                                                     \
    X(LIST, sparse_list, object)                                                                   \
    X(LIST, shared_list, object)                                                                   \
    X(LIST, reset_list, object)                                                                    \
    X(LIST, weak_list, object)                                                                     \
    X(LIST, detached_list, object)                                                                 \
    X(LIST, shared_weak_list, object)                                                              \
    X(SET, deep_set, object)                                                                       \
    X(SET, shared_set, object)                                                                     \
    X(SET, reset_set, object)                                                                      \
    X(MAP, deep_map, text, object)                                                                 \
    X(MAP, shared_map, number, object)                                                             \
    X(MAP, reset_map, text, object)                                                                \
    X(MAP, weak_map, text, object)                                                                 \
    X(MAP, detached_map, number, object)                                                           \
    X(ONE, linked_one, object)                                                                     \
    X(LIST, linked_list, object)                                                                   \
    X(SET, linked_set, object)                                                                     \
    X(MAP, linked_map, number, object)                                                             \
    X(SET, amount_set, amount)                                                                     \
    X(MAP, amount_map, amount, number)                                                             \
    X(ONE, held_one, vertex)                                                                       \
    X(LIST, held_list, vertex)                                                                     \
    X(SET, held_set, vertex)                                                                       \
    X(MAP, held_map, number, vertex)                                                               \
    X(LINK_BACK, one_holder, vertex)                                                               \
    X(LINK_BACK, list_holder, vertex)                                                              \
    X(LINK_BACK, set_holder, vertex)                                                               \
    X(LINK_BACK, map_holder, vertex)

#define DEFINE_FUNCTION(SHAPE, ...) SHAPE(__VA_ARGS__)
EACH_FIELD(DEFINE_FUNCTION)

#define LIST_FUNCTION(SHAPE, field, ...) do_##field,
static void (*const fields[])(Vertex *, const char *, int, int) = {EACH_FIELD(LIST_FUNCTION)};

#endif

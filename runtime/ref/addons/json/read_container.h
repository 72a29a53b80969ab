/* From text to items, and to the lists, arrays, sets and maps that hold them. */
#ifndef REF__JSON_READ_CONTAINER_H
#define REF__JSON_READ_CONTAINER_H

#include "reader.h"

static const char *begin_struct(JsonReader *reader, JsonRule *rule, void *slot, const char *at);

/* `owner` is the object or struct that has the rule's field. */
static const char *begin_item(JsonReader *reader, JsonRule *rule, void *owner, void *slot,
                              const char *at) {
    JsonCall *call = &reader->call;
    const Ref__Type *type = rule->type;
    switch (type->kind) {
    case REF__BOOL:
        return read_bool(call, slot, at);
    case REF__SIGNED:
    case REF__UNSIGNED:
        return read_integer(call, type, slot, at);
    case REF__REAL:
        return read_real(call, type, slot, at);
    case REF__ENUM:
        return type->json_number ? read_any_integer(call, type, slot, at)
                                 : read_name(call, type, slot, at);
    case REF__FLAGS:
        return type->json_number ? read_any_integer(call, type, slot, at)
                                 : read_flags(call, type, slot, at, reader->top->depth);
    case REF__STRUCT:
        return begin_struct(reader, rule, slot, at);
    case REF__STRING:
        return read_string(call, rule, slot, at);
    case REF__BYTES:
        return read_bytes(call, slot, at);
    case REF__OBJECT:
    case REF__WEAK:
        return begin_object(reader, rule, owner, slot, at);
    case REF__NOTHING:
    case REF__EXTERN:
        break;
    }
    return read_null(call, at);
}

/* Containers */

static inline const char *end_container(JsonReader *reader, const JsonFrame *frame,
                                        const char *closer) {
    reader->top = frame->outer;
    return closer ? closer + 1 : NULL;
}

/* Numbers gather on the stack first, so that most lists get one block of the right size. */
REF__ALWAYS_INLINE const char *read_numbers(JsonCall *call, const Ref__Type *type, Ref__List *list,
                                            const char *start, bool is_real) {
    union {
        double reals[512];
        float floats[1024];
        uint32_t words[1024];
        uint16_t halves[2048];
    } batch;
    const size_t size = type->size;
    for (const char *at = next_item(call, start, ']', true); at;) {
        size_t used = 0;
        size_t count = 0;
        for (; at && *at != ']' && used < sizeof batch; used += size, count++) {
            void *slot = (char *)&batch + used;
            at = is_real ? read_real(call, type, slot, at) : read_integer(call, type, slot, at);
            at = at ? next_item(call, at, ']', false) : NULL;
        }
        if (at && count) {
            if (!ref__list_reserve(list, list->count + count, size)) {
                return out_of_memory(call);
            }
            memcpy((char *)list->items + (list->count * size), &batch, used);
            list->count += (uint32_t)count;
        }
        if (at && *at == ']') {
            return at + 1;
        }
    }
    return NULL;
}

static const char *step_list(JsonReader *reader, JsonFrame *frame, const char *at) {
    JsonCall *call = &reader->call;
    JsonRule *rule = frame->rule;
    Ref__List *list = ref__field_address(rule->field, frame->base);
    size_t size = rule->type->size;
    while ((at = next_item(call, at, ']', at == frame->start)) && *at != ']') {
        if (list->count == list->capacity &&
            !ref__list_reserve(list, list->count + (size_t)1, size)) {
            return out_of_memory(call);
        }
        void *slot = (char *)list->items + (list->count++ * size);
        if (rule->type->kind == REF__STRING) {
            *(Ref__Text *)slot = (Ref__Text){0};
        } else if (!ref__is_plain(rule->type)) {
            ref__store_object(slot, NULL);
        }
        at = rule->type->kind == REF__OBJECT   ? begin_object(reader, rule, frame->base, slot, at)
             : rule->type->kind == REF__STRING ? read_string(call, rule, slot, at)
                                               : begin_item(reader, rule, frame->base, slot, at);
        if (!at || reader->top != frame) {
            return at;
        }
    }
    return end_container(reader, frame, at);
}

static const char *step_array(JsonReader *reader, JsonFrame *frame, const char *at) {
    const Ref__Field *field = frame->rule->field;
    while ((at = next_item(&reader->call, at, ']', at == frame->start)) && *at != ']') {
        size_t index = frame->count++;
        char *slots = ref__field_address(field, frame->base);
        at = index < field->length ? begin_item(reader, frame->rule, frame->base,
                                                slots + (index * field->item->size), at)
                                   : pass_over(reader, at);
        if (!at || reader->top != frame) {
            return at;
        }
    }
    if (at && frame->count != field->length) {
        return refuse(&reader->call, frame->start, "expected an array of length %lu, not %lu",
                      (unsigned long)field->length, (unsigned long)frame->count);
    }
    return end_container(reader, frame, at);
}

/* Unknown names may all read as an enum's fallback, which the set then has once. */
static bool add_member(JsonCall *call, const Ref__Field *field, void *owner, const void *member,
                       const char *at) {
    const Ref__Type *type = is_value_table(field) ? &ref__object_type : field->item;
    Ref__Table **set = ref__field_table(field, owner);
    size_t count = ref__table_count(*set);
    const char *text = type->kind == REF__STRING ? ref__text_data(member) : NULL;
    if (!ref__table_put(NULL, set, type, text ? (const void *)&text : member, NULL, NULL)) {
        return out_of_memory(call);
    }
    return ref__table_count(*set) > count ||
           (type->json_fallback &&
            ref__load_integer(member, type) == (uint64_t)type->json_fallback->number) ||
           refuse(call, at, "duplicate member of a set");
}

/* An object joins the set as soon as it is made, by its address: see match_by_value(). */
static const char *step_set(JsonReader *reader, JsonFrame *frame, const char *at) {
    JsonCall *call = &reader->call;
    JsonRule *rule = frame->rule;
    while ((at = next_item(call, at, ']', at == frame->start)) && *at != ']') {
        union {
            Ref__Text text;
            Ref *object;
            uint32_t word;
            uint16_t half;
        } member = {0};
        const char *start = at;
        at = begin_item(reader, rule, frame->base, &member, at);
        bool is_object = rule->type->kind == REF__OBJECT;
        if (at && (!is_object || member.object)) {
            bool waits = is_object && is_graph(call) && !call->trials;
            bool added = waits ? hold_member(reader, rule, frame->base, member.object, start)
                               : add_member(call, rule->field, frame->base, &member, start);
            at = added ? at : NULL;
        }
        ref__item_drop(&member, rule->type);
        if (!at || reader->top != frame) {
            return at;
        }
    }
    return end_container(reader, frame, at);
}

/* Adds the key to a map, or to a `rest`, and begins its value. */
static const char *begin_entry(JsonReader *reader, JsonRule *rule, void *owner, JsonSpan key,
                               const char *at) {
    JsonCall *call = &reader->call;
    const Ref__Type *key_type = rule->field->key;
    Ref__Table **map = ref__field_table(rule->field, owner);
    union {
        uint64_t bits;
        uint32_t word;
        uint16_t half;
    } number;
    if (key_type->kind != REF__STRING) {
        if (!store_key(call, key_type, &number, key, at)) {
            return NULL;
        }
        key = (JsonSpan){(const char *)&number, key_type->size};
    }
    size_t count = ref__table_count(*map);
    void *slot = ref__table_add(map, key_type, key.data, key.length, rule->type);
    if (!slot) {
        return out_of_memory(call);
    }
    return ref__table_count(*map) > count ? begin_item(reader, rule, owner, slot, at)
                                          : refuse(call, at, "duplicate key");
}

static const char *step_map(JsonReader *reader, JsonFrame *frame, const char *at) {
    JsonCall *call = &reader->call;
    while ((at = next_item(call, at, '}', at == frame->start)) && *at != '}') {
        JsonSpan key = {0};
        at = read_key(call, at, &key);
        at = at && !is_late_mark(reader, key)
                 ? begin_entry(reader, frame->rule, frame->base, plain_key(call, key), at)
                 : NULL;
        if (!at || reader->top != frame) {
            return at;
        }
    }
    return end_container(reader, frame, at);
}

/* One `[key, value]`. Both are read in place, into the map's last entry. */
static const char *step_pair(JsonReader *reader, JsonFrame *frame, const char *at) {
    const Ref__Field *field = frame->rule->field;
    while ((at = next_item(&reader->call, at, ']', at == frame->start)) && *at != ']' &&
           frame->count < 2) {
        Ref__Items last = {.position = ref__field_count(field, frame->base) - 1};
        ref__field_next(field, frame->base, &last);
        bool is_key = !frame->count++;
        at = begin_item(reader, is_key ? frame->rule->key_rule : frame->rule, frame->base,
                        (void *)(is_key ? last.key : last.item), at);
        if (!at || reader->top != frame) {
            return at;
        }
    }
    return at && (frame->count < 2 || *at != ']')
               ? refuse(&reader->call, frame->start, "expected a key and a value")
               : end_container(reader, frame, at);
}

/* A map whose keys are objects. Until match_by_value(), each entry is hashed by its number. */
static const char *step_pairs(JsonReader *reader, JsonFrame *frame, const char *at) {
    const Ref__Field *field = frame->rule->field;
    if (!(at = next_item(&reader->call, at, ']', at == frame->start)) || *at == ']') {
        return end_container(reader, frame, at);
    }
    Ref__Items entry = {.position = frame->count++};
    uintptr_t number = frame->count;
    if (!ref__table_add(ref__field_table(field, frame->base), &ref__optional_type, &number,
                        sizeof number, field->item)) {
        return out_of_memory(&reader->call);
    }
    ref__field_next(field, frame->base, &entry);
    ref__store_object((void *)entry.key, NULL);
    JsonFrame *pair = push_frame(reader, step_pair, frame->base, at, '[');
    if (pair) {
        pair->rule = frame->rule;
    }
    return pair ? at : NULL;
}

OUT_OF_LINE static const char *begin_container(JsonReader *reader, JsonRule *rule, void *base,
                                               const char *at) {
    JsonCall *call = &reader->call;
    Ref__Shape shape = rule->field->shape;
    Ref__Kind kind = rule->type->kind;
    Ref__List *list = shape == REF__LIST ? ref__field_address(rule->field, base) : NULL;
    if (list && list->count) {
        ref__list_clear(list, rule->type); /* its default */
    }
    if (list && (kind == REF__REAL || kind == REF__SIGNED || kind == REF__UNSIGNED)) {
        if (!can_open(call, at, '[', reader->top->depth)) {
            return NULL;
        }
        return kind == REF__REAL ? read_numbers(call, rule->type, list, at, true)
                                 : read_numbers(call, rule->type, list, at, false);
    }
    JsonReadStep *step = list                ? step_list
                         : rule->key_rule    ? step_pairs
                         : shape == REF__MAP ? step_map
                         : shape == REF__SET ? step_set
                                             : step_array;
    JsonFrame *frame = push_frame(reader, step, base, at, step == step_map ? '{' : '[');
    if (!frame) {
        return NULL;
    }
    frame->rule = rule;
    return at;
}

#endif

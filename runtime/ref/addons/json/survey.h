/* A walk ahead of the writer, which finds the objects that are held twice, or weakly. */
#ifndef REF__JSON_SURVEY_H
#define REF__JSON_SURVEY_H

#include "writer.h"

typedef struct JsonMember {
    uint64_t id; /* 0 until it is first needed */
    size_t holders;
    bool is_weak_target;
    bool is_placed; /* it has been written, or waits in `more` */
} JsonMember;

static const Ref__Type surveyed_type = PLAIN_TYPE(JsonMember);

static inline JsonMember *member_of(const JsonWriter *writer, const Ref *object) {
    return lookup(writer->members, (uintptr_t)object);
}

/* An object with one reference and no weak ones is met once, so the table does without it. */
static bool survey_object(JsonWriter *writer, Ref__Buffer *pending, const Ref *object, bool is_weak,
                          bool is_root) {
    if (is_weak || is_root || ref__count(object) != 1 ||
        REF__ATOMIC_LOAD(&object->ref__extra, RELAXED) >= REF__ONE_WEAK) {
        JsonMember *member = lookup_or_add(&writer->members, (uintptr_t)object, &surveyed_type);
        if (!member) {
            return false;
        }
        member->is_weak_target |= is_weak;
        if (is_weak || member->holders++) {
            return true;
        }
    }
    return ref__buffer_push(pending, (const void *)&object, sizeof(Ref *));
}

static bool survey(JsonWriter *writer) {
    const Ref *root = writer->root;
    Ref__Buffer pending = {0};
    bool fine = survey_object(writer, &pending, root, false, true);
    while (fine && pending.length) {
        Ref__Children children = {.object =
                                      ref__load_object(ref__buffer_last(&pending, sizeof(Ref *)))};
        pending.length -= sizeof(Ref *);
        bool is_weak;
        for (const Ref *child; fine && (child = next_child(&children, &is_weak));) {
            fine = survey_object(writer, &pending, child, is_weak, child == root);
        }
    }
    ref__buffer_free(&pending);
    writer->is_surveyed = true;
    return fine || out_of_memory(&writer->reader.call);
}

static inline size_t count_of(const Ref__Field *field, const void *base) {
    return field->shape == REF__LIST ? ((const Ref__List *)ref__field_address(field, base))->count
                                     : ref__field_count(field, base);
}

/* Whether a weak field has anything to write. */
static bool has_saved_target(const JsonWriter *writer, const JsonRule *rule, const void *base) {
    if (!rule->is_single) {
        return count_of(rule->field, base) != 0;
    }
    const JsonMember *target =
        member_of(writer, ref__load_object(ref__field_address(rule->field, base)));
    return target && target->holders;
}

#endif

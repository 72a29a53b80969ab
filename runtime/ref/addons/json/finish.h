/*
 * What an object needs once its fields have been read: its children are linked back to it, its
 * tables are matched by value, and its hooks run. In a graph, all that waits for the `$ref`s.
 */
#ifndef REF__JSON_FINISH_H
#define REF__JSON_FINISH_H

#include "reader.h"

typedef struct JsonUnfinished {
    Ref *object;
    const JsonPlan *plan;
    const char *at;
} JsonUnfinished;

typedef struct JsonVisit {
    const char *at; /* NULL unless the object is to be finished */
    bool is_done;
} JsonVisit;

static const Ref__Type visit_type = PLAIN_TYPE(JsonVisit);

static bool adopt_children(JsonCall *call, JsonUnfinished holder) {
    const JsonRule *rules = holder.plan->rules;
    for (const JsonRule *rule = rules; rule < rules + holder.plan->count; rule++) {
        if (rule->field && rule->field->flags & REF__HAS_LINK_BACK &&
            !ref__held_adopt(holder.object, rule->field)) {
            return ref_last_error() == REF_ERROR_MEMORY
                       ? out_of_memory(call)
                       : refuse(with_key(call, rule->key), holder.at,
                                "an object here has two holders, or holds its own holder, which "
                                "the `inverse` of this field does not allow");
        }
    }
    return true;
}

/* A key cannot be hashed until it is whole. So the reader fills a table that this one replaces. */
static bool match_by_value(JsonCall *call, Ref *object, const Ref__Field *field, const char *at) {
    Ref__Table **place = ref__field_table(field, object);
    Ref__Table *matched = NULL;
    bool fine = true;
    for (Ref__Items items = {0}; fine && ref__field_next(field, object, &items);) {
        Ref__Value value = ref__value_load(items.item, field->item);
        Ref__Argument room;
        const void *item = ref__is_plain(field->item) ? items.item : &room;
        if (item == &room) {
            ref__value_to_argument(&value, &room);
        }
        fine = field->key ? ref__table_put(NULL, &matched, field->key, items.key, field->item, item)
                          : ref__table_put(NULL, &matched, field->item, items.item, NULL, NULL);
    }
    bool has_repeat = ref__table_count(matched) < ref__table_count(*place);
    ref__table_clear(place);
    *place = matched;
    if (!fine || !has_repeat) {
        return fine || out_of_memory(call);
    }
    JsonSpan key = span_of(field->json_key ? field->json_key : field->name);
    return refuse(object->ref__class->flags & REF__WRAPPER ? call : with_key(call, key), at,
                  field->key ? "two keys are equal" : "two members of a set are equal");
}

static bool match_tables(JsonCall *call, Ref *object, const char *at) {
    for (size_t i = 0; i < object->ref__class->field_count; i++) {
        const Ref__Field *field = ref__field_at(object->ref__class, i);
        if (is_value_table(field) && !match_by_value(call, object, field, at)) {
            return false;
        }
    }
    return true;
}

static bool run_hooks(JsonCall *call, Ref *object, const char *at) {
    if (!(object->ref__class->flags & REF__HOOKED) || ref__object_load(object)) {
        return true;
    }
    const RefClass *level = object->ref__class;
    while (level && !(level->hooks && level->hooks->on_load)) {
        level = level->parent;
    }
    refuse(call, at, "%s hook of %s refused it", level ? "a load" : "an init",
           object->ref__class->name);
    call->failure = REF_ERROR_HOOK;
    return false;
}

static bool finish_object(JsonReader *reader, const JsonFrame *frame) {
    JsonCall *call = &reader->call;
    const JsonPlan *plan = frame->plan;
    JsonUnfinished holder = {(Ref *)(void *)frame->base, plan, frame->start};
    if (!is_graph(call)) {
        return (!plan->adopts || adopt_children(call, holder)) &&
               (!plan->has_value_tables || match_tables(call, holder.object, holder.at)) &&
               run_hooks(call, holder.object, holder.at);
    }
    if (plan->has_value_tables || plan->cls->flags & REF__HOOKED) {
        JsonVisit *visit = lookup_or_add(&reader->visits, (uintptr_t)holder.object, &visit_type);
        if (!visit) {
            return out_of_memory(call);
        }
        visit->at = holder.at;
    }
    return !plan->adopts || ref__buffer_push(&reader->holders, &holder, sizeof holder) ||
           out_of_memory(call);
}

/* Graphs */

static bool adopt_in_graph(JsonReader *reader) {
    for (size_t i = 0; i < REF__BUFFER_COUNT(reader->holders, JsonUnfinished); i++) {
        if (!adopt_children(&reader->call, ((const JsonUnfinished *)reader->holders.data)[i])) {
            return false;
        }
    }
    return true;
}

/* Pushes the object, unless it has been met. */
static bool visit_object(JsonReader *reader, Ref__Buffer *path, const Ref *object) {
    if (ref__count(object) > 1) {
        JsonVisit *visit = lookup_or_add(&reader->visits, (uintptr_t)object, &visit_type);
        if (!visit || visit->is_done) {
            return visit != NULL;
        }
        visit->is_done = true;
    }
    return ref__buffer_push(path, &(Ref__Children){.object = object}, sizeof(Ref__Children));
}

/* Lists and retains the objects that are to be finished, children first. */
static bool list_unfinished(JsonReader *reader, const Ref *root, Ref__Buffer *order) {
    Ref__Buffer path = {0};
    bool fine = visit_object(reader, &path, root);
    while (fine && path.length) {
        Ref__Children *children = ref__buffer_last(&path, sizeof *children);
        Ref *object = (Ref *)children->object;
        bool is_weak;
        const Ref *child = next_child(children, &is_weak);
        if (child) {
            fine = is_weak || visit_object(reader, &path, child);
            continue;
        }
        path.length -= sizeof *children;
        const JsonVisit *visit = lookup(reader->visits, (uintptr_t)object);
        if (visit && visit->at) {
            fine = ref__buffer_push(order, &(JsonUnfinished){.object = object, .at = visit->at},
                                    sizeof(JsonUnfinished)) &&
                   ref__retain(object);
        }
    }
    ref__buffer_free(&path);
    return fine || out_of_memory(&reader->call);
}

/*
 * The order is found first, as hooks may change the graph. Immutable objects are finished before
 * any table that has them as keys, and every table before the hooks that could look into it.
 */
static bool finish_graph(JsonReader *reader, const Ref *root) {
    enum { IMMUTABLES, OTHER_TABLES, OTHER_HOOKS };
    Ref__Buffer order = {0};
    bool fine = list_unfinished(reader, root, &order);
    for (int pass = IMMUTABLES; pass <= OTHER_HOOKS; pass++) {
        for (size_t i = 0; i < REF__BUFFER_COUNT(order, JsonUnfinished); i++) {
            JsonUnfinished next = ((const JsonUnfinished *)order.data)[i];
            bool is_immutable = next.object->ref__class->flags & REF__IMMUTABLE;
            if (fine && is_immutable == (pass == IMMUTABLES)) {
                fine = (pass == OTHER_HOOKS || match_tables(&reader->call, next.object, next.at)) &&
                       (pass == OTHER_TABLES || run_hooks(&reader->call, next.object, next.at));
            }
            ref__release(pass == OTHER_HOOKS ? next.object : NULL);
        }
    }
    ref__buffer_free(&order);
    return fine;
}

#endif

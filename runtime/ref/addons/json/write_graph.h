/* Writes a graph's marks. */
#ifndef REF__JSON_WRITE_GRAPH_H
#define REF__JSON_WRITE_GRAPH_H

#include "write.h"

#define CUT_DEPTH 100 /* scopes */

typedef struct JsonWaiting {
    const Ref *object;
    JsonRule *rule;
    bool is_in_rest;
} JsonWaiting;

/* Marks. Like the steps, these three take NULL for `out`, and pass it on. */

/* If the text has marks and nests past CUT_DEPTH, stops, to start again with `$more`. */
static char *check_depth(JsonWriter *writer, char *out) {
    writer->must_cut |= writer->has_marks && writer->goes_deep && !writer->cuts;
    return writer->must_cut ? NULL : out;
}

static char *write_mark(JsonWriter *writer, char *out, JsonMark mark) {
    writer->has_marks = true;
    out = check_depth(writer, out) ? start_item(writer, out) : NULL;
    return out ? end_key(writer, put(put(out, "\""), mark_keys[mark])) : NULL;
}

/* With no member, the id is null. */
static char *write_id(JsonWriter *writer, char *out, JsonMark mark, JsonMember *member) {
    if (!(out = write_mark(writer, out, mark)) || !member) {
        return out ? put(out, "null,") : NULL;
    }
    member->id = member->id ? member->id : ++writer->last_id;
    return put_comma(ref__write_integer(out, member->id, false));
}

static char *write_link(JsonWriter *writer, char *out, JsonMember *target) {
    out = write_id(writer, open_bracket(writer, out, '{'), MARK_REF, target);
    return out ? close_bracket(writer, out, '}') : NULL;
}

/* What a box has just before its value. */
static char *write_value_mark(JsonWriter *writer, char *out, JsonPlan *plan, const void *object) {
    if (plan->form == FORM_UNION && (out = write_mark(writer, out, MARK_CASE))) {
        out = write_name(writer, out, wrapped_rule(plan, object)->field->name);
    }
    return write_mark(writer, out, MARK_VALUE);
}

/* Opens an object around the value from `start` on, as the `$value` of a scope or else the `$root`.
 */
static char *enclose_written(JsonWriter *writer, char *out, size_t start, const JsonScope *scope) {
    JsonReader *reader = &writer->reader;
    Ref__Buffer value = {0};
    if (!ref__buffer_push(&value, text_at(writer, start), length_at(writer, out) - start)) {
        return out_of_memory(&reader->call);
    }
    ref__table_clear(&reader->verdicts); /* what they speak of is about to move */
    ref__table_clear(&reader->ahead.extents);
    out = open_bracket(writer, text_at(writer, start), '{');
    out = scope ? write_value_mark(writer, out, scope->plan, scope->base)
                : write_mark(writer, out, MARK_ROOT);
    const char *end = (const char *)value.data + value.length;
    for (const char *at = value.data; out && at < end;) {
        const char *line_end = memchr(at, '\n', (size_t)(end - at));
        size_t length = (size_t)((line_end ? line_end + 1 : end) - at);
        if ((out = make_room(writer, out, length + ITEM_ROOM))) {
            out = put((char *)memcpy(out, at, length) + length, line_end ? "  " : "");
        }
        at += length;
    }
    ref__buffer_free(&value);
    return out;
}

/* A wrapper or a union with no marks of its own is boxed only if it would be misread otherwise. */
static char *end_in_graph(JsonWriter *writer, char *out, const JsonScope *scope) {
    if (!scope->is_boxed) {
        JsonCall *call = call_at(writer, out);
        const char *at = text_at(writer, scope->start);
        const char *key = *at == '{' ? skip_space(call, at + 1) : at;
        bool is_misread = (key > at && is_word_at(call, key, "\"$") && key[2] != '$') ||
                          reads_as_absent(writer, scope) || rival_case(writer, out, scope);
        if (call->is_fatal || !is_misread) {
            return call->is_fatal ? NULL : out;
        }
        out = enclose_written(writer, out, scope->start, scope);
    }
    return out ? close_bracket(writer, out, '}') : NULL;
}

static bool needs_type(JsonCall *call, const RefClass *declared, JsonPlan *plan,
                       const Ref *object) {
    if (declared) {
        return class_problem(call, declared, plan, object) != NULL;
    }
    return !is_told_by_token(plan->cls);
}

/* Writes the object itself, with an id if it is given a member. */
static char *write_marked(JsonWriter *writer, char *out, JsonRule *rule, const Ref *object,
                          JsonMember *member) {
    JsonCall *call = &writer->reader.call;
    JsonPlan *plan = plan_of_object(writer, out, rule, object);
    bool has_type = plan && needs_type(call, rule->field->cls, plan, object);
    if (!plan || call->is_fatal) {
        return NULL;
    }
    if (has_type && plan->cls->flags & REF__UNCLONABLE) {
        return refuse(call_at(writer, out), out, "%s would need a \"$type\", but is not clonable",
                      plan->cls->name);
    }
    bool is_boxed = member || has_type;
    out = plan->form == FORM_RECORD
              ? open_record(writer, out, plan, object)
              : push_scope(writer, out, step_wrapped, object, plan, rule, is_boxed ? '{' : '\0');
    out = member ? write_id(writer, out, MARK_ID, member) : out;
    if (has_type && (out = write_mark(writer, out, MARK_TYPE))) {
        out = write_name(writer, out, plan->cls->name);
    }
    return plan->form != FORM_RECORD && is_boxed ? write_value_mark(writer, out, plan, object)
                                                 : out;
}

static char *write_in_graph(JsonWriter *writer, char *out, JsonRule *rule, const Ref *object) {
    JsonMember *member = member_of(writer, object);
    if (!object || rule->type->kind == REF__WEAK) {
        member = member && member->holders ? member : NULL;
        return member || !rule->null_is_none ? write_link(writer, out, member) : put(out, "null,");
    }
    if (top_scope(writer)->is_in_rest && !is_standard(object->ref__class)) {
        return refuse(call_at(writer, out), out, "a rest field holds only standard values, not %s",
                      object->ref__class->name);
    }
    if (member && member->is_placed) {
        return write_link(writer, out, member);
    }
    bool is_deep = REF__BUFFER_COUNT(writer->scopes, JsonScope) > CUT_DEPTH &&
                   object->ref__class->flags & REF__NESTS;
    writer->goes_deep |= is_deep;
    if (is_deep && writer->cuts) {
        JsonWaiting waiting = {object, rule, top_scope(writer)->is_in_rest};
        member = lookup_or_add(&writer->members, (uintptr_t)object, &surveyed_type);
        if (!member || !ref__buffer_push(&writer->more, &waiting, sizeof waiting)) {
            return out_of_memory(&writer->reader.call);
        }
        member->is_placed = true;
        return write_link(writer, out, member);
    }
    if (member) {
        member->is_placed = true;
    }
    bool needs_id = member && (member->holders > 1 || member->is_weak_target);
    return check_depth(writer, out)
               ? write_marked(writer, out, rule, object, needs_id ? member : NULL)
               : NULL;
}

/* Puts the text so far under `$root`, and adds the objects that were cut off. */
static char *write_more(JsonWriter *writer, char *out) {
    out = write_mark(writer, enclose_written(writer, out, 0, NULL), MARK_MORE);
    out = out ? open_bracket(writer, out, '[') : NULL;
    for (size_t i = 0; out && i < REF__BUFFER_COUNT(writer->more, JsonWaiting); i++) {
        JsonWaiting next = ((const JsonWaiting *)writer->more.data)[i];
        top_scope(writer)->is_in_rest = next.is_in_rest;
        out = start_item(writer, out);
        out = out ? write_on(writer, write_marked(writer, out, next.rule, next.object,
                                                  member_of(writer, next.object)))
                  : NULL;
    }
    out = out ? close_bracket(writer, out, ']') : NULL;
    return out ? close_bracket(writer, out, '}') : NULL;
}

#endif

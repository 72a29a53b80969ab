/* From containers, structs and objects to text. */
#ifndef REF__JSON_WRITE_H
#define REF__JSON_WRITE_H

#include "losses.h"

static char *write_struct(JsonWriter *writer, char *out, JsonRule *rule, const void *slot);
static char *write_object(JsonWriter *writer, char *out, JsonRule *rule, const Ref *object);
static char *write_in_graph(JsonWriter *writer, char *out, JsonRule *rule, const Ref *object);
static char *end_in_graph(JsonWriter *writer, char *out, const JsonScope *scope);

/* Scopes */

static inline bool same_scope(const JsonScope *a, const JsonScope *b) {
    return a->base == b->base && a->step == b->step &&
           (a->plan ? a->plan == b->plan : a->rule == b->rule);
}

/* The last scope repeats the one `period` before it. The cycle closed at the first that does. */
COLD static char *refuse_cycle(JsonWriter *writer, char *out, size_t period) {
    const JsonScope *scope = (const JsonScope *)writer->scopes.data + period;
    while (!same_scope(scope, scope - period)) {
        scope++;
    }
    return refuse_held_twice(writer, out, text_at(writer, scope->start), (const void *)scope->base);
}

/* `bracket` is NUL for a wrapper or a union. In a cycle, a scope soon repeats the one half as deep.
 */
REF__ALWAYS_INLINE char *push_scope(JsonWriter *writer, char *out, JsonWriteStep *step,
                                    const void *base, JsonPlan *plan, JsonRule *rule,
                                    char bracket) {
    Ref__Buffer *scopes = &writer->scopes;
    size_t index = REF__BUFFER_COUNT(*scopes, JsonScope);
    if (!REF__LIKELY(scopes->capacity - scopes->length >= sizeof(JsonScope)) &&
        !outgrow(scopes, sizeof(JsonScope))) {
        return out_of_memory(&writer->reader.call);
    }
    scopes->length += sizeof(JsonScope);
    JsonScope *scope = top_scope(writer);
    scope->step = step;
    scope->base = base;
    scope->plan = plan;
    scope->rule = rule;
    scope->start = length_at(writer, out);
    scope->position = 0;
    scope->wrapping = bracket ? 0 : (uint16_t)(scope[-1].wrapping + 1);
    scope->is_boxed = bracket;
    scope->is_in_rest = scope[-1].is_in_rest;
    if (!REF__LIKELY(!same_scope(scope, (const JsonScope *)scopes->data + (index / 2)))) {
        return refuse_cycle(writer, out, index - (index / 2));
    }
    if (scope->wrapping > MAX_WRAPPING) {
        return refuse_depth(writer, out, "wrappers nested", MAX_WRAPPING);
    }
    return bracket ? open_bracket(writer, out, bracket) : out;
}

static inline char *pop_scope(JsonWriter *writer, char *out, char bracket) {
    writer->scopes.length -= sizeof(JsonScope);
    return close_bracket(writer, out, bracket);
}

/* Items */

static char *write_item(JsonWriter *writer, char *out, JsonRule *rule, const void *slot) {
    const Ref__Type *type = rule->type;
    switch (type->kind) {
    case REF__BOOL:
        return write_bool(out, slot);
    case REF__SIGNED:
    case REF__UNSIGNED:
        return put_comma(
            ref__write_integer(out, load_integer(slot, type), type->kind == REF__SIGNED));
    case REF__REAL:
        return write_real(writer, out, slot, type);
    case REF__ENUM:
    case REF__FLAGS:
        return write_named(writer, out, slot, type);
    case REF__STRUCT:
        return write_struct(writer, out, rule, slot);
    case REF__STRING:
        return write_text(writer, out, slot);
    case REF__BYTES:
        return write_base64(writer, out, ref__text_bytes(slot));
    case REF__OBJECT:
    case REF__WEAK:
        return write_object(writer, out, rule, ref__load_object(slot));
    case REF__NOTHING:
    case REF__EXTERN:
        break;
    }
    return put(out, "null,");
}

/* Containers */

static inline const char *items_of(const Ref__Field *field, const void *base, size_t *count) {
    const void *storage = ref__field_address(field, base);
    const Ref__List *list = field->shape == REF__LIST ? storage : NULL;
    *count = list ? list->count : field->length;
    return list ? list->items : storage;
}

/* For a list or an array. */
static char *step_sequence(JsonWriter *writer, JsonScope *scope, char *out) {
    JsonRule *rule = scope->rule;
    size_t count;
    const char *slots = items_of(rule->field, scope->base, &count);
    size_t open = writer->scopes.length;
    while (scope->position < count) {
        const char *slot = slots + (scope->position++ * rule->type->size);
        if (!(out = start_item(writer, out)) || !(out = write_item(writer, out, rule, slot)) ||
            writer->scopes.length != open) {
            return out;
        }
    }
    return pop_scope(writer, out, ']');
}

/* Only objects need a scope. */
static char *write_sequence(JsonWriter *writer, char *out, JsonRule *rule, const void *base) {
    const Ref__Type *type = rule->type;
    if (ref__is_reference(type)) {
        return push_scope(writer, out, step_sequence, base, NULL, rule, '[');
    }
    size_t count;
    size_t size = type->size;
    bool is_text = type->kind == REF__STRING;
    const char *slot = items_of(rule->field, base, &count);
    out = open_bracket(writer, out, '[');
    for (; out && count && (out = start_item(writer, out)); count--, slot += size) {
        out = type == &ref__int32_type  ? write_int32(out, slot)
              : is_text                 ? write_text(writer, out, (const void *)slot)
              : type->kind == REF__REAL ? write_real(writer, out, slot, type)
                                        : write_item(writer, out, rule, slot);
    }
    return out ? close_bracket(writer, out, ']') : NULL;
}

/* One `[key, value]` of a map whose keys are objects. */
static char *step_entry(JsonWriter *writer, JsonScope *scope, char *out) {
    if (scope->written == 2) {
        return pop_scope(writer, out, ']');
    }
    JsonRule *rule = scope->rule;
    Ref__Items entry = {.position = scope->position};
    ref__field_next(rule->field, scope->base, &entry);
    bool is_key = !scope->written++;
    out = start_item(writer, out);
    return out ? write_item(writer, out, is_key ? rule->key_rule : rule,
                            is_key ? entry.key : entry.item)
               : NULL;
}

static char *step_entries(JsonWriter *writer, JsonScope *scope, char *out) {
    size_t position = scope->position;
    Ref__Items entry = {.position = position};
    if (!ref__field_next(scope->rule->field, scope->base, &entry)) {
        return pop_scope(writer, out, ']');
    }
    scope->position = entry.position;
    out = start_item(writer, out);
    out = out ? push_scope(writer, out, step_entry, scope->base, NULL, scope->rule, '[') : NULL;
    if (out) {
        top_scope(writer)->position = position;
        top_scope(writer)->written = 0;
    }
    return out;
}

/* For a set, a map, or the `rest` of the record whose plan the scope has. */
static char *step_table(JsonWriter *writer, JsonScope *scope, char *out) {
    const Ref__Field *field = scope->rule->field;
    size_t open = writer->scopes.length;
    size_t taken = scope->plan ? scope->plan->count : 0; /* keys; a graph drops a link back's too */
    taken += scope->plan && is_graph(&writer->reader.call) ? scope->plan->unsaved : 0;
    for (Ref__Items items = {.position = scope->position};
         ref__field_next(field, scope->base, &items);) {
        scope->position = items.position;
        JsonSpan key = scope->plan ? span_of(ref__text_data(items.key)) : (JsonSpan){0};
        if (scope->plan && find_rule_among(scope->plan->rules, taken, key)) {
            return refuse(with_key(call_at(writer, out), key), text_at(writer, scope->start),
                          "duplicate key: it is in %s, but %s has that key itself", field->name,
                          scope->plan->cls->name);
        }
        out = field->key ? write_map_key(writer, out, items.key, field->key, scope->start)
                         : start_item(writer, out);
        out = out ? write_item(writer, out, scope->rule, items.item) : NULL;
        if (!out || writer->scopes.length != open) {
            return out;
        }
    }
    return pop_scope(writer, out, field->key ? '}' : ']');
}

/* Fields */

static char *write_field(JsonWriter *writer, char *out, JsonRule *rule, const char *base) {
    const Ref__Field *field = rule->field;
    if (rule->is_single) {
        return field->presence && !base[field->presence]
                   ? put(out, "null,")
                   : write_item(writer, out, rule, ref__field_address(field, base));
    }
    if (rule->key_rule) {
        return push_scope(writer, out, step_entries, base, NULL, rule, '[');
    }
    if (ref__is_table(field)) {
        return push_scope(writer, out, step_table, base, NULL, rule, field->key ? '{' : '[');
    }
    return write_sequence(writer, out, rule, base);
}

/* For a rule that `is_optional`. */
static inline bool is_absent(const JsonWriter *writer, const JsonRule *rule, const char *base) {
    if (rule->presence || rule->op == OP_TAG) {
        return !rule->presence || !base[rule->presence];
    }
    if (rule->type->kind == REF__WEAK) {
        return !has_saved_target(writer, rule, base);
    }
    return rule->is_single
               ? !ref__load_object(base + rule->offset)
               : !count_of(rule->field, base) && rule->field->flags & REF__JSON_OMIT_EMPTY;
}

/* `record` need not be among the writer's scopes. */
OUT_OF_LINE static char *write_any_key(JsonWriter *writer, char *out, const JsonScope *record,
                                       const JsonRule *rule) {
    if (record->plan->form == FORM_TUPLE || !rule->quoted.bits) {
        return record->plan->form == FORM_TUPLE ? start_item(writer, out)
                                                : write_key(writer, out, rule->key, record->start);
    }
    if (!(out = start_item(writer, out))) {
        return NULL;
    }
    memcpy(out, rule->quoted.text, sizeof rule->quoted.text);
    return end_key(writer, out + rule->quoted.length - 2);
}

REF__ALWAYS_INLINE char *write_value(JsonWriter *writer, char *out, JsonRule *rule,
                                     const char *base) {
    const void *slot = base + rule->offset;
    uint64_t bits;
    switch (rule->op) {
    case OP_TAG:
        return rule->is_numbered ? put_comma(put(out, rule->tag))
                                 : write_name(writer, out, rule->tag);
    case OP_BOOL:
        return write_bool(out, slot);
    case OP_INT32:
        return write_int32(out, slot);
    case OP_INT64:
        return put_comma(ref__write_integer(out, (uint64_t) * (const int64_t *)slot, true));
    case OP_REAL:
        return write_real(writer, out, slot, rule->type);
    case OP_STRING:
        return write_text(writer, out, slot);
    case OP_NAME:
        if ((bits = load_integer(slot, rule->type)) >= rule->type->count) {
            break;
        }
        memcpy(out, rule->names[bits].text, sizeof rule->names->text);
        return out + rule->names[bits].length + 1;
    case OP_STRUCT:
        return write_struct(writer, out, rule, slot);
    case OP_OBJECT:
        return write_object(writer, out, rule, ref__load_object(slot));
    case OP_LIST:
        return write_sequence(writer, out, rule, base);
    case OP_OTHER:
        break;
    }
    return write_field(writer, out, rule, base);
}

/* The tags come first, then the fields in order, then the rest. A tuple has no keys. */
static char *step_fields(JsonWriter *writer, JsonScope *scope, char *out) {
    JsonPlan *plan = scope->plan;
    const char *base = scope->base;
    size_t open = writer->scopes.length;
    bool has_keys = plan->form == FORM_RECORD;
    JsonRule *end = plan->rules + plan->count;
    for (JsonRule *rule = plan->rules + scope->position; rule < end; rule++) {
        bool is_null = rule->is_optional && is_absent(writer, rule, base);
        if (is_null && !(rule->field && rule->field->flags & REF__JSON_NULL)) {
            continue;
        }
        if (REF__LIKELY(out < writer->easy_end && rule->quoted.length && has_keys)) {
            memcpy(out, rule->quoted.text, sizeof rule->quoted.text);
            out += rule->quoted.length;
        } else if (!(out = write_any_key(writer, out, scope, rule))) {
            return NULL;
        }
        out = is_null ? write_field(writer, out, rule, base) : write_value(writer, out, rule, base);
        if (!REF__LIKELY(out && writer->scopes.length == open)) {
            if (out) { /* the scopes may have moved */
                ((JsonScope *)writer->scopes.data)[open / sizeof *scope - 1].position =
                    (size_t)(rule + 1 - plan->rules);
            }
            return out;
        }
    }
    for (size_t i = 0; i < plan->unsaved && writer->refuses_loss; i++) {
        if (!check_weak_field(writer, out, end + i, base, scope)) {
            return NULL;
        }
    }
    if (plan->rest) {
        *scope = (JsonScope){step_table, base, plan, plan->rest, scope->start, .is_in_rest = true};
        return out;
    }
    writer->scopes.length -= scope->step ? sizeof *scope : 0;
    return close_bracket(writer, out, has_keys ? '}' : ']');
}

static inline char *open_record(JsonWriter *writer, char *out, JsonPlan *plan, const void *base) {
    return push_scope(writer, out, step_fields, base, plan, NULL, '{');
}

/* A flat record is written at once. Its scope, which has no step, is never pushed. */
static inline char *write_flat(JsonWriter *writer, char *out, JsonPlan *plan, const void *base) {
    JsonScope scope = {.base = base, .plan = plan, .start = length_at(writer, out)};
    out = open_bracket(writer, out, plan->form == FORM_TUPLE ? '[' : '{');
    return out ? step_fields(writer, &scope, out) : NULL;
}

static char *write_struct(JsonWriter *writer, char *out, JsonRule *rule, const void *slot) {
    JsonPlan *plan = plan_of_item(&writer->reader.call, rule);
    return plan ? write_flat(writer, out, plan, slot) : NULL;
}

/* Objects */

static char *write_wrapped(JsonWriter *writer, char *out, JsonPlan *plan, const void *object) {
    JsonRule *rule = plan->form == FORM_NULL ? NULL : wrapped_rule(plan, object);
    bool is_unsaved = rule && is_skipped(&writer->reader.call, rule->field);
    if (is_unsaved && plan->form == FORM_UNION) {
        return refuse(call_at(writer, out), out, "JSON has no value for the case %s of %s%s",
                      rule->field->name, plan->cls->name,
                      is_weak_link(rule->field) ? " without REF_JSON_GRAPH" : "");
    }
    if (is_unsaved && writer->refuses_loss && !check_weak_field(writer, out, rule, object, NULL)) {
        return NULL;
    }
    if (!rule || is_unsaved ||
        (rule->type->kind == REF__WEAK && !has_saved_target(writer, rule, object))) {
        return put(out, "null,");
    }
    return write_field(writer, out, rule, object);
}

static char *step_wrapped(JsonWriter *writer, JsonScope *scope, char *out) {
    if (!scope->position++) {
        return write_wrapped(writer, out, scope->plan, scope->base);
    }
    writer->scopes.length -= sizeof *scope;
    if (is_graph(&writer->reader.call)) {
        return end_in_graph(writer, out, scope);
    }
    return writer->refuses_loss ? check_wrapped(writer, out, scope) : out;
}

/* Whether the tag in a fallback's `rest`, or the lack of one, would lead back to it. */
static bool reads_as_fallback(JsonCall *call, JsonPlan *plan, const Ref *object) {
    const char *key = plan->cls->details->json_tag_key;
    const JsonPlan *owner = plan_with_tags(call, key_owner(plan->cls), plan);
    const void *slot =
        ref__table_find(*ref__field_table(plan->rest->field, object), (const void *)&key);
    if (!owner || !slot) {
        return owner && (!owner->default_class || owner->default_class == plan->cls);
    }
    const Ref *tag = ref__load_object(slot);
    char digits[REF__NUMBER_ROOM];
    if (tag->ref__class !=
        (plan->cls->flags & REF__NUMBERED_TAGS ? &ref__class_RefInteger : &ref__class_RefString)) {
        return true;
    }
    const void *value = ref__field_address(tag->ref__class->fields, tag);
    JsonSpan text =
        tag->ref__class == &ref__class_RefString
            ? (JsonSpan){ref__text_data(value), ref__text_length(value)}
            : (JsonSpan){digits, (size_t)(ref__write_integer(
                                              digits, load_integer(value, &ref__int64_type), true) -
                                          digits)};
    return !find_tag(call, owner, text, NULL);
}

/* Why a field that is declared as `declared` would not give the object's class back, or NULL. */
static inline const char *class_problem(JsonCall *call, const RefClass *declared, JsonPlan *plan,
                                        const Ref *object) {
    if (declared->details->json_tag_key) {
        bool is_lost =
            plan->cls->flags & REF__FALLBACK_CLASS && !reads_as_fallback(call, plan, object);
        return is_lost ? "takes it for another class by its tag" : NULL;
    }
    if (declared->flags & REF__INTERFACE) {
        return "is an interface";
    }
    return declared == plan->cls ? NULL : "has no tag_key";
}

/* NULL on failure. */
static inline JsonPlan *plan_of_object(JsonWriter *writer, const char *out, JsonRule *rule,
                                       const Ref *object) {
    const RefClass *cls = object->ref__class;
    if (REF__LIKELY(rule->written && rule->written->cls == cls)) {
        return rule->written;
    }
    if (cls->flags & REF__CALLBACK) {
        return refuse(call_at(writer, out), out, "JSON has no value for the callback %s",
                      cls->name);
    }
    return rule->written = plan_of(&writer->reader.call, cls, NULL);
}

static char *write_object(JsonWriter *writer, char *out, JsonRule *rule, const Ref *object) {
    JsonCall *call = &writer->reader.call;
    if (is_graph(call)) {
        return write_in_graph(writer, out, rule, object);
    }
    if (!object) {
        return writer->refuses_loss && !rule->null_is_none
                   ? refuse(call_at(writer, out), out,
                            "this absent value would be read back as a present null" WAYS_ROUND)
                   : put(out, "null,");
    }
    JsonPlan *plan = plan_of_object(writer, out, rule, object);
    const RefClass *declared = rule->field->cls;
    const char *problem = plan && declared ? class_problem(call, declared, plan, object) : NULL;
    if (!plan || call->is_fatal) {
        return NULL;
    }
    if (problem) {
        return refuse(call_at(writer, out), out,
                      "%s would not be read back, as %s %s; REF_JSON_GRAPH saves its class",
                      plan->cls->name, declared->name, problem);
    }
    if (writer->refuses_loss && !check_object(writer, out, declared, object)) {
        return NULL;
    }
    if (plan->form == FORM_RECORD) {
        return plan->is_flat ? write_flat(writer, out, plan, object)
                             : open_record(writer, out, plan, object);
    }
    const JsonRule *inner = plan->form == FORM_NULL ? NULL : wrapped_rule(plan, object);
    bool holds_object = inner && inner->is_single && inner->type->kind == REF__OBJECT;
    bool needs_check = writer->refuses_loss && (plan->form == FORM_UNION || rule->null_is_none);
    return holds_object || needs_check
               ? push_scope(writer, out, step_wrapped, object, plan, rule, '\0')
               : write_wrapped(writer, out, plan, object);
}

/* Runs the scopes that have been pushed. */
static char *write_on(JsonWriter *writer, char *out) {
    while (out && writer->scopes.length > sizeof(JsonScope)) {
        out = top_scope(writer)->step(writer, top_scope(writer), out);
    }
    return out;
}

#endif

/* From text to the fields of objects and the members of structs. */
#ifndef REF__JSON_READ_RECORD_H
#define REF__JSON_READ_RECORD_H

#include "read_container.h"

/* Of a field that is no container. An optional becomes present. */
static inline void *slot_to_fill(const JsonRule *rule, char *base) {
    if (rule->presence) {
        ((bool *)base)[rule->presence] = true;
    }
    return base + rule->offset;
}

static const char *begin_field(JsonReader *reader, JsonRule *rule, char *base, const char *at) {
    return rule->is_single ? begin_item(reader, rule, base, slot_to_fill(rule, base), at)
                           : begin_container(reader, rule, base, at);
}

/* Keys tend to come in the fields' order, and as they would be written. NULL if this one is not. */
static inline JsonRule *match_key(JsonPlan *plan, JsonRule *next, const char *at) {
    for (size_t left = plan->count; left; left--, next++) {
        next = next < plan->rules + plan->count ? next : plan->rules;
        if (REF__LIKELY(is_quoted_at(&next->quoted, at))) {
            return next;
        }
    }
    return NULL;
}

/* Returns the key's rule and the start of its value or, if it has no rule, begins that value. */
OUT_OF_LINE static const char *read_other_key(JsonReader *reader, JsonFrame *frame,
                                              const char *start, JsonRule **rule) {
    JsonCall *call = &reader->call;
    JsonSpan written = {0};
    const char *at = read_key(call, start, &written);
    JsonPlan *plan = frame->plan;
    if (!at || is_late_mark(reader, written)) {
        return NULL;
    }
    if (plan->cls && mark_of(call, written) != NO_MARK) {
        return pass_over(reader, at);
    }
    JsonSpan key = plain_key(call, written);
    if ((*rule = find_rule(plan, key))) {
        return at;
    }
    bool is_weak = find_rule_among(plan->rules + plan->count, plan->unsaved, key);
    if (is_weak && is_graph(call)) { /* it was saved before it became a link back */
        return pass_over(reader, at);
    }
    if (is_weak && holds_link(call, &reader->ahead, at)) {
        return refuse(call, at, "this link would be dropped; " READ_AS_GRAPH);
    }
    if (plan->rest) {
        frame->is_in_rest = true;
        at = begin_entry(reader, plan->rest, frame->base, key, at);
        frame->is_in_rest = false;
        return at;
    }
    JsonMark mark = is_graph(call) ? NO_MARK : find_mark(key);
    if (!(call->flags & REF_JSON_IGNORE_UNKNOWN) || mark == MARK_REF || mark == MARK_ROOT) {
        refuse(call, at,
               mark == NO_MARK ? "unknown key; REF_JSON_IGNORE_UNKNOWN drops such keys"
                               : "unknown key; " READ_AS_GRAPH);
        call->failed_at = start; /* so a case that has the key gets further */
        return NULL;
    }
    reader->dropped++;
    return remember_key(call, &reader->words, start, written) ? pass_over(reader, at) : NULL;
}

static inline uint64_t *seen_word(const JsonReader *reader, JsonFrame *frame, size_t index) {
    return REF__LIKELY(index < 64)
               ? &frame->seen
               : (uint64_t *)reader->words.data + frame->first_word + (index / 64) - 1;
}

static inline size_t extra_words(const JsonPlan *plan) {
    return plan->count / 64;
}

/* The failure counts as coming at the record's end, when a union asks which case got furthest. */
COLD static const char *refuse_missing(JsonReader *reader, JsonFrame *frame, const char *end) {
    const JsonRule *rules = frame->plan->rules;
    size_t i = 0;
    while (!rules[i].is_required || *seen_word(reader, frame, i) >> (i % 64) & 1) {
        i++;
    }
    refuse(with_key(&reader->call, rules[i].key), frame->start, "missing key");
    reader->call.failed_at = end;
    return NULL;
}

/* Notes that a record has the rule's key. Returns false if it had it already. */
static inline bool see_key(const JsonReader *reader, JsonFrame *frame, const JsonRule *rule) {
    size_t index = rule->bit ? 0 : (size_t)(rule - frame->plan->rules);
    uint64_t bit = REF__LIKELY(rule->bit) ? rule->bit : UINT64_C(1) << (index % 64);
    uint64_t *seen = seen_word(reader, frame, index);
    bool is_new = !(*seen & bit);
    *seen |= bit;
    frame->count += rule->is_required;
    return REF__LIKELY(is_new);
}

REF__ALWAYS_INLINE const char *begin_value(JsonReader *reader, JsonRule *rule, char *base,
                                           const char *at) {
    JsonCall *call = &reader->call;
    if (rule->null_is_absent && is_null_at(call, at)) {
        return at + 4;
    }
    void *slot = slot_to_fill(rule, base);
    switch (rule->op) {
    case OP_TAG:
        return pass_over(reader, at);
    case OP_BOOL:
        return read_bool(call, slot, at);
    case OP_INT32:
    case OP_INT64:
        return read_integer(call, rule->type, slot, at);
    case OP_REAL:
        return read_real(call, rule->type, slot, at);
    case OP_STRING:
        return read_string(call, rule, slot, at);
    case OP_NAME:
        return read_listed_name(call, rule, slot, at);
    case OP_STRUCT:
        return begin_struct(reader, rule, slot, at);
    case OP_OBJECT:
        return begin_object(reader, rule, base, slot, at);
    case OP_LIST:
        if (is_word_at(call, at, "[]") && !((Ref__List *)slot)->count &&
            reader->top->depth < MAX_NESTING) {
            return at + 2;
        }
        break;
    case OP_OTHER:
        break;
    }
    return begin_field(reader, rule, base, at);
}

static const char *step_record(JsonReader *reader, JsonFrame *frame, const char *at) {
    JsonCall *call = &reader->call;
    JsonPlan *plan = frame->plan;
    JsonRule *next = frame->rule;
    while ((at = next_item(call, at, '}', at == frame->start)) && *at != '}') {
        JsonRule *rule = has_room(call, at) ? match_key(plan, next, at) : NULL;
        if (REF__LIKELY(rule)) {
            at = skip_space(call, at + rule->quoted.length);
        } else {
            JsonRule *found = NULL;
            at = read_other_key(reader, frame, at, &found);
            rule = found;
        }
        if (REF__LIKELY(rule)) {
            next = rule + 1;
            at = see_key(reader, frame, rule) ? begin_value(reader, rule, frame->base, at)
                                              : refuse(call, at, "duplicate key");
        }
        if (!at || reader->top != frame) {
            frame->rule = next;
            return at;
        }
    }
    if (!at || frame->count != plan->required) {
        return at ? refuse_missing(reader, frame, at) : NULL;
    }
    if (REF__BUFFER_COUNT(reader->words, uint64_t) != frame->first_word) {
        if (!check_distinct(call, &reader->words, frame->first_word + extra_words(plan))) {
            call->is_fatal = true; /* no case of a union takes a key twice */
            return NULL;
        }
        reader->words.length = frame->first_word * sizeof(uint64_t);
    }
    return finish_frame(reader, frame, at + 1);
}

REF__ALWAYS_INLINE const char *begin_record(JsonReader *reader, JsonPlan *plan, void *base,
                                            const char *at) {
    JsonFrame *frame = push_frame(reader, step_record, base, at, '{');
    if (!frame) {
        return NULL;
    }
    frame->plan = plan;
    frame->rule = plan->rules;
    frame->seen = 0;
    frame->is_in_rest = false;
    frame->first_word = REF__BUFFER_COUNT(reader->words, uint64_t);
    for (size_t i = extra_words(plan); i; i--) {
        if (!ref__buffer_push(&reader->words, &(uint64_t){0}, sizeof(uint64_t))) {
            return out_of_memory(&reader->call);
        }
    }
    return at;
}

/* Structs */

/* A struct as an array. Its last members may be left out if they have defaults. */
static const char *step_tuple(JsonReader *reader, JsonFrame *frame, const char *at) {
    JsonCall *call = &reader->call;
    JsonPlan *plan = frame->plan;
    while ((at = next_item(call, at, ']', at == frame->start)) && *at != ']') {
        JsonRule *rule = frame->count < plan->count ? &plan->rules[frame->count] : NULL;
        frame->count++;
        at = !rule || (rule->null_is_absent && is_null_at(call, at))
                 ? pass_over(reader, at)
                 : begin_field(reader, rule, frame->base, at);
        if (!at || reader->top != frame) {
            return at;
        }
    }
    bool fits = frame->count <= plan->count;
    for (size_t i = frame->count; i < plan->count; i++) {
        fits &= !plan->rules[i].is_required;
    }
    if (at && !fits) {
        return refuse(call, frame->start, "expected an array of length %lu, not %lu",
                      (unsigned long)plan->count, (unsigned long)frame->count);
    }
    return end_container(reader, frame, at);
}

static inline void set_defaults(void *slot, const Ref__Type *type) {
    if (type->defaults) {
        memcpy(slot, type->defaults, type->size);
    } else {
        memset(slot, 0, type->size);
    }
}

/* Members that have no default, and the `flags`, start as they do in an object's default. */
static void start_members(void *base, const Ref__Type *type, uint32_t flags) {
    for (const Ref__Field *member = type->fields; member < type->fields + type->count; member++) {
        const Ref__Type *item = member->item;
        void *slot = ref__field_address(member, base);
        if ((member->flags & flags) == flags && item->kind == REF__STRUCT) {
            set_defaults(slot, item);
            start_members(slot, item, REF__REQUIRED);
        } else if ((member->flags & flags) == flags && item->kind == REF__ENUM &&
                   !ref__enum_name(item, 0)) {
            store_bits(slot, item->size, (uint64_t)item->values->number);
        }
    }
}

static const char *begin_struct(JsonReader *reader, JsonRule *rule, void *slot, const char *at) {
    JsonPlan *plan = plan_of_item(&reader->call, rule);
    if (!plan) {
        return NULL;
    }
    set_defaults(slot, rule->type);
    if (plan->count < rule->type->count) {
        start_members(slot, rule->type, REF__REQUIRED | REF__JSON_SKIP);
    }
    if (plan->form == FORM_RECORD) {
        return begin_record(reader, plan, slot, at);
    }
    JsonFrame *frame = push_frame(reader, step_tuple, slot, at, '[');
    if (!frame) {
        return NULL;
    }
    frame->plan = plan;
    return at;
}

#endif

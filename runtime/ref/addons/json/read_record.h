/* From text to the fields of objects and the members of structs. */
#ifndef REF__JSON_READ_RECORD_H
#define REF__JSON_READ_RECORD_H

#include "read_container.h"

/* Of a field that is no container. An optional becomes present. */
static inline void *slot_to_fill(const JsonRule *rule, char *base) {
    if (rule->field->presence) {
        ((bool *)base)[rule->field->presence] = true;
    }
    return ref__field_address(rule->field, base);
}

static const char *begin_field(JsonReader *reader, JsonRule *rule, char *base, const char *at) {
    return rule->is_single
               ? begin_item_out_of_line(reader, rule, base, slot_to_fill(rule, base), at)
               : begin_container(reader, rule, base, at);
}

/* Keys tend to come in the fields' order, and as they would be written. NULL if this one is not. */
static inline JsonRule *match_key(const JsonCall *call, JsonPlan *plan, JsonRule *next,
                                  const char *at) {
    if (REF__LIKELY((size_t)(call->end - at) >= sizeof next->quoted)) {
        for (size_t left = plan->count; left; left--, next++) {
            next = next < plan->rules + plan->count ? next : plan->rules;
            uint32_t same = BLOCK_BITS(BLOCK_AT(at) == BLOCK_AT(next->quoted));
            if (next->quoted_length > sizeof(Block)) {
                same |= BLOCK_BITS(BLOCK_AT(at + 16) == BLOCK_AT(next->quoted + 16)) << 16;
            }
            if (REF__LIKELY(!(~same & next->quoted_bits) && next->quoted_bits)) {
                return next;
            }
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
        return begin_entry(reader, plan->rest, frame->base, key, at);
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

static const char *step_record(JsonReader *reader, JsonFrame *frame, const char *at) {
    JsonCall *call = &reader->call;
    JsonPlan *plan = frame->plan;
    while ((at = next_item(call, at, '}', at == frame->start)) && *at != '}') {
        JsonRule *rule = match_key(call, plan, frame->rule, at);
        frame->is_in_rest = false;
        if (REF__LIKELY(rule)) {
            at = skip_space(call, at + rule->quoted_length);
        } else {
            JsonRule *found = NULL;
            at = read_other_key(reader, frame, at, &found);
            rule = found;
        }
        if (REF__LIKELY(rule)) {
            size_t index = (size_t)(rule - plan->rules);
            uint64_t *seen = seen_word(reader, frame, index);
            if (!REF__LIKELY(!(*seen >> (index % 64) & 1))) {
                return refuse(call, at, "duplicate key");
            }
            *seen |= UINT64_C(1) << (index % 64);
            frame->count += rule->is_required;
            frame->rule = rule + 1;
            if (!rule->field || (rule->null_is_absent && is_null_at(call, at))) {
                at = rule->field ? at + 4 : pass_over(reader, at);
            } else if (rule->is_single) {
                at = begin_item(reader, rule, frame->base, slot_to_fill(rule, frame->base), at);
            } else {
                at = begin_container(reader, rule, frame->base, at);
            }
        }
        if (!at || reader->top != frame) {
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

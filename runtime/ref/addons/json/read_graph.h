/*
 * Reads a graph's marks. A weak `$ref` to an earlier object is filled at once. Any other waits
 * until the text has been read, so until then the objects form a tree. A trial neither keeps nor
 * checks ids.
 */
#ifndef REF__JSON_READ_GRAPH_H
#define REF__JSON_READ_GRAPH_H

#include "read_union.h"

typedef struct JsonIdentity {
    Ref *object;
    JsonRule *first_holder; /* gives the declared class to an object in `$more` */
    bool is_in_rest;
} JsonIdentity;

/* A place that is yet to be filled. All of a set's members wait, so as to keep their order. */
typedef struct JsonLink {
    RefWeak owner;
    const Ref__Field *field; /* NULL if this only holds an object of `$more` */
    size_t index;
    Ref *member; /* owned; NULL for a `$ref` */
    const char *at;
    bool is_in_rest;
    bool is_key;
} JsonLink;

static const Ref__Type identity_type = PLAIN_TYPE(JsonIdentity);

/* While ids first appear as 1, 2, 3 and so on, they index an array. Returns NULL for any other. */
static inline JsonIdentity *serial_identity(JsonReader *reader, uint64_t serial) {
    Ref__Buffer *ids = &reader->serial_ids;
    if (serial == REF__BUFFER_COUNT(*ids, JsonIdentity) + 1 && !reader->other_ids &&
        !ref__buffer_push(ids, &(JsonIdentity){0}, sizeof(JsonIdentity))) {
        return NULL;
    }
    return serial - 1 < REF__BUFFER_COUNT(*ids, JsonIdentity)
               ? (JsonIdentity *)ids->data + (serial - 1)
               : NULL;
}

/* An id is a number or a string, and goes by its characters. */
static JsonIdentity *identity_at(JsonReader *reader, const char *at) {
    JsonCall *call = &reader->call;
    JsonNumber number;
    JsonSpan id = {0};
    if (scan_number(at, call->end, &number)) {
        id = (JsonSpan){at, (size_t)(number.end - at)};
    } else if (*at != '"' || !read_span(call, at, &id)) {
        return *at == '"' ? NULL : refuse_kind(call, at, "a number or a string");
    }
    uint64_t serial = 0;
    bool is_digits = id.length - 1 < 9 && *id.data != '0' &&
                     scan_digits(id.data, id.data + id.length, &serial) == id.data + id.length;
    JsonIdentity *identity = is_digits ? serial_identity(reader, serial) : NULL;
    if (!identity && !reader->serial_ids.failed) {
        identity = ref__table_add(&reader->other_ids, &ref__string_type, id.data, id.length,
                                  &identity_type);
    }
    return identity ? identity : out_of_memory(call);
}

OUT_OF_LINE static bool add_link(JsonReader *reader, JsonLink link, void *owner) {
    if (!ref__weak_set(&link.owner, owner) ||
        !ref__buffer_push(&reader->links, &link, sizeof link)) {
        ref_weak_clear(&link.owner);
        return out_of_memory(&reader->call);
    }
    ref__retain(link.member);
    return true;
}

static bool hold_member(JsonReader *reader, const JsonRule *rule, void *owner, Ref *member,
                        const char *at) {
    return add_link(reader, (JsonLink){.field = rule->field, .member = member, .at = at}, owner);
}

/* `at` is the value of a `$ref`, which stands for the identity. */
static inline bool link_to(JsonReader *reader, JsonIdentity *identity, JsonRule *rule, void *owner,
                           void *slot, const char *at) {
    const Ref__Field *field = rule->field;
    bool is_in_rest = reader->top->is_in_rest;
    if (rule->type->kind == REF__WEAK) {
        if (identity->object && ref__object_fits(field, identity->object)) {
            return ref__weak_field_set(owner, slot, identity->object) ||
                   out_of_memory(&reader->call);
        }
    } else if (!identity->first_holder) {
        identity->first_holder = rule;
        identity->is_in_rest = is_in_rest;
    }
    JsonLink link = {.field = field, .at = at, .is_in_rest = is_in_rest, .is_key = rule->is_key};
    link.index = ref__field_count(field, owner) - 1;
    return add_link(reader, link, owner);
}

static bool read_link(JsonReader *reader, JsonRule *rule, void *owner, void *slot, const char *at) {
    JsonCall *call = &reader->call;
    if (is_null_at(call, at) || !owner) {
        return (owner && ref__item_is_nullable(rule->type)) ||
               refuse(call, at, "expected an object here, not a reference to %s",
                      owner ? "nothing" : "one");
    }
    JsonIdentity *identity = call->trials ? NULL : identity_at(reader, at);
    return identity ? link_to(reader, identity, rule, owner, slot, at) : call->trials;
}

/* Refuses any key whose Mark is not among the bits. */
static bool check_marks(JsonCall *call, const JsonMarks *marks, unsigned allowed) {
    for (unsigned mark = 0; mark <= NO_MARK; mark++) {
        if (marks->values[mark] && !(allowed >> mark & 1)) {
            return refuse(call, marks->values[mark], "this key has no place here");
        }
    }
    return true;
}

static const char *step_box(JsonReader *reader, JsonFrame *frame, const char *at) {
    (void)at;
    reader->top = frame->outer;
    return frame->end;
}

/* Around the value of a wrapper, a union, or the whole graph. */
static bool push_box(JsonReader *reader, const JsonMarks *marks, const char *at) {
    JsonFrame *frame = push_frame(reader, step_box, NULL, at, '{');
    if (frame) {
        frame->end = marks->end;
    }
    return frame != NULL;
}

static JsonRule *read_case(JsonCall *call, JsonPlan *plan, const char *box, const char *at) {
    JsonSpan name = {0};
    if (!at || !read_span(call, at, &name)) {
        return at ? NULL : refuse(with_key(call, span_of("$case")), box, "missing key");
    }
    JsonRule *rule = find_rule(plan, name);
    if (!rule || is_skipped(call, rule->field)) {
        refuse_cases(call, plan, at, "JSON has");
        return NULL;
    }
    return rule;
}

/* A fallback's tag may be anything. Any other must agree with the `$type`. */
static JsonPlan *plan_by_marks(JsonReader *reader, JsonPlan *declared, const JsonMarks *marks,
                               const char *at) {
    JsonCall *call = &reader->call;
    const char *type = marks->values[MARK_TYPE];
    const char *value = marks->values[MARK_VALUE];
    if (!type) {
        return choose_plan(reader, declared, value && !declared->cls ? value : at);
    }
    JsonPlan *plan = plan_by_name(call, declared, type);
    if (plan && reader->top->is_in_rest && !is_standard(plan->cls)) {
        return refuse(call, type, "a rest field holds only standard values, not %s",
                      plan->cls->name);
    }
    const JsonPlan *tagged =
        plan && !(plan->cls->flags & REF__FALLBACK_CLASS) ? choose_plan(reader, plan, at) : plan;
    if (tagged != plan) {
        return tagged ? refuse(call, type, "the tag gives %s, not %s", tagged->cls->name,
                               plan->cls->name)
                      : NULL;
    }
    return plan;
}

/* Marks belong to the outermost object that starts at their place. */
OUT_OF_LINE static const char *begin_marked(JsonReader *reader, JsonRule *rule, void *owner,
                                            void *slot, const char *at) {
    JsonCall *call = &reader->call;
    JsonMarks marks = {0};
    const char *const *values = marks.values;
    if (peek(call, at) == '{' &&
        !(can_open(call, at, '{', reader->top->depth) &&
          find_marks(call, &reader->ahead, at, reader->marks_come_first, &marks))) {
        return NULL;
    }
    if (values[MARK_REF]) {
        return check_marks(call, &marks, 1 << MARK_REF) &&
                       read_link(reader, rule, owner, slot, values[MARK_REF])
                   ? marks.end
                   : NULL;
    }
    if (rule->type->kind == REF__WEAK) {
        return refuse(call, at, "expected a \"$ref\" or null, for a weak reference");
    }
    JsonPlan *plan = plan_by_marks(reader, rule->plan, &marks, at);
    if (!plan) {
        return NULL;
    }
    bool is_boxed = plan->form != FORM_RECORD && (values[MARK_ID] || values[MARK_TYPE] ||
                                                  values[MARK_CASE] || values[MARK_VALUE]);
    if (is_boxed && values[NO_MARK] && !rule->plan->cls && !values[MARK_TYPE]) {
        return refuse(call, at,
                      owner ? "this object needs a \"$type\" to name its class"
                            : "the top object's class must be passed to the read");
    }
    if (is_boxed && !values[MARK_VALUE]) {
        return refuse(with_key(call, span_of("$value")), at, "missing key");
    }
    unsigned others = !is_boxed                  ? 1 << NO_MARK
                      : plan->form == FORM_UNION ? 1 << MARK_VALUE | 1 << MARK_CASE
                                                 : 1 << MARK_VALUE;
    JsonRule *given = NULL;
    if (!check_marks(call, &marks, 1 << MARK_ID | 1 << MARK_TYPE | others) ||
        (is_boxed && plan->form == FORM_UNION &&
         !(given = read_case(call, plan, at, values[MARK_CASE]))) ||
        (is_boxed && !push_box(reader, &marks, at))) {
        return NULL;
    }
    at = begin_instance(reader, rule, plan, given, slot, is_boxed ? values[MARK_VALUE] : at);
    at = at && plan->form == FORM_RECORD ? marks.passed : at;
    if (!at || !values[MARK_ID] || call->trials) {
        return at;
    }
    JsonIdentity *identity = identity_at(reader, values[MARK_ID]);
    if (!identity || identity->object) {
        return identity ? refuse(call, values[MARK_ID], "another object has this id") : NULL;
    }
    identity->object = ref__load_object(slot);
    return at;
}

/* The identity of a short serial id, which moves `*at` past it, or NULL. The text must have room.
 */
REF__ALWAYS_INLINE JsonIdentity *read_serial(JsonReader *reader, const char **at) {
    unsigned count;
    uint64_t serial = leading_digits(*at, &count);
    bool is_serial = **at != '0' && count < 8;
    *at += count;
    return is_serial && (**at == ',' || **at == '}') ? serial_identity(reader, serial) : NULL;
}

/* Takes the commonest forms itself, as the writer spells them: no mark, a `$ref` and an `$id`. */
static const char *begin_in_graph(JsonReader *reader, JsonRule *rule, void *owner, void *slot,
                                  const char *at) {
    JsonCall *call = &reader->call;
    if (!REF__LIKELY(reader->marks_come_first && !call->trials && owner && has_room(call, at) &&
                     reader->top->depth < MAX_NESTING)) {
        return begin_marked(reader, rule, owner, slot, at);
    }
    const char *passed = at;
    JsonIdentity *identity = NULL;
    bool is_usual = at[0] == '{' && at[1] == '"' && at[2] != '$';
    if (word_load(at) == word_load("{\"$ref\":")) {
        passed += strlen("{\"$ref\":");
        if ((identity = read_serial(reader, &passed)) && *passed == '}') {
            return link_to(reader, identity, rule, owner, slot, at + 8) ? passed + 1 : NULL;
        }
    } else if (!is_usual && word_load(at) << 8 == word_load("{\"$id\":") << 8) {
        passed += strlen("{\"$id\":");
        is_usual = (identity = read_serial(reader, &passed)) && !identity->object &&
                   passed[0] == ',' && passed[1] == '"' && passed[2] != '$';
    }
    if (!REF__LIKELY(is_usual && rule->plan->is_direct && rule->type->kind == REF__OBJECT)) {
        return begin_marked(reader, rule, owner, slot, at);
    }
    Ref *object = new_object(call, rule->plan, slot);
    if (identity) {
        identity->object = object;
    }
    return object && begin_record(reader, rule->plan, object, at) ? passed : NULL;
}

/* The objects that lay too deep to be written in place. */
static const char *step_more(JsonReader *reader, JsonFrame *frame, const char *at) {
    JsonCall *call = &reader->call;
    while ((at = next_item(call, at, ']', at == frame->start)) && *at != ']') {
        JsonMarks marks;
        if (!can_open(call, at, '{', 0) ||
            !find_marks(call, &reader->ahead, at, reader->marks_come_first, &marks)) {
            return NULL;
        }
        const char *id = marks.values[MARK_ID];
        const JsonIdentity *identity =
            id ? identity_at(reader, id)
               : refuse(with_key(call, span_of("$id")), at, "missing key");
        if (!identity) {
            return NULL;
        }
        Ref *object = NULL;
        if (identity->first_holder) {
            frame->is_in_rest = identity->is_in_rest;
            at = begin_marked(reader, identity->first_holder, NULL, (void *)&object, at);
            at = at && add_link(reader, (JsonLink){.member = object}, NULL) ? at : NULL;
            ref__object_drop((void *)&object);
        } else {
            at = call->flags & REF_JSON_IGNORE_UNKNOWN
                     ? pass_over(reader, at)
                     : refuse(call, id, "nothing before it holds this object");
        }
        if (!at || reader->top != frame) {
            return at;
        }
    }
    return end_container(reader, frame, at);
}

/* Reads the top value, which may be a `$root` with its `$more`. */
static const char *read_graph(JsonReader *reader, JsonRule *rule, Ref **root, const char *start) {
    JsonCall *call = &reader->call;
    JsonMarks marks = {0};
    if (peek(call, start) == '{' &&
        !find_marks(call, &reader->ahead, start, reader->marks_come_first, &marks)) {
        return NULL;
    }
    const char *at = marks.values[MARK_ROOT];
    const char *more = marks.values[MARK_MORE];
    if (!at) {
        return read_on(reader, begin_object(reader, rule, NULL, (void *)root, start));
    }
    reader->bottom.depth = 1;
    at = check_marks(call, &marks, 1 << MARK_ROOT | 1 << MARK_MORE)
             ? read_on(reader, begin_object(reader, rule, NULL, (void *)root, at))
             : NULL;
    if (at && more) {
        at = push_frame(reader, step_more, NULL, more, '[') ? read_on(reader, more) : NULL;
    }
    return at ? marks.end : NULL;
}

static bool fill_link(JsonReader *reader, const JsonLink *link) {
    JsonCall *call = &reader->call;
    const Ref__Field *field = link->field;
    const JsonIdentity *identity = link->member ? NULL : identity_at(reader, link->at);
    Ref *target = identity ? identity->object : link->member;
    if (!target) {
        return identity && refuse(call, link->at, "no object has this id");
    }
    if (!ref__object_fits(field, target) ||
        (link->is_in_rest && !is_standard(target->ref__class))) {
        return refuse(call, link->at, "expected %s, not %s",
                      field->cls ? field->cls->name : "a standard value", target->ref__class->name);
    }
    Ref *owner = ref_weak_get(&link->owner);
    if (field->shape == REF__SET) {
        return add_member(call, field, owner, (const void *)&target, link->at);
    }
    Ref__Items items = {.position = link->index};
    ref__field_next(field, owner, &items);
    void *slot = (void *)(link->is_key ? items.key : items.item);
    return ref__item_set(NULL, slot, field->item, (const void *)&target) || out_of_memory(call);
}

/* Whether or not they can all be filled, the links then hold nothing. */
static bool fill_links(JsonReader *reader, bool is_read) {
    JsonLink *links = reader->links.data;
    size_t count = REF__BUFFER_COUNT(reader->links, JsonLink);
    for (size_t i = 0; is_read && i < count; i++) {
        /* Its text and its owner have long left the cache. */
        const JsonLink *soon = &links[i + 8 < count ? i + 8 : i];
        __builtin_prefetch(soon->at);
        __builtin_prefetch(soon->owner.ref__target);
        is_read = !links[i].field || fill_link(reader, &links[i]);
    }
    for (size_t i = 0; i < count; i++) {
        ref__release(links[i].member);
    }
    return is_read;
}

/* Every cycle goes through a link. This needs no memory, but leaves their fields empty. */
static void break_links(const JsonReader *reader) {
    const JsonLink *links = reader->links.data;
    for (size_t i = 0; i < REF__BUFFER_COUNT(reader->links, JsonLink); i++) {
        const Ref__Field *field = links[i].field;
        Ref *owner = ref__retain(ref_weak_get(&links[i].owner));
        if (owner && field->item->kind == REF__OBJECT && ref__field_count(field, owner)) {
            void *slot = ref__field_address(field, owner);
            if (field->shape == REF__LIST) {
                ref__list_clear(slot, field->item);
            } else if (ref__is_table(field)) {
                ref__table_clear((Ref__Table **)slot);
            } else {
                ref__object_drop(slot);
            }
        }
        ref__release(owner);
    }
}

#endif

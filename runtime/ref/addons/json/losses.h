/* Finds what a plain text would lose: all that would be read back as something else. */
#ifndef REF__JSON_LOSSES_H
#define REF__JSON_LOSSES_H

#include "read_union.h"
#include "survey.h"

#define WAYS_ROUND "; REF_JSON_GRAPH keeps it, and REF_JSON_TREE accepts the loss"

/* Objects */

/* Whether a `Ref` field reads the class's text back as that class. */
static inline bool is_told_by_token(const RefClass *cls) {
    return is_standard(cls) && cls != &ref__class_RefFloat && cls != &ref__class_RefData &&
           cls != &ref__class_RefSet;
}

/* Whether two equal objects of the class are as good as one. */
static inline bool is_value_class(const RefClass *cls) {
    return cls->flags & REF__IMMUTABLE || (is_standard(cls) && !ref__wraps_container(cls));
}

COLD static char *refuse_held_twice(JsonWriter *writer, char *out, const char *place,
                                    const Ref *object) {
    const JsonScope *scope = top_scope(writer);
    while (scope > (JsonScope *)writer->scopes.data && scope->base != (const char *)object) {
        scope--;
    }
    return refuse(call_at(writer, out), place,
                  scope->base ? "a cycle: this %s holds itself; REF_JSON_GRAPH keeps it"
                              : "this %s is held twice, and would come back as two" WAYS_ROUND,
                  object->ref__class->name);
}

/* An object with one reference is met only once, unless it is the root. */
static inline bool check_object(JsonWriter *writer, char *out, const RefClass *declared,
                                const Ref *object) {
    const RefClass *cls = object->ref__class;
    if (!declared && !is_told_by_token(cls)) {
        return refuse(call_at(writer, out), out,
                      "this %s is held as a Ref, and would come back as another class" WAYS_ROUND,
                      cls->name);
    }
    if (object == writer->root) {
        return writer->scopes.length == sizeof(JsonScope) ||
               refuse_held_twice(writer, out, out, object);
    }
    if (REF__LIKELY(ref__load_count(object) == 1) || is_value_class(cls)) {
        return true;
    }
    JsonMember *member = lookup_or_add(&writer->members, (uintptr_t)object, &surveyed_type);
    if (!member || member->is_placed) {
        return member ? refuse_held_twice(writer, out, out, object)
                      : out_of_memory(&writer->reader.call);
    }
    return member->is_placed = true;
}

/* Weak fields */

/* The field of `holder` that could be the other end of a link back from `object`, or NULL. */
static const Ref__Field *field_that_holds(const Ref *holder, const void *object) {
    Ref__Children children = {.object = holder};
    bool is_weak;
    for (const Ref *child; (child = next_child(&children, &is_weak));) {
        const Ref__Field *field = ref__field_at(holder->ref__class, children.field);
        if (child == object && !is_weak && field->policy == REF__DEEP && field->cls &&
            !(field->flags & REF__HAS_LINK_BACK) &&
            (ref__is_container(field) || ref__field_is_optional(field)) &&
            !(holder->ref__class->flags & REF__WRAPPER)) {
            return field;
        }
    }
    return NULL;
}

/* For a field that is not written. `record` is its scope, or NULL if a wrapper has it. */
OUT_OF_LINE static bool check_weak_field(JsonWriter *writer, char *out, const JsonRule *rule,
                                         const void *base, const JsonScope *record) {
    const Ref__Field *field = rule->field;
    bool would_be_saved = is_weak_link(field) && !(field->flags & REF__LINK_BACK);
    for (Ref__Items items = {0}; would_be_saved && ref__field_next(field, base, &items);) {
        const Ref *target = ref__load_object(items.item);
        if (target && !writer->is_surveyed && !survey(writer)) {
            return false;
        }
        const JsonMember *member = target ? member_of(writer, target) : NULL;
        if (member && member->holders) {
            const Ref__Field *holder =
                record && rule->is_single ? field_that_holds(target, base) : NULL;
            return refuse(with_key(call_at(writer, out), record ? rule->key : (JsonSpan){0}),
                          record ? text_at(writer, record->start) : out,
                          "this weak link would be lost" WAYS_ROUND "%s%s%s",
                          holder ? "; if it always names the holder, give it `inverse: " : "",
                          holder ? holder->name : "", holder ? "`" : "");
        }
    }
    return true;
}

/* Wrappers and unions. These look at the text of a scope that has just ended. */

static inline JsonRule *wrapped_rule(JsonPlan *plan, const void *object) {
    return &plan->rules[plan->form == FORM_UNION ? ref__union_case(object) : 0];
}

static inline bool reads_as_absent(const JsonWriter *writer, const JsonScope *scope) {
    return scope->rule->null_is_none && *text_at(writer, scope->start) == 'n';
}

/* Reads the text as one case, in a trial. */
static bool fits_case(JsonReader *reader, const JsonScope *scope, JsonRule *candidate,
                      const char *at) {
    Ref *again = NULL;
    reader->top = &reader->bottom;
    reader->call.trials = 1;
    bool fits = read_on(
        reader, begin_instance(reader, scope->rule, scope->plan, candidate, (void *)&again, at));
    if (!fits) {
        keep_misfits(reader, &reader->bottom);
    }
    reader->call.trials = 0;
    reader->words.length = 0;
    ref__object_drop((void *)&again);
    return fits;
}

/* Returns the case that the reader would take before a union's own, or NULL. */
static const JsonRule *rival_case(JsonWriter *writer, char *out, const JsonScope *scope) {
    if (scope->plan->form != FORM_UNION) {
        return NULL;
    }
    JsonCall *call = call_at(writer, out);
    const char *at = text_at(writer, scope->start);
    unsigned token = token_at(call, at);
    const JsonRule *own = wrapped_rule(scope->plan, scope->base);
    JsonRule *rival = case_for_null(scope->rule, scope->plan, token);
    for (size_t rank = 0; !rival && !call->is_fatal; rank++) {
        JsonRule *candidate = next_candidate(call, scope->plan, token, &rank);
        if (!candidate || candidate == own) {
            return NULL;
        }
        rival = fits_case(&writer->reader, scope, candidate, at) ? candidate : NULL;
    }
    return rival == own ? NULL : rival;
}

static char *check_wrapped(JsonWriter *writer, char *out, const JsonScope *scope) {
    const char *at = text_at(writer, scope->start);
    const char *name = scope->plan->cls->name;
    if (reads_as_absent(writer, scope)) {
        return refuse(call_at(writer, out), at,
                      "this %s is written as null, and would come back absent" WAYS_ROUND, name);
    }
    const JsonRule *rival = rival_case(writer, out, scope);
    if (rival) {
        return refuse(
            call_at(writer, out), at, "the case %s of %s would be read back as %s" WAYS_ROUND,
            wrapped_rule(scope->plan, scope->base)->field->name, name, rival->field->name);
    }
    return writer->reader.call.is_fatal ? NULL : out;
}

#endif

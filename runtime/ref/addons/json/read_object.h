/* Makes an object of the right class for a value. */
#ifndef REF__JSON_READ_OBJECT_H
#define REF__JSON_READ_OBJECT_H

#include "read_record.h"
#include "tags.h"

static inline bool wraps_nothing_as_null(const Ref__Field *field) {
    return ref__field_is_optional(field) || field->item->kind == REF__WEAK;
}

static const char *begin_wrapped(JsonReader *reader, JsonRule *rule, void *object, const char *at) {
    JsonCall *call = &reader->call;
    bool may_be_null = rule->null_is_absent && wraps_nothing_as_null(rule->field);
    if (is_weak_link(rule->field) && !is_graph(call) && holds_link(call, &reader->ahead, at)) {
        return refuse(call, at, "this link would be dropped; " READ_AS_GRAPH);
    }
    if (is_skipped(call, rule->field) || (may_be_null && is_null_at(call, at))) {
        return read_null(call, at);
    }
    return begin_field(reader, rule, object, at);
}

/* For a wrapper, or a union whose case is settled. */
static const char *step_wrapper(JsonReader *reader, JsonFrame *frame, const char *at) {
    return at == frame->start ? begin_wrapped(reader, frame->rule, frame->base, at)
                              : finish_frame(reader, frame, at);
}

static inline Ref *new_object(JsonCall *call, const JsonPlan *plan, void *slot) {
    /* For a size that is not a constant, the inline form zeroes with x86's slow `rep stos`. */
    Ref *object = ref__object_new_slow(plan->cls, REF__CALLER());
    ref__store_object(slot, ref__field_holds(object));
    ref__fetch_next_page(object);
    return object && (!plan->has_defaults || ref__object_set_defaults(object))
               ? object
               : out_of_memory(call);
}

static JsonPlan *standard_plan(JsonReader *reader, const char *at) {
    const RefClass *const classes[] = {&ref__class_RefNull,      &ref__class_RefBool,
                                       &ref__class_RefInteger,   &ref__class_RefDouble,
                                       &ref__class_RefString,    &ref__class_RefArray,
                                       &ref__class_RefDictionary};
    int index = 31 - __builtin_clz(token_at(&reader->call, at));
    JsonPlan **plan = &reader->standard[index];
    return *plan ? *plan : (*plan = plan_of(&reader->call, classes[index], NULL));
}

/* The plan of the value's own class, given that of the declared one. */
static JsonPlan *choose_plan(JsonReader *reader, JsonPlan *plan, const char *at) {
    JsonCall *call = &reader->call;
    const RefClass *cls = plan->cls;
    if (!cls) {
        return standard_plan(reader, at);
    }
    if (cls->details->json_tag_key) {
        return can_open(call, at, '{', 0) ? plan_by_tags(call, &reader->ahead, plan, at) : NULL;
    }
    if (cls->flags & REF__INTERFACE) {
        return refuse(call, at, "%s is an interface, which needs %s", cls->name,
                      is_graph(call) ? "a \"$type\"" : "REF_JSON_GRAPH");
    }
    if (cls->flags & REF__ABSTRACT) {
        return refuse(call, at, "%s is abstract, and has no %s to name a subclass", cls->name,
                      is_graph(call) ? "\"$type\"" : "tag_key");
    }
    return plan;
}

/* Makes an object of the plan's own class. A union gets the case `given`, unless that is NULL. */
static const char *begin_instance(JsonReader *reader, const JsonRule *rule, JsonPlan *plan,
                                  JsonRule *given, void *slot, const char *at) {
    JsonCall *call = &reader->call;
    const Ref__Field *lacking = plan->unreadable_field;
    if (plan->cls->flags & REF__CALLBACK) {
        return refuse(call, at, "JSON has no value for the callback %s", plan->cls->name);
    }
    if (lacking) {
        return refuse(call, at, "%s cannot be read unless its %s field %s is optional",
                      plan->cls->name, lacking->item->copy ? "extern" : "callback", lacking->name);
    }
    Ref *object = new_object(call, plan, slot);
    if (!object || plan->form == FORM_RECORD || plan->form == FORM_NULL) {
        return !object                   ? NULL
               : plan->form == FORM_NULL ? read_null(call, at)
                                         : begin_record(reader, plan, object, at);
    }
    bool holds_object = plan->rules->is_single && plan->rules->type->kind == REF__OBJECT;
    if (plan->form == FORM_WRAPPER && !holds_object && !plan->needs_finishing) {
        return begin_wrapped(reader, plan->rules, object, at);
    }
    JsonFrame *frame = push_frame(reader, step_wrapper, object, at, '\0');
    if (!frame) {
        return NULL;
    }
    frame->plan = plan;
    frame->rule = plan->form == FORM_UNION ? given : plan->rules;
    return plan->form == FORM_UNION ? begin_union(reader, rule, frame) : at;
}

/* For a rule whose plan is known. */
static const char *begin_declared(JsonReader *reader, JsonRule *rule, void *slot, const char *at) {
    JsonCall *call = &reader->call;
    JsonPlan *plan = rule->plan;
    if (REF__LIKELY(plan->is_direct)) {
        Ref *object = new_object(call, plan, slot);
        return object ? begin_record(reader, plan, object, at) : NULL;
    }
    plan = choose_plan(reader, plan, at);
    return plan ? begin_instance(reader, rule, plan, NULL, slot, at) : NULL;
}

/* The same, for a value that may have marks. */
static inline const char *begin_either(JsonReader *reader, JsonRule *rule, void *owner, void *slot,
                                       const char *at) {
    bool may_have_marks = is_graph(&reader->call) &&
                          (rule->type->kind == REF__WEAK || peek(&reader->call, at) == '{');
    return may_have_marks ? begin_in_graph(reader, rule, owner, slot, at)
                          : begin_declared(reader, rule, slot, at);
}

static inline const char *begin_object(JsonReader *reader, JsonRule *rule, void *owner, void *slot,
                                       const char *at) {
    JsonCall *call = &reader->call;
    if (rule->null_is_none && is_null_at(call, at)) {
        return at + 4;
    }
    if (!plan_of_item(call, rule)) {
        return NULL;
    }
    return REF__LIKELY(!call->trials) ? begin_either(reader, rule, owner, slot, at)
                                      : begin_tried(reader, rule, owner, slot, at);
}

#endif

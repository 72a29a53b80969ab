/* ref_call(). */
#include "reflect.h"

/* A call whose arguments have been unboxed. One buffer holds their addresses, the result and them.
 */
typedef struct ReflectCall {
    Ref__Buffer room;
    void **arguments;
    void *result;
} ReflectCall;

/* The caller frees the call's `room`, whatever this returns. */
static bool call_prepare(const ReflectTrail *trail, ReflectCall *call, const Ref__Method *method,
                         const RefArray *boxes) {
    size_t count = boxes ? ref_array_count(boxes) : 0;
    if (count != method->parameter_count) {
        return trail_refuse(trail, "expected %" PRIu32 " argument%s, not %" PRIu32,
                            method->parameter_count, method->parameter_count == 1 ? "" : "s",
                            (uint32_t)count);
    }
    if (method->result && !property_is_reachable(trail, method->result)) {
        return false;
    }
    size_t addresses_size = (count + 1) * sizeof(Ref__Argument); /* so what follows is aligned */
    size_t result_size = method->result ? ref__room_size(method->result->item) : 0;
    uint64_t size = addresses_size + result_size;
    for (size_t i = 0; i < count; i++) {
        size += ref__room_size(method->parameters[i].item);
    }
    if (!ref__buffer_reserve(&call->room, size < SIZE_MAX ? (size_t)size : SIZE_MAX)) {
        return trail_explain(trail);
    }
    call->arguments = (void **)call->room.data;
    call->result = (char *)call->room.data + addresses_size;
    char *next = (char *)call->result + result_size;
    for (size_t i = 0; i < count; i++) {
        const Ref__Field *parameter = &method->parameters[i];
        ReflectTrail here = {.parent = trail, .name = parameter->name};
        const Ref *box = ref_array_at(boxes, i);
        bool is_absent = parameter->item->nullable && box_is(box, ref_null_class());
        if (!unbox_argument(&here, parameter, is_absent ? NULL : box, next)) {
            return false;
        }
        call->arguments[i] = next;
        next += ref__room_size(parameter->item);
    }
    return true;
}

/* A method fails as the runtime does, by returning NULL in place of a string or an object. */
static Ref *call_box_result(const ReflectTrail *trail, const Ref__Field *field, const void *result,
                            RefError error) {
    Ref__Value value = ref__value_from_argument(result, field->item);
    bool is_null = value.kind == REF__NOTHING || (value.kind == REF__OBJECT && !value.object);
    if (is_null && !ref__field_is_optional(field)) {
        trail_refuse(trail,
                     error == REF_ERROR_MEMORY ? "out of memory" : "the method returned NULL");
        ref__fail(error ? error : REF_ERROR_ARGUMENT);
        return NULL;
    }
    return box_hand_over(trail, box_value(&value));
}

static Ref *call_invoke(const ReflectTrail *trail, const ReflectCall *call, Ref *object,
                        const Ref__Method *method) {
    /* Made first, so that a method with no result never runs in a call that fails. */
    Ref *nothing = method->result ? NULL : box_hand_over(trail, REF(ref_null_new()));
    if (!method->result && !nothing) {
        return NULL;
    }
    RefError earlier = reflect_set_error_aside();
    method->invoke(object, call->arguments, call->result);
    RefError error = reflect_take_error_back(earlier);
    return nothing ? nothing : call_box_result(trail, method->result, call->result, error);
}

Ref *ref__call_method(Ref *object, const char *name, RefArray *arguments) {
    ref__check_alive(object, "ref_call");
    if (!reflect_is_given(name, "method's name") || !reflect_is_given(object, "object")) {
        return NULL;
    }
    const ReflectTrail trail = {.name = name};
    const Ref__Method *method = ref__method_find(object->ref__class, name, strlen(name));
    if (!method) {
        trail_refuse(&trail, "%s has no such method", object->ref__class->name);
        return NULL;
    }
    ReflectCall call = {0};
    Ref *result = call_prepare(&trail, &call, method, arguments)
                      ? call_invoke(&trail, &call, object, method)
                      : NULL;
    ref__buffer_free(&call.room);
    return result;
}

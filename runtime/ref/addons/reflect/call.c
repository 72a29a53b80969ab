/* ref_call() and ref_create(). */

/* Calls */

static bool unbox_argument(const Place *place, void *out, const Ref__Field *parameter, Ref *value) {
    Place here = {.parent = place, .name = parameter->name};
    if (parameter->item->kind == REF__STRING && is_optional(parameter) &&
        means_nothing(parameter, value)) {
        ((Ref__Value *)out)->string = NULL;
        return true;
    }
    return unbox_item(&here, out, parameter, value);
}

/* A method fails as the runtime does, by giving NULL where it must give a string or an object. */
static Ref *box_result(const Place *place, const Ref__Field *field, const Ref__Value *result,
                       RefError error) {
    Ref__Kind kind = field->item->kind;
    if ((kind == REF__STRING || kind == REF__OBJECT) && !ref__load_object(result)) {
        if (is_optional(field)) {
            return hand_over(place, REF(ref_null_new()));
        }
        refuse(place, error == REF_ERROR_MEMORY ? "out of memory" : "the method gave NULL");
        ref__fail(error ? error : REF_ERROR_ARGUMENT);
        return NULL;
    }
    return hand_over(place, kind == REF__STRING  ? REF(ref_string_new(result->string))
                            : kind == REF__BYTES ? REF(ref_data_new(result->text))
                                                 : box_item(result, field->item));
}

/* The block has the result, each argument, and then their addresses. */
static Ref *invoke(const Place *place, Ref *object, const Ref__Method *method, char *block,
                   void **addresses, const RefArray *arguments) {
    char *next = block + (method->result ? ref__room_size(method->result->item) : 0);
    for (size_t i = 0; i < method->parameter_count; i++) {
        addresses[i] = next;
        if (!unbox_argument(place, next, &method->parameters[i], ref_array_at(arguments, i))) {
            return NULL;
        }
        next += ref__room_size(method->parameters[i].item);
    }
    /* Made first, so that a method with no result never runs in a call that fails. */
    Ref *nothing = method->result ? NULL : hand_over(place, REF(ref_null_new()));
    if (!method->result && !nothing) {
        return NULL;
    }
    RefError earlier = set_error_aside();
    method->invoke(object, addresses, block);
    RefError error = take_error_back(earlier);
    return nothing ? nothing : box_result(place, method->result, (void *)block, error);
}

static bool check_call(const Place *place, const Ref *object, const Ref__Method *method,
                       size_t count) {
    if (!method) {
        return refuse(place, "%s has no such method", object->ref__class->name);
    }
    if (count != method->parameter_count) {
        return refuse(place, "expected %" PRIu32 " argument%s, not %zu", method->parameter_count,
                      method->parameter_count == 1 ? "" : "s", count);
    }
    return !method->result || method->result->item->kind != REF__EXTERN ||
           refuse_extern(place, method->result);
}

Ref *ref__call_method(Ref *object, const char *name, RefArray *arguments) {
    ref__check_alive(object, "ref_call");
    if (!check_given(name, "method's name") || !check_given(object, "object")) {
        return NULL;
    }
    const Place place = {.name = name};
    const Ref__Method *method = ref__method_find(object->ref__class, name, strlen(name));
    size_t count = arguments ? ref_array_count(arguments) : 0;
    if (!check_call(&place, object, method, count)) {
        return NULL;
    }
    uint64_t values = method->result ? ref__room_size(method->result->item) : 0;
    for (size_t i = 0; i < count; i++) {
        values += ref__room_size(method->parameters[i].item);
    }
    uint64_t size = values + (count * sizeof(void *));
    Ref__Type block = {.kind = REF__STRUCT, .size = size < SIZE_MAX ? (size_t)size : SIZE_MAX};
    Room room;
    Ref *result = room_open(&place, &room, &block)
                      ? invoke(&place, object, method, room.value,
                               (void **)(void *)((char *)room.value + values), arguments)
                      : NULL;
    room_close(&room);
    return result;
}

/* New objects */

static bool check_creatable(const Place *place, const RefClass *cls, size_t count) {
    if (cls->flags & (REF__ABSTRACT | REF__INTERFACE | REF__CALLBACK)) {
        return refuse(place, "%s cannot be created by name",
                      cls->flags & REF__CALLBACK    ? "a callback"
                      : cls->flags & REF__INTERFACE ? "an interface"
                                                    : "an abstract type");
    }
    return !(cls->flags & REF__UNION) || count == 1 ||
           refuse(place, "expected one case, not %zu", count);
}

static bool fill_object(const Place *place, Ref *object, const RefDictionary *fields) {
    const RefClass *cls = object->ref__class;
    Place here = {.parent = place};
    Ref *value = NULL;
    for (size_t cursor = 0; fields && ref_dictionary_next(fields, &cursor, &here.name, &value);) {
        const Ref__Field *field = ref__field_find(cls, here.name, strlen(here.name));
        if (!field) {
            return refuse(&here, "there is no such %s", cls->flags & REF__UNION ? "case" : "field");
        }
        if (!assign_field(&here, object, field, value)) {
            return false;
        }
    }
    for (size_t i = 0; i < cls->field_count; i++) {
        const Ref__Field *field = ref__field_at(cls, i);
        here.name = field->name;
        if (field->flags & REF__REQUIRED && !(fields && ref_dictionary_has(fields, field->name))) {
            return field->item->kind == REF__EXTERN ? refuse_extern(&here, field)
                                                    : refuse(&here, "a value is required");
        }
    }
    return true;
}

Ref *ref_create(const RefClass *cls, RefDictionary *fields) {
    if (!check_given(cls, "class")) {
        return NULL;
    }
    const Place place = {.name = cls->name};
    if (!check_creatable(&place, cls, fields ? ref_dictionary_count(fields) : 0)) {
        return NULL;
    }
    Ref *object = ref__object_new(cls);
    if (!object) {
        return hand_over(&place, NULL);
    }
    bool filled = (ref__object_set_defaults(object) || explain(&place)) &&
                  fill_object(&place, object, fields);
    if (!(object = ref__object_finish(object, filled))) {
        if (filled) {
            refuse(&place, "an init hook refused it");
            ref__fail(REF_ERROR_HOOK);
        }
        return NULL;
    }
    return hand_over(&place, object);
}

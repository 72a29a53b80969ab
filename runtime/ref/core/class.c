/* Classes, and the types of items. */

#define BUILT_IN_TYPE(word, type_kind, Stored)                                                     \
    const Ref__Type ref__##word##_type = {                                                         \
        .name = #word, .kind = (type_kind), .size = sizeof(Stored)}

BUILT_IN_TYPE(bool, REF__BOOL, bool);
BUILT_IN_TYPE(int8, REF__SIGNED, int8_t);
BUILT_IN_TYPE(int16, REF__SIGNED, int16_t);
BUILT_IN_TYPE(int32, REF__SIGNED, int32_t);
BUILT_IN_TYPE(int64, REF__SIGNED, int64_t);
BUILT_IN_TYPE(uint8, REF__UNSIGNED, uint8_t);
BUILT_IN_TYPE(uint16, REF__UNSIGNED, uint16_t);
BUILT_IN_TYPE(uint32, REF__UNSIGNED, uint32_t);
BUILT_IN_TYPE(uint64, REF__UNSIGNED, uint64_t);
BUILT_IN_TYPE(float, REF__REAL, float);
BUILT_IN_TYPE(double, REF__REAL, double);
BUILT_IN_TYPE(string, REF__STRING, Ref__Text);
BUILT_IN_TYPE(bytes, REF__BYTES, Ref__Text);
BUILT_IN_TYPE(object, REF__OBJECT, Ref *);
BUILT_IN_TYPE(weak, REF__WEAK, RefWeak);

const Ref__Type ref__optional_type = {
    .name = "object", .kind = REF__OBJECT, .nullable = true, .size = sizeof(Ref *)};

const Ref__Type ref__nothing_type = {.name = "nothing", .kind = REF__NOTHING};

const char *ref_class_name(const RefClass *cls) {
    return cls ? cls->name : NULL;
}

const RefClass *ref_class_parent(const RefClass *cls) {
    return cls ? cls->parent : NULL;
}

bool ref__class_is_a(const RefClass *cls, const RefClass *base) {
    if (ref__level_at(cls, base->depth) == base) {
        return true;
    }
    const Ref__Conformance *each = base->flags & REF__INTERFACE ? cls->interfaces : NULL;
    while (each && each->cls && each->cls != base) {
        each++;
    }
    return each && each->cls;
}

bool ref__descends(const Ref *object, const RefClass *cls) {
    if (object && cls && ref__class_is_a(object->ref__class, cls)) {
        return true;
    }
    check_not_destroyed(object, "cast");
    return false;
}

void *ref__downcast(const Ref *object, const RefClass *cls) {
    return ref__descends(object, cls) ? (Ref *)object : NULL;
}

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

const char *ref_class_name(const RefClass *cls) {
    return cls ? cls->name : NULL;
}

const RefClass *ref_class_parent(const RefClass *cls) {
    return cls ? cls->parent : NULL;
}

bool ref__descends(const Ref *object, const RefClass *cls) {
    return object && cls && ref__level_at(object->ref__class, cls->depth) == cls;
}

void *ref__downcast(const Ref *object, const RefClass *cls) {
    return ref__descends(object, cls) ? (Ref *)object : NULL;
}

static const Ref__Tagged *tagged_modules;

void ref__tagged_register(Ref__Tagged *tagged) {
    tagged->next = ref__tagged_modules();
    while (!REF__ATOMIC_REPLACE(&tagged_modules, &tagged->next, tagged, ACQ_REL)) {
    }
}

const Ref__Tagged *ref__tagged_modules(void) {
    return REF__ATOMIC_LOAD(&tagged_modules, ACQUIRE);
}

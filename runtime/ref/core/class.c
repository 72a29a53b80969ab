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

/* For the runtime's own tables: a pointer that holds no reference. */
static const Ref__Type address_type = {.kind = REF__UNSIGNED, .size = sizeof(void *)};

static inline bool is_plain(const Ref__Type *type) {
    return type->kind <= REF__STRUCT;
}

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
    while (!__atomic_compare_exchange_n(&tagged_modules, &tagged->next, tagged, true,
                                        __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
    }
}

const Ref__Tagged *ref__tagged_modules(void) {
    return __atomic_load_n(&tagged_modules, __ATOMIC_ACQUIRE);
}

const char *ref__enum_name(const Ref__Type *type, int64_t number) {
    if ((uint64_t)number < type->count && type->values[number].number == number) {
        return type->values[number].name;
    }
    for (size_t i = 0; i < type->count; i++) {
        if (type->values[i].number == number) {
            return type->values[i].name;
        }
    }
    return NULL;
}

bool ref__enum_parse(const Ref__Type *type, const char *text, void *value) {
    for (size_t i = 0; text && i < type->count; i++) {
        if (strcmp(type->values[i].name, text) == 0) {
            ref__store_integer(value, type, (uint64_t)(int64_t)type->values[i].number);
            return true;
        }
    }
    return ref__fail(REF_ERROR_ARGUMENT);
}

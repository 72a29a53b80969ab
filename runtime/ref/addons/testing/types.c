/* Finds the description of a class, and the fields in it. */

static struct {
    Ref__TestType **sorted; /* by the address of the class */
    size_t count;
    bool any_hooks;
} ref__described;

/* The two standard values that the tests use themselves: to fill `Ref` fields, and as a holder. */

static void *ref__create_string(void) {
    return ref_string_create(ref__some_text());
}

static void ref__fill_string(void *self) {
    ref_string_set_value(self, ref__some_text());
}

static void ref__read_string(const void *self) {
    ref__see_text(ref_string_get_value(self), ref_string_get_value_length(self));
}

static void ref__read_array(const void *self) {
    for (size_t i = 0; i < ref_array_count(self); i++) {
        REF__AT_INDEX(i, ref__see_object(ref_array_at(self, i)));
    }
}

static Ref__TestType ref__standard_string = {
    .fields =
        &(const Ref__TestField){
            .name = "value", .fill = ref__fill_string, .read = ref__read_string, .required = true},
    .field_count = 1,
    .create = ref__create_string,
};

static Ref__TestType ref__standard_array = {
    .fields =
        &(const Ref__TestField){.name = "value", .read = ref__read_array, .target = &ref__any_type},
    .field_count = 1,
};

static Ref__TestType ref__any_type = {.stand_ins = {&ref__standard_string}};

/* What every callback has in place of fields. */

static void ref__read_function(const void *self);
static void ref__read_context(const void *self);
static void ref__read_target(const void *self);

static const Ref__TestField ref__callback_fields[] = {
    {.name = "function", .read = ref__read_function},
    {.name = "context", .read = ref__read_context},
    {.name = "target", .read = ref__read_target, .target = &ref__any_type, .weak = true},
};

static Ref__TestType ref__any_callback = {
    .fields = ref__callback_fields,
    .field_count = sizeof ref__callback_fields / sizeof *ref__callback_fields,
};

static bool ref__is_callback(const RefClass *cls) {
    return cls && cls->flags & REF__CALLBACK;
}

static int ref__by_class(const void *cls, const void *entry) {
    uintptr_t wanted = (uintptr_t)cls;
    uintptr_t found = (uintptr_t)(*(Ref__TestType *const *)entry)->cls;
    return (wanted > found) - (wanted < found);
}

static int ref__entry_order(const void *a, const void *b) {
    return ref__by_class((*(Ref__TestType *const *)a)->cls, b);
}

static void ref__describe(Ref__TestType **types) {
    ref__standard_string.cls = ref_string_class();
    ref__standard_array.cls = ref_array_class();
    ref__described.sorted = types;
    for (; *types; types++) {
        ref__described.count++;
        ref__described.any_hooks |= (*types)->hooks != 0;
        if ((*types)->listener) {
            (*types)->fields = ref__any_callback.fields;
            (*types)->field_count = ref__any_callback.field_count;
        }
    }
    qsort(ref__described.sorted, ref__described.count, sizeof *types, ref__entry_order);
}

/* A hook can bring in any class. One that is not described goes by its nearest ancestor. */
static Ref__TestType *ref__description_of(const RefClass *cls) {
    for (const RefClass *level = cls; level; level = ref_class_parent(level)) {
        Ref__TestType **found = bsearch(level, ref__described.sorted, ref__described.count,
                                        sizeof *found, ref__by_class);
        if (found) {
            return *found;
        }
    }
    if (ref__is_callback(cls)) {
        return &ref__any_callback;
    }
    if (cls == ref_array_class()) {
        return &ref__standard_array;
    }
    return cls == ref_string_class() ? &ref__standard_string : &ref__any_type;
}

static const char *ref__name_of(const Ref__TestType *type) {
    return ref_class_name(type->cls);
}

/* Whether a field of the declared type can refer to an object of the class. */
static bool ref__accepts(const Ref__TestType *declared, const RefClass *cls) {
    return !declared->cls || ref__class_is_a(cls, declared->cls);
}

/* Its own fields, then those that it inherits. NULL after the last. */
static const Ref__TestField *ref__nth_field(const Ref__TestType *type, size_t index) {
    for (; type && index >= type->field_count; type = type->parent) {
        index -= type->field_count;
    }
    return type ? &type->fields[index] : NULL;
}

/* Whether a clone copies all that the field holds, which it does not for a signal. */
static bool ref__holds_deeply(const Ref__TestField *field) {
    return field->target && !field->weak && !field->emit && field->clone == REF__DEEP;
}

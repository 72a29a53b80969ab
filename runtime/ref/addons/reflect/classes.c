/* What the tables say of classes, fields and methods. */
#include "reflect.h"

typedef struct ClassSearch {
    const char *name;
    const RefClass *found;
} ClassSearch;

static bool class_search_module(const Ref__Module *module, void *context) {
    ClassSearch *search = context;
    for (const RefClass *const *each = module->classes; each && *each && !search->found; each++) {
        search->found = strcmp((*each)->name, search->name) == 0 ? *each : NULL;
    }
    return !search->found;
}

const RefClass *ref_class_find(const char *name) {
    ClassSearch search = {name, NULL};
    if (reflect_is_given(name, "name") && ref__each_module(class_search_module, &search)) {
        trail_refuse(&(ReflectTrail){.name = name}, "no module that is loaded has such a class");
    }
    return search.found;
}

bool ref_class_is_immutable(const RefClass *cls) {
    return cls && cls->flags & REF__IMMUTABLE;
}

size_t ref_class_field_count(const RefClass *cls) {
    return cls ? ref__visible_field_count(cls) : 0;
}

const RefField *ref_class_field(const RefClass *cls, size_t index) {
    return index < ref_class_field_count(cls) ? ref__field_at(cls, index) : NULL;
}

const RefMethod *ref_class_method(const RefClass *cls, size_t index) {
    for (uint32_t depth = 0; cls && depth <= cls->depth; depth++) {
        const RefClass *level = ref__level_at(cls, depth);
        if (index < level->details->signature_count) {
            return &level->details->signatures[index];
        }
        index -= level->details->signature_count;
    }
    return NULL;
}

const char *ref_field_name(const RefField *field) {
    return field ? field->name : NULL;
}

const char *ref_field_type(const RefField *field) {
    return field ? ref__field_type_text(field) : NULL;
}

const char *ref_field_meta(const RefField *field, const char *key) {
    return field && key ? ref__field_meta(field, key) : NULL;
}

RefKind ref_field_kind(const RefField *field) {
    switch (field ? field->item->kind : REF__NOTHING) {
    case REF__BOOL:
        return REF_KIND_BOOL;
    case REF__SIGNED:
    case REF__UNSIGNED:
        return REF_KIND_INTEGER;
    case REF__REAL:
        return REF_KIND_REAL;
    case REF__ENUM:
        return REF_KIND_ENUM;
    case REF__FLAGS:
        return REF_KIND_FLAGS;
    case REF__STRUCT:
        return REF_KIND_STRUCT;
    case REF__STRING:
        return REF_KIND_STRING;
    case REF__BYTES:
        return REF_KIND_BYTES;
    case REF__OBJECT:
        return REF_KIND_OBJECT;
    case REF__WEAK:
        return REF_KIND_WEAK;
    case REF__EXTERN:
        return REF_KIND_EXTERN;
    case REF__NOTHING:
        break;
    }
    return REF_KIND_NOTHING;
}

RefShape ref_field_shape(const RefField *field) {
    switch (field ? field->shape : REF__SINGLE) {
    case REF__ARRAY:
        return REF_SHAPE_ARRAY;
    case REF__LIST:
        return REF_SHAPE_LIST;
    case REF__SET:
        return REF_SHAPE_SET;
    case REF__MAP:
        return REF_SHAPE_MAP;
    case REF__CASE:
        return REF_SHAPE_CASE;
    case REF__SIGNAL:
        return REF_SHAPE_SIGNAL;
    case REF__SINGLE:
        break;
    }
    bool is_optional = field && ref__field_is_optional(field) && field->item->kind != REF__WEAK;
    return is_optional ? REF_SHAPE_OPTIONAL : REF_SHAPE_SINGLE;
}

const RefClass *ref_field_class(const RefField *field) {
    return field ? field->cls : NULL;
}

bool ref_field_is_readonly(const RefField *field) {
    return field && field->flags & REF__READONLY;
}

const char *ref_field_choice(const RefField *field, size_t index) {
    const Ref__Type *type = field ? field->item : NULL;
    return type && type->values && index < type->count ? type->values[index].name : NULL;
}

const RefField *ref_field_member(const RefField *field, size_t index) {
    const Ref__Type *type = field ? field->item : NULL;
    return type && type->fields && index < type->count ? &type->fields[index] : NULL;
}

const char *ref_method_name(const RefMethod *method) {
    return method ? method->name : NULL;
}

const RefField *ref_method_param(const RefMethod *method, size_t index) {
    return method && index < method->parameter_count ? &method->parameters[index] : NULL;
}

const RefField *ref_method_result(const RefMethod *method) {
    return method ? method->result : NULL;
}

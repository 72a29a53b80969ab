/* The built-in types of items, and numbers of any width. */
#include "../core/core.h"

#include "tables.h"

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

const Ref__Details ref__no_details = {0};

uint64_t ref__load_integer(const void *slot, const Ref__Type *type) {
    uint64_t bits = load_bits(slot, type->size);
    bool is_signed =
        type->kind == REF__SIGNED ||
        (type->kind == REF__ENUM && (type->has_negative || type->size == sizeof(int32_t)));
    uint64_t sign = is_signed ? UINT64_C(1) << (type->size * 8 - 1) : 0;
    return (bits ^ sign) - sign;
}

void ref__store_integer(void *slot, const Ref__Type *type, uint64_t number) {
    size_t skipped = IS_BIG_ENDIAN ? sizeof number - type->size : 0;
    memcpy(slot, (const char *)&number + skipped, type->size);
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

static bool enum_value_has_text(const Ref__EnumValue *value, const char *text) {
    for (const char *const *alias = value->aliases; alias && *alias; alias++) {
        if (strcmp(*alias, text) == 0) {
            return true;
        }
    }
    return strcmp(value->name, text) == 0;
}

bool ref__enum_parse(const Ref__Type *type, const char *text, void *value) {
    for (size_t i = 0; text && i < type->count; i++) {
        if (enum_value_has_text(&type->values[i], text)) {
            ref__store_integer(value, type, (uint64_t)type->values[i].number);
            return true;
        }
    }
    return ref__fail(REF_ERROR_ARGUMENT);
}

double ref__load_real(const void *slot, const Ref__Type *type) {
    return type->size == sizeof(float) ? (double)*(const float *)slot : *(const double *)slot;
}

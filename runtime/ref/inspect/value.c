/* Loading, fitting and storing values. */
#include "inspect.h"

Ref__Value ref__value_load(const void *slot, const Ref__Type *type) {
    Ref__Value value = {.kind = slot ? type->kind : REF__NOTHING, .type = type};
    switch (value.kind) {
    case REF__BOOL:
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
    case REF__FLAGS:
        value.integer = ref__load_integer(slot, type);
        break;
    case REF__REAL:
        value.real = ref__load_real(slot, type);
        break;
    case REF__STRING:
    case REF__BYTES:
        value.text = ref__text_bytes(slot);
        break;
    case REF__OBJECT:
        value.object = ref__load_object(slot);
        break;
    case REF__WEAK:
        value.object = ref_weak_get(slot);
        break;
    case REF__STRUCT:
    case REF__EXTERN:
        value.data = slot;
        break;
    case REF__NOTHING:
        break;
    }
    return value;
}

bool ref__value_same(const Ref__Value *a, const Ref__Value *b) {
    if (a->kind == REF__STRING || a->kind == REF__BYTES) {
        return a->text.size == b->text.size &&
               (!a->text.size || memcmp(a->text.data, b->text.data, a->text.size) == 0);
    }
    if (a->kind == REF__REAL && a->integer != b->integer) {
        bool are_zero = !(ref__magnitude_bits(a->real) | ref__magnitude_bits(b->real));
        return are_zero || (ref__real_is_nan(a->real) && ref__real_is_nan(b->real));
    }
    return a->kind == REF__OBJECT || a->kind == REF__WEAK ? a->object == b->object
                                                          : a->integer == b->integer;
}

bool ref__value_parse_integer(Ref__Value *value, const char *text, size_t length) {
    bool is_negative = length && *text == '-';
    size_t start = is_negative;
    uint64_t magnitude = 0;
    for (size_t i = start; i < length; i++) {
        unsigned digit = (unsigned)(text[i] - '0');
        if (digit > 9 || magnitude > (UINT64_MAX - digit) / 10) {
            return false;
        }
        magnitude = (magnitude * 10) + digit;
    }
    if (length == start || (text[start] == '0' && length > 1) ||
        (is_negative && magnitude - 1 > INT64_MAX)) {
        return false;
    }
    *value =
        is_negative ? ref__value_signed((int64_t)(0 - magnitude)) : ref__value_unsigned(magnitude);
    return true;
}

/* Fitting. The private functions may spoil a value that does not fit, so they are given a copy. */

static bool value_is_integer(const Ref__Value *value) {
    return value->kind == REF__SIGNED || value->kind == REF__UNSIGNED || value->kind == REF__ENUM ||
           value->kind == REF__FLAGS;
}

static bool type_is_uint64(const Ref__Type *type) {
    return type->kind == REF__UNSIGNED && type->size == sizeof(uint64_t);
}

static Ref__Misfit fit_integer(Ref__Value *value, const Ref__Type *type) {
    if (value->kind == REF__REAL) {
        double real = value->real;
        if (!ref__real_is_finite(real) || __builtin_fabs(real) >= REF__EXACT_DOUBLE_LIMIT ||
            (double)(int64_t)real != real) {
            return REF__OUT_OF_RANGE;
        }
        *value = ref__value_signed((int64_t)real);
    }
    if (!value_is_integer(value)) {
        return REF__WRONG_KIND;
    }
    bool is_beyond_int64 = value->kind == REF__UNSIGNED && value->integer > INT64_MAX;
    bool fits =
        is_beyond_int64 ? type_is_uint64(type) : ref__integer_fits(type, (int64_t)value->integer);
    return fits ? REF__FITS : REF__OUT_OF_RANGE;
}

/* A string that is the name of an enum's value or of a flag, or else digits. */
static Ref__Misfit fit_integer_text(Ref__Value *value, const Ref__Type *type) {
    const char *text = value->string;
    size_t length = value->text.size;
    Ref__Argument named;
    if (type->values && strlen(text) == length && ref__enum_parse(type, text, &named)) {
        *value = ref__value_load(&named, type);
        return REF__FITS;
    }
    bool is_number = type->kind != REF__ENUM && ref__value_parse_integer(value, text, length);
    return is_number ? fit_integer(value, type) : REF__UNKNOWN_NAME;
}

static Ref__Misfit fit_real(Ref__Value *value, const Ref__Type *type) {
    bool is_float = type->size == sizeof(float);
    if (value_is_integer(value)) {
        bool is_negative = value->kind != REF__UNSIGNED && value->integer > INT64_MAX;
        uint64_t magnitude = is_negative ? 0 - value->integer : value->integer;
        uint64_t significand = magnitude ? magnitude >> __builtin_ctzll(magnitude) : 0;
        value->real = is_negative ? -(double)magnitude : (double)magnitude;
        return significand >> (is_float ? 24 : 53) ? REF__OUT_OF_RANGE : REF__FITS;
    }
    if (value->kind != REF__REAL) {
        return REF__WRONG_KIND;
    }
    return ref__real_fits(type, value->real) ? REF__FITS : REF__OUT_OF_RANGE;
}

static Ref__Misfit fit_kind(Ref__Value *value, const Ref__Type *type, bool takes_digits) {
    switch (type->kind) {
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
    case REF__FLAGS:
        return value->kind == REF__STRING && (takes_digits || type->values)
                   ? fit_integer_text(value, type)
                   : fit_integer(value, type);
    case REF__REAL:
        return fit_real(value, type);
    case REF__STRUCT:
        return value->kind == REF__STRUCT && value->type == type ? REF__FITS : REF__WRONG_KIND;
    case REF__OBJECT:
    case REF__WEAK:
        return value->kind == REF__OBJECT || value->kind == REF__WEAK ? REF__FITS : REF__WRONG_KIND;
    case REF__EXTERN:
        return REF__IS_EXTERN;
    case REF__BOOL:
    case REF__NOTHING:
    case REF__STRING:
    case REF__BYTES:
        break;
    }
    return value->kind == type->kind ? REF__FITS : REF__WRONG_KIND;
}

static Ref__Misfit fit_copy(Ref__Value *value, const Ref__Type *type, bool takes_digits) {
    Ref__Value fitted = *value;
    Ref__Misfit misfit = fit_kind(&fitted, type, takes_digits);
    if (!misfit) {
        *value = fitted;
        value->kind = type->kind;
        value->type = type;
    }
    return misfit;
}

Ref__Misfit ref__value_fit_type(Ref__Value *value, const Ref__Type *type) {
    return fit_copy(value, type, type_is_uint64(type));
}

static bool value_holds_nul(const Ref__Value *value) {
    return value->kind == REF__STRING && strlen(value->string) != value->text.size;
}

Ref__Misfit ref__value_fit(Ref__Value *value, const Ref__Field *field) {
    const Ref__Type *type = field->item;
    bool is_object = value->kind == REF__OBJECT || value->kind == REF__WEAK;
    if (value->kind == REF__NOTHING && ref__item_is_nullable(type)) {
        *value = (Ref__Value){.object = NULL, .kind = type->kind, .type = type};
        return REF__FITS;
    }
    if (value->kind == REF__NOTHING && ref__field_is_optional(field)) {
        return REF__FITS;
    }
    if (is_object && ref__is_reference(type) && !ref__object_fits(field, value->object)) {
        return REF__WRONG_KIND;
    }
    if (type->kind == REF__STRING && !ref__field_keeps_nul(field) && value_holds_nul(value)) {
        return REF__HOLDS_NUL;
    }
    return ref__value_fit_type(value, type);
}

Ref__Misfit ref__value_fit_key(Ref__Value *value, const Ref__Field *field) {
    const Ref__Type *type = ref__key_type(field);
    if (type->kind == REF__OBJECT) {
        const Ref__Field keys = {.item = type, .cls = ref__declared_class(field, type)};
        return value->kind == REF__NOTHING ? REF__WRONG_KIND : ref__value_fit(value, &keys);
    }
    return type->kind == REF__STRING && value_holds_nul(value) ? REF__HOLDS_NUL
                                                               : fit_copy(value, type, true);
}

/* Arguments */

void ref__value_to_argument(const Ref__Value *value, void *argument) {
    switch (value->kind) {
    case REF__BOOL:
    case REF__SIGNED:
    case REF__UNSIGNED:
    case REF__ENUM:
    case REF__FLAGS:
        ref__store_integer(argument, value->type, value->integer);
        break;
    case REF__REAL:
        ref__store_real(argument, value->type, value->real);
        break;
    case REF__STRUCT:
        memmove(argument, value->data, value->type->size);
        break;
    case REF__STRING:
        *(const char **)argument = value->string;
        break;
    case REF__BYTES:
        *(RefBytes *)argument = value->text;
        break;
    case REF__OBJECT:
    case REF__WEAK:
        ref__store_object(argument, value->object);
        break;
    case REF__NOTHING:
    case REF__EXTERN:
        ref__store_object(argument, NULL);
        break;
    }
}

Ref__Value ref__value_from_argument(const void *argument, const Ref__Type *type) {
    Ref__Value value = ref__value_nothing();
    if (type->kind == REF__BYTES) {
        value = (Ref__Value){.text = *(const RefBytes *)argument, .kind = REF__BYTES};
    } else if (type->kind != REF__STRING) {
        value = ref__value_load(argument, type);
    } else if (*(const char *const *)argument) {
        const char *string = *(const char *const *)argument;
        value = ref__value_text(REF__STRING, string, strlen(string));
    }
    value.type = type;
    return value;
}

/* Values, and the one rule of what fits a field. Include inspect.h. */
#ifndef REF__INSPECT_VALUE_H
#define REF__INSPECT_VALUE_H

#include "buffer.h"
#include "fields.h"
#include "number.h"

/* One item. It borrows its text, its object or its struct, and so needs no freeing. */
typedef struct Ref__Value {
    union {
        uint64_t integer; /* a bool, integer, enum or flags; sign-extended unless REF__UNSIGNED */
        double real;
        RefBytes text;      /* bytes, or a string, which must have a NUL after it */
        const char *string; /* the same as `text.data` */
        Ref *object;        /* may be NULL */
        const void *data;   /* a struct, a whole array, or an extern's slot */
    };
    Ref__Kind kind;        /* REF__NOTHING stands for nil, null or an absent optional */
    const Ref__Type *type; /* set by loading and by fitting; a struct must always have it */
} Ref__Value;

static inline Ref__Value ref__value_nothing(void) {
    return (Ref__Value){.kind = REF__NOTHING};
}

static inline Ref__Value ref__value_bool(bool truth) {
    return (Ref__Value){.integer = truth, .kind = REF__BOOL};
}

static inline Ref__Value ref__value_signed(int64_t number) {
    return (Ref__Value){.integer = (uint64_t)number, .kind = REF__SIGNED};
}

static inline Ref__Value ref__value_unsigned(uint64_t number) {
    return (Ref__Value){.integer = number, .kind = REF__UNSIGNED};
}

static inline Ref__Value ref__value_real(double number) {
    return (Ref__Value){.real = number, .kind = REF__REAL};
}

/* `kind` is REF__STRING or REF__BYTES. */
static inline Ref__Value ref__value_text(Ref__Kind kind, const void *data, size_t size) {
    return (Ref__Value){.text = {(const uint8_t *)data, size}, .kind = kind};
}

static inline Ref__Value ref__value_object(const Ref *object) {
    return (Ref__Value){.object = (Ref *)object, .kind = REF__OBJECT};
}

static inline Ref__Value ref__value_struct(const void *data, const Ref__Type *type) {
    return (Ref__Value){.data = data, .kind = REF__STRUCT, .type = type};
}

/* Loading */

/* Returns the item in a slot, or nothing if `slot` is NULL. A weak one is read as users read it. */
Ref__Value ref__value_load(const void *slot, const Ref__Type *type);

/* Whether a weak reference was loaded as NULL since no pool had room for its shared target. */
static inline bool ref__value_was_lost(const Ref__Value *value, const void *slot) {
    const Ref *target = value->kind == REF__WEAK && !value->object ? ref__load_object(slot) : NULL;
    return target && ref__load_count(target) & ~(REF__SHARED | REF__CHECKED);
}

/* Returns the name of an enum's value. NULL if it has none, and for any other kind. */
static inline const char *ref__value_enum_name(const Ref__Value *value) {
    return value->kind == REF__ENUM ? ref__enum_name(value->type, (int64_t)value->integer) : NULL;
}

/* For two values of one type that is no struct. NaN equals NaN, and objects go by identity. */
bool ref__value_same(const Ref__Value *a, const Ref__Value *b);

/* Takes only the one way to write an integer in decimal, so that distinct keys stay distinct. */
bool ref__value_parse_integer(Ref__Value *value, const char *text, size_t length);

/* Fitting */

typedef enum Ref__Misfit {
    REF__FITS,
    REF__WRONG_KIND,   /* such as a string for a number, or an object of another class */
    REF__OUT_OF_RANGE, /* the type would change the number, by rounding too */
    REF__UNKNOWN_NAME,
    REF__HOLDS_NUL, /* only a single field's string, or a case's, may hold one */
    REF__IS_EXTERN
} Ref__Misfit;

/* From this magnitude on, a double stands for more than one integer. */
#define REF__EXACT_DOUBLE_LIMIT 0x1p53

/*
 * Each of these turns a value into one of the type, or leaves it alone and returns why it cannot.
 *  - An integer fits an integer type that has its range, and a real type that keeps it exactly.
 *  - A real fits an integer type if it is also whole and below REF__EXACT_DOUBLE_LIMIT. It fits a
 *    float, rounded as a constant would be, unless it would become infinite.
 *  - An enum takes its names and its numbers. Flags take one name, or any combination of bits.
 *  - Flags and a uint64 also take a number as a string of digits, as not every language has one.
 *  - Nothing fits an optional, a weak reference and a union's empty case.
 */
Ref__Misfit ref__value_fit(Ref__Value *value, const Ref__Field *field);

/* For a map's key or a set's member. Any integer key may be a string of digits. */
Ref__Misfit ref__value_fit_key(Ref__Value *value, const Ref__Field *field);

/* For a plain type, or text, with no field at hand. */
Ref__Misfit ref__value_fit_type(Ref__Value *value, const Ref__Type *type);

/* Adds the reason, such as "300 does not fit int8". `type` is the field's item or its key. */
void ref__format_misfit(Ref__Buffer *out, Ref__Misfit misfit, const Ref__Value *value,
                        const Ref__Field *field, const Ref__Type *type);

/* Three parts of that rule, inline for inner loops. */

/* An enum takes the numbers of its values, and flags take any combination of theirs. */
static inline bool ref__integer_fits(const Ref__Type *type, int64_t number) {
    size_t unused = 64 - (type->size * 8);
    uint64_t others = (uint64_t)number;
    switch (type->kind) {
    case REF__SIGNED:
        return (number < 0 ? ~number : number) <= INT64_MAX >> unused;
    case REF__UNSIGNED:
        return number >= 0 && (uint64_t)number <= UINT64_MAX >> unused;
    case REF__ENUM:
        return ref__enum_name(type, number) != NULL;
    case REF__FLAGS:
        for (size_t i = 0; i < type->count; i++) {
            others &= ~(uint64_t)type->values[i].number;
        }
        return !others;
    case REF__BOOL:
    case REF__REAL:
    case REF__NOTHING:
    case REF__STRUCT:
    case REF__STRING:
    case REF__BYTES:
    case REF__OBJECT:
    case REF__WEAK:
    case REF__EXTERN:
        break;
    }
    return false;
}

/* All but a finite number that a float would round to infinity. */
static inline bool ref__real_fits(const Ref__Type *type, double number) {
    double limit = 0x1.ffffffp127;
    return type->size != sizeof(float) || !ref__real_is_finite(number) ||
           (number < limit && number > -limit);
}

/* For an item, a parameter or a result that is an object or a weak reference. */
static inline bool ref__object_fits(const Ref__Field *field, const Ref *object) {
    if (!object) {
        return ref__item_is_nullable(field->item);
    }
    return !field->cls || object->ref__class == field->cls ||
           ref__class_is_a(object->ref__class, field->cls);
}

/* Storing a value that has been fitted */

/* Room for an item that is no struct, in the form that accessors and methods take and return. */
typedef union Ref__Argument {
    uint64_t integer; /* only room: see ref__store_integer() */
    double real;
    Ref *object;
    const char *string;
    RefBytes bytes;
} Ref__Argument;

/* Enough for an argument of the type, and for the next one to be aligned. */
static inline size_t ref__room_size(const Ref__Type *type) {
    size_t unit = sizeof(Ref__Argument);
    return type->kind == REF__STRUCT ? (type->size + unit - 1) / unit * unit : unit;
}

static inline void ref__store_real(void *slot, const Ref__Type *type, double number) {
    if (type->size == sizeof(float)) {
        *(float *)slot = (float)number;
    } else {
        *(double *)slot = number;
    }
}

/* Writes the value as an argument. For a plain type that is also how it is stored. */
void ref__value_to_argument(const Ref__Value *value, void *argument);

/* The reverse, for a method's result or a callback's argument. A NULL string is nothing. */
Ref__Value ref__value_from_argument(const void *argument, const Ref__Type *type);

/* Formatting, on one line, for people. `limit` is a length of `out` at which "..." ends it, or 0.
 */

/* An object is shown as the name of its class. */
void ref__format_value(Ref__Buffer *out, const Ref__Value *value, size_t limit);

/* In decimal. This one is for programs too. */
void ref__format_integer(Ref__Buffer *out, uint64_t bits, bool is_signed);

/* All the items of a field, or of a struct's member. */
void ref__format_field(Ref__Buffer *out, const Ref__Field *field, const void *base, size_t limit);

#endif

/*
 * The tables in which generated code describes its types. Private to refgen.
 *
 * A *field* has a *shape*, such as a list, and holds *items*, whose *type* has a *kind*, such as
 * string. A *slot* is the address of a stored item. The core needs none of this; everything that
 * works on any object, from equality to JSON, reads it.
 */
#ifndef REF__TABLES_H
#define REF__TABLES_H

#include "../core/class.h"

REF__BEGIN_DECLARATIONS

/*
 * A `switch` on a kind or a shape has no `default`, so the compiler shows each place that a new one
 * needs. The kinds up to REF__STRUCT are plain: copied bit for bit, with nothing to release.
 */
typedef enum Ref__Kind {
    REF__BOOL,
    REF__SIGNED,
    REF__UNSIGNED,
    REF__REAL,
    REF__ENUM,
    REF__FLAGS,
    REF__NOTHING, /* in a union's empty case; its size is 0 */
    REF__STRUCT,
    REF__STRING,
    REF__BYTES,
    REF__OBJECT,
    REF__WEAK,
    REF__EXTERN
} Ref__Kind;

/* For a `switch` that treats the plain kinds alike: `case REF__PLAIN_KINDS:`. */
// clang-format off
#define REF__PLAIN_KINDS REF__BOOL: case REF__SIGNED: case REF__UNSIGNED: case REF__REAL: \
    case REF__ENUM: case REF__FLAGS: case REF__NOTHING: case REF__STRUCT
// clang-format on

typedef enum Ref__Shape {
    REF__SINGLE = 0,
    REF__ARRAY,
    REF__LIST,
    REF__SET,
    REF__MAP,
    REF__CASE,  /* one item while its union has this case, else none */
    REF__SIGNAL /* starts with a list of callbacks, in which an emit may leave NULLs */
} Ref__Shape;

/* What a clone gets in a field. */
typedef enum Ref__Policy { REF__DEEP, REF__DETACH, REF__SHARE, REF__RESET, REF__LINK } Ref__Policy;

typedef struct Ref__Field Ref__Field;

typedef struct Ref__EnumValue {
    const char *name;
    int64_t number;
    const char *const *aliases; /* ends with NULL, or is NULL */
} Ref__EnumValue;

/* The type of one item: a single field's value, or an element, key or value of a container. */
typedef struct Ref__Type {
    const char *name;
    Ref__Kind kind;
    bool nullable;     /* an object that may be NULL */
    bool json_number;  /* an enum or flags that JSON holds as a number */
    bool has_negative; /* an enum; a compiler that makes enums short makes any other unsigned */
    bool json_array;   /* a struct that JSON holds as an array */
    size_t size;       /* as stored */
    size_t count;      /* of `values` or `fields` */
    const Ref__EnumValue *values;
    const Ref__Field *fields;
    union {
        const void *defaults; /* a struct that holds its members' defaults, or NULL if all are 0 */
        const struct Ref__ValueKey *value_key; /* for an object that a table matches by value */
    };
    /* An extern's functions. They take addresses of pointers, and `copy` writes a new one. */
    void (*copy)(void *target, const void *source);
    void (*free)(void *slot);
    const Ref__EnumValue *json_fallback; /* what an enum reads an unknown value as, or NULL */
} Ref__Type;

REF__TABLE const Ref__Type ref__bool_type, ref__float_type, ref__double_type;
REF__TABLE const Ref__Type ref__int8_type, ref__int16_type, ref__int32_type, ref__int64_type;
REF__TABLE const Ref__Type ref__uint8_type, ref__uint16_type, ref__uint32_type, ref__uint64_type;
REF__TABLE const Ref__Type ref__string_type, ref__bytes_type, ref__nothing_type;
REF__TABLE const Ref__Type ref__object_type, ref__optional_type, ref__weak_type;

enum {
    REF__REQUIRED = 1 << 0,   /* `create` takes it; in a struct, it has no default */
    REF__UNCOMPARED = 1 << 1, /* equal and hash pass over it */
    REF__JSON_SKIP = 1 << 2,
    REF__JSON_OMIT_EMPTY = 1 << 3,
    REF__JSON_NULL = 1 << 4,
    REF__JSON_REST = 1 << 5,
    REF__READONLY = 1 << 6,
    REF__JSON_REQUIRED = 1 << 7,  /* a container whose key must be there */
    REF__JSON_ALIASED = 1 << 8,   /* its `json_key` is followed by aliases */
    REF__DIFF_SKIP = 1 << 9,      /* a weak field that ref_diff() too passes over */
    REF__LINK_BACK = 1 << 12,     /* a weak field that names the object's holder */
    REF__HAS_LINK_BACK = 1 << 13, /* the holder's field */
};

/*
 * A field's `name` is followed by more strings, which cost less than pointers to them would: its
 * type as the schema spells it, each `meta` key and its value, and an empty one.
 */
#define REF__TYPED(name, type) name "\0" type "\0"
#define REF__META(key, value) key "\0" value "\0"

/* Likewise a name that has aliases is followed by each of them, and by an empty string. */
#define REF__LISTED(text) text "\0"

/* A field of an object, a member of a struct, or, with no offset, a parameter or a result. */
struct Ref__Field {
    const char *name;
    const Ref__Type *item;
    uint32_t offset;
    uint32_t flags;
    Ref__Shape shape;
    Ref__Policy policy;
    union {
        uint32_t length; /* of an array */
        uint32_t
            link_offset; /* with REF__HAS_LINK_BACK: of the link, in each object that it holds */
    };
    uint32_t presence;    /* the offset of an optional's bool; 0 if it has none, being a pointer */
    const Ref__Type *key; /* of a map */
    const RefClass *cls;  /* the declared class of an object item; NULL for `Ref` */
    const char *json_key; /* NULL if it is the name */
};

/*
 * A class's `children` lists where it holds objects, inherited places first, and ends with 0. It is
 * NULL unless only single fields and lists hold them.
 */
#define REF__ONE_AT(Type, member) ((uint32_t)offsetof(Type, member))
#define REF__LIST_AT(Type, member) (REF__ONE_AT(Type, member) + 1)

/* A method, or a callback's `call`, for callers that have only the tables. */
typedef struct Ref__Method {
    const char *name;
    /* Dispatches on `self`. Each argument, and the result, is the address of what C would pass. */
    void (*invoke)(Ref *self, void *const *arguments, void *result);
    const Ref__Field *parameters;
    const Ref__Field *result; /* NULL for none */
    uint32_t parameter_count;
    bool is_const;
} Ref__Method;

/* JSON's bits among a class's `flags`. The first four speak of its `json_tag_key`. */
enum {
    REF__DECLARES_TAG_KEY = 1 << 16,
    REF__NUMBERED_TAGS = 1 << 17,
    REF__DEFAULT_CLASS = 1 << 18,
    REF__FALLBACK_CLASS = 1 << 19,
    REF__ALIASED_CLASS = 1 << 20 /* its `name` is followed by aliases */
};

/* What only add-ons ask of a class. A class with none of it points to `ref__no_details`. */
typedef struct Ref__Details {
    const Ref__Method *signatures; /* of the methods that this level adds */
    uint32_t signature_count;
    const char *json_tag_key; /* the nearest: its own, or else its parent's */
    /* Under its parent's tag key or, if that has none, its own. An integer is in decimal. */
    const char *json_tag;
} Ref__Details;

extern const Ref__Details ref__no_details;

/* Items */

/* Copied bit for bit, with nothing to release. */
static inline bool ref__is_plain(const Ref__Type *type) {
    return type->kind <= REF__STRUCT;
}

/* A strong or a weak one. */
static inline bool ref__is_reference(const Ref__Type *type) {
    return type->kind == REF__OBJECT || type->kind == REF__WEAK;
}

/* A bool, integer, enum or flags of any width. A signed one is sign-extended. */
uint64_t ref__load_integer(const void *slot, const Ref__Type *type);
void ref__store_integer(void *slot, const Ref__Type *type, uint64_t number);
double ref__load_real(const void *slot, const Ref__Type *type);

const char *ref__enum_name(const Ref__Type *type, int64_t number);
bool ref__enum_parse(const Ref__Type *type, const char *text, void *value);

/* Fields. `base` is the address of the object or struct that has the field. */

/* Counts inherited fields first. */
static inline const Ref__Field *ref__field_at(const RefClass *cls, size_t index) {
    while (index < cls->inherited_count) {
        cls = cls->parent;
    }
    return &cls->fields[index - cls->inherited_count];
}

static inline void *ref__field_address(const Ref__Field *field, const void *base) {
    return (char *)base + field->offset;
}

/* A place among a field's items. It starts as `{0}`, and survives changes to the field. */
typedef struct Ref__Items {
    size_t position;
    const void *key; /* the slot of a map's key, else NULL */
    const void *item;
} Ref__Items;

/* It starts as `{object}`. */
struct Ref__Children {
    const Ref *object;
    size_t field;
    Ref__Items items;
    bool is_at_key; /* the next entry's key has been returned, and its item has not */
};

/* The index of the case that a union has. Its number comes straight after the header. */
static inline uint32_t ref__union_case(const Ref *object) {
    return *(const uint32_t *)(const void *)(object + 1);
}

/* Modules */

/* What one schema declares. Each list ends with NULL, or is NULL. */
typedef struct Ref__Module {
    const char *name;
    const RefClass *const *classes;
    const Ref__Type *const *enums;
    struct Ref__Module *next; /* in the register */
    struct Ref__Module **previous_next;
} Ref__Module;

void ref__module_load(Ref__Module *module);
void ref__module_unload(Ref__Module *module);

#ifndef REF__WITHOUT_VALUES
/* Changes whenever a module is loaded or unloaded. */
uint32_t ref__modules_version(void);
#endif

/* Keeps a module in the register for as long as its code is loaded. */
#define REF__REGISTER(module)                                                                      \
    REF__AT_LOAD static void module##_load(void) {                                                 \
        ref__module_load(&(module));                                                               \
    }                                                                                              \
    REF__AT_UNLOAD static void module##_unload(void) {                                             \
        ref__module_unload(&(module));                                                             \
    }

/*
 * Visits the modules that are loaded, oldest first, for as long as `visit` returns true.
 * Returns whether it always did. It holds a lock meanwhile, so `visit` may allocate, but may not
 * call this or run users' code.
 */
bool ref__each_registered_module(bool (*visit)(const Ref__Module *module, void *context),
                                 void *context);

REF__END_DECLARATIONS

#endif

/* The tables that generated code fills in to describe its types. Private to refgen. */
#ifndef REF__CLASS_H
#define REF__CLASS_H

#include "../../ref.h"

REF__BEGIN_DECLARATIONS

/* The kinds up to REF__STRUCT are plain: copied bit for bit, with nothing to release. */
typedef enum Ref__Kind {
    REF__BOOL,
    REF__SIGNED,
    REF__UNSIGNED,
    REF__REAL,
    REF__ENUM,
    REF__STRUCT,
    REF__STRING,
    REF__BYTES,
    REF__OBJECT,
    REF__WEAK,
    REF__EXTERN
} Ref__Kind;

typedef enum Ref__Shape { REF__SINGLE, REF__ARRAY, REF__LIST, REF__SET, REF__MAP } Ref__Shape;

typedef struct Ref__Field Ref__Field;

typedef struct Ref__EnumValue {
    const char *name;
    int32_t number;
} Ref__EnumValue;

/* The type of one item: a single field's value, or an element, key or value of a container. */
typedef struct Ref__Type {
    const char *name;
    Ref__Kind kind;
    bool nullable;    /* an object that may be NULL */
    bool json_number; /* an enum that JSON holds as its number */
    size_t size;      /* as stored */
    size_t count;     /* of `values` or `fields` */
    const Ref__EnumValue *values;
    const Ref__Field *fields;
    const void *defaults; /* a struct that holds its members' defaults, or NULL if all are zero */
    /* An extern's functions. They take addresses of pointers, and `copy` writes a new one. */
    void (*copy)(void *target, const void *source);
    void (*free)(void *slot);
} Ref__Type;

extern const Ref__Type ref__bool_type, ref__float_type, ref__double_type;
extern const Ref__Type ref__int8_type, ref__int16_type, ref__int32_type, ref__int64_type;
extern const Ref__Type ref__uint8_type, ref__uint16_type, ref__uint32_type, ref__uint64_type;
extern const Ref__Type ref__string_type, ref__bytes_type;
extern const Ref__Type ref__object_type, ref__optional_type, ref__weak_type;

enum {
    REF__REQUIRED = 1 << 0,   /* `create` takes it; in a struct, it has no default */
    REF__UNCOMPARED = 1 << 1, /* equal and hash pass over it */
    REF__JSON_SKIP = 1 << 2,
    REF__JSON_OMIT_EMPTY = 1 << 3,
    REF__JSON_NULL = 1 << 4,
    REF__JSON_REST = 1 << 5
};

/* A field of an object, or a member of a struct. */
struct Ref__Field {
    const char *name;
    const Ref__Type *item;
    uint32_t offset;
    uint32_t flags;
    Ref__Shape shape;
    uint32_t length;      /* of an array */
    uint32_t presence;    /* the offset of an optional's bool; 0 if it has none, being a pointer */
    const Ref__Type *key; /* of a map */
    const RefClass *cls;  /* the declared class of an object item; NULL for `Ref` */
    const char *json_key; /* NULL if it is the name */
};

/* The first three also cover what a class inherits. */
enum {
    REF__OWNS = 1 << 0,   /* some field has something to release */
    REF__NESTS = 1 << 1,  /* its death can lead to others': it holds objects or runs users' code */
    REF__HOOKED = 1 << 2, /* it has a hook */
    REF__UNCLONABLE = 1 << 3,
    REF__ABSTRACT = 1 << 4,
    REF__WRAPPER = 1 << 5
};

/*
 * The size of an object's block, which ends in the runtime's own words: a class that NESTS has one
 * (a link in the list of deaths put off), and a HOOKED class two (how many levels are set up).
 */
#define REF__BLOCK_SIZE(Type, words)                                                               \
    ((sizeof(Type) + (words) * sizeof(void *) + _Alignof(Type) - 1) / _Alignof(Type) *             \
     _Alignof(Type))

typedef struct Ref__Clone Ref__Clone;
typedef void (*Ref__Function)(void);

/* Each function deals with one level: the fields or the hook that this very class declares. */
struct RefClass {
    size_t size;
    uint32_t flags;
    uint32_t depth; /* the number of ancestors */
    const RefClass *parent;
    void (*destroy)(Ref *object); /* leaves the fields empty, so it can run again */
    void (*copy)(Ref *target, const Ref *original, Ref__Clone *clone); /* writes every field */
    const Ref__Function *methods;                                      /* inherited ones first */
    bool (*set_defaults)(Ref *object);
    bool (*on_init)(Ref *object);
    bool (*on_clone)(Ref *target, const Ref *original);
    void (*on_destroy)(Ref *object);
    const char *name;
    const Ref__Field *fields; /* its own */
    uint32_t inherited_count;
    uint32_t field_count; /* own and inherited */
    const char *module;   /* compared by address */
    uint32_t index;       /* in its module */
    const char *json_tag_key;
    const char *json_tag;
};

/* A module's classes that have a JSON tag. A base class cannot name subclasses in other modules. */
typedef struct Ref__Tagged {
    const RefClass *const *classes;
    size_t count;
    const struct Ref__Tagged *next;
} Ref__Tagged;

/* Called once, when the module is loaded. */
void ref__tagged_register(Ref__Tagged *tagged);

const char *ref__enum_name(const Ref__Type *type, int64_t number);
bool ref__enum_parse(const Ref__Type *type, const char *text, void *value);

REF__END_DECLARATIONS

#endif

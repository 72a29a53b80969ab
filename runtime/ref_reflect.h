/**
 * @file
 * The reflection add-on: reads, changes, calls and compares any object by the schema's names.
 *
 * Compile ref_reflect.c. Values travel as the standard values, autoreleased, and an object is
 * itself. A path reads `children[2].position.x` or `scores["a b"]`. A call that fails returns NULL
 * or false, changes nothing, and sets ref_last_error() and ref_reflect_message().
 */
#ifndef REF__REFLECT_H
#define REF__REFLECT_H

#include "ref_values.h"

REF__BEGIN_DECLARATIONS

/* Objects */

/** The value at the path, autoreleased. RefNull if there is nothing there. */
#define ref_get(object, path) ref__get(REF(object), (path))

/** Stores the value. A list's next index appends, and RefNull clears what is not of `Ref`. */
#define ref_set(object, path, value) ref__set(REF(object), (path), REF__PASS(Ref, value))

/** Removes a container's item, or clears an optional or a weak reference. */
#define ref_remove(object, path) ref__remove(REF(object), (path))

/** Calls a method with a RefArray of arguments, or NULL. Returns RefNull for no result. */
#define ref_call(object, method, arguments) ref__call_method(REF(object), (method), (arguments))

/** A new object, autoreleased. `fields` has those that `create` takes, and any others. */
REF__LENDS Ref *ref_create(const RefClass *cls, RefDictionary *fields);

/**
 * `(object, replace, context)`: stores `replace(Ref *child, context)`, which is borrowed, in place
 * of each strong reference that is not NULL or readonly. `replace` must not change the object.
 * After a failure, earlier replacements stay.
 */
#define ref_replace_children(object, ...) ref__replace_children(REF(object), __VA_ARGS__)

/**
 * `(a, b, report, context)`: calls `report(const char *path, Ref *left, Ref *right, context)` where
 * they differ, with NULL for a missing side. `report` must change neither. It returns false only
 * if memory ran out.
 */
#define ref_diff(a, b, ...) ref__diff(REF(a), REF(b), __VA_ARGS__)

/** Writes the object and all that it holds to a `FILE *`, as a graph for Graphviz. */
#define ref_write_dot(object, out) ref__write_dot(REF(object), (out))

/** Why this thread's latest failure here happened, as `path: reason`. Success does not reset it. */
const char *ref_reflect_message(void);

/* Classes. An index past the end returns NULL, and a NULL argument returns NULL or zero. */

/** A field, a union's case, a struct's member, or a method's parameter or result. */
typedef struct Ref__Field RefField;

typedef struct Ref__Method RefMethod;

/** What one item of a field is. */
typedef enum RefKind {
    REF_KIND_NOTHING, /**< A union's empty case. */
    REF_KIND_BOOL,
    REF_KIND_INTEGER,
    REF_KIND_REAL,
    REF_KIND_ENUM,
    REF_KIND_FLAGS,
    REF_KIND_STRING,
    REF_KIND_BYTES,
    REF_KIND_STRUCT,
    REF_KIND_OBJECT,
    REF_KIND_WEAK,
    REF_KIND_EXTERN
} RefKind;

/** How a field holds its items. */
typedef enum RefShape {
    REF_SHAPE_SINGLE,
    REF_SHAPE_OPTIONAL,
    REF_SHAPE_LIST,
    REF_SHAPE_ARRAY,
    REF_SHAPE_SET,
    REF_SHAPE_MAP,
    REF_SHAPE_CASE,
    REF_SHAPE_SIGNAL
} RefShape;

/** The class whose C type has this name, among the modules that are loaded just now. */
const RefClass *ref_class_find(const char *name);

/** Whether the schema says `immutable`. To edit such an object, replace it with a new one. */
bool ref_class_is_immutable(const RefClass *cls);

/** Inherited fields and methods come first. */
size_t ref_class_field_count(const RefClass *cls);
const RefField *ref_class_field(const RefClass *cls, size_t index);
const RefMethod *ref_class_method(const RefClass *cls, size_t index);

const char *ref_field_name(const RefField *field);

/** As the schema spells it, such as "list<Node>". */
const char *ref_field_type(const RefField *field);

/** The value of a key under `meta`, as text, or NULL. */
const char *ref_field_meta(const RefField *field, const char *key);

RefKind ref_field_kind(const RefField *field);
RefShape ref_field_shape(const RefField *field);

/** The declared class of its objects. NULL for `Ref`, and for what is no object. */
const RefClass *ref_field_class(const RefField *field);

bool ref_field_is_readonly(const RefField *field);

/** The texts of its enum or its flags. */
const char *ref_field_choice(const RefField *field, size_t index);

/** The members of its struct. */
const RefField *ref_field_member(const RefField *field, size_t index);

const char *ref_method_name(const RefMethod *method);
const RefField *ref_method_param(const RefMethod *method, size_t index);

/** NULL if it returns nothing. */
const RefField *ref_method_result(const RefMethod *method);

/* What the macros above call. */

REF__LENDS Ref *ref__get(const Ref *object, const char *path);
bool ref__set(Ref *object, const char *path, Ref *value);
bool ref__remove(Ref *object, const char *path);
REF__LENDS Ref *ref__call_method(Ref *object, const char *name, RefArray *arguments);
bool ref__replace_children(Ref *object, Ref *(*replace)(Ref *, void *), void *context);
bool ref__diff(const Ref *a, const Ref *b, void (*report)(const char *, Ref *, Ref *, void *),
               void *context);
void ref__write_dot(const Ref *object, FILE *out);

REF__END_DECLARATIONS

#ifdef __cplusplus
REF__TEMPLATE(ref_get, (const Object &object, const char *path), object, path)
#undef ref_get
REF__TEMPLATE(ref_set, (const Object &object, const char *path, Ref__Converted<Ref> value), object,
              path, value)
#undef ref_set
REF__TEMPLATE(ref_remove, (const Object &object, const char *path), object, path)
#undef ref_remove
REF__TEMPLATE(ref_call, (const Object &object, const char *method, RefArray *arguments), object,
              method, arguments)
#undef ref_call
REF__TEMPLATE(ref_replace_children,
              (const Object &object, Ref *(*replace)(Ref *, void *), void *context), object,
              replace, context)
#undef ref_replace_children
REF__TEMPLATE(ref_diff,
              (const Object &a, const Other &b, void (*report)(const char *, Ref *, Ref *, void *),
               void *context),
              a, b, report, context)
#undef ref_diff
REF__TEMPLATE(ref_write_dot, (const Object &object, FILE *out), object, out)
#undef ref_write_dot
#endif

#endif

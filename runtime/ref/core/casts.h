/*
 * The checked casts in C; casts_cpp.h has the same for C++. Include ref.h.
 *
 * Each object struct starts with a union of its parent and of members that are never read:
 * `ref__type` names the struct's own type, and there is a `ref__is_T` for each type T that it can
 * stand for. A cast compiles only if that member is there. None evaluates `object` twice, and each
 * names it as seldom as it can, since nested calls multiply the text.
 */
#ifndef REF__CASTS_H
#define REF__CASTS_H

#define REF__DECLARE_CLASS(Type) extern const RefClass ref__class_##Type
#define REF__ZERO(Type) ((Type){0})
#define REF__VARIABLE(name, value) __attribute__((__unused__)) __typeof__(value) name = (value)

/* A null `char *`, or `const char *` for a const object. */
#define REF__TAG(Type, object) ((__typeof__(&(object)->ref__is_##Type))0)

/* Keeps const. */
#define REF__UPCAST(Type, object)                                                                  \
    ((__typeof__(_Generic(REF__TAG(Type, object), char *: (Type *)0, default: (const Type *)0)))(const void *)(object))

#define REF__DOWNCAST(Type, object) ((Type *)ref__downcast(REF(object), &ref__class_##Type))

/*
 * Gives a function's `Ref *` result the static type of its argument. An assignment, unlike a cast,
 * draws no warning when the macro is used as a statement.
 */
#define REF__LIKE(object)                                                                          \
    (__typeof__(&*(object)->ref__type)) {                                                          \
        0                                                                                          \
    }
#define REF__SAME_TYPE(function, object) (REF__LIKE(object) = (void *)function(REF(object)))
#define REF__SAME_TYPE_IN(function, pool, object)                                                  \
    (REF__LIKE(object) = (void *)function((pool), REF(object)))

/* For an argument whose reference the callee takes over. */
#define REF__OWNED(object) (object)

/* Implicit upcasts: of a `self` that is only read and is never NULL, and of any other `self`. */
#define REF__READ(Type, object) ((const Type *)(const void *)&(object)->ref__is_##Type)
#define REF__CHANGE(Type, object)                                                                  \
    _Generic(REF__TAG(Type, object), char * : (Type *)(void *)(object))

/* The same for another argument, which may also be NULL or a `void *`. */
#define REF__PASS(Type, object)                                                                    \
    _Generic((__typeof__(REF__TAG_OR_VOID(Type, object)))0, char * : (Type *)(void *)(object))
#define REF__TAG_OR_VOID(Type, object)                                                             \
    __extension__({                                                                                \
        typedef __typeof__(object) Ref__Given;                                                     \
        &_Generic(*(Ref__Given *)0, REF__UNTYPED((Type *)0), default                               \
                  : *(Ref__Given *)0)                                                              \
             ->ref__is_##Type;                                                                     \
    })

#endif

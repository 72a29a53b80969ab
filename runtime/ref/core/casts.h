/*
 * The checked casts in C; casts_cpp.h has the same for C++. Include ref.h.
 *
 * Each object struct starts with a union of its parent and of members that are never read:
 * `ref__type` names the struct's own type, and there is a `ref__is_T` for each type T that it can
 * stand for. A cast compiles only if that member is there. No cast evaluates `object` twice.
 */
#ifndef REF__CASTS_H
#define REF__CASTS_H

#define REF__DECLARE_CLASS(Type) REF__TABLE const RefClass ref__class_##Type
#define REF__ZERO(Type) ((Type){0})
#define REF__VARIABLE(name, value) __attribute__((__unused__)) __typeof__(value) name = (value)

/*
 * A cast needs its argument twice, for the type and for the value, so nested calls would double in
 * length at each level. To prevent that, a macro that returns an object marks its expansion with
 * REF__RETURNS. REF__NULL_LIKE is a null pointer of its argument's type. Where it finds the mark,
 * it takes the type from there and leaves the call out.
 */
enum { ref__mark };
#define REF__RETURNS(Pointer, call) ((void)((Pointer)0), (void)ref__mark, call)
#define REF__NULL_LIKE(object) ((__typeof__(REF__PICK(REF__UNPACK object, object, ~)))0)

/* A marked argument unpacks to two items, which shifts its type into the place that is picked. */
#define REF__UNPACK(...) REF__CALL_SECOND(__VA_ARGS__, ~, ~)
#define REF__CALL_SECOND(first, second, ...) second(first)
#define ref__mark(void_null) ~, REF__DROP void_null
#define REF__DROP(cast)
#define REF__PICK(...) REF__SECOND(__VA_ARGS__)
#define REF__SECOND(first, second, ...) second

/* A `char *`, or a `const char *` for a const object. */
#define REF__TAG(Type, object) (&REF__NULL_LIKE(object)->ref__is_##Type)

/* Keeps const. */
#define REF__UPCAST(Type, object)                                                                  \
    REF__CAST(__typeof__(_Generic(REF__TAG(Type, object), char *: (struct Type *)0, default: (const struct Type *)0)), object)
#define REF__CAST(Pointer, object) REF__RETURNS(Pointer, (Pointer)(const void *)(object))

#define REF__DOWNCAST(Type, object)                                                                \
    REF__RETURNS(Type *, (Type *)REF__MODEL(ref__downcast)(REF(object), &ref__class_##Type))

/*
 * Gives a function's `Ref *` result the static type of its argument. An assignment, unlike a cast,
 * draws no warning when the macro is used as a statement.
 */
#define REF__SAME_TYPE(function, object) REF__RETYPE(REF__OWN_TYPE(object), function(REF(object)))
#define REF__SAME_TYPE_IN(function, pool, object)                                                  \
    REF__RETYPE(REF__OWN_TYPE(object), function((pool), REF(object)))
#define REF__OWN_TYPE(object) __typeof__(&*REF__NULL_LIKE(object)->ref__type)
#define REF__RETYPE(Pointer, call)                                                                 \
    REF__RETURNS(Pointer, (REF__IF_ANALYZED((Pointer), (Pointer){0} =)(void *) call))

/* The assignment, which is not run, refuses a const variable and one that is for no object. */
#define REF__TAKE(function, variable)                                                              \
    REF__RETYPE(__typeof__(*(variable) = (*(variable))->ref__type), function(variable))

/* For an argument whose reference the callee takes over. */
#define REF__OWNED(object) object

/*
 * Implicit upcasts, which also take NULL and a `void *`. Only REF__READ takes a const object, and
 * only REF__PASS is for a function that may keep it.
 */
#define REF__READ(Type, object)                                                                    \
    _Generic(REF__ANY_TAG(Type, REF__NULL_LIKE(object)), default                                   \
             : (const struct Type *)REF__LOOK((const void *)(object)))
#define REF__PASS(Type, object)                                                                    \
    _Generic(REF__ANY_TAG(Type, REF__NULL_LIKE(object)), char * : (struct Type *)(void *)(object))
#define REF__CHANGE(Type, object) (struct Type *)REF__LOOK(REF__PASS(Type, object))
#define REF__LOOK(object) REF__IF_ANALYZED(CFref__look, )(object)
#define REF__ANY_TAG(Type, null)                                                                   \
    &_Generic(null, REF__UNTYPED((struct Type *)0), const void * : (const struct Type *)0, default : null)->ref__is_##Type

#endif

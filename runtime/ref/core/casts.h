/* The checked casts, in C and C++. Include ref.h. */
#ifndef REF__CASTS_H
#define REF__CASTS_H

/*
 * Each object struct starts with a union of its parent and of members that are never read:
 * `ref__type` names the struct's own type, and there is a `ref__is_T` for it and for each ancestor.
 * REF__UPCAST compiles only if that member is there, and keeps const. REF__SAME_TYPE gives a
 * `Ref *` result the static type of `object`. Neither evaluates `object` a second time.
 */
#ifdef __cplusplus
#define REF__BEGIN_DECLARATIONS extern "C" {
#define REF__END_DECLARATIONS }
extern "C++" {
template <class To> inline To *ref__upcast(void *object, char *) {
    return static_cast<To *>(object);
}
template <class To> inline const To *ref__upcast(const void *object, const char *) {
    return static_cast<const To *>(object);
}
template <class Type> inline Type ref__zero() {
    return Type();
}
}
#define REF__UPCAST(Type, tag, object)                                                             \
    ref__upcast<Type>((object), static_cast<decltype(&(object)->tag)>(nullptr))
#define REF__SAME_TYPE(object, result)                                                             \
    ref__upcast<__typeof__(*(object)->ref__type)>((result), static_cast<char *>(nullptr))
#define REF__ZERO(Type) ref__zero<Type>()
#else
#define REF__BEGIN_DECLARATIONS
#define REF__END_DECLARATIONS
#define REF__UPCAST(Type, tag, object)                                                             \
    ((__typeof__(_Generic(&(object)->tag, char *: (Type *)0, default: (const Type *)0)))(          \
        const void *)(object))
/* An assignment, unlike a cast, draws no warning when the macro is used as a statement. */
#define REF__SAME_TYPE(object, result) ((__typeof__(&*(object)->ref__type)){0} = (void *)(result))
#define REF__ZERO(Type) ((Type){0})
#endif

#endif

/*
 * The checked casts of casts.h, for C++. Include ref.h.
 *
 * An object is a pointer, or anything with `->` that converts to one. Types are named from the
 * global namespace, so that a `using namespace` with its own Ref or Node does no harm.
 */
#ifndef REF__CASTS_CPP_H
#define REF__CASTS_CPP_H

extern "C++" {
struct Ref;

/* For each object type: `tag` takes only what can stand for it, and `cls` gives its class. */
template <class Type> struct Ref__Traits;

template <> struct Ref__Traits<Ref> {
    template <class From> static auto tag(From &object) -> decltype(&object->ref__is_Ref);
};

template <class Type> using Ref__Same = Type;
template <class Type> Type &ref__some();
template <class Type> Type ref__pointee(Type *);
template <class To> To *ref__like(char *);
template <class To> const To *ref__like(const char *);

/* `To *`, const if the object is. There is no such type if it cannot stand for a `To`. */
template <class To, class From>
using Ref__Upcast = decltype(ref__like<To>(Ref__Traits<To>::tag(ref__some<From>())));

template <class To, class From> inline Ref__Upcast<To, From> ref__upcast(From &&object) {
    const void *address = object;
    return static_cast<To *>(const_cast<void *>(address));
}

template <class From> inline const From &ref__owned(const From &object) {
    static_assert(__is_trivially_copyable(From),
                  "a smart pointer releases its own reference: reset it, or ref_retain it first");
    return object;
}

/* Implicit upcasts: a parameter that takes whatever can stand for a `Type`, which may be const. */
template <class Type> struct Ref__Converted {
    using Plain = decltype(ref__pointee(ref__some<Type>().ref__type));
    Type *pointer;

    template <class From, class = decltype(ref__some<Type *>() = Ref__Upcast<Plain, From>())>
    Ref__Converted(From &&object) : pointer(ref__upcast<Plain>(object)) {}
    Ref__Converted(decltype(nullptr)) : pointer(nullptr) {}
    template <class Void, class = decltype(static_cast<Type *>(ref__some<Void *>())),
              class = decltype(ref__some<const void *const *>() = ref__some<Void **>())>
    Ref__Converted(Void *address) : pointer(static_cast<Type *>(address)) {}
};
}

/* Starts a converting overload. It is a template, so that the C function wins whenever it fits. */
#define REF__OVERLOAD template <class = void> static inline

/* Makes a template of a macro. Undefine that, or it would break any member of the same name. */
#define REF__TEMPLATE(...) REF__MARKED_TEMPLATE(, __VA_ARGS__)
#define REF__MARKED_TEMPLATE(attribute, name, parameters, ...)                                     \
    extern "C++" template <class Object = void, class Other = void>                                \
    attribute inline auto(name) parameters->decltype(name(__VA_ARGS__)) {                          \
        return name(__VA_ARGS__);                                                                  \
    }

#define REF__DECLARE_CLASS(Type)                                                                   \
    REF__TABLE const RefClass ref__class_##Type;                                                   \
    extern "C++" {                                                                                 \
    template <> struct Ref__Traits<::Type> {                                                       \
        template <class Ref__From>                                                                 \
        static auto tag(Ref__From &object) -> decltype(&object->ref__is_##Type);                   \
        static const RefClass *cls() {                                                             \
            return &ref__class_##Type;                                                             \
        }                                                                                          \
    };                                                                                             \
    }                                                                                              \
    struct Type

#define REF__ZERO(Type) Ref__Same<Type>()
#define REF__VARIABLE(name, value) __attribute__((__unused__)) auto name = (value)
#define REF__UPCAST(Type, object) ref__upcast<::Type>((object))
#define REF__PASS(Type, object) Ref__Converted<::Type>((object)).pointer
#define REF__DOWNCAST(Type, object)                                                                \
    static_cast<::Type *>(REF__MODEL(ref__downcast)(REF(object), &ref__class_##Type))
#define REF__SAME_TYPE(function, object) REF__RETYPE(object, function(REF(object)))
#define REF__SAME_TYPE_IN(function, pool, object) REF__RETYPE(object, function(pool, REF(object)))
#define REF__RETYPE(object, call) reinterpret_cast<decltype(+(object)->ref__type)>(call)
#define REF__TAKE(function, variable)                                                              \
    (void(REF(*(variable))), reinterpret_cast<decltype(+*(variable))>(function(variable)))
#define REF__OWNED(object) ref__owned((object))

#endif

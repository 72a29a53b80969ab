/**
 * @file
 * refgen's objects in C++17: pointers that count, pools that close, and lambdas as callbacks.
 *
 * It needs neither exceptions nor RTTI. Wherever it takes an object, a raw pointer or a Ptr of a
 * subclass will do.
 */
#ifndef REF__HPP
#define REF__HPP

#include "ref/generated.h"
#ifndef REF__WITHOUT_EVENTS
#include "ref/events.h"
#endif

#include <cstddef>
#include <functional>
#include <new>
#include <tuple>
#include <type_traits>
#include <utility>

namespace refgen {

template <class T> class Ptr;
template <class T> Ptr<T> adopt(T *owned) noexcept;

/* The object as a `T *`, if it can stand for one. The second form needs no definition of `T`. */
template <class T, class From, class Upcast = Ref__Upcast<std::remove_const_t<T>, const From>>
std::enable_if_t<std::is_convertible_v<Upcast, T *>, T *> ref__fit(const From &from, int) noexcept {
    return ref__upcast<std::remove_const_t<T>>(from);
}
template <class T> T *ref__fit(std::add_pointer_t<T> same, long) noexcept {
    return same;
}

template <class T, class From> using Ref__IfFits = decltype(ref__fit<T>(std::declval<From>(), 0));

/* A const object is counted like any other. */
inline ::Ref *ref__header(const void *object) noexcept {
    return static_cast<::Ref *>(const_cast<void *>(object));
}

/** Holds one reference to an object, or nothing. `T` need only be declared. */
template <class T> class Ptr {
  public:
    Ptr() noexcept = default;
    Ptr(std::nullptr_t) noexcept {}
    Ptr(const Ptr &other) noexcept : Ptr(other.object) {}

    /** Retains the object. */
    template <class From, class = Ref__IfFits<T, const From>>
    Ptr(const From &from) noexcept : object(ref__fit<T>(from, 0)) {
        ref__retain(ref__header(object));
    }

    Ptr(Ptr &&other) noexcept : object(other.detach()) {}

    template <class U, class = Ref__IfFits<T, U *>>
    Ptr(Ptr<U> &&other) noexcept : object(ref__fit<T>(other.detach(), 0)) {}

    ~Ptr() {
        ref__release(ref__header(object));
    }

    Ptr &operator=(Ptr other) noexcept {
        swap(other);
        return *this;
    }

    void swap(Ptr &other) noexcept {
        std::swap(object, other.object);
    }
    friend void swap(Ptr &a, Ptr &b) noexcept {
        a.swap(b);
    }

    /** The object, borrowed. */
    T *get() const noexcept {
        return object;
    }
    T *operator->() const noexcept {
        return object;
    }
    operator T *() const noexcept {
        return object;
    }

    template <class U, class = Ref__IfFits<U, T *>> operator U *() const noexcept {
        return ref__fit<U>(object, 0);
    }

    /** Releases the object. */
    void reset() noexcept {
        *this = nullptr;
    }

    /** Hands the reference to the caller, who must release it. */
    [[nodiscard]] T *detach() noexcept {
        return std::exchange(object, nullptr);
    }

  private:
    friend Ptr adopt<T>(T *owned) noexcept;

    T *object = nullptr;
};

/** Takes over a reference that the caller owns, such as the result of `new`. */
template <class T> Ptr<T> adopt(T *owned) noexcept {
    Ptr<T> result;
    result.object = owned;
    return result;
}

/* The addresses of a Ptr and of another Ptr or a raw pointer, whatever their types. */
template <class T, class U> auto ref__addresses(const Ptr<T> &a, const Ptr<U> &b) noexcept {
    return std::pair<const void *, const void *>(a.get(), b.get());
}
template <class T, class U> auto ref__addresses(const Ptr<T> &a, U *b) noexcept {
    return std::pair<const void *, const void *>(a.get(), b);
}
template <class T, class U> auto ref__addresses(U *a, const Ptr<T> &b) noexcept {
    return std::pair<const void *, const void *>(a, b.get());
}

template <class A, class B>
using Ref__IfComparable = decltype(ref__addresses(std::declval<A>(), std::declval<B>()), true);

/* A Ptr equals any pointer to the same object, and is ordered by address. */

template <class A, class B> Ref__IfComparable<A, B> operator==(const A &a, const B &b) noexcept {
    auto [left, right] = ref__addresses(a, b);
    return left == right;
}
template <class A, class B> Ref__IfComparable<A, B> operator!=(const A &a, const B &b) noexcept {
    return !(a == b);
}
template <class A, class B> Ref__IfComparable<A, B> operator<(const A &a, const B &b) noexcept {
    auto [left, right] = ref__addresses(a, b);
    return std::less<const void *>()(left, right);
}
template <class A, class B> Ref__IfComparable<A, B> operator>(const A &a, const B &b) noexcept {
    return b < a;
}
template <class A, class B> Ref__IfComparable<A, B> operator<=(const A &a, const B &b) noexcept {
    return !(b < a);
}
template <class A, class B> Ref__IfComparable<A, B> operator>=(const A &a, const B &b) noexcept {
    return !(a < b);
}
template <class T> bool operator==(const Ptr<T> &a, std::nullptr_t) noexcept {
    return !a;
}
template <class T> bool operator==(std::nullptr_t, const Ptr<T> &b) noexcept {
    return !b;
}
template <class T> bool operator!=(const Ptr<T> &a, std::nullptr_t) noexcept {
    return a.get();
}
template <class T> bool operator!=(std::nullptr_t, const Ptr<T> &b) noexcept {
    return b.get();
}

/** Refers to an object without keeping it alive. `T` need only be declared. */
template <class T> class Weak {
  public:
    Weak() noexcept = default;
    Weak(std::nullptr_t) noexcept {}
    Weak(const Weak &other) noexcept : Weak(other.lock()) {}
    Weak(Weak &&other) noexcept : weak(std::exchange(other.weak, RefWeak{})) {}

    template <class U, class = Ref__IfFits<T, U *>>
    Weak(const Weak<U> &other) noexcept : Weak(other.lock()) {}

    template <class From, class = Ref__IfFits<T, const From>> Weak(const From &from) noexcept {
        ref__weak_set(&weak, ref__header(ref__fit<T>(from, 0)));
    }

    ~Weak() {
        ref_weak_clear(&weak);
    }

    Weak &operator=(Weak other) noexcept {
        swap(other);
        return *this;
    }

    void swap(Weak &other) noexcept {
        std::swap(weak, other.weak);
    }
    friend void swap(Weak &a, Weak &b) noexcept {
        a.swap(b);
    }

    /** Lets go of the object. */
    void reset() noexcept {
        ref_weak_clear(&weak);
    }

    /** The object, or an empty Ptr once it has died. */
    Ptr<T> lock() const noexcept {
        void *target = ref__try_retain(weak.ref__target) ? weak.ref__target : nullptr;
        return adopt(static_cast<T *>(target));
    }

  private:
    RefWeak weak{};
};

/** A pool that is current until its scope ends. `name` must outlive it. */
class Pool {
  public:
    explicit Pool(const char *name) noexcept : pool(ref_pool_push(name)) {}
    Pool(const Pool &) = delete;
    Pool &operator=(const Pool &) = delete;
    ~Pool() {
        ref_pool_pop(pool);
    }

    /** For ref_pool_clear() and the like. */
    operator RefPool() const noexcept {
        return pool;
    }

  private:
    RefPool pool;
};

/** The object if it is a `T`, else null. Borrowed, and const if the argument is. */
template <class T, class From> auto cast(const From &object) noexcept {
    auto *any = ref__upcast<::Ref>(object);
    using Plain = std::remove_const_t<T>;
    using Result = decltype(ref__like<Plain>(&any->ref__is_Ref));
    void *found = ref__header(any);
    if constexpr (!std::is_same_v<Plain, ::Ref>) {
        found = REF__MODEL(ref__downcast)(any, Ref__Traits<Plain>::cls());
    }
    return static_cast<std::conditional_t<std::is_const_v<T>, T *, Result>>(found);
}

#ifndef REF__WITHOUT_EVENTS
/*
 * What a callback returns for the `value` that its function returned. The caller does not own an
 * object, and a smart pointer may hold the last reference, so the pool takes one first.
 */
template <class Result, class Value, class Object = std::remove_pointer_t<Result>,
          class = decltype(std::declval<Object>().ref__type)>
Result ref__lend(Value &&value, int) noexcept {
    Result object = Ref__Converted<Object>(std::forward<Value>(value)).pointer;
    return std::is_class_v<std::decay_t<Value>> ? ref_autorelease(ref_retain(object)) : object;
}
template <class Result, class Value> Result ref__lend(Value &&value, long) noexcept {
    constexpr bool borrowed = std::is_pointer_v<Result> || std::is_same_v<Result, ::RefBytes>;
    static_assert(!borrowed || std::is_trivially_destructible_v<Value>,
                  "this result would point into a temporary: return what outlives the call");
    return std::forward<Value>(value);
}

/* Calls a `Callable` with all the parameters of a callback's function but the last, its context. */
template <class Callable, class Function, class Indexes> struct Ref__Caller;

template <class Callable, class Result, class... Parameters, std::size_t... index>
struct Ref__Caller<Callable, Result (*)(Parameters...), std::index_sequence<index...>> {
    template <std::size_t at> using At = std::tuple_element_t<at, std::tuple<Parameters...>>;

    static Result call(At<index>... arguments, void *context) noexcept {
        Callable &callable = *static_cast<Callable *>(context);
        if constexpr (std::is_void_v<Result>) {
            callable(arguments...);
        } else {
            return ref__lend<Result>(callable(arguments...), 0);
        }
    }
};

template <class Result, class... Parameters>
std::make_index_sequence<sizeof...(Parameters) - 1> ref__indexes(Result (*)(Parameters...));

/**
 * An autoreleased callback of type `T` that owns a copy of `function`, or null when out of memory.
 * Its clones share that copy. An exception that leaves the function ends the program.
 */
template <class T, class Function> T *callback(Function &&function) {
    using Callable = std::decay_t<Function>;
    using Signature = decltype(T::ref__function);
    using Caller = Ref__Caller<Callable, Signature, decltype(ref__indexes(Signature()))>;
    Callable *context = new (std::nothrow) Callable(std::forward<Function>(function));
    if (!context) {
        ref__fail(REF_ERROR_MEMORY);
        return nullptr;
    }
    void *made = ref__callback_new(
        Ref__Traits<T>::cls(), reinterpret_cast<Ref__Function>(&Caller::call), context,
        [](void *dead) noexcept { delete static_cast<Callable *>(dead); }, true);
    if (!made) {
        delete context;
    }
    return static_cast<T *>(made);
}
#endif

} // namespace refgen

/** Hashes by identity, as `==` compares. */
template <class T> struct std::hash<refgen::Ptr<T>> {
    std::size_t operator()(const refgen::Ptr<T> &object) const noexcept {
        return std::hash<const void *>()(object.get());
    }
};

#endif

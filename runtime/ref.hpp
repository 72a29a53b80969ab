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

/* Names a type only if a `From` can stand for a `T *`. */
template <class T, class From>
using Ref__IfFits =
    std::enable_if_t<std::is_convertible_v<Ref__Upcast<std::remove_const_t<T>, From>, T *>>;

/* A const object is counted like any other. */
inline ::Ref *ref__header(const void *object) noexcept {
    return static_cast<::Ref *>(const_cast<void *>(object));
}

/** Holds one reference to an object, or nothing. */
template <class T> class Ptr {
  public:
    Ptr() noexcept = default;
    Ptr(std::nullptr_t) noexcept {}
    Ptr(const Ptr &other) noexcept : Ptr(other.object) {}

    /** Retains the object. */
    template <class From, class = Ref__IfFits<T, const From>>
    Ptr(const From &from) noexcept : object(ref__upcast<std::remove_const_t<T>>(from)) {
        ref__retain(ref__header(object));
    }

    Ptr(Ptr &&other) noexcept : object(other.detach()) {}

    template <class U, class = Ref__IfFits<T, U *>>
    Ptr(Ptr<U> &&other) noexcept : object(ref__upcast<std::remove_const_t<T>>(other.detach())) {}

    ~Ptr() {
        ref__release(ref__header(object));
    }

    Ptr &operator=(Ptr other) noexcept {
        std::swap(object, other.object);
        return *this;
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
        return ref__upcast<std::remove_const_t<U>>(object);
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

/* A Ptr equals any pointer to the same object, whatever their types. */

template <class T, class U> bool operator==(const Ptr<T> &a, const Ptr<U> &b) noexcept {
    return ref__header(a.get()) == ref__header(b.get());
}
template <class T, class U> bool operator==(const Ptr<T> &a, U *b) noexcept {
    return ref__header(a.get()) == ref__header(b);
}
template <class T, class U> bool operator==(U *a, const Ptr<T> &b) noexcept {
    return ref__header(a) == ref__header(b.get());
}
template <class T, class U> bool operator!=(const Ptr<T> &a, const Ptr<U> &b) noexcept {
    return !(a == b);
}
template <class T, class U> bool operator!=(const Ptr<T> &a, U *b) noexcept {
    return !(a == b);
}
template <class T, class U> bool operator!=(U *a, const Ptr<T> &b) noexcept {
    return !(b == a);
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

/** Orders by address, for std::map and std::set. */
template <class T, class U> bool operator<(const Ptr<T> &a, const Ptr<U> &b) noexcept {
    return std::less<const void *>()(a.get(), b.get());
}

/** Refers to an object without keeping it alive. */
template <class T> class Weak {
  public:
    Weak() noexcept = default;
    Weak(std::nullptr_t) noexcept {}
    Weak(const Weak &other) noexcept : Weak(other.lock()) {}
    Weak(Weak &&other) noexcept : weak(std::exchange(other.weak, RefWeak{})) {}

    template <class U, class = Ref__IfFits<T, U *>>
    Weak(const Weak<U> &other) noexcept : Weak(other.lock()) {}

    template <class From, class = Ref__IfFits<T, const From>> Weak(const From &from) noexcept {
        ref__weak_set(&weak, ref__header(ref__upcast<::Ref>(from)));
    }

    ~Weak() {
        ref_weak_clear(&weak);
    }

    Weak &operator=(Weak other) noexcept {
        std::swap(weak, other.weak);
        return *this;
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
        found = ref__downcast(any, Ref__Traits<Plain>::cls());
    }
    return static_cast<std::conditional_t<std::is_const_v<T>, T *, Result>>(found);
}

#ifndef REF__WITHOUT_EVENTS
/* The caller of a callback does not own its result, so a Ptr's reference goes to the pool. */
template <class Value> Value &&ref__lend(Value &&value) noexcept {
    return std::forward<Value>(value);
}
template <class T> T *ref__lend(Ptr<T> &&object) noexcept {
    return static_cast<T *>(static_cast<void *>(ref_autorelease(ref__header(object.detach()))));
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
            using Upcast = typename Ref__Parameter<Ref__Argument, Result>::type;
            Upcast result = ref__lend(callable(arguments...));
            return result;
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

template <class T> struct Ref__Holder<refgen::Ptr<T>> { static const bool releases = true; };

/** Hashes by identity, as `==` compares. */
template <class T> struct std::hash<refgen::Ptr<T>> {
    std::size_t operator()(const refgen::Ptr<T> &object) const noexcept {
        return std::hash<const void *>()(object.get());
    }
};

#endif

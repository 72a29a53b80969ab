/*
 * Atomic operations on plain integers and pointers. An `order` is RELAXED, ACQUIRE, RELEASE or
 * ACQ_REL. EXCHANGE, ADD, SUB and OR give the value from before. REPLACE stores `value` if the
 * place holds `*expected`; else, or by chance, it updates `*expected` and gives false.
 */
#ifndef REF__PORT_ATOMICS_H
#define REF__PORT_ATOMICS_H

#if defined(REF_NO_THREADS) || (defined(__wasi__) && !defined(_REENTRANT))
#define REF__ONE_THREAD
#endif

#ifndef REF__ONE_THREAD
#define REF__ATOMIC_LOAD(place, order) __atomic_load_n(place, __ATOMIC_##order)
#define REF__ATOMIC_STORE(place, value, order) __atomic_store_n(place, value, __ATOMIC_##order)
#define REF__ATOMIC_EXCHANGE(place, value, order)                                                  \
    __atomic_exchange_n(place, value, __ATOMIC_##order)
#define REF__ATOMIC_ADD(place, value, order) __atomic_fetch_add(place, value, __ATOMIC_##order)
#define REF__ATOMIC_SUB(place, value, order) __atomic_fetch_sub(place, value, __ATOMIC_##order)
#define REF__ATOMIC_OR(place, value, order) __atomic_fetch_or(place, value, __ATOMIC_##order)
#define REF__ATOMIC_REPLACE(place, expected, value, order)                                         \
    __atomic_compare_exchange_n(place, expected, value, 1, __ATOMIC_##order, __ATOMIC_RELAXED)
#else /* small processors have no such instructions, nor a library that stands in */
#define REF__ATOMIC_CHANGE(place, operation, value)                                                \
    __extension__({                                                                                \
        __typeof__(place) ref__place = (place);                                                    \
        __typeof__(*ref__place) ref__before = *ref__place;                                         \
        *ref__place operation(value);                                                              \
        ref__before;                                                                               \
    })
#define REF__ATOMIC_LOAD(place, order) (*(place))
#define REF__ATOMIC_STORE(place, value, order) ((void)(*(place) = (value)))
#define REF__ATOMIC_EXCHANGE(place, value, order) REF__ATOMIC_CHANGE(place, =, value)
#define REF__ATOMIC_ADD(place, value, order) REF__ATOMIC_CHANGE(place, +=, value)
#define REF__ATOMIC_SUB(place, value, order) REF__ATOMIC_CHANGE(place, -=, value)
#define REF__ATOMIC_OR(place, value, order) REF__ATOMIC_CHANGE(place, |=, value)
#define REF__ATOMIC_REPLACE(place, expected, value, order)                                         \
    (*(place) == *(expected) ? (*(place) = (value), 1) : (*(expected) = *(place), 0))
#endif

#endif

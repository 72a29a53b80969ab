/*
 * A name that no other has. Clang's -Wpedantic objects to __COUNTER__: version 23 allows it in a
 * system header, and 22 needs the pragmas, which do not reach into another macro's argument.
 */
#ifndef REF__PORT_COUNTER_H
#define REF__PORT_COUNTER_H

#if defined(__clang__) && __clang_major__ >= 19
#if __INCLUDE_LEVEL__
#pragma clang system_header
#endif
#define REF__UNIQUE(prefix)                                                                        \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wc2y-extensions\"")      \
        REF__JOIN(prefix, __COUNTER__) _Pragma("clang diagnostic pop")
#else
#define REF__UNIQUE(prefix) REF__JOIN(prefix, __COUNTER__)
#endif

#endif

/* The part of port.h that public headers need, so it includes little and its names are private. */
#ifndef REF__PORT_COMPILER_H
#define REF__PORT_COMPILER_H

#include "analyzer.h"
#include "atomics.h"
#include "layout.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
#define REF__BEGIN_DECLARATIONS extern "C" {
#define REF__END_DECLARATIONS }
#else
#define REF__BEGIN_DECLARATIONS
#define REF__END_DECLARATIONS
#endif

#define REF__PASTE(a, b) a##b
#define REF__JOIN(a, b) REF__PASTE(a, b)
#define REF__LIKELY(condition) __builtin_expect(!!(condition), 1)
#define REF__ALWAYS_INLINE static inline __attribute__((__always_inline__))

/* The function's argument number `at` is a format, and the values follow it. */
#ifdef __MINGW_PRINTF_FORMAT
#define REF__PRINTF(at) __attribute__((__format__(__MINGW_PRINTF_FORMAT, at, (at) + 1)))
#else
#define REF__PRINTF(at) __attribute__((__format__(__printf__, at, (at) + 1)))
#endif

/* The associations of a _Generic for what may point to anything. */
#if defined(__STDC_VERSION__) && __STDC_VERSION__ >= 202311L
#define REF__UNTYPED(result) void * : result, __typeof__(nullptr) : result
#else
#define REF__UNTYPED(result) void * : result
#endif

/* Marks a function of a part that `refgen runtime --for` left out, so that a call fails to build.
 */
#if __has_attribute(__error__)
#define REF__LEFT_OUT(part)                                                                        \
    __attribute__((__error__("this runtime lacks a part: add `--with " part "` to refgen "         \
                             "runtime")))
#else
#define REF__LEFT_OUT(part)
#endif

/* Whether accessors check their object. A build that is meant for debugging needs no flag. */
#if !defined(REF_NO_DEBUG) &&                                                                      \
    (defined(REF_CHECK_ACCESS) || (!defined(__OPTIMIZE__) && !defined(NDEBUG)))
#define REF__CHECKS_ACCESS 1
#else
#define REF__CHECKS_ACCESS 0
#endif

#define REF__MUST_CHECK __attribute__((__warn_unused_result__))
#define REF__DEPRECATED(advice) __attribute__((__deprecated__(advice)))
#define REF__ALLOW_DEPRECATED                                                                      \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
#define REF__END_ALLOW_DEPRECATED _Pragma("GCC diagnostic pop")

/* Before, and after, users' static initialisers. Apple's linker goes by the order of files. */
#ifdef __APPLE__
#define REF__AT_LOAD __attribute__((__constructor__))
#define REF__AT_UNLOAD __attribute__((__destructor__))
#else
#define REF__AT_LOAD __attribute__((__constructor__(101)))
#define REF__AT_UNLOAD __attribute__((__destructor__(101)))
#endif

/* Where the current function returns to, or NULL where code has no addresses. */
#ifdef __wasm__
#define REF__CALLER() NULL
#else
#define REF__CALLER() __builtin_return_address(0)
#endif

/*
 * In a shared library the default TLS model makes a call for each access. The fast model takes a
 * little of the space that glibc sets aside at start-up; REF_DYNAMIC_TLS opts out of it.
 */
#if defined(REF__ONE_THREAD)
#define REF__THREAD_LOCAL
#elif defined(__GLIBC__) && !defined(REF_DYNAMIC_TLS)
#define REF__THREAD_LOCAL __thread __attribute__((__tls_model__("initial-exec")))
#else
#define REF__THREAD_LOCAL __thread
#endif

/* Declares a table. For a DLL of clang-cl's, CMake adds dllexport or dllimport to this. */
#ifndef REF__TABLE
#define REF__TABLE extern
#endif

/* Declares `ref__thread`, the one thread-local variable that inline code reads. */
#if defined(_WIN32) && !defined(REF__ONE_THREAD) /* where another DLL cannot reach a variable */
#define REF__DECLARE_THREAD(Type) Type *ref__own_thread(void) __attribute__((__const__))
#define ref__thread (*ref__own_thread())
#else
#define REF__DECLARE_THREAD(Type) extern REF__THREAD_LOCAL Type ref__thread
#endif

#endif

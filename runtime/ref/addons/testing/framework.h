/* cmocka, with those of its names out of the way that a schema may also use. */
#ifndef REF__TESTING_FRAMEWORK_H
#define REF__TESTING_FRAMEWORK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define CheckParameterEvent Ref__CheckParameterEvent
#define CheckParameterValue Ref__CheckParameterValue
#define GroupTest Ref__GroupTest
#define SourceLocation Ref__SourceLocation
#define UnitTest Ref__UnitTest
#define UnitTestFunction Ref__UnitTestFunction
#define UnitTestFunctionType Ref__UnitTestFunctionType
#define mock_assert ref__mock_assert
#define print_error ref__print_error
#define print_message ref__print_message

#include <cmocka.h>

#undef CheckParameterEvent
#undef CheckParameterValue
#undef GroupTest
#undef SourceLocation
#undef UnitTest
#undef UnitTestFunction
#undef UnitTestFunctionType
#undef mock_assert
#undef print_error
#undef print_message

static inline void ref__framework_fail(const char *message) {
    _assert_true(0, message, __FILE__, __LINE__); /* fail_msg() would not reach XML or TAP output */
}

static inline void ref__framework_skip(void) {
    skip();
}

/* An extern's header is free to use these words. */
#undef fail
#undef mock
#undef skip

#endif

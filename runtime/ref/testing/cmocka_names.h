/* cmocka, with those of its names out of the way that a schema may also use. */
#ifndef REF__CMOCKA_NAMES_H
#define REF__CMOCKA_NAMES_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define CMCallbacks Ref__CMCallbacks
#define CM_OUTPUT_STANDARD REF__CM_OUTPUT_STANDARD
#define CMockaValueData Ref__CMockaValueData
#define CheckIntParameterValue Ref__CheckIntParameterValue
#define CheckParameterEvent Ref__CheckParameterEvent
#define CheckParameterEventData Ref__CheckParameterEventData
#define CheckParameterValue Ref__CheckParameterValue
#define CheckParameterValueData Ref__CheckParameterValueData
#define CheckUintParameterValue Ref__CheckUintParameterValue
#define GroupTest Ref__GroupTest
#define SourceLocation Ref__SourceLocation
#define UnitTest Ref__UnitTest
#define UnitTestFunction Ref__UnitTestFunction
#define UnitTestFunctionType Ref__UnitTestFunctionType
#define mock_assert ref__mock_assert
#define print_error ref__print_error
#define print_message ref__print_message

#include <cmocka.h>

#undef CMCallbacks
#undef CM_OUTPUT_STANDARD
#undef CMockaValueData
#undef CheckIntParameterValue
#undef CheckParameterEvent
#undef CheckParameterEventData
#undef CheckParameterValue
#undef CheckParameterValueData
#undef CheckUintParameterValue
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

/* An extern's header, or a struct's member, is free to use these words. */
#undef EXPECT_ALWAYS
#undef EXPECT_MAYBE
#undef fail
#undef has_mock
#undef mock
#undef skip
#undef stop

#endif

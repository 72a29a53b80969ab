/* The whole of the support for generated tests. interface.h says what it offers them. */
#ifndef REF__TESTING_H
#define REF__TESTING_H

#include "interface.h"

/* Each part includes those that it uses. */
#include "check_clone.h"
#include "check_inverse.h"
#include "check_lifetime.h"
#include "check_undo.h"
#include "check_value_keys.h"
#include "fail_allocations.h"
#include "runner.h"

#endif

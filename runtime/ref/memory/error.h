/* How a call says that it failed. Include ref.h. */
#ifndef REF__MEMORY_ERROR_H
#define REF__MEMORY_ERROR_H

#include "../port/compiler.h"

REF__BEGIN_DECLARATIONS

/** Why a call returned NULL or false. A call that fails changes nothing and leaks nothing. */
typedef enum RefError {
    REF_ERROR_NONE,
    REF_ERROR_MEMORY,   /**< An allocation failed. */
    REF_ERROR_ARGUMENT, /**< NULL for a required value, a dying object, or no such element. */
    REF_ERROR_HOOK      /**< An init hook, a clone hook or an extern's `copy` refused. */
} RefError;

/** The cause of this thread's latest failure. Like `errno`, success does not reset it. */
RefError ref_last_error(void);

/* Sets the thread's last error, and returns false. */
bool ref__fail(RefError error);

REF__END_DECLARATIONS

#endif

/**
 * @file
 * The refgen runtime: reference counts, autorelease pools and operations on any object.
 *
 * Three words describe ownership:
 *  - autoreleased: held by the current pool; retain it to keep it.
 *  - owned: the caller releases it.
 *  - borrowed: lasts while its holder keeps it. Every argument and every getter's result is.
 *
 * A macro's `object` is a pointer to any object type, and may be null. The macro evaluates it once
 * and does not compile for other pointers. Names with a double underscore are private.
 */
#ifndef REF__H
#define REF__H

#include "ref/core/public.h"

#include "ref/containers/public.h"

#include "ref/graph/public.h"

#include "ref/inspect/public.h"

/* Last, since it may turn the rest of its file into a system header. */
#include "ref/port/counter.h"

#endif

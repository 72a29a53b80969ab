/* The refgen runtime. Its parts make one translation unit, so that they inline into each other. */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE /* getentropy() */
#endif

#include "ref/internal.h"

/* NOLINTBEGIN(bugprone-suspicious-include) */
// clang-format off
#include "ref/platform.c"
#include "ref/thread.c"
#include "ref/allocator.c"
#include "ref/chunk.c"
#include "ref/slab.c"
#include "ref/memory.c"
#include "ref/class.c"
#include "ref/count.c"
#include "ref/weak.c"
#include "ref/text.c"
#include "ref/item.c"
#include "ref/list.c"
#include "ref/hashing.c"
#include "ref/table.c"
#include "ref/walk.c"
#include "ref/watch.c"
#include "ref/object.c"
#include "ref/destroy.c"
#include "ref/pool.c"
#include "ref/clone.c"
#include "ref/equal.c"
#include "ref/hash.c"
#include "ref/print.c"
#include "ref/share.c"
#include "ref/check.c"
#include "ref/leaks.c"
#include "ref/lifetime.c"
// clang-format on
/* NOLINTEND(bugprone-suspicious-include) */

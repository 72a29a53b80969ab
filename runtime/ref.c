/*
 * The refgen runtime. Its parts make one translation unit, so that they inline into each other.
 *
 * Each folder is a layer. It uses the layers before it through their headers, and those after it
 * only through ref/upward.h. Within a folder, a part may use the parts before it.
 */

/* NOLINTBEGIN(bugprone-suspicious-include) */
// clang-format off
#include "ref/port/port.h"
#include "ref/port/port.c"

#include "ref/memory/memory.h"
#include "ref/memory/thread.c"
#include "ref/memory/allocator.c"
#include "ref/memory/chunk.c"
#include "ref/memory/slab.c"
#include "ref/memory/memory.c"

#include "ref/core/core.h"
#include "ref/core/class.c"
#include "ref/core/modules.c"
#include "ref/core/count.c"
#include "ref/core/weak.c"
#include "ref/core/object.c"
#include "ref/core/destroy.c"
#include "ref/core/pool.c"

#include "ref/containers/containers.h"
#include "ref/containers/text.c"
#include "ref/containers/item.c"
#include "ref/containers/union.c"
#include "ref/containers/list.c"
#include "ref/containers/sort.c"
#include "ref/containers/hashing.c"
#include "ref/containers/table.c"

#include "ref/events/events.h"
#include "ref/events/callback.c"
#include "ref/events/signal.c"

#include "ref/graph/graph.h"
#include "ref/graph/walk.c"
#include "ref/graph/watch.c"
#include "ref/graph/copies.c"
#include "ref/graph/copy.c"
#include "ref/graph/clone.c"
#include "ref/graph/equal.c"
#include "ref/graph/hash.c"
#include "ref/graph/print.c"
#include "ref/graph/share.c"
#include "ref/graph/cycles.c"

#include "ref/debug/debug.h"
#include "ref/debug/trace.c"
#include "ref/debug/record.c"
#include "ref/debug/quarantine.c"
#include "ref/debug/check.c"
#include "ref/debug/leaks.c"

#include "ref/host/host.h"
#include "ref/host/lifetime.c"
// clang-format on
/* NOLINTEND(bugprone-suspicious-include) */

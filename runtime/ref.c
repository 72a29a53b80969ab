/*
 * The refgen runtime. Its files make one translation unit, so that they inline into each other.
 *
 * Each folder is a layer, and names only the layers before it. Where a layer needs something done
 * by a later one, it declares a hook, which the later one fills in.
 */

/* NOLINTBEGIN(bugprone-suspicious-include) */
// clang-format off
#include "ref/port/port.c"

#include "ref/memory/error.c"
#include "ref/memory/allocator.c"
#include "ref/memory/chunk.c"
#include "ref/memory/slab.c"
#include "ref/memory/memory.c"
#include "ref/memory/thread.c"

#include "ref/core/class.c"
#include "ref/core/count.c"
#include "ref/core/weak.c"
#include "ref/core/text.c"
#include "ref/core/object.c"
#include "ref/core/clone.c"
#include "ref/core/destroy.c"
#include "ref/core/pool.c"
#include "ref/core/lifetime.c"

#include "ref/tables/types.c"
#include "ref/tables/modules.c"

#ifndef REF_NO_DEBUG
#include "ref/debug/trace.c"
#include "ref/debug/record.c"
#include "ref/debug/stopped_methods.c"
#include "ref/debug/quarantine.c"
#include "ref/debug/stale_text.c"
#include "ref/debug/counts.c"
#include "ref/debug/leaks.c"
#ifndef REF__WITHOUT_GRAPH
#include "ref/debug/leaked_graphs.c"
#endif
#include "ref/debug/hooks.c"
#endif

#include "ref/containers/item.c"
#include "ref/containers/union.c"
#include "ref/containers/loop.c"
#include "ref/containers/list.c"
#include "ref/containers/sort.c"
#include "ref/containers/hashing.c"
#include "ref/containers/table.c"
#include "ref/containers/fields.c"
#include "ref/containers/recording.c"
#include "ref/containers/ancestors.c"
#include "ref/containers/inverse.c"

#include "ref/graph/children.c"
#include "ref/graph/watch.c"
#include "ref/graph/copy_map.c"
#include "ref/graph/copy_fields.c"
#include "ref/graph/clone.c"
#include "ref/graph/equal.c"
#include "ref/graph/hash.c"
#include "ref/graph/immutable.c"
#include "ref/graph/share.c"
#include "ref/graph/cycles.c"

#include "ref/events/callback.c"
#include "ref/events/signal.c"
#include "ref/events/copy_callbacks.c"

#include "ref/inspect/buffer.c"
#include "ref/inspect/powers.c"
#include "ref/inspect/number.c"
#include "ref/inspect/value.c"
#include "ref/inspect/place.c"
#include "ref/inspect/edit.c"
#include "ref/inspect/format.c"
#include "ref/inspect/numbering.c"
#include "ref/inspect/print.c"
#include "ref/inspect/symbols.c"
// clang-format on
/* NOLINTEND(bugprone-suspicious-include) */

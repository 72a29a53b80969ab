/* The checks and the report of REF_DEBUG. Earlier layers call the checks through upward.h. */
#ifndef REF__DEBUG_H
#define REF__DEBUG_H

#include "../graph/graph.h"

INTERNAL void quarantine_trim(size_t allowed_bytes);
INTERNAL void leaks_report(bool alone);

#endif

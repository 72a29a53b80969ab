/* The checks and the report of REF_DEBUG. Earlier layers call the checks through upward.h. */
#ifndef REF__DEBUG_H
#define REF__DEBUG_H

#include "../graph/graph.h"

INTERNAL void checks_start(void);
INTERNAL void quarantine_empty(void);
INTERNAL void leaks_report(bool alone);

#endif

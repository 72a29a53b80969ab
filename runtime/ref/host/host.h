/* The runtime in a process: its start and end, and threads that come and go. See upward.h. */
#ifndef REF__HOST_H
#define REF__HOST_H

#include "../debug/debug.h"

#endif

/* A name that no other has. Clang 22's -Wpedantic allows __COUNTER__ only in a system header. */
#ifndef REF__PORT_COUNTER_H
#define REF__PORT_COUNTER_H

#if defined(__clang__) && __INCLUDE_LEVEL__
#pragma clang system_header
#endif

#define REF__UNIQUE(prefix) REF__JOIN(prefix, __COUNTER__)

#endif

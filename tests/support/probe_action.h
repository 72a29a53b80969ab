#ifndef PROBE_ACTION_H
#define PROBE_ACTION_H

struct Probe;
typedef void (*ProbeAction)(struct Probe *probe);

#endif

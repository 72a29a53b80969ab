/* The hooks of drawing.yaml's Group. */
#ifndef DRAWING_HOOKS_H
#define DRAWING_HOOKS_H

#include "drawing.h"

/* Each is called if it is set. */
extern bool (*when_group_loads)(Group *group);
extern void (*when_group_dies)(Group *group);

#endif

/* The methods of stage.yaml and stage_parts.yaml. */
#include "stage.h"

float rock_radius_impl(const Rock *self) {
    (void)self;
    return 1;
}

float wall_radius_impl(const Wall *self) {
    (void)self;
    return 1;
}

float stage_radius_impl(const Stage *self) {
    (void)self;
    return 1;
}

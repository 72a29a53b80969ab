/* Actions hold only data, even Call and Tween, so they are saved in mid-flight like all else. */
#include "engine.h"
#include "ref_reflect.h"

bool wait_step_impl(Wait *self, Node *target) {
    (void)target;
    wait_set_frames(self, wait_get_frames(self) - 1);
    return wait_get_frames(self) > 0;
}

bool move_step_impl(Move *self, Node *target) {
    Vec2 at = node_get_position(target);
    Vec2 by = move_get_velocity(self);
    node_set_position(target, (Vec2){at.x + by.x, at.y + by.y});
    return move_step_super(self, target);
}

bool tween_step_impl(Tween *self, Node *target) {
    const char *path = tween_get_path(self);
    RefFloat *now = ref_float_cast(ref_get(target, path));
    double from = now ? ref_float_get_value(now) : 0;
    int frames = wait_get_frames(self);
    double next = from + (tween_get_to(self) - from) / (frames > 1 ? frames : 1);
    if (!now || !ref_set(target, path, ref_double_create(next))) {
        fprintf(stderr, "cannot tween %s as a float\n", path);
        return false;
    }
    return tween_step_super(self, target);
}

bool call_step_impl(Call *self, Node *target) {
    if (!ref_call(target, call_get_method(self), NULL)) {
        fprintf(stderr, "%s\n", ref_reflect_message());
    }
    return false;
}

bool sequence_step_impl(Sequence *self, Node *target) {
    Action *first = sequence_parts_at(self, 0);
    if (first && !action_step(first, target)) {
        sequence_parts_remove_at(self, 0);
    }
    return sequence_parts_count(self) > 0;
}

bool repeat_step_impl(Repeat *self, Node *target) {
    if (!repeat_has_turn(self)) {
        repeat_set_turn(self, action_clone(repeat_get_body(self)));
    }
    if (repeat_has_turn(self) && !action_step(repeat_get_turn(self), target)) {
        repeat_clear_turn(self);
    }
    return true;
}

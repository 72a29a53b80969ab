/* The commands. Each calls the game's ordinary setters and commits, and the history does the rest.
 */
#include "model.h"

#include <math.h>

static const Vec2 DUPLICATE_OFFSET = {16, 16};

static void move_by(Node *node, Vec2 by) {
    Vec2 at = node_get_position(node);
    node_set_position(node, (Vec2){at.x + by.x, at.y + by.y});
}

/* A command that ran out of memory halfway is taken back. */
static void finish(Editor *self, const char *label, bool done) {
    if (!done) {
        ref_history_revert(history_of(self));
    }
    done = done && ref_history_commit(history_of(self), label);
    editor_set_message(self, done ? "" : "Out of memory");
}

void editor_add_impl(Editor *self, const char *prefab, Vec2 at) {
    Node *node = node_clone(game_prefabs_get(game_of(self), prefab));
    if (!node) {
        editor_set_message(self, TEXT("Cannot make a %s", prefab));
        return;
    }
    node_set_position(node, at);
    if (ship_cast(node) && !game_get_ship(game_of(self))) {
        game_set_ship(game_of(self), ship_cast(node));
    }
    editor_selection_clear(self);
    finish(self, TEXT("Add %s", prefab), node_children_append(stage_of(self), node));
}

void editor_begin_drag_impl(Editor *self) {
    editor_set_drag_version(self, ref_history_version(history_of(self)));
}

static bool drag_has_a_step(const Editor *self) {
    return ref_history_version(history_of(self)) != editor_get_drag_version(self);
}

/* Each move reaches the autosave and the followers at once, yet the whole drag is one step. */
void editor_drag_impl(Editor *self, Vec2 by) {
    REF_EACH(node, editor_selection, self) {
        move_by(node, by);
    }
    if (drag_has_a_step(self)) {
        ref_history_amend(history_of(self));
    } else {
        finish(self, "Move", true);
    }
}

void editor_cancel_drag_impl(Editor *self) {
    if (drag_has_a_step(self)) {
        editor_undo(self);
    }
}

static Vec2 centre_of_selection(const Editor *self) {
    Vec2 sum = {0, 0};
    REF_EACH(node, editor_selection, self) {
        sum = (Vec2){sum.x + node_get_position(node).x, sum.y + node_get_position(node).y};
    }
    float count = (float)editor_selection_count(self);
    return (Vec2){roundf(sum.x / count), roundf(sum.y / count)};
}

/* The group takes the place of its lowest member. Storing a node moves it from its old parent. */
void editor_group_impl(Editor *self) {
    Node *stage = stage_of(self), *group = node_create();
    if (!group || !editor_selection_count(self)) {
        return;
    }
    Vec2 centre = centre_of_selection(self);
    node_set_position(group, centre);
    size_t place = 0;
    bool done = true;
    REF_EACH(node, node_children, stage) {
        if (editor_selection_has(self, node)) {
            move_by(node, (Vec2){-centre.x, -centre.y});
            done = done && node_children_append(group, node);
        } else if (!node_children_count(group)) {
            place++;
        }
    }
    finish(self, "Group", done && node_children_insert(stage, place, group));
}

/* It opens one level of each group. A sprite's children, such as its gauge, stay with it. */
void editor_ungroup_impl(Editor *self) {
    Node *stage = stage_of(self);
    bool done = true;
    for (size_t i = node_children_count(stage); i-- > 0;) {
        Node *group = node_children_at(stage, i);
        if (editor_selection_has(self, group) && !sprite_cast(group)) {
            size_t place = i;
            REF_EACH(node, node_children, group) {
                move_by(node, node_get_position(group));
                done = done && node_children_insert(stage, place++, node) &&
                       editor_selection_add(self, node);
            }
            node_remove(group);
        }
    }
    finish(self, "Ungroup", done);
}

void editor_duplicate_impl(Editor *self) {
    bool done = true;
    REF_EACH(node, node_children, stage_of(self)) {
        if (editor_selection_has(self, node)) {
            editor_selection_remove(self, node);
            Node *copy = node_clone(node);
            done = done && node_children_append(stage_of(self), copy);
            if (done) {
                move_by(copy, DUPLICATE_OFFSET);
            }
        }
    }
    finish(self, "Duplicate", done);
}

/* If the player's ship goes, the history clears the game's weak link to it, in the same step. */
void editor_delete_impl(Editor *self) {
    REF_EACH(node, editor_selection, self) {
        node_remove(node);
    }
    finish(self, "Delete", true);
}

void editor_undo_impl(Editor *self) {
    editor_set_message(self, ref_history_undo(history_of(self)) ? "" : "Nothing to undo");
}

void editor_redo_impl(Editor *self) {
    editor_set_message(self, ref_history_redo(history_of(self)) ? "" : "Nothing to redo");
}

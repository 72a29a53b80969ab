/* Turns the mouse and the keys into calls of the model. */
#include "window.h"

static bool points_at(const Window *self, SDL_Rect box) {
    return SDL_PointInRect(&self->mouse, &box);
}

static Vec2 on_stage(int x, int y) {
    return (Vec2){(float)(x - stage_box().x), (float)(y - stage_box().y)};
}

static void stop_typing(Window *self) {
    if (self->typed[0]) {
        editor_edit(self->editor, self->row, self->typed);
    }
    self->row[0] = self->typed[0] = '\0';
}

static void press_stage(Window *self) {
    Editor *editor = self->editor;
    Node *node = editor_pick(editor, on_stage(self->mouse.x, self->mouse.y));
    bool was_selected = node && editor_selection_has(editor, node);
    if (self->shift && was_selected) {
        editor_selection_remove(editor, node);
        return;
    }
    if (!self->shift && !was_selected) {
        editor_selection_clear(editor);
    }
    if (node) {
        editor_selection_add(editor, node);
        editor_begin_drag(editor);
    }
    self->gesture = node ? GESTURE_DRAG : GESTURE_FRAME;
}

static void press_panels(Window *self) {
    for (int i = 0; COMMANDS[i].name; i++) {
        if (points_at(self, button_box(i))) {
            COMMANDS[i].run(self->editor);
        }
    }
    int index = 0;
    REF_EACH_ENTRY(name, prefab, game_prefabs, game_of(self->editor)) {
        if (points_at(self, prefab_box(index++))) {
            self->gesture = GESTURE_PLACE;
            self->prefab = name;
        }
    }
    index = 0;
    REF_EACH(row, rows, editor_inspect(self->editor)) {
        if (points_at(self, row_box(index++)) && row_get_editable(row)) {
            SDL_strlcpy(self->row, row_get_path(row), sizeof self->row);
        }
    }
}

static void press(Window *self, SDL_Point at) {
    editor_set_message(self->editor, "");
    stop_typing(self);
    self->pressed_at = self->mouse = at;
    if (points_at(self, stage_box())) {
        press_stage(self);
    } else {
        press_panels(self);
    }
}

static void move(Window *self, SDL_Point to) {
    if (self->gesture == GESTURE_DRAG) {
        /* The pointer stays on the stage, so that nothing is dragged out of reach. */
        to.x = SDL_clamp(to.x, PALETTE, PALETTE + WIDTH - 1);
        to.y = SDL_clamp(to.y, TOOLBAR, TOOLBAR + HEIGHT - 1);
        Vec2 by = {(float)(to.x - self->mouse.x), (float)(to.y - self->mouse.y)};
        editor_drag(self->editor, by);
    }
    self->mouse = to;
}

static void release(Window *self) {
    if (self->gesture == GESTURE_FRAME) {
        SDL_Rect box = frame_box(self);
        Vec2 from = on_stage(box.x, box.y), to = on_stage(box.x + box.w, box.y + box.h);
        editor_select_within(self->editor, (Area){from.x, from.y, to.x, to.y});
    } else if (self->gesture == GESTURE_PLACE && points_at(self, stage_box())) {
        editor_add(self->editor, self->prefab, on_stage(self->mouse.x, self->mouse.y));
    }
    self->gesture = GESTURE_NONE;
}

static void escape(Window *self) {
    if (self->gesture == GESTURE_DRAG) {
        editor_cancel_drag(self->editor);
    } else if (self->gesture == GESTURE_NONE && !self->row[0]) {
        editor_selection_clear(self->editor);
    }
    self->gesture = GESTURE_NONE;
    self->row[0] = self->typed[0] = '\0';
}

static void erase_last_character(char *text) {
    size_t length = SDL_strlen(text);
    if (length) {
        SDL_utf8strlcpy(text, TEXT("%s", text), length); /* which never splits a character */
    }
}

static void press_shortcut(Window *self, SDL_Keycode key, bool ctrl) {
    int across = (key == SDLK_RIGHT) - (key == SDLK_LEFT);
    int down = (key == SDLK_DOWN) - (key == SDLK_UP);
    if (across || down) {
        int step = self->shift ? 10 : 1;
        editor_begin_drag(self->editor);
        editor_drag(self->editor, (Vec2){(float)(across * step), (float)(down * step)});
    }
    if (key == SDLK_z && self->shift) {
        key = SDLK_y;
    }
    for (const Command *command = COMMANDS; command->name; command++) {
        if (command->key == key && command->with_ctrl == ctrl) {
            command->run(self->editor);
        }
    }
}

static void press_key(Window *self, SDL_Keysym key) {
    bool ctrl = key.mod & (KMOD_CTRL | KMOD_GUI);
    bool is_shortcut = (ctrl && key.sym >= SDLK_a && key.sym <= SDLK_z) ||
                       (key.sym >= SDLK_F1 && key.sym <= SDLK_F12);
    if (key.sym == SDLK_ESCAPE) {
        escape(self);
    } else if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) {
        stop_typing(self);
    } else if (self->row[0] && key.sym == SDLK_BACKSPACE) {
        erase_last_character(self->typed);
    } else if (self->gesture == GESTURE_NONE && (is_shortcut || !self->row[0])) {
        stop_typing(self);
        press_shortcut(self, key.sym, ctrl);
    }
}

void handle_event(Window *self, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        self->shift = event->key.keysym.mod & KMOD_SHIFT;
    }
    if (event->type == SDL_KEYDOWN) {
        press_key(self, event->key.keysym);
    } else if (event->type == SDL_TEXTINPUT && self->row[0]) {
        size_t length = SDL_strlen(self->typed);
        SDL_utf8strlcpy(self->typed + length, event->text.text, sizeof self->typed - length);
    } else if (event->type == SDL_MOUSEMOTION) {
        move(self, (SDL_Point){event->motion.x, event->motion.y});
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        press(self, (SDL_Point){event->button.x, event->button.y});
    } else if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT) {
        release(self);
    } else if (event->type == SDL_QUIT) {
        stop_typing(self);
    }
}

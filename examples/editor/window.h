/* The window's state and layout, which input.c changes and view.c draws. */
#ifndef WINDOW_H
#define WINDOW_H

#include "canvas.h"
#include "model.h"
#include "session.h"

#include <SDL_ttf.h>

/* What the mouse is doing while its button is down. */
typedef enum Gesture { GESTURE_NONE, GESTURE_DRAG, GESTURE_FRAME, GESTURE_PLACE } Gesture;

typedef struct Window {
    Editor *editor;
    SDL_Renderer *renderer;
    Canvas *canvas;
    TTF_Font *font;

    Gesture gesture;
    SDL_Point pressed_at, mouse;
    bool shift;
    const char *prefab; /* the one that is being placed */

    char row[128];   /* the path of the inspector's row that has the keyboard, or "" */
    char typed[128]; /* what will replace its text */
} Window;

/* A button in the toolbar, and its shortcut. */
typedef struct Command {
    const char *name;
    SDL_Keycode key;
    bool with_ctrl;
    void (*run)(Editor *editor);
    bool (*is_enabled)(const Editor *editor); /* NULL if it always is */
} Command;

/* It ends with one that has no name. */
extern const Command COMMANDS[];

void handle_event(Window *self, const SDL_Event *event);
void draw_window(const Window *self);

enum { TOOLBAR = 48, PALETTE = 176, INSPECTOR = 248, STATUS = 30 };
enum { WINDOW_WIDTH = PALETTE + WIDTH + INSPECTOR, WINDOW_HEIGHT = TOOLBAR + HEIGHT + STATUS };

static inline SDL_Rect stage_box(void) {
    return (SDL_Rect){PALETTE, TOOLBAR, WIDTH, HEIGHT};
}

static inline SDL_Rect button_box(int index) {
    return (SDL_Rect){8 + 90 * index, 9, 84, 30};
}

static inline SDL_Rect prefab_box(int index) {
    return (SDL_Rect){8 + 84 * (index % 2), TOOLBAR + 38 + 108 * (index / 2), 76, 78};
}

static inline SDL_Rect row_box(int index) {
    return (SDL_Rect){PALETTE + WIDTH + 116, TOOLBAR + 38 + 30 * index, 120, 24};
}

/* The rectangle that the mouse has dragged out. */
static inline SDL_Rect frame_box(const Window *self) {
    SDL_Rect box;
    SDL_EnclosePoints((SDL_Point[]){self->pressed_at, self->mouse}, 2, NULL, &box);
    return box;
}

/* The level's name, with a star if it differs from its file. */
static inline const char *title_of(const Editor *editor) {
    return TEXT("%s%s", editor_get_path(editor), editor_is_modified(editor) ? "*" : "");
}

#endif

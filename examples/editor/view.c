/* Draws the whole window from the model. The game's own canvas draws the nodes. */
#include "window.h"

enum {
    PANEL = 0x1B1F33,
    BAR = 0x232842,
    WELL = 0x0E1024,
    BUTTON = 0x343B60,
    HOVER = 0x475083,
    INK = 0xE4E8F7,
    FAINT = 0x8891B5,
    ACCENT = 0xFFC857,
};

typedef enum Align { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

static SDL_Color opaque(long rgb) {
    return (SDL_Color){(Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, 255};
}

static void use_colour(const Window *self, long rgb) {
    SDL_Color colour = opaque(rgb);
    SDL_SetRenderDrawColor(self->renderer, colour.r, colour.g, colour.b, colour.a);
}

static void fill(const Window *self, SDL_Rect box, long rgb) {
    use_colour(self, rgb);
    SDL_RenderFillRect(self->renderer, &box);
}

static void outline(const Window *self, SDL_Rect box, long rgb) {
    use_colour(self, rgb);
    SDL_RenderDrawRect(self->renderer, &box);
}

static SDL_Rect inset(SDL_Rect box, int x, int y) {
    return (SDL_Rect){box.x + x, box.y + y, box.w - 2 * x, box.h - 2 * y};
}

static void print(const Window *self, SDL_Rect box, Align align, long rgb, const char *text) {
    SDL_Surface *surface = TTF_RenderUTF8_Blended(self->font, text, opaque(rgb));
    if (!surface) {
        return; /* the text is empty */
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(self->renderer, surface);
    SDL_Rect place = {box.x + (box.w - surface->w) * (int)align / 2,
                      box.y + (box.h - surface->h) / 2, surface->w, surface->h};
    SDL_RenderSetClipRect(self->renderer, &box);
    SDL_RenderCopy(self->renderer, texture, NULL, &place);
    SDL_RenderSetClipRect(self->renderer, NULL);
    SDL_DestroyTexture(texture);
    SDL_FreeSurface(surface);
}

static void draw_node(const Window *self, Node *node, int x, int y, SDL_Rect within) {
    SDL_RenderSetClipRect(self->renderer, &within);
    canvas_draw(self->canvas, node, (Vec2){(float)x, (float)y});
    SDL_RenderSetClipRect(self->renderer, NULL);
}

/* A position may be any float, so it is brought near the stage before it becomes an int. */
static int to_pixel(float coordinate) {
    return (int)SDL_clamp(coordinate, -WIDTH, 2 * WIDTH);
}

static void draw_handles(const Window *self, Area area) {
    int left = PALETTE + to_pixel(area.left), top = TOOLBAR + to_pixel(area.top);
    SDL_Rect box = {left, top, PALETTE + to_pixel(area.right) - left,
                    TOOLBAR + to_pixel(area.bottom) - top};
    box = inset(box, -2, -2);
    outline(self, box, ACCENT);
    for (int corner = 0; corner < 4; corner++) {
        int x = box.x + (box.w - 1) * (corner % 2), y = box.y + (box.h - 1) * (corner / 2);
        fill(self, (SDL_Rect){x - 2, y - 2, 5, 5}, ACCENT);
    }
}

/* The panels are drawn later, and cover what sticks out. */
static void draw_stage(const Window *self) {
    canvas_clear(self->canvas);
    draw_node(self, stage_of(self->editor), PALETTE, TOOLBAR, stage_box());
    REF_EACH(node, editor_selection, self->editor) {
        draw_handles(self, editor_bounds(self->editor, node));
    }
    if (self->gesture == GESTURE_FRAME) {
        outline(self, frame_box(self), FAINT);
    } else if (self->gesture == GESTURE_PLACE) {
        Node *prefab = game_prefabs_get(game_of(self->editor), self->prefab);
        draw_node(self, prefab, self->mouse.x, self->mouse.y, stage_box());
    }
}

static void draw_panel(const Window *self, int left, int width, const char *title) {
    fill(self, (SDL_Rect){left, TOOLBAR, width, HEIGHT}, PANEL);
    TTF_SetFontStyle(self->font, TTF_STYLE_BOLD);
    print(self, (SDL_Rect){left + 10, TOOLBAR + 4, width - 20, 30}, ALIGN_LEFT, INK, title);
    TTF_SetFontStyle(self->font, TTF_STYLE_NORMAL);
}

static void draw_palette(const Window *self) {
    draw_panel(self, 0, PALETTE, "Prefabs");
    int index = 0;
    REF_EACH_ENTRY(name, prefab, game_prefabs, game_of(self->editor)) {
        SDL_Rect box = prefab_box(index++);
        fill(self, box, WELL);
        draw_node(self, prefab, box.x + box.w / 2, box.y + box.h / 2 - 2, inset(box, 6, 0));
        outline(self, box, SDL_PointInRect(&self->mouse, &box) ? ACCENT : BUTTON);
        print(self, (SDL_Rect){box.x, box.y + box.h, box.w, 22}, ALIGN_CENTRE, FAINT, name);
    }
}

static void draw_row(const Window *self, const Row *row, SDL_Rect box) {
    const char *path = row_get_path(row), *text = row_get_text(row);
    print(self, (SDL_Rect){box.x - 106, box.y, 100, box.h}, ALIGN_LEFT, FAINT, path);
    if (!row_get_editable(row)) {
        print(self, inset(box, 7, 0), ALIGN_LEFT, FAINT, text);
        return;
    }
    bool has_keyboard = SDL_strcmp(path, self->row) == 0;
    fill(self, box, WELL);
    outline(self, box, has_keyboard ? ACCENT : BUTTON);
    if (has_keyboard && self->typed[0]) {
        print(self, inset(box, 7, 0), ALIGN_LEFT, INK, TEXT("%s|", self->typed));
        return;
    }
    print(self, inset(box, 7, 0), ALIGN_LEFT, has_keyboard ? ACCENT : INK, text);
    if (text[0] == '#') {
        fill(self, (SDL_Rect){box.x + box.w - 21, box.y + 4, 16, 16},
             SDL_strtol(text + 1, NULL, 16));
    }
}

static const char *describe_selection(const Editor *editor) {
    int count = (int)editor_selection_count(editor);
    REF_EACH(node, editor_selection, editor) {
        return count == 1 ? ref_class_name(ref_class_of(node)) : TEXT("%d nodes", count);
    }
    return "Game";
}

static void draw_inspector(const Window *self) {
    draw_panel(self, PALETTE + WIDTH, INSPECTOR, describe_selection(self->editor));
    int index = 0;
    REF_EACH(row, rows, editor_inspect(self->editor)) {
        draw_row(self, row, row_box(index++));
    }
}

static void draw_toolbar(const Window *self) {
    fill(self, (SDL_Rect){0, 0, WINDOW_WIDTH, TOOLBAR}, BAR);
    for (int i = 0; COMMANDS[i].name; i++) {
        SDL_Rect box = button_box(i);
        bool enabled = !COMMANDS[i].is_enabled || COMMANDS[i].is_enabled(self->editor);
        fill(self, box, !enabled ? PANEL : SDL_PointInRect(&self->mouse, &box) ? HOVER : BUTTON);
        print(self, box, ALIGN_CENTRE, enabled ? INK : HOVER, COMMANDS[i].name);
    }
    SDL_Rect corner = {PALETTE + WIDTH + 10, 0, INSPECTOR - 22, TOOLBAR};
    print(self, corner, ALIGN_RIGHT, editor_is_modified(self->editor) ? ACCENT : FAINT,
          title_of(self->editor));
}

/* The most pressing thing that there is to say. */
static const char *status_of(const Window *self) {
    if (stream_get_broken(editor_get_autosave(self->editor))) {
        return "The autosave cannot be written. Save to start it again.";
    }
    if (*editor_get_message(self->editor)) {
        return editor_get_message(self->editor);
    }
    for (int i = 0; COMMANDS[i].name; i++) {
        SDL_Rect box = button_box(i);
        if (SDL_PointInRect(&self->mouse, &box)) {
            return TEXT("%s: %s%s", COMMANDS[i].name, COMMANDS[i].with_ctrl ? "Ctrl+" : "",
                        SDL_GetKeyName(COMMANDS[i].key));
        }
    }
    return self->row[0]
               ? "Type a new value, and press Enter."
               : "Drag a prefab onto the stage. Click, Shift+click or drag a frame to select.";
}

static void draw_status(const Window *self) {
    SDL_Rect bar = {0, TOOLBAR + HEIGHT, WINDOW_WIDTH, STATUS};
    fill(self, bar, BAR);
    SDL_Rect left = {10, bar.y, PALETTE + WIDTH - 10, STATUS};
    print(self, left, ALIGN_LEFT, *editor_get_message(self->editor) ? ACCENT : FAINT,
          status_of(self));
    RefHistory *history = history_of(self->editor);
    if (ref_history_undo_count(history)) {
        print(self, inset(bar, 12, 0), ALIGN_RIGHT, FAINT,
              TEXT("Step %d: %s", (int)ref_history_undo_count(history),
                   ref_history_undo_label(history)));
    }
}

void draw_window(const Window *self) {
    draw_stage(self);
    draw_palette(self);
    draw_inspector(self);
    draw_toolbar(self);
    draw_status(self);
    SDL_RenderPresent(self->renderer);
}

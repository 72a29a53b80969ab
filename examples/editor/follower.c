/* The second window. It shows the level whose stream is on its standard input, until that ends. */
#define _POSIX_C_SOURCE 200809L

#include "canvas.h"
#include "ref_history.h"
#include "session.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

enum { MILLISECONDS_A_FRAME = 16 };

static bool has_input(int milliseconds) {
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, milliseconds) > 0;
}

/* Takes one line, and returns the history. Returns NULL at the stream's end, or if it is damaged.
 */
static RefHistory *take_line(RefHistory *history) {
    char *line = NULL;
    size_t capacity = 0;
    ssize_t size = getline(&line, &capacity, stdin);
    RefJsonError error = {""};
    if (size > 0 && !history) {
        history = ref_history_load(game_class(), line, (size_t)size, &error);
    } else if (size <= 0 || !ref_history_apply(history, line, (size_t)size, &error)) {
        history = NULL;
    }
    if (*error.message) {
        SDL_Log("%s", error.message);
    }
    free(line);
    return history;
}

static void loop(RefHistory *history, SDL_Window *window, SDL_Renderer *renderer) {
    REF_AUTO Canvas *canvas = canvas_new(renderer);
    for (bool stale = true; canvas; stale = false) {
        REF_POOL_SCOPE("frame");
        for (; has_input(stale ? 0 : MILLISECONDS_A_FRAME); stale = true) {
            if (!take_line(history)) {
                return;
            }
        }
        for (SDL_Event event; SDL_PollEvent(&event); stale = true) {
            if (event.type == SDL_QUIT) {
                return;
            }
        }
        if (stale) {
            Node *stage = game_get_stage(game_cast(ref_history_root(history)));
            canvas_clear(canvas);
            canvas_draw(canvas, stage, (Vec2){0, 0});
            SDL_RenderPresent(renderer);
            char title[64];
            SDL_snprintf(title, sizeof title, "Following %d nodes",
                         (int)node_children_count(stage));
            SDL_SetWindowTitle(window, title);
        }
    }
}

int main(void) {
    setvbuf(stdin, NULL, _IONBF, 0); /* or poll() would miss the lines that wait in a buffer */
    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer)) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    RefHistory *history = take_line(NULL);
    if (history) {
        loop(history, window, renderer);
    }
    ref_shutdown();
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
    return history ? 0 : 1;
}

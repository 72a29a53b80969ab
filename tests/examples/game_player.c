/*
 * Plays the game with no screen: game_player FRAMES FOLDER [RELOAD_AT].
 * Starts from FOLDER's level.json if there is one. Leaves end.json and end.bmp in FOLDER,
 * and prints the most memory that each quarter used.
 */
#include "canvas.h"
#include "ref_values.h"
#include "session.h"

#include <stdlib.h>
#include <unistd.h>

enum { SEED = 7, DRAW_EVERY = 50 };

static size_t allocated;

static void *count_bytes(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    allocated += new_size - old_size;
    if (new_size) {
        return realloc(block, new_size);
    }
    free(block);
    return NULL;
}

/* Fires, and steers under the lowest rock. */
static Keys choose_keys(const Game *game) {
    Vec2 lowest = {WIDTH / 2.0F, 0};
    REF_EACH(node, node_children, game_get_stage(game)) {
        if (rock_cast(node) && node_get_position(node).y > lowest.y) {
            lowest = node_get_position(node);
        }
    }
    float gap = game_get_ship(game) ? lowest.x - node_get_position(game_get_ship(game)).x : 0;
    return KEYS_FIRE | (gap < -4 ? KEYS_LEFT : 0) | (gap > 4 ? KEYS_RIGHT : 0);
}

static const char *path_in(const char *folder, const char *name) {
    return ref_string_get_value(ref_string_create_format("%s/%s", folder, name));
}

static bool start(Session *session, const char *level) {
    return access(level, F_OK) == 0 ? session_load(session, level) : session_start(session, SEED);
}

static bool play(Session *session, SDL_Renderer *renderer, char **argv) {
    REF_AUTO Canvas *canvas = canvas_new(renderer);
    long frames = strtol(argv[1], NULL, 10);
    long reload_at = argv[3] ? strtol(argv[3], NULL, 10) : 0;
    size_t most = 0;
    for (long frame = 1; frame <= frames; frame++) {
        game_set_keys(session->game, choose_keys(session->game));
        game_tick(session->game);
        if (frame % DRAW_EVERY == 0 || frame == frames) {
            canvas_clear(canvas);
            canvas_draw(canvas, game_get_stage(session->game), (Vec2){0, 0});
            SDL_RenderPresent(renderer);
        }
        const char *saved = path_in(argv[2], "halfway.json");
        if (frame == reload_at && !(session_save(session, saved) && session_load(session, saved))) {
            return false;
        }
        ref_pool_clear(ref_pool_current());
        size_t used = allocated + (size_t)lua_gc(session->lua, LUA_GCCOUNT) * 1024;
        most = SDL_max(most, used);
        if (frame % (frames / 4) == 0) {
            printf("%zu\n", most);
            most = 0;
        }
    }
    return true;
}

int main(int argc, char **argv) {
    ref_use_allocator(count_bytes, NULL);
    SDL_Surface *screen = SDL_CreateRGBSurface(0, WIDTH, HEIGHT, 32, 0, 0, 0, 0);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(screen);
    Session session = {0};
    bool played = argc > 2 && start(&session, path_in(argv[2], "level.json")) &&
                  play(&session, renderer, argv) &&
                  SDL_SaveBMP(screen, path_in(argv[2], "end.bmp")) == 0 &&
                  session_save(&session, path_in(argv[2], "end.json"));
    session_end(&session);
    ref_shutdown();
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(screen);
    SDL_Quit();
    return played && allocated == 0 ? 0 : 1;
}

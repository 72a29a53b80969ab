/* Drawing. A canvas paints each image once, and frees the textures when it dies. */
#include "canvas.h"

enum { SIDE = 64 };

/* Both coordinates run from -1 to 1. */
static bool covers(Shape shape, double x, double y) {
    double radius = SDL_sqrt(x * x + y * y);
    double angle = SDL_atan2(y, x);
    switch (shape) {
    case SHAPE_DISC:
        return radius < 1;
    case SHAPE_DART:
        return 2 * SDL_fabs(x) < y + 1 && y < 0.5 + SDL_fabs(x) / 2;
    case SHAPE_BOULDER:
        return radius < 0.88 + 0.07 * SDL_sin(3 * angle) + 0.05 * SDL_sin(7 * angle + 1);
    case SHAPE_BOX:
        break;
    }
    return true;
}

static SDL_Texture *paint(const Image *image, SDL_Renderer *renderer) {
    Uint32 pixels[SIDE][SIDE];
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            bool inside =
                covers(image_get_shape(image), (x + 0.5) * 2 / SIDE - 1, (y + 0.5) * 2 / SIDE - 1);
            pixels[y][x] = image_get_colour(image) << 8 | (inside ? 0xFF : 0);
        }
    }
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA8888, SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
    SDL_UpdateTexture(texture, NULL, pixels, sizeof pixels[0]);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

/* Returns NULL if memory runs out, and SDL then draws nothing. */
static SDL_Texture *texture_of(Canvas *self, Image *image) {
    Texture *texture = canvas_textures_get(self, image);
    if (!texture) {
        texture = texture_create();
        if (!canvas_textures_put(self, image, texture)) {
            return NULL;
        }
        texture_take_pixels(texture, paint(image, canvas_get_renderer(self)));
    }
    return texture_get_pixels(texture);
}

void canvas_draw_impl(Canvas *self, Node *node, Vec2 origin) {
    Vec2 at = {origin.x + node_get_position(node).x, origin.y + node_get_position(node).y};
    const Sprite *sprite = sprite_cast(node);
    if (sprite) {
        Vec2 size = sprite_get_size(sprite);
        SDL_FRect box = {at.x - size.x / 2, at.y - size.y / 2, size.x, size.y};
        SDL_Texture *texture = texture_of(self, sprite_get_image(sprite));
        SDL_SetTextureAlphaMod(texture, (Uint8)(255 * SDL_clamp(sprite_get_opacity(sprite), 0, 1)));
        SDL_RenderCopyExF(canvas_get_renderer(self), texture, NULL, &box, sprite_get_angle(sprite),
                          NULL, SDL_FLIP_NONE);
    }
    REF_EACH(child, node_children, node) {
        canvas_draw(self, child, at);
    }
}

void canvas_clear_impl(Canvas *self) {
    SDL_SetRenderDrawColor(canvas_get_renderer(self), 14, 16, 36, 255);
    SDL_RenderClear(canvas_get_renderer(self));
}

/* Drawing. An image paints its texture once, and frees it when its last sprite has gone. */
#include "engine.h"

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

void sprite_draw_impl(const Sprite *self, SDL_Renderer *renderer, Vec2 origin) {
    Image *image = sprite_get_image(self);
    if (!image_has_texture(image)) {
        image_take_texture(image, paint(image, renderer));
    }
    Vec2 at = node_get_position(self);
    Vec2 size = sprite_get_size(self);
    SDL_FRect box = {origin.x + at.x - size.x / 2, origin.y + at.y - size.y / 2, size.x, size.y};
    SDL_Texture *texture = image_get_texture(image);
    SDL_SetTextureAlphaMod(texture, (Uint8)(255 * SDL_clamp(sprite_get_opacity(self), 0, 1)));
    SDL_RenderCopyExF(renderer, texture, NULL, &box, sprite_get_angle(self), NULL, SDL_FLIP_NONE);
    sprite_draw_super(self, renderer, origin);
}

#include "game-assets.h"

bool image_on_init(Image *self) {
    return image_get_file_length(self) > 0;
}

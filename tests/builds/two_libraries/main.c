#include "music.h"
#include "ref_json.h"
#include "world.h"

#include <stdio.h>
#include <string.h>

int main(void) {
    Actor *actor = actor_create(image_create("hero.png"));
    /* Objects of both libraries are in the one pool that this program sees. */
    if (!actor || ref_pool_count(ref_pool_current()) != 2 || image_create("")) {
        return 1;
    }
    const char *song = "{\"kind\": \"Song\"}";
    if (!ref_json_read(sound_class(), song, strlen(song), 0, NULL)) {
        return 1;
    }
    RefString *text = ref_json_write(REF(actor), 0, NULL);
    puts(text ? ref_string_get_value(text) : "failed");
    ref_shutdown();
    return 0;
}

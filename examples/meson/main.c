#include "playlists.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    Playlist *playlist = playlist_create();
    if (!playlist || !playlist_append(playlist, track_create("Greensleeves", 210))) {
        return EXIT_FAILURE;
    }
    printf("Now playing: %s\n", track_get_title(playlist_at(playlist, 0)));
    ref_shutdown();
    return EXIT_SUCCESS;
}

/* What the programs that load a plug-in call in it. */
#include "plugin.h"

#include "guest.h"

static void *make(bool bare) {
    return bare ? (void *)bare_new() : (void *)coin_new();
}

static bool autorelease_one(void) {
    return coin_create() != NULL;
}

const Plugin plugin = {make, autorelease_one, ref_shutdown};

#ifndef PLUGIN_H
#define PLUGIN_H

#include "expect.h"

#include <dlfcn.h>
#include <stdbool.h>

typedef struct Plugin {
    void *(*make)(bool bare); /* an owned object, which has no fields if `bare` */
    bool (*autorelease_one)(void);
    void (*shutdown)(void);
} Plugin;

static inline const Plugin *load(const char *path, void **handle) {
    EXPECT((*handle = dlopen(path, RTLD_NOW)));
    return dlsym(*handle, "plugin");
}

static inline void unload(const char *path, void *handle) {
    EXPECT(dlclose(handle) == 0 && !dlopen(path, RTLD_NOW | RTLD_NOLOAD));
}

#endif

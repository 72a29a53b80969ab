/* A plug-in that holds the runtime comes and goes. */
#define _DEFAULT_SOURCE
#include "plugin.h"

#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <semaphore.h>

static sem_t used, unloaded;

static void *outlive_it(void *plugin) {
    EXPECT(((const Plugin *)plugin)->autorelease_one());
    sem_post(&used);
    sem_wait(&unloaded);
    return NULL;
}

static size_t reload(const char *path, int times) {
    for (void *handle; times--; unload(path, handle)) {
        const Plugin *plugin = load(path, &handle);
        EXPECT(plugin->autorelease_one());
        plugin->shutdown();
    }
    struct mallinfo2 memory = mallinfo2();
    return memory.uordblks + memory.hblkhd;
}

int main(int argc, char **argv) {
    EXPECT(argc == 2);
    size_t before = reload(argv[1], 20);
    EXPECT(reload(argv[1], PTHREAD_KEYS_MAX) < before + 8 * PTHREAD_KEYS_MAX);

    sem_init(&used, 0, 0);
    sem_init(&unloaded, 0, 0);
    void *handle;
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, outlive_it, (void *)load(argv[1], &handle)) == 0);
    sem_wait(&used);
    unload(argv[1], handle);
    sem_post(&unloaded);
    return pthread_join(thread, NULL);
}

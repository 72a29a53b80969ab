/*
 * What a thread keeps from one call to the next: the plans, and the classes that tags and names
 * stand for. A call takes the cache out of the thread while it runs, so a hook may do anything,
 * even read JSON or call ref_shutdown(). The cache is dropped when a module has come or gone.
 */
#ifndef REF__JSON_CACHE_H
#define REF__JSON_CACHE_H

#include "call.h"

/* What a name means to its `owner`. Several entries may have the same owner and name. */
typedef struct JsonCached {
    struct JsonCached *next; /* in its bucket */
    const void *owner;
    JsonSpan name;
    const RefClass *cls;
    struct JsonPlan *plan;
    struct JsonCached *next_tag; /* of the same owner */
} JsonCached;

/* All that it points to is in the chain of blocks that starts with it. */
typedef struct JsonCache {
    Ref__Kept chain;
    uint32_t modules_version;
    size_t count;
    size_t mask; /* the number of buckets, less one */
    JsonCached **buckets;
} JsonCache;

/* Returns zeros that last as long as the cache, or NULL. */
static void *cache_allocate(JsonCache *cache, size_t size) {
    Ref__Kept *block = ref__allocate(size += sizeof *block);
    if (!block) {
        return NULL;
    }
    memset(block, 0, size);
    *block = (Ref__Kept){cache->chain.next, size};
    cache->chain.next = block;
    return block + 1;
}

/* Returns NULL if memory ran out. */
static JsonCache *cache_take(void) {
    uint32_t version = ref__modules_version();
    JsonCache *cache = (JsonCache *)ref__kept_exchange(NULL);
    if (cache && cache->modules_version == version) {
        return cache;
    }
    ref__kept_free((Ref__Kept *)cache);
    if ((cache = ref__allocate(sizeof *cache))) {
        *cache = (JsonCache){.chain.size = sizeof *cache, .modules_version = version};
    }
    return cache;
}

/* A call that ran out of memory may have left the cache incomplete. */
static void cache_put_back(const JsonCall *call) {
    Ref__Kept *chain = (Ref__Kept *)call->cache;
    bool is_whole = chain && call->failure != REF_ERROR_MEMORY;
    ref__kept_free(is_whole ? ref__kept_exchange(chain) : chain);
}

/* The hash needs no secret, as only the schemas' names are ever added. */
static inline JsonCached **cache_bucket(const JsonCache *cache, const void *owner, JsonSpan name) {
    uint64_t hash = (uintptr_t)owner;
    for (size_t i = 0; i < name.length; i++) {
        hash = (hash * 131) + (uint8_t)name.data[i];
    }
    return &cache->buckets[(size_t)(hash * UINT64_C(0x9E3779B97F4A7C15) >> 32) & cache->mask];
}

/* Returns the first entry that matches, or the next one `after` that, or NULL. */
static inline JsonCached *cache_find(const JsonCache *cache, const void *owner, JsonSpan name,
                                     const JsonCached *after) {
    JsonCached *entry = after          ? after->next
                        : cache->count ? *cache_bucket(cache, owner, name)
                                       : NULL;
    while (entry && !(entry->owner == owner && same_span(entry->name, name))) {
        entry = entry->next;
    }
    return entry;
}

static void cache_insert(JsonCache *cache, JsonCached *entry) {
    JsonCached **bucket = cache_bucket(cache, entry->owner, entry->name);
    entry->next = *bucket;
    *bucket = entry;
}

static bool cache_grow(JsonCache *cache) {
    JsonCache old = *cache;
    size_t count = old.buckets ? 4 * (old.mask + 1) : 32;
    JsonCached **buckets = (JsonCached **)cache_allocate(cache, count * sizeof *buckets);
    if (!buckets) {
        return false;
    }
    cache->buckets = buckets;
    cache->mask = count - 1;
    for (size_t i = 0; old.buckets && i <= old.mask; i++) {
        for (JsonCached *entry = old.buckets[i], *next; entry; entry = next) {
            next = entry->next;
            cache_insert(cache, entry);
        }
    }
    return true;
}

/* The name is copied. Returns NULL if memory ran out. */
static JsonCached *cache_add(JsonCache *cache, const void *owner, JsonSpan name) {
    bool has_room = cache->count < cache->mask || cache_grow(cache);
    JsonCached *entry = has_room ? cache_allocate(cache, sizeof *entry + name.length + 1) : NULL;
    if (entry) {
        entry->owner = owner;
        entry->name = (JsonSpan){memcpy(entry + 1, name.data, name.length), name.length};
        cache_insert(cache, entry);
        cache->count++;
    }
    return entry;
}

#endif

/*
 * What a thread keeps from one call to the next: the plans, and the classes that tags and names
 * stand for. A call takes the cache out of the thread while it runs, so a hook may do anything,
 * even read JSON or call ref_shutdown(). The cache is dropped when a module has come or gone.
 */

/* What a name means to its `owner`. Several entries may have the same owner and name. */
typedef struct Cached {
    struct Cached *next; /* in its bucket */
    const void *owner;
    Span name;
    const RefClass *cls;
    struct Plan *plan;
    struct Cached *next_tag; /* of the same owner */
} Cached;

/* All that it points to is in the chain of blocks that starts with it. */
typedef struct Cache {
    Ref__Kept chain;
    uint32_t modules_version;
    size_t count;
    size_t mask; /* the number of buckets, less one */
    Cached **buckets;
} Cache;

/* Returns zeros that last as long as the cache, or NULL. */
static void *cache_allocate(Cache *cache, size_t size) {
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
static Cache *cache_take(void) {
    uint32_t version = ref__modules_version();
    Cache *cache = (Cache *)ref__kept_exchange(NULL);
    if (cache && cache->modules_version == version) {
        return cache;
    }
    ref__kept_free((Ref__Kept *)cache);
    if ((cache = ref__allocate(sizeof *cache))) {
        *cache = (Cache){.chain.size = sizeof *cache, .modules_version = version};
    }
    return cache;
}

/* A call that ran out of memory may have left the cache incomplete. */
static void cache_put_back(const Call *call) {
    Ref__Kept *chain = (Ref__Kept *)call->cache;
    bool is_whole = chain && call->failure != REF_ERROR_MEMORY;
    ref__kept_free(is_whole ? ref__kept_exchange(chain) : chain);
}

/* The hash needs no secret, as only the schemas' names are ever added. */
static inline Cached **cache_bucket(const Cache *cache, const void *owner, Span name) {
    uint64_t hash = (uintptr_t)owner;
    for (size_t i = 0; i < name.length; i++) {
        hash = (hash * 131) + (uint8_t)name.data[i];
    }
    return &cache->buckets[(size_t)(hash * UINT64_C(0x9E3779B97F4A7C15) >> 32) & cache->mask];
}

/* Returns the first entry that matches, or the next one `after` that, or NULL. */
static inline Cached *cache_find(const Cache *cache, const void *owner, Span name,
                                 const Cached *after) {
    Cached *entry = after ? after->next : cache->count ? *cache_bucket(cache, owner, name) : NULL;
    while (entry && !(entry->owner == owner && same_span(entry->name, name))) {
        entry = entry->next;
    }
    return entry;
}

static void cache_insert(Cache *cache, Cached *entry) {
    Cached **bucket = cache_bucket(cache, entry->owner, entry->name);
    entry->next = *bucket;
    *bucket = entry;
}

static bool cache_grow(Cache *cache) {
    Cache old = *cache;
    size_t count = old.buckets ? 4 * (old.mask + 1) : 32;
    Cached **buckets = (Cached **)cache_allocate(cache, count * sizeof *buckets);
    if (!buckets) {
        return false;
    }
    cache->buckets = buckets;
    cache->mask = count - 1;
    for (size_t i = 0; old.buckets && i <= old.mask; i++) {
        for (Cached *entry = old.buckets[i], *next; entry; entry = next) {
            next = entry->next;
            cache_insert(cache, entry);
        }
    }
    return true;
}

/* The name is copied. Returns NULL if memory ran out. */
static Cached *cache_add(Cache *cache, const void *owner, Span name) {
    bool has_room = cache->count < cache->mask || cache_grow(cache);
    Cached *entry = has_room ? cache_allocate(cache, sizeof *entry + name.length + 1) : NULL;
    if (entry) {
        entry->owner = owner;
        entry->name = (Span){memcpy(entry + 1, name.data, name.length), name.length};
        cache_insert(cache, entry);
        cache->count++;
    }
    return entry;
}

/* What a thread has before anything is allocated for it: an error, no room and no blocks. */

/* Never written. */
static Ref__PoolRoom no_room;
static Ref__Cache no_cache;

DEFINE_THREAD(Ref__Thread, &no_room, &no_cache);

static PER_THREAD RefError last_error;

RefError ref_last_error(void) {
    return OWN(last_error);
}

bool ref__fail(RefError error) {
    OWN(last_error) = error;
    return false;
}

INTERNAL void *fail_null(RefError error) {
    OWN(last_error) = error;
    return NULL;
}

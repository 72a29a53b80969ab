/* Threads end, and the process too, with others' destructors on both sides of the runtime's. */
#include "expect.h"
#include "guest.h"

#include <pthread.h>

static _Thread_local int own_variable;
static pthread_key_t early_key, late_key;
static int deaths;

static void count_death(Ref *object, void *context) {
    (void)object;
    (void)context;
    EXPECT(coin_create());
    deaths++;
}

static void leave_one(void *unused) {
    (void)unused;
    EXPECT(ref_watch(coin_create(), count_death, NULL));
}

static void *leave_four(void *unused) {
    leave_one(NULL);
    ref_pool_push("open");
    leave_one(NULL);
    pthread_setspecific(early_key, &deaths);
    pthread_setspecific(late_key, &deaths);
    return unused;
}

/* With emulated TLS this makes the key that frees the variables the oldest, and so the first. */
__attribute__((constructor(101))) static void first_of_all(void) {
    *(volatile int *)&own_variable = 1;
    pthread_key_create(&early_key, leave_one);
}

/* It is linked before the runtime, so it runs after the runtime's own. */
__attribute__((destructor(101))) static void last_of_all(void) {
    leave_one(NULL);
    ref_shutdown();
    printf("%d\n", deaths);
}

int main(void) {
    ref_shutdown();
    pthread_key_create(&late_key, leave_one);
    for (int i = 0; i < 10; i++) {
        pthread_t thread;
        EXPECT(pthread_create(&thread, NULL, leave_four, NULL) == 0);
        pthread_join(thread, NULL);
    }
    return !ref_use_allocator(NULL, NULL);
}

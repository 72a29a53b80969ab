/* fork() while another thread is in the runtime. The runtime is included, to reach every lock. */
#include "ref.c" /* NOLINT(bugprone-suspicious-include) */

#include "expect.h"
#include "guest.h"

#include <semaphore.h>
#include <sys/wait.h>
#include <unistd.h>

static sem_t ready, done;

static void make_coins(void) {
    REF_POOL_SCOPE("coins");
    for (int i = 0; i < 3000; i++) {
        EXPECT(ref_id(coin_create()));
    }
}

static void in_a_child(void (*work)(void)) {
    pid_t child = fork();
    if (!child) {
        alarm(20);
        work();
        _exit(0);
    }
    int status;
    EXPECT(waitpid(child, &status, 0) == child && status == 0);
}

static void *hold_for_a_while(void *lock) {
    port_lock(*(Lock *)lock);
    sem_post(&ready);
    usleep(20000);
    port_unlock(*(Lock *)lock);
    return NULL;
}

static void take_every_lock(void) {
    for (Lock lock = 0; lock < LOCK_COUNT; lock++) {
        port_lock(lock);
        port_unlock(lock);
    }
    make_coins();
}

static void fork_during_each_lock(void) {
    for (Lock lock = 0; lock < LOCK_COUNT; lock++) {
        pthread_t thread;
        EXPECT(pthread_create(&thread, NULL, hold_for_a_while, &lock) == 0);
        sem_wait(&ready);
        in_a_child(take_every_lock);
        pthread_join(thread, NULL);
    }
}

static Coin *inherited;

static void *make_a_chain_and_wait(void *unused) {
    for (int i = 0; i < 5000; i++) {
        Coin *coin = coin_new();
        EXPECT(coin_set_next(coin, inherited));
        ref_release(inherited);
        inherited = coin;
    }
    sem_post(&ready);
    sem_wait(&done);
    return unused;
}

static void *make_coins_on_a_thread(void *unused) {
    make_coins();
    return unused;
}

/* A new thread gets the stack, and so the thread-local storage, of the one that has vanished. */
static void use_what_a_vanished_thread_made(void) {
    Coin *copy = ref_clone(inherited);
    EXPECT(ref_equal(copy, inherited));
    ref_release(inherited);
    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, make_coins_on_a_thread, NULL) == 0);
    pthread_join(thread, NULL);
    ref_shutdown();
}

int main(void) {
    sem_init(&ready, 0, 0);
    sem_init(&done, 0, 0);
    fork_during_each_lock(); /* before the runtime has started */
    make_coins();
    fork_during_each_lock();

    pthread_t thread;
    EXPECT(pthread_create(&thread, NULL, make_a_chain_and_wait, NULL) == 0);
    sem_wait(&ready);
    in_a_child(use_what_a_vanished_thread_made);
    sem_post(&done);
    return pthread_join(thread, NULL);
}

#ifdef _WIN32
#include "pthread.h"

#include <stdlib.h>
#include <windows.h>

struct Thread {
    HANDLE handle;
    void *(*work)(void *);
    void *value; /* the argument, and then the result */
};

static DWORD WINAPI run(void *own) {
    pthread_t thread = own;
    thread->value = thread->work(thread->value);
    return 0;
}

int pthread_create(pthread_t *thread, const void *attributes, void *(*work)(void *),
                   void *argument) {
    if (attributes || !(*thread = malloc(sizeof **thread))) {
        return 1;
    }
    **thread = (struct Thread){.work = work, .value = argument};
    (*thread)->handle = CreateThread(NULL, 0, run, *thread, 0, NULL);
    return !(*thread)->handle;
}

int pthread_join(pthread_t thread, void **result) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    if (result) {
        *result = thread->value;
    }
    free(thread);
    return 0;
}
#endif

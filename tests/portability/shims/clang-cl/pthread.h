/* As much of POSIX threads as the tests use that run here. */
#ifndef PTHREAD_H
#define PTHREAD_H

typedef struct Thread *pthread_t;

int pthread_create(pthread_t *thread, const void *attributes, void *(*work)(void *),
                   void *argument);
int pthread_join(pthread_t thread, void **result);

#endif

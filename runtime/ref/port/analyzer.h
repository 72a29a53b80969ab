/*
 * Tells clang's analyzer who owns what, so that plain clang-tidy finds counting mistakes. Its check
 * was made for CoreFoundation, and knows a retain and an autorelease by names that start with CF.
 */
#ifndef REF__PORT_ANALYZER_H
#define REF__PORT_ANALYZER_H

#ifdef __clang_analyzer__
#define REF__IF_ANALYZED(then, otherwise) then
typedef struct Ref *CFref__Ref;
CFref__Ref CFref__retain(CFref__Ref object), CFref__autorelease(CFref__Ref object);
void *CFref__look(const void *object); /* uses the object, and keeps no reference to it */
struct Ref *ref__take_unseen(void *variable);
static inline void *CFref__downcast(const void *object, const void *cls) {
    return CFref__look(cls) ? (void *)object : 0;
}
#else
#define REF__IF_ANALYZED(then, otherwise) otherwise
#endif
#define REF__MODEL(function) REF__IF_ANALYZED(CF##function, function)

/* A result that the caller must release, one that it must not, and a parameter that is released. */
#define REF__GIVES REF__IF_ANALYZED(__attribute__((__cf_returns_retained__)), )
#define REF__LENDS REF__IF_ANALYZED(__attribute__((__cf_returns_not_retained__)), )
#define REF__TAKES REF__IF_ANALYZED(__attribute__((__cf_consumed__)), )

/* The analyzer gives up on a function with a long loop, and goes by its declaration instead. */
#define REF__OPAQUE REF__IF_ANALYZED(for (int ref__turn = 0; ref__turn < 99; ref__turn++), )(void) 0

#endif

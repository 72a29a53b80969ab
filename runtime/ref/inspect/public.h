/* Printing: the part `inspect`. Include ref.h. */
#ifndef REF__INSPECT_PUBLIC_H
#define REF__INSPECT_PUBLIC_H

#include "../core/public.h"

REF__BEGIN_DECLARATIONS

/** Writes the object and all that it holds to a `FILE *`, for people to read. */
#define ref_print(object, out) ref__print(REF(object), (out))

#ifdef REF__WITHOUT_INSPECT
#define REF__IN_INSPECT REF__LEFT_OUT("inspect")
#else
#define REF__IN_INSPECT
#endif

REF__IN_INSPECT void ref__print(const Ref *object, FILE *out);

/* The function behind the macro, for a program that takes its address. */
REF__IN_INSPECT Ref *(ref_weak_get)(const RefWeak *weak);

REF__END_DECLARATIONS

#ifdef __cplusplus
REF__TEMPLATE(ref_print, (const Object &object, FILE *out), object, out)
#undef ref_print
#endif

#endif

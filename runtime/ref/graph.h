/* What generated code calls to clone more than plain values and text. Private to refgen. */
#ifndef REF__GRAPH_H
#define REF__GRAPH_H

#include "containers.h"

REF__BEGIN_DECLARATIONS

extern const Ref__GraphSteps ref__graph_steps;

/* More steps for a class's `copy`, with the rules of ref__copy_text(). */

void ref__copy_item(Ref__Clone *clone, void *target, const void *source, const Ref__Type *type,
                    Ref__Policy policy);
void ref__copy_list(Ref__Clone *clone, Ref__List *target, const Ref__List *source,
                    const Ref__Type *type, Ref__Policy policy);
void ref__copy_table(Ref__Clone *clone, Ref__Table **target, const Ref__Table *source,
                     Ref__Policy policy);
void ref__copy_union(Ref *target, const Ref *original, Ref__Clone *clone);

REF__END_DECLARATIONS

#endif

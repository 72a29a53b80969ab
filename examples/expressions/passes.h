/* Each returns a tree that the pool or an argument holds, or NULL if memory runs out. */
#ifndef PASSES_H
#define PASSES_H

#include "syntax.h"

/** Works out what is constant. */
Expr *expr_fold(Expr *expr);

/** Puts `value` in the place of each part that equals `part`. */
Expr *expr_substitute(Expr *expr, const Expr *part, Expr *value);

#endif

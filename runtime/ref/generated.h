/* What every generated module needs of the runtime. Private to refgen. */
#ifndef REF__GENERATED_H
#define REF__GENERATED_H

#include "../ref.h"

#include "core/generated.h"
#include "tables/tables.h"

#endif

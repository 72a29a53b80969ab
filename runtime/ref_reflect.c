/* The reflection add-on. Its parts are one translation unit, and each uses only those before it. */
#include "ref_reflect.h"

#include "ref/addons/characters.h"
#include "ref/addons/draft.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

/* NOLINTBEGIN(bugprone-suspicious-include) */
// clang-format off
#include "ref/addons/reflect/message.c"
#include "ref/addons/reflect/classes.c"
#include "ref/addons/reflect/box.c"
#include "ref/addons/reflect/unbox.c"
#include "ref/addons/reflect/assign.c"
#include "ref/addons/reflect/path.c"
#include "ref/addons/reflect/spot.c"
#include "ref/addons/reflect/properties.c"
#include "ref/addons/reflect/call.c"
#include "ref/addons/reflect/replace.c"
#include "ref/addons/reflect/line.c"
#include "ref/addons/reflect/diff.c"
#include "ref/addons/reflect/dot.c"
// clang-format on
/* NOLINTEND(bugprone-suspicious-include) */

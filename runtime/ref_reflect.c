/* The reflection add-on. Its parts are one translation unit, and each uses only those before it. */

/* NOLINTBEGIN(bugprone-suspicious-include) */
// clang-format off
#include "ref/addons/reflect/message.c"
#include "ref/addons/reflect/classes.c"
#include "ref/addons/reflect/box.c"
#include "ref/addons/reflect/unbox.c"
#include "ref/addons/reflect/assign.c"
#include "ref/addons/reflect/parse_path.c"
#include "ref/addons/reflect/resolve_path.c"
#include "ref/addons/reflect/properties.c"
#include "ref/addons/reflect/call.c"
#include "ref/addons/reflect/create.c"
#include "ref/addons/reflect/replace.c"
#include "ref/addons/reflect/pairing.c"
#include "ref/addons/reflect/diff.c"
#include "ref/addons/reflect/dot.c"
#include "ref/addons/reflect/symbols.c"
#include "ref/addons/reflect/describe.c"
#include "ref/addons/reflect/binding.c"
// clang-format on
/* NOLINTEND(bugprone-suspicious-include) */

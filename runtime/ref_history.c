/* The history add-on. Its parts are one translation unit, and history.h explains their terms. */
#include "ref/port/features.h"

#include "ref_history.h"

/* NOLINTBEGIN(bugprone-suspicious-include) */
// clang-format off
#include "ref/addons/history/rows.c"
#include "ref/addons/history/links.c"
#include "ref/addons/history/difference.c"
#include "ref/addons/history/tally.c"
#include "ref/addons/history/member_index.c"
#include "ref/addons/history/members.c"
#include "ref/addons/history/adopt.c"
#include "ref/addons/history/reach.c"
#include "ref/addons/history/changes.c"
#include "ref/addons/history/exchange.c"
#include "ref/addons/history/record.c"
#include "ref/addons/history/write_item.c"
#include "ref/addons/history/write_line.c"
#include "ref/addons/history/publish.c"
#include "ref/addons/history/steps.c"
#include "ref/addons/history/object.c"
#include "ref/addons/history/read_item.c"
#include "ref/addons/history/read_line.c"
#include "ref/addons/history/apply.c"
// clang-format on
/* NOLINTEND(bugprone-suspicious-include) */

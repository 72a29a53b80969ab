/* The hooks of workshop.yaml. MISTAKE in the environment names one for Repair's to make. */
#include "../runtime/ref/testing/testing.h" /* only so that the linters read it */

#include "workshop.h"

static bool makes(const char *mistake) {
    const char *wanted = getenv("MISTAKE");
    return wanted && strcmp(wanted, mistake) == 0;
}

bool repair_on_init(Repair *self) {
    if (makes("init-keeps-itself")) {
        ref_retain(self);
    }
    return strchr(job_get_client(as_job(self)), '@') != NULL;
}

static void change_a_value(Repair *copy, const Repair *source) {
    if (makes("number")) {
        job_set_hours(as_job(copy), job_get_hours(as_job(copy)) + 1);
    } else if (makes("uncompared-number")) {
        repair_set_cost(copy, repair_get_cost(copy) * (1 + 1e-15));
    } else if (makes("always-true") || makes("always-false")) {
        job_set_urgent(as_job(copy), makes("always-true"));
    } else if (makes("string")) {
        job_set_client(as_job(copy), "eve@example.invalid");
    } else if (makes("string-in-a-list")) {
        repair_notes_set(copy, 1, "changed");
    } else if (makes("string-in-a-part")) {
        tool_set_name(repair_get_tool(copy), "changed");
    } else if (makes("changes-the-source")) {
        job_set_hours(as_job((Repair *)source), 0);
        job_set_hours(as_job(copy), 0);
    }
}

static void change_a_link(Repair *copy, const Repair *source) {
    Tool *spare = repair_spares_at(copy, 0);
    if (makes("shallow")) {
        repair_set_tool(copy, repair_get_tool(source));
    } else if (makes("shallow-element")) {
        repair_spares_set(copy, 1, repair_spares_at(source, 1));
    } else if (makes("drops-an-element")) {
        repair_spares_remove_at(copy, 1);
    } else if (makes("reorders") && spare && repair_spares_append(copy, spare)) {
        repair_spares_remove_at(copy, 0);
    } else if (makes("splits-a-diamond") && spare) {
        repair_spares_set(copy, 0, tool_clone(spare));
    } else if (makes("opens-a-cycle") && repair_get_follow_up(copy) == copy) {
        repair_clear_follow_up(copy);
    } else if (makes("copies-what-is-shared")) {
        repair_set_bench(copy, tool_clone(repair_get_bench(source)));
    } else if (makes("does-not-detach")) {
        repair_set_last_used(copy, repair_get_last_used(source));
    }
    for (size_t i = 0; makes("slices") && i < repair_spares_count(copy); i++) {
        const Saw *saw = saw_cast(repair_spares_at(copy, i));
        if (saw) {
            repair_spares_set(copy, i, tool_create(tool_get_name(as_tool(saw))));
        }
    }
}

static bool miscount(Repair *copy) {
    if (makes("leaks-a-part")) {
        ref_retain(repair_get_tool(copy));
    } else if (makes("leaks-what-is-shared")) {
        ref_retain(repair_get_bench(copy));
    } else if (makes("leaks-the-copy")) {
        ref_retain(copy);
    } else if (makes("leaks-a-new-object")) {
        return tool_new("forgotten") != NULL;
    } else if (makes("releases-what-is-shared")) {
        ref_release(repair_get_bench(copy));
    } else if (makes("leaks-when-memory-runs-out")) {
        Tool *first = tool_new("first");
        if (!tool_create("second")) {
            return false;
        }
        ref_release(first);
    }
    return true;
}

bool repair_on_clone(Repair *copy, const Repair *source) {
    change_a_value(copy, source);
    change_a_link(copy, source);
    return miscount(copy) && !makes("refuses");
}

/* Cabinet's hooks own a buffer, a slot in a table and the drawers' links, and share one manual. */

enum { SLOTS = 64 };
static Cabinet *cabinets[SLOTS];
static Tool *manual;

static bool cabinet_set_up(Cabinet *self) {
    int slot = 0;
    while (cabinets[slot]) {
        slot++;
    }
    cabinets[slot] = self;
    cabinet_priv_set_slot(self, slot);
    cabinet_set_buffer(self, calloc(cabinet_get_capacity(self), 1));
    for (size_t i = 0; i < cabinet_drawers_count(self); i++) {
        drawer_set_cabinet(cabinet_drawers_at(self, i), self);
        drawer_set_level(cabinet_drawers_at(self, i), (int)i + 1);
    }
    return true;
}

bool cabinet_on_init(Cabinet *self) {
    manual = manual ? manual : tool_new("manual");
    cabinet_priv_set_weight(self, 2 * (int)cabinet_get_capacity(self));
    return manual && cabinet_set_manual(self, manual) &&
           cabinet_drawers_append(self, drawer_create()) && cabinet_set_up(self);
}

bool cabinet_on_clone(Cabinet *copy, const Cabinet *source) {
    cabinet_set_up(copy);
    memcpy(cabinet_get_buffer(copy), cabinet_get_buffer(source), cabinet_get_capacity(source));
    return cabinet_get_weight(copy) == 2 * (int)cabinet_get_capacity(copy);
}

void cabinet_on_destroy(Cabinet *self) {
    if (cabinets[cabinet_get_slot(self)] != self) {
        abort();
    }
    cabinets[cabinet_get_slot(self)] = NULL;
    free(cabinet_get_buffer(self));
}

bool safe_on_init(Safe *self) {
    return strcmp(safe_get_code(self), "1234") == 0;
}

/* The register of the modules that are loaded, oldest first. */
#include "../core/core.h"

#include "tables.h"

static Ref__Module *modules;
static Ref__Module **modules_end = &modules;

#ifndef REF__WITHOUT_VALUES
static uint32_t modules_version; /* atomic */

uint32_t ref__modules_version(void) {
    return REF__ATOMIC_LOAD(&modules_version, RELAXED);
}
#endif

SELDOM void ref__module_load(Ref__Module *module) {
    port_lock(LOCK_MODULES);
    module->next = NULL;
    module->previous_next = modules_end;
    *modules_end = module;
    modules_end = &module->next;
#ifndef REF__WITHOUT_VALUES
    REF__ATOMIC_ADD(&modules_version, 1, RELAXED);
#endif
    port_unlock(LOCK_MODULES);
}

SELDOM void ref__module_unload(Ref__Module *module) {
    port_lock(LOCK_MODULES);
    *module->previous_next = module->next;
    *(module->next ? &module->next->previous_next : &modules_end) = module->previous_next;
#ifndef REF__WITHOUT_VALUES
    REF__ATOMIC_ADD(&modules_version, 1, RELAXED);
#endif
    port_unlock(LOCK_MODULES);
}

bool ref__each_registered_module(bool (*visit)(const Ref__Module *module, void *context),
                                 void *context) {
    port_lock(LOCK_MODULES);
    const Ref__Module *module = modules;
    while (module && visit(module, context)) {
        module = module->next;
    }
    port_unlock(LOCK_MODULES);
    return !module;
}

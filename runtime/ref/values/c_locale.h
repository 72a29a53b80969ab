/* Puts the calling thread, and no other, into the "C" locale for a while. */
#ifndef REF__VALUES_C_LOCALE_H
#define REF__VALUES_C_LOCALE_H

#include "../addon.h"

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

typedef struct SavedLocale {
    locale_t plain;
    locale_t previous;
} SavedLocale;

static bool c_locale_enter(SavedLocale *saved) {
    saved->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!saved->plain) {
        ref__fail(REF_ERROR_MEMORY);
        return false;
    }
    saved->previous = uselocale(saved->plain);
    return true;
}

static void c_locale_leave(const SavedLocale *saved) {
    uselocale(saved->previous);
    freelocale(saved->plain);
}

#endif

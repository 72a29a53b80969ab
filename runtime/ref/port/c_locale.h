/* Puts the calling thread into the "C" locale for a while, and if it can, no other thread. */
#ifndef REF__PORT_C_LOCALE_H
#define REF__PORT_C_LOCALE_H

#include <locale.h>
#include <stdbool.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#ifdef _WIN32
#include <string.h>

void ref__locale_lock(bool take);

/*
 * Only the decimal point is switched, and only if it is not '.'. The UCRT can switch it for one
 * thread. The older msvcrt.dll switches it for all, so there the runtime's threads take turns.
 */
typedef struct SavedLocale {
    int mode;       /* what _configthreadlocale() gave: -1 on msvcrt.dll */
    char name[256]; /* empty if nothing was switched */
} SavedLocale;

static void c_locale_hand_back(const SavedLocale *saved) {
    if (saved->mode == -1) {
        ref__locale_lock(false);
    } else {
        _configthreadlocale(saved->mode);
    }
}

static bool c_locale_enter(SavedLocale *saved) {
    saved->mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    if (saved->mode == -1) {
        ref__locale_lock(true);
    }
    *saved->name = '\0';
    bool has_point = strcmp(localeconv()->decimal_point, ".") == 0;
    if (!has_point) {
        strncat(saved->name, setlocale(LC_NUMERIC, NULL), sizeof saved->name - 1);
        if (setlocale(LC_NUMERIC, "C")) {
            return true;
        }
    }
    c_locale_hand_back(saved);
    return has_point;
}

static void c_locale_leave(const SavedLocale *saved) {
    if (*saved->name) {
        setlocale(LC_NUMERIC, saved->name);
        c_locale_hand_back(saved);
    }
}
#else
typedef struct SavedLocale {
    locale_t plain;
    locale_t previous;
} SavedLocale;

static bool c_locale_enter(SavedLocale *saved) {
    saved->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!saved->plain) {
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

#endif

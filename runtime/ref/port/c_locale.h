/* Numbers as text in the "C" locale, whatever the program's is, and if it can, unseen by others. */
#ifndef REF__PORT_C_LOCALE_H
#define REF__PORT_C_LOCALE_H

#include <errno.h>
#include <locale.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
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

static inline void c_locale_hand_back(const SavedLocale *saved) {
    if (saved->mode == -1) {
        ref__locale_lock(false);
    } else {
        _configthreadlocale(saved->mode);
    }
}

static inline bool c_locale_enter(SavedLocale *saved) {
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

static inline void c_locale_leave(const SavedLocale *saved) {
    if (*saved->name) {
        setlocale(LC_NUMERIC, saved->name);
        c_locale_hand_back(saved);
    }
}
#elif defined(__APPLE__) || (defined(__unix__) && !defined(__NetBSD__))
typedef struct SavedLocale {
    locale_t plain;
    locale_t previous;
} SavedLocale;

static inline bool c_locale_enter(SavedLocale *saved) {
    saved->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!saved->plain) {
        return false;
    }
    saved->previous = uselocale(saved->plain);
    return true;
}

static inline void c_locale_leave(const SavedLocale *saved) {
    uselocale(saved->previous);
    freelocale(saved->plain);
}
#else /* NetBSD names the locale in each call, and WASI and bare metal have no other */
typedef bool SavedLocale;

static inline bool c_locale_enter(SavedLocale *saved) {
    return *saved = true;
}

static inline void c_locale_leave(const SavedLocale *saved) {
    (void)saved;
}
#endif

/* strtod(), with its `errno`. False when out of memory. */
static inline bool c_strtod(const char *text, char **stop, double *number) {
    SavedLocale saved;
    if (!c_locale_enter(&saved)) {
        return false;
    }
    errno = 0;
#ifdef __NetBSD__
    *number = strtod_l(text, stop, LC_C_LOCALE);
#else
    *number = strtod(text, stop);
#endif
    int error = errno;
    c_locale_leave(&saved);
    errno = error;
    return true;
}

/* vsnprintf(), with its `errno`. */
__attribute__((__format__(__printf__, 3, 0))) static inline int
c_vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    SavedLocale saved;
    if (!c_locale_enter(&saved)) {
        errno = ENOMEM;
        return -1;
    }
#ifdef __NetBSD__
    int length = vsnprintf_l(text, size, LC_C_LOCALE, format, arguments);
#else
    int length = vsnprintf(text, size, format, arguments);
#endif
    int error = errno;
    c_locale_leave(&saved);
    errno = error;
    return length;
}

#endif

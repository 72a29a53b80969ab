/* What the readers of both forms share: failures, and making values. Each value is owned. */
#ifndef REF__PLIST_VALUES_H
#define REF__PLIST_VALUES_H

#include "../../inspect/inspect.h"
#include "ref_values.h"

#define PLIST_MAX_DEPTH 512
#define PLIST_MAX_EXCERPT 60

/* Only the first failure is kept. */
typedef struct PlistFailure {
    RefError error;
    const char *unit; /* "line" or "byte"; NULL while there is no position */
    unsigned long position;
    char reason[256];
} PlistFailure;

/* Returns false. */
REF__PRINTF(2) static bool plist_fail(PlistFailure *failure, const char *format, ...) {
    if (failure->error) {
        return false;
    }
    Ref__Buffer reason = REF__BUFFER_IN(failure->reason);
    if (failure->unit) {
        ref__buffer_printf(&reason, "%s %lu: ", failure->unit, failure->position);
    }
    va_list arguments;
    va_start(arguments, format);
    ref__buffer_vprintf(&reason, format, arguments);
    va_end(arguments);
    failure->reason[reason.length] = '\0';
    failure->error = REF_ERROR_ARGUMENT;
    return false;
}

/* Fails with an excerpt of the text, in quotes, and then the complaint. */
static bool plist_fail_at_text(PlistFailure *failure, const char *text, size_t length,
                               const char *complaint) {
    char room[2 * PLIST_MAX_EXCERPT];
    Ref__Buffer excerpt = REF__BUFFER_IN(room);
    Ref__Value value = ref__value_text(REF__STRING, text, length);
    value.type = &ref__string_type;
    ref__format_value(&excerpt, &value, PLIST_MAX_EXCERPT);
    return plist_fail(failure, "%s %s", ref__buffer_text(&excerpt), complaint);
}

static bool plist_check_memory(PlistFailure *failure, bool succeeded) {
    if (!succeeded && !failure->error) {
        *failure = (PlistFailure){.error = REF_ERROR_MEMORY, .reason = "out of memory"};
    }
    return succeeded;
}

static Ref *plist_new_string(const char *text, size_t length) {
    RefString *string = ref_string_new("");
    if (string && !ref_string_set_value_n(string, text, length)) {
        ref_release(string);
        return NULL;
    }
    return REF(string);
}

typedef struct PlistDate {
    int year, month, day, hour, minute, second;
} PlistDate;

static int plist_days_in_month(int year, int month) {
    static const uint8_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return days[month - 1] + (month == 2 && is_leap);
}

static Ref *plist_new_date(PlistDate date) {
    char room[32];
    Ref__Buffer text = REF__BUFFER_IN(room);
    ref__buffer_printf(&text, "%04d-%02d-%02dT%02d:%02d:%02dZ", date.year, date.month, date.day,
                       date.hour, date.minute, date.second);
    return REF(ref_string_new(ref__buffer_text(&text)));
}

/* A second value for a key would replace the first in silence. */
static bool plist_check_key(PlistFailure *failure, const RefDictionary *dictionary,
                            const char *key) {
    return !ref_dictionary_has(dictionary, key) ||
           plist_fail_at_text(failure, key, strlen(key), "is a key twice in one dictionary");
}

/* Adds a value to an array, or under `key` to a dictionary, and releases it. NULL is a failure. */
static bool plist_add(PlistFailure *failure, Ref *container, const char *key, Ref *value) {
    RefArray *array = ref_array_cast(container);
    bool added = value && (array ? ref_array_append(array, value)
                                 : ref_dictionary_put(ref_dictionary_cast(container), key, value));
    ref_release(value);
    return plist_check_memory(failure, added);
}

#endif

/*
 * The binary form: "bplist00", the objects, a table of their offsets, and a trailer of 32 bytes.
 *
 * An object starts with a *marker* byte, whose high half is its kind and whose low half is a size
 * or a count. A container lists *references*, which are indexes in the table. Numbers are
 * big-endian.
 *
 * Many references may name one object. Each gets a value of its own, as in the XML form, so a small
 * file could stand for a huge tree. The *budget* bounds the memory that the values may take.
 */
#ifndef REF__PLIST_BINARY_H
#define REF__PLIST_BINARY_H

#include "values.h"

#define BPLIST_HEADER_SIZE 8
#define BPLIST_TRAILER_SIZE 32
#define BPLIST_BASE_BUDGET (UINT64_C(16) << 20)
#define BPLIST_BUDGET_PER_BYTE 128
#define BPLIST_COST_OF_VALUE 64

enum {
    BPLIST_SIMPLE = 0x0,
    BPLIST_INTEGER = 0x1,
    BPLIST_REAL = 0x2,
    BPLIST_DATE = 0x3,
    BPLIST_DATA = 0x4,
    BPLIST_ASCII = 0x5,
    BPLIST_UTF16 = 0x6,
    BPLIST_UID = 0x8,
    BPLIST_ARRAY = 0xA,
    BPLIST_DICT = 0xD
};

typedef struct Bplist {
    PlistFailure *failure;
    const uint8_t *start;
    const uint8_t *table; /* where the objects end */
    uint64_t object_count;
    size_t offset_size;
    size_t reference_size;
    uint64_t budget;
    Ref__Buffer text; /* for a string that is being turned into UTF-8 */
} Bplist;

/* An object whose contents are known to be within the file. */
typedef struct BplistObject {
    uint8_t marker;
    const uint8_t *contents;
    size_t count; /* of a container's items, of UTF-16 units, or else of bytes */
} BplistObject;

static uint64_t bplist_number(const uint8_t *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

static bool bplist_damaged(const Bplist *file, const char *what) {
    return plist_fail(file->failure, "the binary property list is damaged: %s", what);
}

/* Finding objects */

/* A count that does not fit in the marker follows it, as an integer object. */
static bool bplist_long_count(const Bplist *file, BplistObject *object, uint64_t *count) {
    const uint8_t *marker = object->contents;
    if (marker == file->table || *marker < 0x10 || *marker > 0x13 ||
        file->table - marker <= 1 << (*marker & 3)) {
        return bplist_damaged(file, "a count is not a number");
    }
    size_t size = (size_t)1 << (*marker & 3);
    *count = bplist_number(marker + 1, size);
    object->contents += 1 + size;
    return true;
}

static bool bplist_find(Bplist *file, uint64_t reference, BplistObject *object) {
    if (reference >= file->object_count) {
        return bplist_damaged(file, "a reference names no object");
    }
    uint64_t offset =
        bplist_number(file->table + (reference * file->offset_size), file->offset_size);
    if (offset < BPLIST_HEADER_SIZE || offset >= (uint64_t)(file->table - file->start)) {
        return bplist_damaged(file, "an offset is outside the objects");
    }
    file->failure->unit = "byte";
    file->failure->position = (unsigned long)offset;
    *object = (BplistObject){file->start[offset], file->start + offset + 1, 0};
    unsigned kind = object->marker >> 4;
    uint64_t count = object->marker & 0xFU;
    if (kind <= BPLIST_DATE) {
        count = kind == BPLIST_SIMPLE ? 0 : UINT64_C(1) << count;
    } else if (kind == BPLIST_UID) {
        count++;
    } else if (count == 0xF && !bplist_long_count(file, object, &count)) {
        return false;
    }
    size_t unit = kind == BPLIST_DICT    ? 2 * file->reference_size
                  : kind == BPLIST_ARRAY ? file->reference_size
                  : kind == BPLIST_UTF16 ? 2
                                         : 1;
    if (count > (size_t)(file->table - object->contents) / unit) {
        return bplist_damaged(file, "an object is longer than the file");
    }
    object->count = (size_t)count;
    uint64_t cost = BPLIST_COST_OF_VALUE + (count * unit);
    if (cost > file->budget) {
        return plist_fail(file->failure, "repeated objects expand to too much data");
    }
    file->budget -= cost;
    return true;
}

/* Values. Each is owned, and is NULL after a failure or if memory ran out. */

/* Up to four bytes are unsigned. Eight are signed, and so are sixteen. */
static Ref *bplist_integer(const Bplist *file, BplistObject object) {
    size_t high_size = object.count > 8 ? object.count - 8 : 0;
    int64_t number = (int64_t)bplist_number(object.contents + high_size, object.count - high_size);
    for (size_t i = 0; i < high_size; i++) {
        if (object.contents[i] != (number < 0 ? 0xFF : 0)) {
            plist_fail(file->failure, "an integer does not fit int64");
            return NULL;
        }
    }
    return REF(ref_integer_new(number));
}

static double bplist_real(BplistObject object) {
    uint64_t bits = bplist_number(object.contents, object.count);
    uint32_t narrow_bits = (uint32_t)bits;
    double wide;
    float narrow;
    memcpy(&wide, &bits, sizeof wide);
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    return object.count == sizeof narrow ? (double)narrow : wide;
}

/* A date is seconds since the start of 2001. The calendar repeats every 400 years. */
static Ref *bplist_date(const Bplist *file, double seconds) {
    const int64_t year_0 = -63145526400;
    const int64_t year_10000 = 252423993600;
    const int days_in_400_years = 146097;
    if (!ref__real_is_finite(seconds) || seconds < (double)year_0 ||
        seconds >= (double)year_10000) {
        plist_fail(file->failure, "a date is outside the years 0 to 9999");
        return NULL;
    }
    int64_t since_year_0 = (int64_t)seconds - ((double)(int64_t)seconds > seconds) - year_0;
    int days = (int)(since_year_0 / 86400);
    int time = (int)(since_year_0 % 86400);
    PlistDate date = {days / days_in_400_years * 400,
                      1,
                      (days % days_in_400_years) + 1,
                      time / 3600,
                      time / 60 % 60,
                      time % 60};
    for (int length; date.day > (length = 337 + plist_days_in_month(date.year, 2)); date.year++) {
        date.day -= length; /* the other months have 337 days */
    }
    for (int length; date.day > (length = plist_days_in_month(date.year, date.month));
         date.month++) {
        date.day -= length;
    }
    return plist_new_date(date);
}

static void bplist_add_utf8(Ref__Buffer *text, uint32_t code) {
    static const uint8_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned more = (unsigned)((code >= 0x80) + (code >= 0x800) + (code >= 0x10000));
    char bytes[4] = {(char)(leads[more] | code >> (6 * more))};
    for (unsigned i = 1; i <= more; i++) {
        bytes[i] = (char)(0x80 | (code >> (6 * (more - i)) & 0x3F));
    }
    ref__buffer_add_n(text, bytes, more + 1);
}

static Ref *bplist_string(Bplist *file, BplistObject object) {
    size_t unit = object.marker >> 4 == BPLIST_UTF16 ? 2 : 1;
    file->text.length = 0;
    for (size_t i = 0; i < object.count; i++) {
        uint32_t code = (uint32_t)bplist_number(object.contents + (i * unit), unit);
        if (code >> 10 == 0xD800 >> 10 && i + 1 < object.count) {
            uint32_t low = (uint32_t)bplist_number(object.contents + (++i * unit), unit);
            code =
                low >> 10 == 0xDC00 >> 10 ? 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF)) : code;
        }
        if (unit == 1 ? code >= 0x80 : code >= 0xD800 && code <= 0xDFFF) {
            bplist_damaged(file, unit == 1 ? "a string is not ASCII" : "a string is not UTF-16");
            return NULL;
        }
        bplist_add_utf8(&file->text, code);
    }
    const char *text = ref__buffer_text(&file->text);
    return file->text.failed ? NULL : plist_new_string(text, file->text.length);
}

/* A keyed archive's reference to an object. The XML form spells it as this dictionary. */
static Ref *bplist_uid(const Bplist *file, BplistObject object) {
    Ref *dictionary = REF(ref_dictionary_new());
    if (dictionary &&
        !plist_add(file->failure, dictionary, "CF$UID", bplist_integer(file, object))) {
        ref_clear(&dictionary);
    }
    return dictionary;
}

static Ref *bplist_value(Bplist *file, uint64_t reference, int depth);

static Ref *bplist_item(Bplist *file, BplistObject container, size_t index, int depth) {
    size_t size = file->reference_size;
    return bplist_value(file, bplist_number(container.contents + (index * size), size), depth);
}

/* A dictionary lists all of its keys, and then all of its values. */
static bool bplist_add_entry(Bplist *file, Ref *dictionary, BplistObject object, size_t index,
                             int depth) {
    Ref *key = bplist_item(file, object, index, depth);
    const RefString *string = ref_string_cast(key);
    const char *text = string ? ref_string_get_value(string) : NULL;
    if (key && (!text || strlen(text) != ref_string_get_value_length(string))) {
        plist_fail(file->failure, text ? "a key holds a NUL" : "a key is not a string");
    }
    bool added = text && !file->failure->error &&
                 plist_check_key(file->failure, ref_dictionary_cast(dictionary), text) &&
                 plist_add(file->failure, dictionary, text,
                           bplist_item(file, object, object.count + index, depth));
    ref_release(key);
    return added;
}

static Ref *bplist_container(Bplist *file, BplistObject object, int depth) {
    if (depth > PLIST_MAX_DEPTH) {
        plist_fail(file->failure, "values are nested more than %d deep, or one holds itself",
                   PLIST_MAX_DEPTH);
        return NULL;
    }
    bool is_array = object.marker >> 4 == BPLIST_ARRAY;
    Ref *container = is_array ? REF(ref_array_new()) : REF(ref_dictionary_new());
    for (size_t i = 0; container && i < object.count; i++) {
        if (is_array
                ? !plist_add(file->failure, container, NULL, bplist_item(file, object, i, depth))
                : !bplist_add_entry(file, container, object, i, depth)) {
            ref_clear(&container);
        }
    }
    return container;
}

/* `depth` is the number of containers around it. */
static Ref *bplist_value(Bplist *file, uint64_t reference, int depth) {
    BplistObject object = {0};
    if (!bplist_find(file, reference, &object)) {
        return NULL;
    }
    switch (object.marker) {
    case 0x00:
        return REF(ref_null_new());
    case 0x08:
    case 0x09:
        return REF(ref_bool_new(object.marker == 0x09));
    case BPLIST_REAL << 4 | 2:
    case BPLIST_REAL << 4 | 3:
        return REF(ref_double_new(bplist_real(object)));
    case BPLIST_DATE << 4 | 3:
        return bplist_date(file, bplist_real(object));
    default:
        break;
    }
    switch (object.marker >> 4) {
    case BPLIST_INTEGER:
        return bplist_integer(file, object);
    case BPLIST_DATA:
        return REF(ref_data_new((RefBytes){object.contents, object.count}));
    case BPLIST_ASCII:
    case BPLIST_UTF16:
        return bplist_string(file, object);
    case BPLIST_UID:
        return bplist_uid(file, object);
    case BPLIST_ARRAY:
    case BPLIST_DICT:
        return bplist_container(file, object, depth + 1);
    default:
        bplist_damaged(file, "an object is of no known kind");
        return NULL;
    }
}

/* Returns an owned value, or NULL. */
static Ref *bplist_read(PlistFailure *failure, const uint8_t *data, size_t size) {
    Bplist file = {.failure = failure, .start = data};
    if (size < BPLIST_HEADER_SIZE + BPLIST_TRAILER_SIZE) {
        bplist_damaged(&file, "it is too short");
        return NULL;
    }
    if (memcmp(data, "bplist00", BPLIST_HEADER_SIZE) != 0) {
        plist_fail(failure, "only version 00 of binary property lists can be read");
        return NULL;
    }
    size_t end = size - BPLIST_TRAILER_SIZE;
    const uint8_t *trailer = data + end;
    file.offset_size = trailer[6];
    file.reference_size = trailer[7];
    file.object_count = bplist_number(trailer + 8, 8);
    uint64_t table = bplist_number(trailer + 24, 8);
    if (file.offset_size - 1 >= 8 || file.reference_size - 1 >= 8 || table > end ||
        file.object_count > (end - table) / file.offset_size) {
        bplist_damaged(&file, "its last 32 bytes do not describe it, as when it is cut short");
        return NULL;
    }
    file.table = data + table;
    file.budget = BPLIST_BASE_BUDGET + ((uint64_t)size * BPLIST_BUDGET_PER_BYTE);
    Ref *value = bplist_value(&file, bplist_number(trailer + 16, 8), 0);
    ref__buffer_free(&file.text);
    plist_check_memory(failure, value != NULL);
    return value;
}

#endif

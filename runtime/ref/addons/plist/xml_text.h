/*
 * The text of the XML form's elements. Each reader takes text with a NUL after it, and returns an
 * owned value. It returns NULL if it has failed, or if memory ran out.
 */
#ifndef REF__PLIST_XML_TEXT_H
#define REF__PLIST_XML_TEXT_H

#include "values.h"

#define PLIST_SPACES " \t\r\n"

static Ref *plist_read_string(PlistFailure *failure, char *text, size_t length) {
    (void)failure;
    return plist_new_string(text, length);
}

static Ref *plist_read_integer(PlistFailure *failure, char *text, size_t length) {
    RefString *string = ref_string_new(text);
    int64_t number;
    bool is_read = string && ref_string_to_integer(string, &number);
    if (string && !is_read) {
        plist_fail_at_text(failure, text, length, "is not a decimal integer that fits int64");
    }
    ref_release(string);
    return is_read ? REF(ref_integer_new(number)) : NULL;
}

/* strtod() alone would also take hexadecimal, and read a number that is too small as zero. */
static Ref *plist_read_real(PlistFailure *failure, char *text, size_t length) {
    RefString *string = ref_string_new(text);
    double number = 0;
    bool is_zero = strcspn(text, "123456789") >= strcspn(text, "eE");
    bool is_read = string && !strpbrk(text, "xX(") && ref_string_to_double(string, &number) &&
                   (is_zero || ref__magnitude_bits(number));
    if (string && !is_read) {
        plist_fail_at_text(failure, text, length, "is not a decimal number that fits a double");
    }
    ref_release(string);
    return is_read ? REF(ref_double_new(number)) : NULL;
}

/* The smaller units may be left out, as in 2014-03-09Z. */
static Ref *plist_read_date(PlistFailure *failure, char *text, size_t length) {
    static const char pattern[] = "0000-00-00T00:00:00";
    int units[6] = {0};
    size_t last = 0;
    const char *next = text + strspn(text, PLIST_SPACES);
    const char *expected = pattern;
    for (; *expected == '0' ? *next >= '0' && *next <= '9' : *expected && *next == *expected;
         next++) {
        if (*expected++ == '0') {
            units[last] = (units[last] * 10) + (*next - '0');
        } else {
            last++;
        }
    }
    PlistDate date = {
        units[0], last < 1 ? 1 : units[1], last < 2 ? 1 : units[2], units[3], units[4], units[5]};
    bool is_whole = *expected != '0' && *next == 'Z' && !next[1 + strspn(next + 1, PLIST_SPACES)];
    if (!is_whole || date.month < 1 || date.month > 12 || date.day < 1 ||
        date.day > plist_days_in_month(date.year, date.month) || date.hour > 23 ||
        date.minute > 59 || date.second > 59) {
        plist_fail_at_text(failure, text, length, "is not a date such as 2014-03-09T12:00:00Z");
        return NULL;
    }
    return plist_new_date(date);
}

/* Decodes base64 over the text itself. */
static Ref *plist_read_data(PlistFailure *failure, char *text, size_t length) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    uint32_t bits = 0;
    unsigned bit_count = 0;
    size_t i = 0;
    for (; i < length; i++) {
        const char *digit = strchr(digits, text[i]);
        if (digit) {
            bits = bits << 6 | (uint32_t)(digit - digits);
            bit_count += 6;
        } else if (!strchr(PLIST_SPACES, text[i])) {
            break;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            text[size++] = (char)(bits >> bit_count);
        }
    }
    if (bit_count == 6 || i + strspn(text + i, "=" PLIST_SPACES) != length) {
        plist_fail(failure, "the text of <data> is not base64");
        return NULL;
    }
    return REF(ref_data_new((RefBytes){(const uint8_t *)text, size}));
}

#endif

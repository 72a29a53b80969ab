/* Strings and bytes. */
#include "core.h"

#define LONGEST_BRIEF_TEXT (sizeof((Ref__Text *)NULL)->brief.data - 1)

static inline size_t text_block_size(const Ref__Text *text) {
    return text->heap.growth ? (size_t)1 << text->heap.growth : text->heap.length + 1;
}

static inline void text_point_at(Ref__Text *text, char *block, size_t length, unsigned growth) {
    block[length] = '\0';
    text->brief.length = REF__TEXT_IS_LONG;
    text->heap.data = block;
    text->heap.length = length;
    text->heap.growth = (unsigned char)growth;
}

/* Most names are 8 to 16 bytes long, and two words that overlap cover those with no call. */
static inline bool is_two_words(size_t length) {
    return length - 8 <= 8;
}

INTERNAL inline bool text_is(const Ref__Text *text, const char *data, size_t length) {
    const char *own = ref__text_data(text);
    if (ref__text_length(text) != length) {
        return false;
    }
    if (is_two_words(length)) {
        return load_bits(own, 8) == load_bits(data, 8) &&
               load_bits(own + length - 8, 8) == load_bits(data + length - 8, 8);
    }
    return memcmp(own, data, length) == 0;
}

/* The `growth` of the smallest block that holds this many bytes and a NUL. */
static inline unsigned growth_for(size_t length) {
    return 64 - (unsigned)__builtin_clzll(length);
}

/*
 * Under REF_DEBUG even short text has a block of its own, which is poisoned when the field changes.
 * So a borrowed pointer that has been kept too long does not quietly show the field's next text.
 * A user's allocator is spared this, since it may count on short text needing no block.
 */
SELDOM OUT_OF_LINE static bool text_init_checked(Ref__Text *text, const char *data, size_t length) {
    checks.text_use(data, length);
    bool is_short = length < LEAST_CHECKED_TEXT_BLOCK;
    char *block = memory_can_hold(length, 1)
                      ? ref__allocate(is_short ? LEAST_CHECKED_TEXT_BLOCK : length + 1)
                      : NULL;
    if (block) {
        memcpy(block, data, length);
        text_point_at(text, block, length, is_short ? growth_for(LEAST_CHECKED_TEXT_BLOCK - 1) : 0);
    }
    return block != NULL;
}

OUT_OF_LINE static bool text_init_in_block(Ref__Text *text, const char *data, size_t length) {
    char *block = memory_can_hold(length, 1) ? memory_allocate(length + 1) : NULL;
    if (!block) {
        return false;
    }
    text_point_at(text, memcpy(block, data, length), length, 0);
    return true;
}

/* Overwrites `text` without freeing it, and leaves it alone on failure. `data` may be inside it. */
INTERNAL inline bool text_init(Ref__Text *text, const char *data, size_t length) {
    if (HAS_CHECKS && !REF__LIKELY(!checks_enabled) && length &&
        (length > LONGEST_BRIEF_TEXT || allocator_is_malloc())) {
        return text_init_checked(text, data, length);
    }
    if (length > LONGEST_BRIEF_TEXT) {
        return text_init_in_block(text, data, length);
    }
    if (is_two_words(length)) {
        uint64_t first = load_bits(data, 8);
        uint64_t last = load_bits(data + length - 8, 8);
        memcpy(text->brief.data, &first, 8);
        memcpy(text->brief.data + length - 8, &last, 8);
    } else {
        memmove(text->brief.data, data, length);
    }
    text->brief.data[length] = '\0';
    text->brief.length = (unsigned char)length;
    return true;
}

OUT_OF_LINE static bool text_replace_long(Ref__Text *text, const char *data, size_t length) {
    Ref__Text old = *text;
    if (!text_init(text, data, length)) {
        return false;
    }
    ref__text_drop(&old);
    return true;
}

static inline bool text_set(Ref__Text *text, const char *data, size_t length) {
    return ref__text_is_long(text) ? text_replace_long(text, data, length)
                                   : text_init(text, data, length);
}

bool ref__text_set(Ref__Text *text, const char *string) {
    return string ? text_set(text, string, strlen(string)) : ref__fail(REF_ERROR_ARGUMENT);
}

bool ref__text_set_n(Ref__Text *text, const char *data, size_t length) {
    return data ? text_set(text, data, length) : ref__fail(REF_ERROR_ARGUMENT);
}

bool ref__text_set_bytes(Ref__Text *text, RefBytes bytes) {
    return ref__text_set_n(text, bytes.size ? (const char *)bytes.data : "", bytes.size);
}

bool ref__text_set_optional(Ref__Text *text, bool *present, const void *data, size_t length) {
    if (!data) {
        ref__text_drop(text);
    } else if (!ref__text_set_n(text, data, length)) {
        return false;
    }
    *present = data != NULL;
    return true;
}

OUT_OF_LINE void ref__text_drop(Ref__Text *text) {
    bool is_long = ref__text_is_long(text);
    char *block = is_long ? text->heap.data : NULL;
    size_t size = is_long ? text_block_size(text) : 0;
    text->brief.data[0] = '\0';
    text->brief.length = 0;
    if (!is_long) {
        return;
    }
    if (HAS_CHECKS && !REF__LIKELY(!checks_enabled)) {
        checks.text_free(block, size);
    } else {
        memory_free(block, size); /* last, so that this needs no frame of its own */
    }
}

bool ref__text_append(Ref__Text *text, const char *data, size_t length) {
    size_t kept = ref__text_length(text);
    size_t total = kept + length;
    if (!length || !memory_can_hold(length, 1) || !memory_can_hold(total, 1)) {
        return !length;
    }
    if (!ref__text_is_long(text) && total <= LONGEST_BRIEF_TEXT) {
        memmove(text->brief.data + kept, data, length);
        text->brief.data[total] = '\0';
        text->brief.length = (unsigned char)total;
        return true;
    }
    if (ref__text_is_long(text) && total < text_block_size(text)) {
        memmove(text->heap.data + kept, data, length);
        text_point_at(text, text->heap.data, total, text->heap.growth);
        return true;
    }
    unsigned growth = growth_for(total);
    char *block = memory_allocate((size_t)1 << growth);
    if (!block) {
        return false;
    }
    memcpy(block, ref__text_data(text), kept);
    memcpy(block + kept, data, length);
    ref__text_drop(text);
    text_point_at(text, block, total, growth);
    return true;
}

/* The XML form. Expat checks the XML itself, and opens no DTD or other file. */
#ifndef REF__PLIST_XML_H
#define REF__PLIST_XML_H

#include "xml_text.h"

#include <expat.h>

#define PLIST_XML_CHUNK ((size_t)1 << 30) /* Expat's sizes are ints */

typedef enum PlistTag {
    PLIST_ROOT,
    PLIST_DICT,
    PLIST_ARRAY,
    PLIST_TRUE,
    PLIST_FALSE,
    PLIST_KEY, /* this and the rest hold text */
    PLIST_STRING,
    PLIST_INTEGER,
    PLIST_REAL,
    PLIST_DATE,
    PLIST_DATA,
    PLIST_TAG_COUNT
} PlistTag;

static const struct {
    const char *name;
    Ref *(*read)(PlistFailure *failure, char *text, size_t length);
} plist_tags[PLIST_TAG_COUNT] = {
    [PLIST_ROOT] = {"plist", NULL},
    [PLIST_DICT] = {"dict", NULL},
    [PLIST_ARRAY] = {"array", NULL},
    [PLIST_TRUE] = {"true", NULL},
    [PLIST_FALSE] = {"false", NULL},
    [PLIST_KEY] = {"key", plist_read_string},
    [PLIST_STRING] = {"string", plist_read_string},
    [PLIST_INTEGER] = {"integer", plist_read_integer},
    [PLIST_REAL] = {"real", plist_read_real},
    [PLIST_DATE] = {"date", plist_read_date},
    [PLIST_DATA] = {"data", plist_read_data},
};

/* An element that is open. */
typedef struct PlistElement {
    PlistTag tag;
    Ref *value;     /* a container's or a bool's, owned */
    RefString *key; /* a dictionary's key that waits for its value, owned */
} PlistElement;

typedef struct PlistXml {
    XML_Parser parser;
    PlistFailure *failure;
    Ref__Buffer open; /* PlistElement, the innermost last */
    Ref__Buffer text; /* of the innermost element */
    int depth;        /* of containers */
    Ref *result;
} PlistXml;

/* Expat's memory comes from the runtime's allocator, which needs to be told each block's size. */

typedef union PlistBlock {
    size_t size;
    max_align_t alignment;
} PlistBlock;

static void *plist_malloc(size_t size) {
    PlistBlock *block = size < SIZE_MAX / 2 ? ref__allocate(sizeof *block + size) : NULL;
    if (!block) {
        return NULL;
    }
    block->size = size;
    return block + 1;
}

static void plist_free(void *memory) {
    if (memory) {
        PlistBlock *block = (PlistBlock *)memory - 1;
        ref__free(block, sizeof *block + block->size);
    }
}

static void *plist_realloc(void *old, size_t size) {
    void *memory = plist_malloc(size);
    if (memory && old) {
        size_t old_size = ((const PlistBlock *)old - 1)->size;
        memcpy(memory, old, old_size < size ? old_size : size);
        plist_free(old);
    }
    return memory;
}

/* Elements */

static PlistElement *plist_innermost(const PlistXml *xml) {
    return xml->open.length ? ref__buffer_last(&xml->open, sizeof(PlistElement)) : NULL;
}

/* Each handler starts with this. It notes the line, or else stops the parser after a failure. */
static bool plist_goes_on(const PlistXml *xml) {
    if (xml->failure->error) {
        XML_StopParser(xml->parser, XML_FALSE);
        return false;
    }
    xml->failure->position = (unsigned long)XML_GetCurrentLineNumber(xml->parser);
    return true;
}

static bool plist_check_place(const PlistXml *xml, PlistTag tag) {
    const PlistElement *outer = plist_innermost(xml);
    PlistTag around = outer ? outer->tag : PLIST_ROOT;
    const char *name = plist_tags[tag].name;
    if (around > PLIST_ARRAY || (tag == PLIST_ROOT && outer) ||
        (tag == PLIST_KEY && around != PLIST_DICT)) {
        return plist_fail(xml->failure, "<%s> cannot be inside <%s>", name,
                          plist_tags[around].name);
    }
    if (around == PLIST_DICT && tag != PLIST_KEY && !outer->key) {
        return plist_fail(xml->failure, "<%s> needs a <key> before it", name);
    }
    if (around == PLIST_ROOT && xml->result) {
        return plist_fail(xml->failure, "<plist> holds more than one value");
    }
    return true;
}

static bool plist_check_no_key_waits(const PlistXml *xml, const PlistElement *element) {
    const char *key = element->key ? ref_string_get_value(element->key) : NULL;
    return !key || plist_fail_at_text(xml->failure, key, strlen(key), "is a key with no value");
}

static void XMLCALL plist_on_start(void *context, const char *name, const char **attributes) {
    (void)attributes;
    PlistXml *xml = context;
    if (!plist_goes_on(xml)) {
        return;
    }
    PlistElement element = {PLIST_ROOT, NULL, NULL};
    while (element.tag < PLIST_TAG_COUNT && strcmp(name, plist_tags[element.tag].name) != 0) {
        element.tag++;
    }
    if (element.tag == PLIST_TAG_COUNT) {
        plist_fail_at_text(xml->failure, name, strlen(name), "is not an element of property lists");
        return;
    }
    if (!plist_check_place(xml, element.tag) ||
        (element.tag == PLIST_KEY && !plist_check_no_key_waits(xml, plist_innermost(xml))) ||
        !plist_check_memory(xml->failure, ref__buffer_reserve(&xml->open, sizeof element))) {
        return;
    }
    if (element.tag == PLIST_DICT || element.tag == PLIST_ARRAY) {
        if (++xml->depth > PLIST_MAX_DEPTH) {
            plist_fail(xml->failure, "values are nested more than %d deep", PLIST_MAX_DEPTH);
            return;
        }
        element.value =
            element.tag == PLIST_DICT ? REF(ref_dictionary_new()) : REF(ref_array_new());
        plist_check_memory(xml->failure, element.value != NULL);
    } else if (element.tag == PLIST_TRUE || element.tag == PLIST_FALSE) {
        element.value = REF(ref_bool_new(element.tag == PLIST_TRUE));
    }
    ref__buffer_push(&xml->open, &element, sizeof element);
    xml->text.length = 0;
}

static void XMLCALL plist_on_text(void *context, const char *text, int size) {
    PlistXml *xml = context;
    if (!plist_goes_on(xml)) {
        return;
    }
    PlistTag tag = plist_innermost(xml)->tag;
    if (tag < PLIST_KEY) {
        xml->text.length = 0;
    }
    ref__buffer_add_n(&xml->text, text, (size_t)size);
    if (plist_check_memory(xml->failure, !xml->text.failed) && tag < PLIST_KEY) {
        const char *stray = ref__buffer_text(&xml->text);
        stray += strspn(stray, PLIST_SPACES);
        if (*stray) {
            plist_fail_at_text(xml->failure, stray, strlen(stray), "is text outside any value");
        }
    }
}

/* Gives an element's owned value to the element around it. */
static void plist_hand_out(PlistXml *xml, PlistTag tag, Ref *value) {
    PlistElement *outer = plist_innermost(xml);
    if (!outer || outer->tag == PLIST_ROOT) {
        xml->result = value;
    } else if (tag == PLIST_KEY) {
        outer->key = ref_string_cast(value);
        plist_check_key(xml->failure, ref_dictionary_cast(outer->value),
                        ref_string_get_value(outer->key));
    } else {
        const char *key = outer->key ? ref_string_get_value(outer->key) : NULL;
        plist_add(xml->failure, outer->value, key, value);
        ref_clear(&outer->key);
    }
}

static void XMLCALL plist_on_end(void *context, const char *name) {
    (void)name;
    PlistXml *xml = context;
    if (!plist_goes_on(xml) || !plist_check_no_key_waits(xml, plist_innermost(xml))) {
        return;
    }
    PlistElement element = *plist_innermost(xml);
    xml->open.length -= sizeof element;
    xml->depth -= element.tag == PLIST_DICT || element.tag == PLIST_ARRAY;
    if (plist_tags[element.tag].read) {
        char empty[] = "";
        char *text = xml->text.length ? (char *)ref__buffer_text(&xml->text) : empty;
        element.value = plist_tags[element.tag].read(xml->failure, text, xml->text.length);
    }
    if (element.tag == PLIST_ROOT) {
        if (!xml->result) {
            plist_fail(xml->failure, "<plist> holds no value");
        }
    } else if (plist_check_memory(xml->failure, element.value != NULL)) {
        plist_hand_out(xml, element.tag, element.value);
    }
}

/* Entities could expand without end, or name other files. */
static void XMLCALL plist_on_entity(void *context, const char *name, int is_parameter,
                                    const char *value, int length, const char *base,
                                    const char *system, const char *public, const char *notation) {
    (void)is_parameter, (void)value, (void)length, (void)base;
    (void)system, (void)public, (void)notation;
    const PlistXml *xml = context;
    if (plist_goes_on(xml)) {
        plist_fail_at_text(xml->failure, name, strlen(name), "is an entity, which is not allowed");
        plist_goes_on(xml);
    }
}

/* Under a DOCTYPE, Expat would drop an entity such as &nbsp; in silence. */
static void XMLCALL plist_on_unknown_entity(void *context, const char *name, int is_parameter) {
    (void)is_parameter;
    const PlistXml *xml = context;
    if (plist_goes_on(xml)) {
        plist_fail_at_text(xml->failure, name, strlen(name), "is an entity that XML lacks");
    }
}

/* The document */

/* Whether the line with this number starts as the markers of a merge conflict do. */
static bool plist_is_merge_marker(const char *text, size_t size, unsigned long line) {
    const char *end = text + size;
    for (; text && line > 1; line--) {
        text = memchr(text, '\n', (size_t)(end - text));
        text = text ? text + 1 : NULL;
    }
    return text && end - text >= 7 && *text && strchr("<|=>", *text) &&
           memcmp(text, text + 1, 6) == 0;
}

/* Reports why Expat has stopped, unless a handler has failed first. */
static void plist_fail_in_expat(const PlistXml *xml, const char *text, size_t size) {
    enum XML_Error code = XML_GetErrorCode(xml->parser);
    if (!plist_check_memory(xml->failure, code != XML_ERROR_NO_MEMORY) || !plist_goes_on(xml)) {
        return;
    }
    size_t offset = (size_t)XML_GetCurrentByteIndex(xml->parser);
    bool is_at_odd_byte = offset < size && (uint8_t)text[offset] >= 0x80;
    const char *advice = "";
    if (code == XML_ERROR_UNKNOWN_ENCODING || code == XML_ERROR_INCORRECT_ENCODING ||
        (code == XML_ERROR_INVALID_TOKEN && is_at_odd_byte)) {
        advice = "; save the file as UTF-8";
    } else if (code == XML_ERROR_NO_ELEMENTS && xml->open.length) {
        advice = "; the file ends too early";
    } else if (code == XML_ERROR_INVALID_TOKEN && xml->open.length) {
        advice = "; in text, write & as &amp; and < as &lt;";
    }
    plist_fail(xml->failure, "bad XML: %s%s", XML_ErrorString(code), advice);
}

/* An editor that changes the encoding adds a byte order mark, but leaves the declaration alone. */
static const char *plist_marked_encoding(const char *text, size_t size) {
    if (size < 3) {
        return NULL;
    }
    bool is_utf16 = memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0;
    return is_utf16 ? "UTF-16" : memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? "UTF-8" : NULL;
}

static void plist_parse(PlistXml *xml, const char *text, size_t size) {
    XML_SetUserData(xml->parser, xml);
    XML_SetElementHandler(xml->parser, plist_on_start, plist_on_end);
    XML_SetCharacterDataHandler(xml->parser, plist_on_text);
    XML_SetEntityDeclHandler(xml->parser, plist_on_entity);
    XML_SetSkippedEntityHandler(xml->parser, plist_on_unknown_entity);
    for (size_t done = 0; done < size && !xml->failure->error;) {
        size_t chunk = size - done < PLIST_XML_CHUNK ? size - done : PLIST_XML_CHUNK;
        if (XML_Parse(xml->parser, text + done, (int)chunk, done + chunk == size) !=
            XML_STATUS_OK) {
            plist_fail_in_expat(xml, text, size);
        }
        done += chunk;
    }
}

/* Returns an owned value, or NULL. */
static Ref *plist_read_xml(PlistFailure *failure, const char *text, size_t size) {
    static const XML_Memory_Handling_Suite memory = {plist_malloc, plist_realloc, plist_free};
    PlistXml xml = {.parser = XML_ParserCreate_MM(plist_marked_encoding(text, size), &memory, NULL),
                    .failure = failure};
    if (!plist_check_memory(failure, xml.parser != NULL)) {
        return NULL;
    }
    failure->unit = "line";
    plist_parse(&xml, text, size);
    XML_ParserFree(xml.parser);
    for (; xml.open.length; xml.open.length -= sizeof(PlistElement)) {
        ref_release(plist_innermost(&xml)->value);
        ref_release(plist_innermost(&xml)->key);
    }
    ref__buffer_free(&xml.open);
    ref__buffer_free(&xml.text);
    if (failure->error == REF_ERROR_ARGUMENT &&
        plist_is_merge_marker(text, size, failure->position)) {
        failure->error = REF_ERROR_NONE;
        plist_fail(failure, "the file has the marker of an unresolved merge conflict");
    }
    if (failure->error) {
        ref_clear(&xml.result);
    }
    return xml.result;
}

#endif

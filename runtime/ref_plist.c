/* The property list add-on. */
#include "ref_plist.h"

#include "ref/addons/plist/binary.h"
#include "ref/addons/plist/xml.h"

#include <errno.h>

#define PLIST_FILE_CHUNK 65536

/* Returns an owned value, or NULL. */
static Ref *plist_read(PlistFailure *failure, const void *data, size_t size) {
    if (!data || !size) {
        plist_fail(failure, "the property list is empty");
        return NULL;
    }
    bool is_binary = size >= strlen("bplist") && memcmp(data, "bplist", strlen("bplist")) == 0;
    return is_binary ? bplist_read(failure, data, size) : plist_read_xml(failure, data, size);
}

/* Autoreleases the value, or else reports the failure. `path` may be NULL. */
static Ref *plist_finish(Ref *value, PlistFailure *failure, const char *path,
                         RefPlistError *error) {
    if (value && !(value = ref_autorelease(value))) {
        plist_check_memory(failure, false);
    }
    if (error) {
        /* The end of a long path says more than its start, and the reason must still fit. */
        size_t room = sizeof error->message - sizeof failure->reason - strlen(": ");
        size_t length = path && !value ? strlen(path) : 0;
        const char *shown = length ? path + (length > room ? length - room : 0) : "";
        Ref__Buffer message = REF__BUFFER_IN(error->message);
        ref__buffer_printf(&message, "%s%s%s", shown, length ? ": " : "", failure->reason);
        error->message[message.length] = '\0';
    }
    if (!value) {
        ref__fail(failure->error);
    }
    return value;
}

Ref *ref_plist_read(const void *data, size_t size, RefPlistError *error) {
    PlistFailure failure = {0};
    return plist_finish(plist_read(&failure, data, size), &failure, NULL, error);
}

static bool plist_load_file(PlistFailure *failure, const char *path, Ref__Buffer *bytes) {
    FILE *file = fopen(path, "rb");
    while (file && !feof(file) && !ferror(file) && ref__buffer_reserve(bytes, PLIST_FILE_CHUNK)) {
        bytes->length += fread((char *)bytes->data + bytes->length, 1, PLIST_FILE_CHUNK, file);
    }
    if (!file || ferror(file)) {
        plist_fail(failure, "cannot read the file: %s", strerror(errno));
    }
    if (file) {
        fclose(file);
    }
    return plist_check_memory(failure, !bytes->failed) && !failure->error;
}

Ref *ref_plist_read_file(const char *path, RefPlistError *error) {
    PlistFailure failure = {0};
    Ref__Buffer bytes = {0};
    bool is_loaded =
        path ? plist_load_file(&failure, path, &bytes) : plist_fail(&failure, "the path is NULL");
    Ref *value = is_loaded ? plist_read(&failure, bytes.data, bytes.length) : NULL;
    ref__buffer_free(&bytes);
    return plist_finish(value, &failure, path, error);
}

/*
 * Loads a file, and replaces one in one step, by renaming a new file over it. Each function that
 * returns an int returns 0, an errno or NOT_REGULAR.
 */
#ifndef REF__JSON_FILE_H
#define REF__JSON_FILE_H

#include "../../port/files.h"

#include "call.h"

enum { NOT_REGULAR = -1, FIRST_BLOCK_SIZE = 4096, MOST_LINKS = 40 };

/* A regular file gets one block of its size, with a byte to spare for meeting its end. */
static bool grow_for_file(Ref__Buffer *text, const char *path) {
    FileStatus status;
    if (file_status(path, &status) != 0 || (uintmax_t)status.st_size < text->capacity) {
        return ref__buffer_reserve(text, 1);
    }
    uintmax_t size = (uintmax_t)status.st_size + 1;
    void *data = size <= PTRDIFF_MAX ? ref__grow(text->data, text->capacity, (size_t)size) : NULL;
    if (data) {
        text->data = data;
        text->capacity = (size_t)size;
    }
    return data != NULL;
}

/* `text` starts empty, and must be freed whatever the outcome. */
static int load_file(const char *path, Ref__Buffer *text) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return errno;
    }
    int cause = ref__buffer_reserve(text, FIRST_BLOCK_SIZE) ? 0 : ENOMEM;
    while (!cause) {
        size_t room = text->capacity - text->length;
        text->length += fread((char *)text->data + text->length, 1, room, file);
        cause = ferror(file) ? errno : 0;
        /* A NUL is enough to have the text refused, and a binary file may have no end. */
        if (cause || text->length < text->capacity || memchr(text->data, '\0', text->length)) {
            break;
        }
        cause = grow_for_file(text, path) ? 0 : ENOMEM;
    }
    fclose(file);
    return cause;
}

static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length && !strchr(FILE_SEPARATORS, path[length - 1])) {
        length--;
    }
    return length;
}

/* Puts `name` in place of all that follows the first `kept` bytes. */
static int end_path_with(char path[FILE_PATH_SIZE], size_t kept, const char *name, size_t length) {
    if (kept + length >= FILE_PATH_SIZE) {
        return ENAMETOOLONG;
    }
    memcpy(path + kept, name, length);
    path[kept + length] = '\0';
    return 0;
}

/* Unlike realpath(), also finds a target that is yet to be made. */
static int follow_links(const char *path, char target[FILE_PATH_SIZE]) {
    char link[FILE_PATH_SIZE];
    int cause = end_path_with(target, 0, path, strlen(path));
    for (int length, count = 0; !cause && (length = file_read_link(target, link)) > 0; count++) {
        size_t kept = link[0] == '/' ? 0 : folder_length(target);
        cause = count < MOST_LINKS ? end_path_with(target, kept, link, (size_t)length) : ELOOP;
    }
    return cause;
}

/* Unlike mkstemp(), lets the umask decide the mode of a new file. */
static int create_beside(const char *target, int mode, char name[FILE_PATH_SIZE], int *file) {
    for (unsigned serial = 0;; serial++) {
        if (snprintf(name, FILE_PATH_SIZE, "%.*s.ref_json.%u", (int)folder_length(target), target,
                     serial) >= FILE_PATH_SIZE) {
            return ENAMETOOLONG;
        }
        *file = file_create(name, mode);
        if (*file >= 0 || errno != EEXIST) {
            return *file < 0 ? errno : 0;
        }
    }
}

static int write_fully(int file, RefBytes bytes) {
    while (bytes.size) {
        int count = file_write(file, bytes.data, bytes.size < INT_MAX ? (int)bytes.size : INT_MAX);
        if (count >= 0) {
            bytes = (RefBytes){bytes.data + count, bytes.size - (size_t)count};
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

/* `old` describes the file that is there, or is NULL. */
static int write_and_rename(const char *target, const FileStatus *old, RefBytes contents) {
    char name[FILE_PATH_SIZE];
    int file = -1;
    int cause = create_beside(target, old ? 0600 : 0666, name, &file);
    if (cause) {
        return cause;
    }
    cause = write_fully(file, contents); /* first, as writing clears the set-ID bits */
    if (!cause &&
        ((old && file_take_over_access(file, target, old) != 0) || file_sync(file) != 0)) {
        cause = errno;
    }
    if (file_close(file) != 0 && !cause) {
        cause = errno;
    }
    FileStatus left;
    if (!cause && file_rename_over(name, target) != 0) {
        cause = errno;
        if (old && file_status(target, &left) != 0) {
            return cause; /* Windows has removed the old file, so the new one must stay */
        }
    }
    if (cause) {
        remove(name);
        return cause;
    }
    end_path_with(name, folder_length(name), ".", 1);
    return file_sync_folder(name) == 0 ? 0 : errno;
}

static int replace_file(const char *path, RefBytes contents) {
    FileStatus old;
    bool exists = file_status(path, &old) == 0;
    if (exists ? !file_is_regular(&old) : errno != ENOENT) {
        return exists ? NOT_REGULAR : errno;
    }
    char target[FILE_PATH_SIZE]; /* where a symbolic link leads, so that the link stays one */
    int cause = follow_links(path, target);
    if (!cause && exists && file_check_writable(target) != 0) {
        cause = errno;
    }
    return cause ? cause : write_and_rename(target, exists ? &old : NULL, contents);
}

#endif

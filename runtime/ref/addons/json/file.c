/* Loads a file, and replaces one in one step, by renaming a new file over it. */

static bool load_file(const Place *top, const char *path, Ref__Text *text) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return refuse_file(top, "read", path, errno);
    }
    char block[4096];
    size_t size;
    bool loaded;
    do {
        size = fread(block, 1, sizeof block, file);
        loaded = ferror(file) ? refuse_file(top, "read", path, errno)
                              : ref__text_append(text, block, size) || out_of_memory(top);
        /* A NUL is enough to have the text refused, and a binary file may have no end. */
    } while (loaded && size == sizeof block && !memchr(block, '\0', size));
    fclose(file);
    return loaded;
}

/* What differs between systems. Those that give an int give 0, or -1 and set errno. */

#ifdef _WIN32
#define SEPARATORS "/\\:"
#define CREATE_FLAGS (O_BINARY | O_NOINHERIT)
#define lstat stat
#define fsync _commit
#define realpath(path, full) _fullpath((full), (path), PATH_MAX)

static int rename_over(const char *name, const char *target) {
    errno = EACCES;
    return MoveFileExA(name, target, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ? 0 : -1;
}

static void take_over_access(int file, const struct stat *old) {
    (void)file; /* it inherits its folder's */
    (void)old;
}
#else
#define SEPARATORS "/"
#define CREATE_FLAGS O_CLOEXEC
#define rename_over rename

/* Only a privileged process can give a file away, and some file systems have no modes. */
static void take_over_access(int file, const struct stat *old) {
    bool group_kept =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    (void)fchmod(file, old->st_mode & (group_kept ? 0777 : 0707));
}
#endif

/* The next three give 0 or an errno. */

static int write_fully(int file, RefBytes bytes) {
    while (bytes.size) {
        ssize_t written =
            write(file, bytes.data, bytes.size < INT_MAX ? (unsigned)bytes.size : INT_MAX);
        if (written >= 0) {
            bytes = (RefBytes){bytes.data + written, bytes.size - (size_t)written};
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return fsync(file) == 0 || errno == EINVAL ? 0 : errno;
}

/* Unlike mkstemp(), lets the umask decide the mode of a new file. */
static int create_beside(const char *target, mode_t mode, char name[PATH_MAX], int *file) {
    static unsigned serial;
    int folder_length = (int)strlen(target);
    while (folder_length && !strchr(SEPARATORS, target[folder_length - 1])) {
        folder_length--;
    }
    do {
        if (snprintf(name, PATH_MAX, "%.*s.ref_json.%ld.%u", folder_length, target, (long)getpid(),
                     __atomic_fetch_add(&serial, 1, __ATOMIC_RELAXED)) >= PATH_MAX) {
            return ENAMETOOLONG;
        }
        *file = open(name, O_WRONLY | O_CREAT | O_EXCL | CREATE_FLAGS, mode);
    } while (*file < 0 && errno == EEXIST);
    return *file < 0 ? errno : 0;
}

/* `old` describes the file that is there, or is NULL. */
static int write_and_rename(const char *target, const struct stat *old, RefBytes contents) {
    char name[PATH_MAX];
    int file = -1;
    int cause = create_beside(target, old ? 0600 : 0666, name, &file);
    if (cause) {
        return cause;
    }
    if (old) {
        take_over_access(file, old);
    }
    cause = write_fully(file, contents);
    if (close(file) != 0 && !cause) {
        cause = errno;
    }
    if (!cause && rename_over(name, target) != 0) {
        cause = errno;
    }
    if (cause) {
        unlink(name);
    }
    return cause;
}

static bool replace_file(const Place *top, const char *path, RefBytes contents) {
    struct stat old;
    char target[PATH_MAX]; /* where a symbolic link leads, so that the link stays one */
    int cause;
    if (lstat(path, &old) != 0) {
        cause = errno == ENOENT ? write_and_rename(path, NULL, contents) : errno;
    } else if (stat(path, &old) == 0 && !S_ISREG(old.st_mode)) {
        return refuse(top, "cannot write %s: it is not a regular file", path);
    } else if (!realpath(path, target) || access(target, W_OK) != 0) {
        cause = errno;
    } else {
        cause = write_and_rename(target, &old, contents);
    }
    return !cause || refuse_file(top, "write", path, cause);
}

/*
 * What replacing a file needs, where systems differ. A function that returns an int returns -1 on
 * failure, and sets errno.
 */
#ifndef REF__PORT_FILES_H
#define REF__PORT_FILES_H

/*
 * On 32-bit Linux, stat() otherwise fails for a file over 2 GiB or dated after 2038. So this header
 * comes before any of the system's.
 */
#if defined(__linux__) && !defined(_FILE_OFFSET_BITS)
#define _FILE_OFFSET_BITS 64 /* NOLINT(bugprone-reserved-identifier) */
#endif
#if defined(__linux__) && !defined(_TIME_BITS) && _FILE_OFFSET_BITS == 64
#define _TIME_BITS 64 /* NOLINT(bugprone-reserved-identifier) */
#endif

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/types.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#ifdef PATH_MAX
#define FILE_PATH_SIZE PATH_MAX
#else
#define FILE_PATH_SIZE 4096
#endif

#ifdef _WIN32

#define FILE_SEPARATORS "/\\:"
#define file_status _stat64
typedef struct __stat64 FileStatus;

static inline bool file_is_regular(const FileStatus *status) {
    return (status->st_mode & _S_IFMT) == _S_IFREG;
}

static inline int file_check_writable(const char *path) {
    return _access(path, 2);
}

static inline int file_create(const char *path, int mode) {
    (void)mode;
    return _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
                 _S_IREAD | _S_IWRITE);
}

static inline int file_write(int file, const void *data, int size) {
    return _write(file, data, (unsigned)size);
}

#define file_sync _commit
#define file_close _close

/* ReplaceFile() keeps the old file's ACL, but needs an old file, and may fail after removing it. */
static inline int file_rename_over(const char *name, const char *target) {
    char whole[FILE_PATH_SIZE]; /* Wine's ReplaceFile() fails on a name with no folder */
    if (_fullpath(whole, target, sizeof whole) && ReplaceFileA(whole, name, NULL, 0, NULL, NULL)) {
        return 0;
    }
    bool is_missing = GetFileAttributesA(target) == INVALID_FILE_ATTRIBUTES;
    errno = EACCES;
    return is_missing && MoveFileExA(name, target, MOVEFILE_WRITE_THROUGH) ? 0 : -1;
}

/* Windows has no call for this. */
static inline int file_sync_folder(const char *path) {
    (void)path;
    return 0;
}

#else

#define FILE_SEPARATORS "/"
#define file_status stat
typedef struct stat FileStatus;

static inline bool file_is_regular(const FileStatus *status) {
    return S_ISREG(status->st_mode);
}

static inline int file_check_writable(const char *path) {
    return access(path, W_OK);
}

static inline int file_create(const char *path, int mode) {
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (mode_t)mode);
}

static inline int file_write(int file, const void *data, int size) {
    return (int)write(file, data, (size_t)size);
}

/* On Apple's systems fsync() stops at the drive's cache. Some file systems offer neither call. */
static inline int file_sync(int file) {
#ifdef F_FULLFSYNC
    if (fcntl(file, F_FULLFSYNC) != -1) {
        return 0;
    }
    if (errno == EIO || errno == ENOSPC) {
        return -1;
    }
#endif
    return fsync(file) == 0 || errno == EINVAL ? 0 : -1;
}

#define file_close close
#define file_rename_over rename

/* Makes a rename outlast a crash. A folder may be closed to reading, or be unable to sync. */
static inline int file_sync_folder(const char *path) {
    int folder = open(path, O_RDONLY | O_CLOEXEC);
    if (folder < 0) {
        return 0;
    }
    int cause = file_sync(folder) == 0 ? 0 : errno;
    close(folder);
    errno = cause;
    return cause == EIO || cause == ENOSPC ? -1 : 0;
}

#endif

/* Returns the length of a symbolic link's text, which gets no NUL, or -1 for any other path. */
static inline int file_read_link(const char *path, char text[FILE_PATH_SIZE]) {
#if defined(__unix__) || defined(__APPLE__) || defined(__wasi__)
    return (int)readlink(path, text, FILE_PATH_SIZE);
#else
    (void)path, (void)text;
    return -1;
#endif
}

/* file_copy_acl() also takes away the list that the new file had from its folder. */
#if defined(__linux__)
#include <sys/xattr.h>

static inline int file_copy_acl(int file, const char *old) {
    static const char name[] = "system.posix_acl_access";
    char list[8192]; /* a thousand entries, twice what ext4 takes */
    ssize_t size = getxattr(old, name, list, sizeof list);
    if (size >= 0) {
        return fsetxattr(file, name, list, (size_t)size, 0);
    }
    if (errno == ENODATA && fremovexattr(file, name) == 0) {
        return 0;
    }
    return errno == ENODATA || errno == ENOTSUP ? 0 : -1;
}
#elif defined(__APPLE__) || defined(__FreeBSD__)
#include <sys/acl.h>

static inline int file_copy_acl(int file, const char *old) {
#ifdef __APPLE__
    acl_type_t type = ACL_TYPE_EXTENDED;
#else
    acl_type_t type = pathconf(old, _PC_ACL_NFS4) > 0 ? ACL_TYPE_NFS4 : ACL_TYPE_ACCESS;
#endif
    acl_t list = acl_get_file(old, type);
    if (!list && errno == ENOENT) { /* Apple's word for a file that has none */
        list = acl_init(0);
    }
    int cause = list && acl_set_fd_np(file, list, type) == 0 ? 0 : errno;
    if (list) {
        acl_free(list);
    }
    errno = cause;
    return !cause || cause == ENOTSUP || cause == EOPNOTSUPP || cause == EINVAL ? 0 : -1;
}
#else
static inline int file_copy_acl(int file, const char *old) {
    (void)file, (void)old;
    return 0;
}
#endif

/*
 * Only a privileged process can give a file away, and some file systems have no modes. What the old
 * file granted to its owner or group never passes to another.
 */
static inline int file_take_over_access(int file, const char *old, const FileStatus *status) {
#if defined(__unix__) || defined(__APPLE__)
    bool owner_kept = fchown(file, status->st_uid, (gid_t)-1) == 0;
    bool group_kept = fchown(file, (uid_t)-1, status->st_gid) == 0;
    mode_t lost = (owner_kept ? 0 : S_ISUID) | (group_kept ? 0 : S_ISGID | S_IRWXG);
    int result = file_copy_acl(file, old);
    if (result == 0) {
        (void)fchmod(file, status->st_mode & 07777 & ~lost);
    }
    return result;
#else
    (void)status;
    return file_copy_acl(file, old);
#endif
}

#endif

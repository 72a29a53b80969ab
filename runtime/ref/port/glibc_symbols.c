/* Functions and lines for addresses, from a symbolizer that is kept running for each file. */
#include "port.h"

#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The start of struct dl_phdr_info, which glibc hides by default, like the function. */
typedef struct LoadedFile {
    ElfW(Addr) base;
    const char *path; /* empty for the program */
    const ElfW(Phdr) * segments;
    ElfW(Half) segment_count;
} LoadedFile;

int ref__each_loaded_file(int (*visit)(LoadedFile *, size_t, void *),
                          void *) __asm__("dl_iterate_phdr");

typedef struct FileSearch {
    uintptr_t address;
    LoadedFile found;
} FileSearch;

static int file_check(LoadedFile *file, size_t size, void *context) {
    (void)size;
    FileSearch *search = context;
    for (size_t i = 0; i < file->segment_count; i++) {
        const ElfW(Phdr) *segment = &file->segments[i];
        if (segment->p_type == PT_LOAD &&
            search->address - file->base - segment->p_vaddr < segment->p_memsz) {
            search->found = *file;
            return 1;
        }
    }
    return 0;
}

typedef struct Symbolizer {
    const void *file; /* its segments */
    pid_t process;
    FILE *answers; /* a socket, so that writing to one that has died raises no signal */
} Symbolizer;

/* One for each file that a report names. A frame in any further file is shown as an address. */
static Symbolizer symbolizers[8];

/* Each gets an empty environment, so that it loads nothing into itself and asks no server. */
static bool symbolizer_spawn(pid_t *process, const char *path, int socket) {
    const char *llvm[] = {"llvm-symbolizer", "--output-style=GNU", "-afiC", "-e", path, NULL};
    const char *gnu[] = {"addr2line", "-afiC", "-e", path, NULL};
    char *nothing[] = {NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    bool started = posix_spawnp(process, *llvm, &actions, NULL, (char **)llvm, nothing) == 0 ||
                   posix_spawnp(process, *gnu, &actions, NULL, (char **)gnu, nothing) == 0;
    posix_spawn_file_actions_destroy(&actions);
    return started;
}

/* A program with raised privileges starts nothing from its caller's PATH. */
static void symbolizer_start(Symbolizer *symbolizer, const LoadedFile *file) {
    char program[1024] = "";
    int ends[2];
    *symbolizer = (Symbolizer){.file = file->segments};
    if (getauxval(AT_SECURE) || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return;
    }
    (void)!readlink("/proc/self/exe", program, sizeof program - 1);
    if (symbolizer_spawn(&symbolizer->process, *file->path ? file->path : program, ends[1])) {
        symbolizer->answers = fdopen(ends[0], "r");
    }
    close(ends[1]);
    if (!symbolizer->answers) {
        close(ends[0]);
    }
}

static FILE *symbolizer_for(const LoadedFile *file) {
    for (size_t i = 0; i < sizeof symbolizers / sizeof *symbolizers; i++) {
        if (!symbolizers[i].file) {
            symbolizer_start(&symbolizers[i], file);
        }
        if (symbolizers[i].file == file->segments) {
            return symbolizers[i].answers;
        }
    }
    return NULL;
}

/* Drops what does not fit. */
static bool read_line(FILE *in, char *line, size_t size) {
    size_t length = 0;
    int next;
    while ((next = getc(in)) != EOF && next != '\n') {
        line[length] = (char)next;
        length += length + 1 < size;
    }
    line[length] = '\0';
    return next != EOF;
}

/*
 * An answer is the address, then two lines for each function that is inlined there. Nothing marks
 * its end, so a second address follows the question.
 */
SELDOM INTERNAL bool port_symbolize(void *frame, PortSymbol tell, void *context) {
    FileSearch search = {.address = (uintptr_t)frame};
    FILE *answers =
        ref__each_loaded_file(file_check, &search) ? symbolizer_for(&search.found) : NULL;
    char function[512];
    char place[1024];
    snprintf(place, sizeof place, "0x%" PRIxPTR "\n0xfffffffe\n",
             search.address - (uintptr_t)search.found.base);
    if (!answers || send(fileno(answers), place, strlen(place), MSG_NOSIGNAL) < 0) {
        return false;
    }
    bool told = false;
    read_line(answers, function, sizeof function);
    while (read_line(answers, function, sizeof function) && strncmp(function, "0x", 2) != 0 &&
           read_line(answers, place, sizeof place)) {
        char *remark = strstr(place, " (discriminator");
        if (remark) {
            *remark = '\0';
        }
        const char *line = strrchr(place, ':');
        if (*function != '?') {
            tell(function, line && line[1] > '0' && line[1] <= '9' ? place : NULL, context);
            told = true;
        }
    }
    read_line(answers, function, sizeof function);
    read_line(answers, place, sizeof place);
    return told;
}

SELDOM INTERNAL void port_symbolize_end(void) {
    for (size_t i = 0; i < sizeof symbolizers / sizeof *symbolizers; i++) {
        if (symbolizers[i].answers) {
            shutdown(fileno(symbolizers[i].answers), SHUT_RDWR);
            fclose(symbolizers[i].answers);
            waitpid(symbolizers[i].process, NULL, 0);
        }
        symbolizers[i] = (Symbolizer){0};
    }
}

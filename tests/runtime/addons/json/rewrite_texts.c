/*
 * rewrite_texts SYMBOL FLAGS
 *
 * Like rewrite.c, for many texts on standard input: each is a line with its size, then its bytes in
 * hexadecimal. No NUL follows a text when it is read. SYMBOL is the class's, or unknown for `Ref`.
 */
#define _GNU_SOURCE /* RTLD_DEFAULT */

#include "round_trip.h"

#include <dlfcn.h>

static char *next_text(size_t size) {
    char *text = malloc(size);
    for (size_t i = 0; text && i < size; i++) {
        char digits[3] = {(char)getchar()};
        digits[1] = (char)getchar();
        text[i] = (char)strtoul(digits, NULL, 16);
    }
    return text;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return 2;
    }
    const RefClass *cls = dlsym(RTLD_DEFAULT, argv[1]);
    unsigned flags = (unsigned)strtoul(argv[2], NULL, 10);
    for (char size_line[32]; fgets(size_line, sizeof size_line, stdin);) {
        REF_POOL_SCOPE("text");
        size_t size = strtoul(size_line, NULL, 10);
        char *text = next_text(size);
        RefJsonError error;
        Ref *object = ref_json_read(cls, text, size, flags, &error);
        free(text);
        RefString *again = check_round_trip(cls, object, flags, &error);
        printf("%s%s\n",
               again ? "" : "error: ", again ? ref_string_get_value(again) : error.message);
    }
    ref_shutdown();
    return 0;
}

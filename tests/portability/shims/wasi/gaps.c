/* What the tests need and Zig's C library for WASI lacks. */
#include <stdio.h>

/* What longjmp() throws. */
__asm__(".globl __c_longjmp\n.tagtype __c_longjmp i32\n__c_longjmp:\n");

FILE *temporary_file(void) {
    FILE *file = fopen("temporary", "w+b");
    remove("temporary");
    return file;
}

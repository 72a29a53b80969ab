/*
 * Keeps code that was compiled against two layouts of one module out of one program.
 *
 * Each file that includes a module's header carries the digest of the layout that it saw. It needs
 * nothing of the module, which the program may not even link, and accessors are not involved.
 */
#ifndef REF__PORT_LAYOUT_H
#define REF__PORT_LAYOUT_H

#include <stdint.h>
#include <stdio.h>

/*
 * A stamp is a variable that holds the digest. On ELF only the module defines it, since a private
 * copy, as in a plug-in that exports nothing, would always agree. Elsewhere the linker keeps one.
 */
#define REF__SEEN __attribute__((__weak__, __visibility__("default")))
#if defined(__ELF__)
#define REF__STAMP(name, digest) extern REF__SEEN const uint32_t name;
#define REF__OWN_STAMP(name, digest) const uint32_t name = digest;
#elif defined(_WIN32) || defined(__CYGWIN__)
#define REF__STAMP(name, digest) __attribute__((__selectany__)) uint32_t name = digest;
#define REF__OWN_STAMP(name, digest)
#else
#define REF__STAMP(name, digest)                                                                   \
    extern uint32_t name;                                                                          \
    REF__SEEN uint32_t name = digest;
#define REF__OWN_STAMP(name, digest)
#endif

static inline int ref__stamp_differs(const volatile uint32_t *stamp, uint32_t digest) {
    return stamp && *stamp != digest;
}

/*
 * REF__LINK_ONE makes the linker refuse two digests. It keeps one `group` of sections for
 * each, and every group defines `clash`.
 *
 * Link-time optimisation sees no symbols inside a function, and may put several files through one
 * assembler, hence the .ifndef. LLD does not merge the groups that come out of it. So only one copy
 * of the function is kept, and a variable makes the group known beforehand.
 */
#if defined(__ELF__)
#define REF__UNSEEN __attribute__((__used__, __visibility__("hidden")))
#ifdef __clang__
#define REF__ANNOUNCE(group)                                                                       \
    extern const char group;                                                                       \
    REF__UNSEEN __attribute__((__selectany__)) const char group = 0;
#else
#define REF__ANNOUNCE(group)
#endif
#define REF__LINK_ONE(clash, group)                                                                \
    REF__ANNOUNCE(group)                                                                           \
    REF__UNSEEN __attribute__((__weak__)) void group##_mark(void);                                 \
    void group##_mark(void) {                                                                      \
        __asm__(".ifndef .L" #group "\n"                                                           \
                ".pushsection .rodata." #group ",\"aG\",%progbits," #group ",comdat\n"             \
                ".globl " #clash "\n.hidden " #clash "\n" #clash ":\n.L" #group ":\n"              \
                ".byte 0\n.popsection\n.endif");                                                   \
    }
#elif defined(_MSC_VER)
#define REF__LINK_ONE(clash, group) __pragma(detect_mismatch(#clash, #group))
#elif defined(__MINGW64__) && !defined(__clang__)
#define REF__LINK_ONE(clash, group)                                                                \
    __asm__(".ifndef .L" #group "\n.section .rdata$" #group ",\"dr\"\n.linkonce discard\n"         \
            ".globl " #group "\n" #group ":\n.globl " #clash "\n" #clash ":\n.L" #group ":\n"      \
            ".byte 0\n.text\n.endif");
#else
#define REF__LINK_ONE(clash, group)
#endif

/*
 * What the linker lets through, such as a shared library, is found as the code loads. The stamps
 * are named after the module's first and last types, so that an edit seldom renames both.
 */
#define REF__LAYOUT(module, key, first, last, digest)                                              \
    REF__LINK_ONE(ref__stale_object_file_has_another_layout_of_##key,                              \
                  ref__layout_##key##_##digest)                                                    \
    REF__STAMP(ref__layout_from_##first, digest)                                                   \
    REF__STAMP(ref__layout_to_##last, digest)                                                      \
    REF__AT_LOAD static void ref__check_layout_##first(void) {                                     \
        if (ref__stamp_differs(&ref__layout_from_##first, digest) ||                               \
            ref__stamp_differs(&ref__layout_to_##last, digest)) {                                  \
            (void)fputs("refgen: this program mixes two layouts of the module " #module            \
                        ": compile again all that includes its header\n",                          \
                        stderr);                                                                   \
            __builtin_abort();                                                                     \
        }                                                                                          \
    }

#endif

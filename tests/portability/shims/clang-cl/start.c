/* The start-up code of Microsoft's C library, which Wine lacks: thread-locals and constructors. */
#ifdef _WIN32
#include <stdlib.h>
#include <windows.h>

#define IN_SECTION(name) __attribute__((section(name), used))

typedef void (*Constructor)(void);

/* The linker sorts sections by name, so each pair encloses what other files add. */
IN_SECTION(".tls") _Alignas(64) static char first_variable;
IN_SECTION(".tls$ZZZ") static char last_variable;
IN_SECTION(".CRT$XLA") static const PIMAGE_TLS_CALLBACK before_callbacks;
IN_SECTION(".CRT$XLZ") static const PIMAGE_TLS_CALLBACK after_callbacks;
IN_SECTION(".CRT$XCA") static const Constructor before_constructors;
IN_SECTION(".CRT$XCZ") static const Constructor after_constructors;

ULONG _tls_index;
const IMAGE_TLS_DIRECTORY _tls_used = {
    .StartAddressOfRawData = (ULONG_PTR)&first_variable,
    .EndAddressOfRawData = (ULONG_PTR)&last_variable,
    .AddressOfIndex = (ULONG_PTR)&_tls_index,
    .AddressOfCallBacks = (ULONG_PTR)(&before_callbacks + 1),
};

int mainCRTStartup(void);

int start(void) {
    const Constructor *volatile each = &before_constructors;
    for (; each != &after_constructors; each++) {
        if (*each) {
            (*each)();
        }
    }
    return mainCRTStartup();
}
#endif

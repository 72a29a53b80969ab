/* A system on which addresses stay addresses. */
#include "port.h"

INTERNAL bool port_symbolize(void *frame, PortSymbol tell, void *context) {
    (void)frame;
    (void)tell;
    (void)context;
    return false;
}

INTERNAL void port_symbolize_end(void) {}

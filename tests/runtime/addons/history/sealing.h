/* Gives a line that was written by hand its checksum, worked out bit by bit. */
#ifndef SEALING_H
#define SEALING_H

#include <inttypes.h>
#include <stdio.h>

#define SEAL_SIZE (sizeof ",\"crc\":\"00000000\"}\n" - 1)

/* `line` has `size` bytes, up to its `,"crc"`, and room for the rest and a NUL. Returns the new
 * size. */
static inline size_t seal(char *line, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < size * 8; i++) {
        sum ^= i % 8 ? 0 : (uint8_t)line[i / 8];
        sum = sum & 1 ? sum >> 1 ^ 0xEDB88320 : sum >> 1;
    }
    snprintf(line + size, SEAL_SIZE + 1, ",\"crc\":\"%08" PRIx32 "\"}\n", ~sum);
    return size + SEAL_SIZE;
}

#endif

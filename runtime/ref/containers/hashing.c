/*
 * The hash of words and bytes: rounds of a multiplication whose two halves are folded together.
 * Every operand is mixed with a secret drawn at start-up, so keys cannot be chosen to collide.
 */
#include "containers.h"

/* The starting values, digits of pi, matter only on a system that has no randomness to give. */
static uint64_t secrets[] = {0x243F6A8885A308D3, 0x13198A2E03707344, 0xA4093822299F31D0,
                             0x082EFA98EC4E6C89};

static void draw_secrets(void) {
    port_random(secrets, sizeof secrets / sizeof *secrets);
}

INTERNAL void (*const start_hook)(void) = draw_secrets;

/* One round. A run of them ends with hash_pair(), which spreads the last value over every bit. */
INTERNAL inline uint64_t hash_step(uint64_t state, uint64_t value) {
    return fold_product(state ^ secrets[0], value ^ secrets[1]);
}

INTERNAL inline uint64_t hash_pair(uint64_t a, uint64_t b) {
    return fold_product(hash_step(a, b) ^ secrets[2], secrets[3]);
}

INTERNAL inline uint64_t hash_bytes(const char *data, size_t length) {
    const char *end = data + length;
    uint64_t state = secrets[1];
    uint64_t first = 0;
    uint64_t last = 0;
    if (length >= 8) {
        for (; end - data > 16; data += 16) {
            state = fold_product(load_bits(data, 8) ^ secrets[0], load_bits(data + 8, 8) ^ state);
        }
        first = load_bits(length < 16 ? data : end - 16, 8);
        last = load_bits(end - 8, 8);
    } else if (length >= 4) {
        first = load_bits(data, 4);
        last = load_bits(end - 4, 4);
    } else if (length) {
        first = load_bits(data, 1) << 8 | load_bits(data + (length / 2), 1);
        last = load_bits(end - 1, 1);
    }
    state = fold_product(first ^ secrets[0], last ^ state);
    return fold_product(state ^ secrets[2], length ^ secrets[3]);
}

uint64_t ref__hash_bytes(const char *data, size_t length) {
    return hash_bytes(data, length);
}

#include "samples.h"

Rgb rgb_sample(int n) {
    return (Rgb){n ? 255 : 0, 0, (uint8_t)n};
}

int rgb_number(Rgb item) {
    return item.red == (item.blue ? 255 : 0) && !item.green ? item.blue : -1;
}

Padded padded_sample(int n) {
    static int noise;
    Padded item;
    memset(&item, ++noise, sizeof item);
    item.flag = n != 0;
    item.number = n ? 0.5 : 0;
    item.parts[0] = item.parts[1] = 0;
    item.parts[2] = (int16_t)n;
    return item;
}

int padded_number(Padded item) {
    int n = item.parts[2];
    return item.flag == (n != 0) && item.number == (n ? 0.5 : 0) ? n : -1;
}

const char *brief_sample(int n) {
    static char text[16];
    snprintf(text, sizeof text, "%d", n);
    return n ? text : NULL;
}

const char *wordy_sample(int n) {
    static char text[sizeof LONG_TEXT + 16];
    snprintf(text, sizeof text, LONG_TEXT "%d", n);
    return n ? text : NULL;
}

int brief_number(const char *item) {
    return !item ? 0 : *item ? atoi(item) : -1;
}

int wordy_number(const char *item) {
    size_t length = strlen(LONG_TEXT);
    return !item ? 0 : strncmp(item, LONG_TEXT, length) == 0 ? brief_number(item + length) : -1;
}

/* Sample n is n bytes long, and all but the last are NULs. */
RefBytes bytes_sample(int n) {
    static const uint8_t bytes[128] = {[127] = 0xFF};
    return (RefBytes){n ? bytes + sizeof bytes - n : NULL, (size_t)n};
}

int bytes_number(RefBytes item) {
    int n = (int)item.size;
    return !n || memcmp(item.data, bytes_sample(n).data, item.size) == 0 ? n : -1;
}

static Probe *probes[101];

static void forget(Probe *self) {
    Probe **place = &probes[atoi(probe_get_name(self))];
    if (*place == self) {
        *place = NULL;
    }
}

Probe *probe_sample(int n) {
    if (n && !probes[n]) {
        char name[16];
        snprintf(name, sizeof name, "%d", n);
        probes[n] = dying_does(probe_create(name), forget);
    }
    return probes[n];
}

int probe_number(const Probe *item) {
    return item ? brief_number(probe_get_name(item)) : 0;
}

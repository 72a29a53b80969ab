/*
 * Reads lines of a field's name and a JSON value, and prints what `Slots` then holds, or "refused".
 * With an argument, the value is stored by ref_set(), and otherwise by the JSON reader.
 */
#include "conversions.h"
#include "ref_json.h"
#include "ref_reflect.h"

#include <string.h>

static Ref *read_json(const RefClass *cls, const char *text) {
    return ref_json_read(cls, text, strlen(text), 0, NULL);
}

static Ref *by_json(const char *field, const char *value) {
    RefString *text = ref_string_create_format("{\"%s\": %s}", field, value);
    return read_json(slots_class(), ref_string_get_value(text));
}

static Ref *by_reflection(const char *field, const char *value) {
    Slots *slots = slots_create();
    Ref *box = read_json(NULL, value);
    return box && ref_set(slots, field, box) ? REF(slots) : NULL;
}

int main(int count, char **arguments) {
    (void)arguments;
    char field[32];
    char value[200];
    while (scanf("%31s %199[^\n]", field, value) == 2) {
        Ref *slots = (count > 1 ? by_reflection : by_json)(field, value);
        puts(slots ? ref_string_get_value(ref_json_write(slots, 0, NULL)) : "refused");
    }
    ref_shutdown();
}

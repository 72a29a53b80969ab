#include "notes.h"
#include "ref_json.h"

int main(void) {
    puts(ref_string_get_value(ref_json_write(REF(note_create("fetched")), 0, NULL)));
    ref_shutdown();
}

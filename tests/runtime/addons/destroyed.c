/* Hands a destroyed object to the function that the argument names. */
#include "ref_json.h"
#include "ref_lua.h"
#include "ref_reflect.h"

#include <lauxlib.h>
#include <string.h>

#define TRY(function, ...)                                                                         \
    if (strcmp(argv[argc - 1], #function) == 0) {                                                  \
        function(__VA_ARGS__);                                                                     \
    }

int main(int argc, char **argv) {
    Ref *dead = REF(ref_array_create());
    ref_pool_clear(ref_pool_current());
    TRY(ref_json_write, dead, 0, NULL)
    TRY(ref_json_convert, NULL, dead, 0, NULL)
    TRY(ref_lua_push, luaL_newstate(), dead)
    TRY(ref_get, dead, "value")
    return strcmp(argv[argc - 1], "ref_json_write_file") == 0 &&
           !ref_json_write_file(dead, "dead.json", 0, NULL);
}

"""A public name is for ever, so the runtime has exactly these. Its own start with `ref__`."""

# ruff: noqa: SIM905

import re

from harness import ADDONS, ROOT, libraries_of, library_flags, run
from support.c_names import PRIVATE, STANDARD, declared_by, without_private

CORE = """
    Ref RefBytes RefClass RefError RefPool RefWeak
    REF_EACH_ENTRY REF_AUTO ref_clear ref_steal
    REF REF_EACH REF_POOL_SCOPE REF_ERROR_NONE REF_ERROR_MEMORY REF_ERROR_ARGUMENT REF_ERROR_HOOK
    ref_retain ref_release ref_autorelease ref_count ref_last_error
    ref_release_cyclic ref_trim
    ref_clone ref_copy ref_equal ref_hash ref_print ref_each_child ref_share
    ref_class_of ref_class_name ref_class_parent ref_is_a ref_id ref_watch ref_unwatch
    ref_pool_push ref_pool_pop ref_pool_pop_keeping ref_pool_current ref_pool_clear ref_pool_add
    ref_pool_count ref_pool_contains ref_pool_is_clearing ref_pool_name ref_pool_dump
    ref_is_in_pools ref_weak_set ref_weak_get ref_weak_clear ref_shutdown ref_use_allocator
""".split()

JSON = """
    RefJsonError REF_JSON_PRETTY REF_JSON_IGNORE_UNKNOWN
    ref_json_read ref_json_read_file ref_json_write ref_json_write_file
    ref_json_convert REF_JSON_COMMENTS REF_JSON_GRAPH REF_JSON_TREE
""".split()

REFLECT = """
    RefField RefMethod RefKind RefShape
    ref_get ref_set ref_remove ref_call ref_create ref_replace_children ref_diff ref_write_dot
    ref_reflect_message ref_class_find ref_class_field_count ref_class_field ref_class_method
    ref_field_name ref_field_type ref_field_meta ref_field_kind ref_field_shape ref_field_class
    ref_class_is_immutable ref_field_is_readonly ref_field_choice ref_field_member
    ref_method_name ref_method_param ref_method_result
    REF_KIND_NOTHING REF_KIND_BOOL REF_KIND_INTEGER REF_KIND_REAL REF_KIND_ENUM REF_KIND_FLAGS
    REF_KIND_STRING REF_KIND_BYTES REF_KIND_STRUCT REF_KIND_OBJECT REF_KIND_WEAK REF_KIND_EXTERN
    REF_SHAPE_SINGLE REF_SHAPE_OPTIONAL REF_SHAPE_LIST REF_SHAPE_ARRAY REF_SHAPE_SET REF_SHAPE_MAP
    REF_SHAPE_CASE REF_SHAPE_SIGNAL
""".split()

HISTORY = """
    RefHistory RefChange REF_CHANGE_FIELD REF_CHANGE_ENTERED REF_CHANGE_LEFT
    ref_history_create ref_history_new ref_history_class ref_history_cast ref_history_root
    ref_history_commit ref_history_amend ref_history_revert ref_history_undo ref_history_redo
    ref_history_undo_count ref_history_redo_count ref_history_undo_label ref_history_redo_label
    ref_history_set_limit ref_history_version ref_history_observe ref_history_unobserve
    ref_history_stream ref_history_unstream ref_history_load ref_history_apply
""".split()

LUA = ["ref_lua_open", "ref_lua_push", "ref_lua_check"]

PLIST = ["RefPlistError", "ref_plist_read", "ref_plist_read_file"]

VALUES = {
    "Bool": "get_value set_value",
    "Integer": "get_value set_value",
    "Float": "get_value set_value",
    "Double": "get_value set_value",
    "String": """get_value get_value_length set_value set_value_n create_format append
        append_format compare split to_integer to_double to_bool""",
    "Data": "get_value set_value",
    "Array": "count at items index_of append insert set remove remove_at clear reserve sort",
    "Dictionary": "count has get next put remove clear",
    "Set": "count has next add remove clear",
    "Null": "",
}


def value_names(name):
    verbs = f"create new clone new_clone class cast {VALUES[name]}".split()
    stem = name.lower()
    return [f"Ref{name}", f"ref_as_{stem}", *(f"ref_{stem}_{verb}" for verb in verbs)]


PUBLIC = {
    *CORE,
    *JSON,
    *REFLECT,
    *HISTORY,
    *LUA,
    *PLIST,
    "RefValuesVisitor",
    "ref_values_accept",
}.union(*map(value_names, VALUES))


def test_the_headers_define_the_public_names_and_no_other(runtime):
    folder = runtime.sources(ADDONS)
    flags = library_flags(*libraries_of(ADDONS))
    folders = [folder, *(flag.removeprefix("-isystem") for flag in flags if "-isystem" in flag)]
    ours = declared_by([f'"{path.name}"' for path in sorted(folder.glob("*.h"))], folders)
    assert without_private(ours - declared_by([*STANDARD, "<lua.h>"], folders)) == PUBLIC


def test_the_support_for_generated_tests_defines_no_name_that_a_schema_could(runtime):
    folders = [runtime.sources(), ROOT / "runtime/ref/testing"]
    system = ["<inttypes.h>", "<setjmp.h>", "<stdarg.h>", "<stdlib.h>", "<string.h>"]
    theirs = declared_by([*STANDARD, *system, "<cmocka.h>"], folders)
    ours = without_private(declared_by(['"testing.h"'], folders) - theirs)
    assert ours - PUBLIC == set()


def test_the_linker_sees_no_other_name(runtime):
    listing = run("nm", "--extern-only", "--defined-only", *runtime.objects(addons=ADDONS)).stdout
    symbols = set(re.findall(r"^\w+ \w (\S+)$", listing, re.M))
    assert {"ref_shutdown", "ref_bool_new", "ref_json_read"} <= symbols
    assert {name for name in symbols if not name.startswith(PRIVATE)} <= PUBLIC

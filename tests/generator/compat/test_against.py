"""`check --against`: how the old version is found, and how a break is shown."""

import pytest

from harness import refgen

BANK = "imports: [money.yaml]\ntypes: {Account: {fields: {sum: Money}}}\n"
MONEY = "types: {Money: {fields: {units: int}}}\n"


@pytest.fixture
def check(project):
    """Both versions start alike. The new one is in `schema` and `lib`."""
    for root in (".", "old"):
        project.write(f"{root}/schema/bank.yaml", BANK)
        project.write(f"{root}/lib/money.yaml", MONEY)

    def call(*words):
        result = refgen("check", *words, "-Ilib", cwd=project.folder, check=False)
        assert not result.stdout
        assert bool(result.returncode) == bool(result.stderr)
        return result.stderr

    return call


@pytest.mark.parametrize("old", ["old", "old/schema"])
def test_a_folder_may_be_a_checkout_or_the_schemas_own_and_has_its_own_imports(project, check, old):
    project.write("schema/new.yaml", "types: {New: int}")
    call = ["schema/bank.yaml", "schema/new.yaml", "--against", old]
    assert check(*call) == ""
    project.write("lib/money.yaml", MONEY.replace("units", "cents"))
    assert check(*call, "--only", "json").splitlines()[:7] == [
        "lib/money.yaml:1:9: error: breaks stored JSON: no field of 'Money' has the key 'units'",
        "    1 | types: {Money: {fields: {cents: int}}}",
        "      |         ^",
        "  hint: keep it with 'deprecated'; if it was renamed, give it 'json: {aliases: [units]}'",
        "old/lib/money.yaml:1:26: note: it was here",
        "    1 | types: {Money: {fields: {units: int}}}",
        "      |                          ^",
    ]
    assert "stored JSON" not in check(*call, "--only", "c") != ""


@pytest.mark.parametrize("name", ["before.yaml", "1.0 (saved)"])
def test_one_old_file_may_have_any_name(project, check, name):
    project.write(name, BANK)
    assert check("schema/bank.yaml", "--against", name) == ""
    project.write(name, BANK.replace("sum", "total"))
    assert "account_get_total" in check("schema/bank.yaml", "--against", name)


def test_a_removed_schema_is_noticed_but_not_one_left_unnamed_or_other_yaml(project, check):
    project.write("old/schema/ci.yaml", "jobs: [test]")
    for root in (".", "old"):
        project.write(f"{root}/schema/other.yaml", "types: {Other: int}")
    assert check("schema/bank.yaml", "--against", "old") == ""
    (project.folder / "schema/other.yaml").unlink()
    said = check("schema/bank.yaml", "--against", "old")
    assert "old/schema/other.yaml:1:1: error: breaks callers: other.h is gone" in said
    assert "old/schema/other.yaml:1:9: error: breaks stored JSON: 'Other' is gone" in said


def test_a_header_that_is_no_longer_included(project, check):
    project.write("old/schema/bank.yaml", "imports: [money.yaml]")
    project.write("schema/bank.yaml", "")
    said = check("schema/bank.yaml", "lib/money.yaml", "--against", "old")
    assert said.count("error") == 1
    assert "bank.h no longer includes money.h" in said


def test_nothing_to_compare_with_is_no_success(project, check):
    project.write("empty/readme", "")
    assert "cannot compare with 'empty'" in check("schema/bank.yaml", "--against", "empty")
    assert "typo: error: cannot read" in check("schema/bank.yaml", "--against", "typo")
    assert "--only needs --against" in check("schema/bank.yaml", "--only", "c")
    project.write("old/schema/bank.yaml", "types: {A: nothing}")
    assert "old/schema/bank.yaml:1:12: error" in check("schema/bank.yaml", "--against", "old")

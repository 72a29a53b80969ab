"""Whether a stored object is still read as the class that it was."""

from ..base.diagnostics import listing, quote
from ..capi import names
from ..model import Form, ObjectType
from .forms import spellings, tags_of
from .versions import Report, Versions


class Tags:
    def __init__(self, versions: Versions, report: Report) -> None:
        self._versions = versions
        self._report = report
        # For each tag key, by the type that brings it in: the default, or else the fallback.
        chosen = {
            _sharing_key(type_)[0]: type_
            for type_ in sorted(versions.types, key=lambda type_: type_.json_default)
            if type_.json_default or type_.json_fallback
        }
        self._untagged = {level: each for each in chosen.values() for level in _sharing_key(each)}

    def untagged(self, declared: ObjectType) -> ObjectType | None:
        """What an object with no tag is read as."""
        return self._untagged.get(declared, None if declared.abstract else declared)

    def compare(self, old: ObjectType, new: ObjectType) -> None:
        name, successor = quote(new.name), self._versions.successor
        was, now = self.untagged(old), self.untagged(new)
        if new.abstract and not old.abstract:
            self._report(new, f"{name} is now abstract", "add a new abstract type above it")
        elif was and (wanted := successor(was)) and wanted is not now:
            result = f"read as {quote(now.name)}" if now else "refused"
            message = f"{name} with no tag was read as {quote(was.name)}, and is now {result}"
            self._report(now or new, message, "keep 'default' and 'fallback' where they were")
        elif old.json_fallback and not new.json_fallback:
            self._report(new, f"{name} no longer takes unknown tags", "keep 'fallback: true'")
        if old.abstract or new.abstract:
            return
        above = set(new.supertypes)
        for lost in old.supertypes:
            if (kept := successor(lost)) and kept not in above:
                message = f"{name} no longer fits where {quote(lost.name)} is declared"
                self._report(new, message, "keep its 'extends' and its 'implements'")
        if old.form is Form.RECORD and self._lost_tags(old, new):
            return
        if old.clonable and not new.clonable:
            self._report(new, f"a '$type' may no longer name {name}", "keep it clonable")
        known = {names.type_name(new), *new.json_aliases}
        if old.clonable and (missing := sorted({names.type_name(old), *old.json_aliases} - known)):
            message = f"a graph's '$type' may call {name} {listing(map(quote, missing), 'or')}"
            self._report(new, message, add_aliases(missing))

    def _lost_tags(self, old: ObjectType, new: ObjectType) -> bool:
        before, after = tags_of(old), tags_of(new)
        if before and before.keys() != after.keys():
            changed = before.keys() ^ after.keys()
            top = next((each for each in new.lineage if each.json_tag_key in changed), new)
            now = listing(map(quote, after)) or "nothing"
            message = (
                f"{quote(top.name)} was tagged by {listing(map(quote, before))}, and now by {now}"
            )
            self._report(top, message, "keep each 'tag_key' as it was")
            return True
        for key, was in before.items():
            level = after[key]
            if _is_numbered(old, key) != _is_numbered(new, key):
                top = next(each for each in new.lineage if each.json_tag_key == key)
                message = f"the tags under {quote(key)} have changed between text and numbers"
                self._report(top, message, "keep 'number' as it was")
                return True
            if lost := sorted(spellings(was) - spellings(level)):
                message = (
                    f"{quote(level.name)} no longer has the tag {listing(map(quote, lost), 'or')}"
                )
                self._report(level, message, add_aliases(lost))
                return True
        return False


def add_aliases(old_names: list[str]) -> str:
    shown = (name if name.isidentifier() or name.isdigit() else repr(name) for name in old_names)
    return f"give it 'json: {{aliases: [{', '.join(shown)}]}}'"


def _is_numbered(type_: ObjectType, key: str) -> bool:
    return any(level.json_number for level in type_.lineage if level.json_tag_key == key)


def _sharing_key(type_: ObjectType) -> list[ObjectType]:
    return [level for level in type_.lineage if level.json_tag_key == type_.json_tag_key]

"""Whether what was stored for an enum, or for flags, is still read as the same value."""

from ..base.diagnostics import quote
from ..model import EnumType, EnumValue
from .forms import spellings
from .versions import Report, dotted, namesakes


def compare_enums(old: EnumType, new: EnumType, report: Report) -> None:
    name = quote(new.name)
    if (old.flags, old.json_number) != (new.flags, new.json_number):
        message = f"{name} was stored as {_form(old)}, and is now read from {_form(new)}"
        report(new, message, "keep 'flags' and 'number' as they were")
        return
    readers = {text: value for value in new.values for text in spellings(value)}
    named = dict(namesakes(old.values, new.values))
    kept = set(named.values())

    def is_successor(was: EnumValue, now: EnumValue | None) -> bool:
        """One that is gone may have been renamed, or have become another's alias."""
        if was in named:
            return now is named[was]
        return now is not None and (now not in kept or not old.json_number)

    for was in old.values:
        for text in sorted(spellings(was)):
            if not is_successor(was, now := readers.get(text)):
                result = now or new.json_fallback
                message = (
                    f"a stored {text if old.json_number else quote(text)} was {dotted(old, was)},"
                    f" and is now {quote(result.name) if result else 'refused'}"
                )
                if was not in named:
                    hint = "keep it with 'deprecated'"
                    hint += "" if old.json_number else ", or list it in another value's 'aliases'"
                    report(new, message, hint, was)
                elif old.json_number:
                    report(named[was], message, f"give it 'number: {was.number}'")
                else:
                    report(named[was], message, f"list {quote(text)} in its 'aliases'")
    if (fallback := old.json_fallback) and new.json_fallback is not named.get(
        fallback, readers.get(min(spellings(fallback)), fallback)
    ):
        message = f"an unknown value of {name} is no longer read as {quote(fallback.name)}"
        report(new, message, "keep its 'fallback'")


def merged_values(old: EnumType, new: EnumType) -> list[str]:
    """Two texts that were read as different values, and are now the same."""
    readers = {text: value for value in new.values for text in spellings(value)}
    first: dict[EnumValue, str] = {}
    for text in (min(spellings(value)) for value in old.values):
        if text in readers and first.setdefault(readers[text], text) != text:
            return [first[readers[text]], text]
    return []


def _form(enum: EnumType) -> str:
    if enum.flags:
        return "a sum of flags" if enum.json_number else "an array of names"
    return "a number" if enum.json_number else "a name"

"""Notes altered to hold what real news often does and invented notes seldom do."""

import re

_ONE_IN = 8
_NOTES_BACK = 7  # a day or two


def variations_of(notes):
    """`notes` are in order of time."""
    yield from filter(None, map(_without_its_scene, notes[::_ONE_IN]))
    for earlier, note in zip(notes[::_ONE_IN], notes[_NOTES_BACK::_ONE_IN], strict=False):
        if (
            _is_first_news(note)
            and _is_first_news(earlier)
            and note["truth"]["event"] != earlier["truth"]["event"]
        ):
            opening = earlier["maintext"].partition(". ")[0]
            yield note | {"maintext": f"{note['maintext']}\n{opening}.", "questions": ["day", "scene"]}


def _without_its_scene(note):
    """Without these, any town would seem better than none."""
    if not (town := note["truth"]["municipality"]):
        return None
    named = re.compile(rf"(,? (em|de|na|da) )?{re.escape(town)}", re.IGNORECASE)
    return (
        note
        | {field: named.sub("", note[field]) for field in ("title", "maintext")}
        | {"questions": ["scene"]}
    )


def _is_first_news(note):
    return note["truth"]["date"] == note["date_publish"][:10]

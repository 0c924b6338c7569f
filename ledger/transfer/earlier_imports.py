"""Recognising notes that were imported before and have grown since."""

from collections.abc import Callable
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ledger.core.corrections import Request
from ledger.core.entries import Entry
from ledger.core.errors import Problems, Refusal, Remedy
from ledger.core.history import History
from ledger.notation.text import first_word, fold, tidy
from ledger.notation.wrapping import narrowed, opening, unwrapped

_LINES_COMPARED = 300
_LINES_AHEAD = 20


class Line(NamedTuple):
    number: int
    text: str


class _Known(NamedTuple):
    """An earlier line: the forms it may take in the file, and whether it may be left out."""

    entry: int
    typed: str
    forms: set[str]
    optional: bool
    # The entry behind each part of a line joined by `;`. Empty if `amend` cannot follow an edit.
    parts: tuple[tuple[int, str], ...] = ()
    # An amended line whose dice the program rolled no longer reads as it was typed.
    rolled_anew: bool = False


def already_imported(
    history: History, path: Path, lines: list[Line], meant: Callable[[str], str]
) -> tuple[int, int | None]:
    """How many leading lines the ledger has, and the first entry of their import."""
    imports: dict[int, list[Entry]] = {}
    for entry in history.entries:
        if entry.margin.source:
            imports.setdefault(entry.margin.source.notes, []).append(entry)
    now = {step.number: step.text for step in history.steps}
    known = {first: _known_lines(history, entries, now) for first, entries in imports.items()}
    # Notes may also have been kept alongside the prompt, or come from an export.
    whole = [_Known(number, text, {_key(text)}, False) for number, text in now.items()]
    candidates = [*known.items(), (next(iter(known), None), whole)]
    forms = {form for _, earlier in candidates for line in earlier for form in line.forms}
    bare = enumerate(Line(number, _bare(text, forms, meant)) for number, text in lines)
    # No more lines than there are entries can be old ones, and a few past them show a likeness.
    most = 2 * len(history.entries) + _LINES_AHEAD
    said = dict(islice(((index, line) for index, line in bare if _key(line.text)), most))
    places, lines = list(said), list(said.values())
    if not (keys := [_key(line.text) for line in lines]):
        return 0, None
    walks = [(*_walk(earlier, keys), first, earlier) for first, earlier in candidates if earlier]
    if complete := [(count, first) for count, stuck, first, _ in walks if count and not stuck]:
        count, first = max(complete, key=lambda match: match[0])
        return places[count - 1] + 1, first
    for count, stuck, first, earlier in sorted(walks, key=lambda walk: -walk[0]):
        source = imports[first][-1].margin.source if first and earlier is not whole else None
        if stuck and source and _same_notes(earlier, keys, source.file == path.name):
            raise Problems([_edited(path, lines, count, stuck, earlier)])
    return 0, None


def _bare(text: str, forms: set[str], meant: Callable[[str], str]) -> str:
    """The line without its wrapping. An old one may no longer read, so the ledger's form wins."""
    with suppress(Refusal):
        line = narrowed(tidy(text))
        if found := opening(line):
            return line if _key(line) in forms else found[1]
        if others := unwrapped(line):
            return next((it for it in (line, *others) if _key(it) in forms), "") or meant(text)
    return text


def _key(text: str) -> str:
    """The line as it is read. One that cannot be read will be refused in its turn."""
    with suppress(Refusal):
        text = narrowed(tidy(text))
    return ";".join(filter(None, (fold(it).strip().lstrip("-*•–— ") for it in text.split(";"))))


def _known_lines(history: History, entries: list[Entry], now: dict[int, str]) -> list[_Known]:
    in_force = {entry.number for entry in history.in_force if entry.kind == "correction"} | set(now)
    inserted_before: dict[int, list[_Known]] = {}
    pending: list[_Known] = []
    for number, text in now.items():
        if history.entries[number - 1].kind == "line":
            inserted_before[number], pending = pending, []
        else:
            pending.append(_Known(number, text, {_key(text)}, True))
    known = []
    for entry in entries:
        typed = entry.margin.typed or entry.text
        parts = _parts(history, entry, typed)
        current = [now.get(number, "") for number, _ in parts] or [now.get(entry.number, typed)]
        forms = {_key(typed), _key(";".join(current))}
        rolled = current[0] != entry.text and "?" in current[0] and "?" not in entry.text
        parts = tuple((number, now[number]) for number, _ in parts if number in now)
        gone = not parts and entry.number not in in_force
        known += inserted_before.get(entry.number, [])
        known.append(_Known(entry.number, typed, forms, gone, parts, rolled))
    return known


def _parts(history: History, entry: Entry, typed: str) -> tuple[tuple[int, str], ...]:
    if entry.kind != "line":
        return ()
    if _key(typed) == _key(entry.text) or ("?" in typed and ";" not in typed):
        return ((entry.number, typed),)
    texts = _key(typed).split(";")
    made = history.entries[entry.number - 1 : entry.number - 1 + len(texts)]
    plain = [_key(it.text) for it in made if it.kind == "line"] == texts
    return tuple((it.number, it.text) for it in made) if plain else ()


def _walk(earlier: list[_Known], keys: list[str]) -> tuple[int, _Known | None]:
    """How many of the file's lines match, and the earlier line at which matching stops."""
    count = 0
    for line in earlier:
        key = keys[count] if count < len(keys) else None
        if key in line.forms or (key and line.rolled_anew and "?" in key):
            count += 1
        elif not line.optional:
            return count, line
    return count, None


def _same_notes(earlier: list[_Known], keys: list[str], same_name: bool) -> bool:
    old = [_key(line.typed) for line in earlier[:_LINES_COMPARED]]
    if first_word(old[0])[0] == first_word(keys[0])[0] == "game":
        return same_name or old[0] == keys[0]
    # One evening's notes resemble the last one's, so it takes a close likeness.
    least_lines, share = (4, 0.75) if same_name else (10, 0.9)
    blocks = SequenceMatcher(None, old, keys[: 2 * len(old)], False).get_matching_blocks()
    return len(old) >= least_lines and sum(block.size for block in blocks) >= share * len(old)


def _edited(
    path: Path, lines: list[Line], count: int, stuck: _Known, earlier: list[_Known]
) -> Refusal:
    number, text = lines[min(count, len(lines) - 1)]
    old = [_key(line.typed) for line in earlier[earlier.index(stuck) :][:_LINES_AHEAD]]
    new = [_key(line.text) for line in lines[count : count + _LINES_AHEAD]]
    change = SequenceMatcher(None, old, new, False).get_opcodes()[0][0]
    advice = Remedy("Put the line back as it was, and correct what it recorded.", "restore-edit")
    if wish := _wish(change, stuck, text.strip().lstrip("-*•–— ")):
        words = f"First {wish.action} entry {wish.entry}, then import again."
        advice = Remedy(words, "follow-edit", **wish._asdict())
    refusal = Refusal(
        "notes-edited",
        f"These notes were imported before, and have been edited here since: "
        f"entry {stuck.entry} was “{stuck.typed}”.",
        advice,
    )
    refusal.place, refusal.line = f"{path}:{number}", text
    return refusal


def _wish(change: str, stuck: _Known, text: str) -> Request | None:
    if not stuck.parts:
        return None
    if change == "insert":
        return Request("insert", stuck.parts[0][0], text)
    if change == "delete":
        return Request("void", stuck.parts[-1][0])
    texts = [it for it in text.split(";") if it.strip()] if len(stuck.parts) > 1 else [text]
    if len(texts) == len(stuck.parts):
        for (entry, old), new in zip(stuck.parts, texts, strict=True):
            if _key(old) != _key(new):
                return Request("amend", entry, new.strip())
    return None

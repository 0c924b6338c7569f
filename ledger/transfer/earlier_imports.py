"""Telling the lines of a file that were imported before from the new ones.

It is sure that they are old if the file begins with the whole of an earlier import, and has its
name, its `game` line or too many of its lines for chance. It is sure that they are new if the file
is like no earlier import. Anything between is for the table to say.
"""

import re
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ledger.history.history import History
from ledger.history.scribe import Scribe
from ledger.language.intents import Request
from ledger.language.text import first_word, fold, tidy
from ledger.language.wrapping import narrowed, opening, unwrapped
from ledger.model.entries import Entry
from ledger.model.errors import Problems, Refusal, Remedy
from ledger.model.words import counted
from ledger.transfer.chats import NoteLine, sorted_out

_LINES_COMPARED = 300
_LINES_AHEAD = 20
# So many different lines in the same order are not two evenings that went alike.
_BEYOND_CHANCE = 10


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


class _Match(NamedTuple):
    """The file's first `length` lines follow `earlier`, until it ends or they are `stuck`."""

    length: int
    is_sure: bool
    stuck: _Known | None
    earlier: list[_Known]
    first_entry: int | None
    file: str


def already_imported(
    scribe: Scribe, path: Path, lines: list[NoteLine], grown: bool
) -> tuple[list[NoteLine], int | None]:
    """The lines that the ledger has, and the first entry of their import."""
    history = scribe.history
    imports: dict[int, list[Entry]] = {}
    names: dict[int, str] = {}
    for entry in history.entries:
        if source := entry.margin.source:
            imports.setdefault(source.notes, []).append(entry)
            names[source.notes] = source.file
    now = {step.number: step.text for step in history.steps}
    known = {first: _known_lines(history, entries, now) for first, entries in imports.items()}
    # Notes may also have been kept alongside the prompt, or come from an export.
    whole = [_Known(number, text, {_key(text)}, False) for number, text in now.items()]
    forms = {form for earlier in (whole, *known.values()) for it in earlier for form in it.forms}
    bare = (it._replace(text=_bare(scribe, it, forms)) for it in sorted_out(scribe, lines))
    # No more lines than there are entries can be old ones, and a few past them show a likeness.
    most = 2 * len(history.entries) + _LINES_AHEAD
    lines = list(islice((it for it in bare if _key(it.text)), most))
    keys = [_key(line.text) for line in lines]
    found = (_match(known[first], keys, first, names[first], path) for first in known if keys)
    matches = [it for it in found if it]
    length, stuck = _walk(whole, keys)
    if length and not stuck:
        matches.append(_Match(length, True, None, whole, next(iter(known), None), ""))
    if not matches and grown:
        hint = Remedy("If every line is new, import them as new notes.", "all-new")
        raise Refusal("notes-unknown", f"No earlier import is like {path}.", hint)
    if not matches:
        return [], None
    best = max(matches, key=lambda it: (it.length, not it.stuck, it.is_sure))
    if best.file and not best.stuck:
        best = _with_joined(best, known, names, keys)
    if best.stuck:
        refusal = _edited(path, lines, best.length, best.stuck, best.earlier)
        if not (best.is_sure or grown):
            refusal.code = "notes-unsure"
            refusal.message = (
                f"These notes are much like {best.file}, which was imported before, but differ "
                f"here: entry {best.stuck.entry} was “{best.stuck.typed}”."
            )
        raise Problems([refusal])
    if not (best.is_sure or grown):
        refusal = Refusal(
            "notes-unsure",
            f"These notes open with {counted(best.length, 'line')} that came in before, from "
            f"{best.file}. The same things may have happened again.",
            Remedy("Say whether those lines are old or new.", "old-or-new"),
        )
        refusal.place = f"{path}:{lines[0].number}"
        raise Problems([refusal])
    return lines[: best.length], best.first_entry


def _with_joined(
    match: _Match, known: dict[int, list[_Known]], names: dict[int, str], keys: list[str]
) -> _Match:
    """Files that were imported after the matching one may have been joined onto its end."""
    for first in [it for it in known if it > (match.first_entry or 0)]:
        rest = keys[match.length :]
        more, stuck = _walk(known[first], rest)
        if more and not stuck:
            is_sure = len(set(rest[:more])) >= _BEYOND_CHANCE
            files = f"{match.file} and {names[first]}"
            match = _Match(match.length + more, is_sure, None, known[first], first, files)
    return match


def _match(
    earlier: list[_Known], keys: list[str], first_entry: int, file: str, path: Path
) -> _Match | None:
    same_name = file == path.name
    old = [_key(line.typed) for line in earlier]
    opens_game = first_word(old[0])[0] == first_word(keys[0])[0] == "game"
    is_same_game = opens_game and (same_name or keys[0] in earlier[0].forms)
    length, stuck = _walk(earlier, keys)
    if is_same_game or (length and not stuck):
        is_sure = is_same_game or same_name or len(set(keys[:length])) >= _BEYOND_CHANCE
        return _Match(length, is_sure, stuck, earlier, first_entry, file)
    # The top of the file may have been deleted since.
    starts = (index for index, line in enumerate(earlier) if keys[0] in line.forms)
    walks = [(*_walk(earlier[it:], keys), it) for it in islice(starts, _LINES_COMPARED)]
    length, stuck, start = max(
        [(length, stuck, 0), *walks],
        key=lambda it: (it[0], not it[1], _is_mended(it[1], keys[it[0] :])),
    )
    ends = [it for it in walks if not it[1]]
    if _is_alike(old, keys, same_name):
        return _Match(length, False, stuck, earlier[start:], first_entry, file)
    return _Match(ends[0][0], False, None, earlier, first_entry, file) if ends else None


def _is_mended(line: _Known | None, keys: list[str]) -> bool:
    return bool(line and keys and _without_figures(_key(line.typed)) == _without_figures(keys[0]))


def _without_figures(key: str) -> str:
    return re.sub(r"\d+", "0", key)


def _is_alike(old: list[str], new: list[str], same_name: bool) -> bool:
    """One evening's notes resemble the last one's, but not in their dice, nor line for line."""
    if _runs_of_figures(old) & _runs_of_figures(new):
        return True
    old = old[:_LINES_COMPARED]
    new = new[: 2 * len(old)]
    if same_name:  # Any of its figures may have been mended.
        old, new = (list(map(_without_figures, it)) for it in (old, new))
    shared = sum(it.size for it in SequenceMatcher(None, old, new, False).get_matching_blocks())
    if same_name:
        return 2 * shared >= len(old) or (shared > 2 and 2 * shared > len(new))
    return 3 * shared >= 2 * len(old)


def _runs_of_figures(keys: list[str]) -> set[tuple[str, ...]]:
    """Each three different lines with figures that follow one another."""
    lines = [it for it in keys if re.search(r"\d", it)]
    return {run for run in zip(lines, lines[1:], lines[2:], strict=False) if len(set(run)) == 3}


def _bare(scribe: Scribe, line: NoteLine, forms: set[str]) -> str:
    """The line without its wrapping. An old one may no longer read, so the ledger's form wins.
    Empty for what an earlier import may have left out."""
    if line.is_heading or line.is_notice:
        return ""
    with suppress(Refusal):
        text = narrowed(tidy(line.text))
        if found := opening(text):
            return text if _key(text) in forms else found[1]
        if not (layers := unwrapped(text)):
            return line.text
        own = [f"{name}: {layers[-1]}" for name in (line.sender, line.sender.partition(" ")[0])]
        if old := next(
            (it for it in (text, *layers[:-1], *own, layers[-1]) if _key(it) in forms), ""
        ):
            return old
        meant = scribe.meant(line.text)
        is_line = scribe.history.game_or_last.grammar.looks_like_line(meant)
        return meant if is_line or not line.sender or _key(meant) in forms else ""
    return line.text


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


def _edited(
    path: Path, lines: list[NoteLine], count: int, stuck: _Known, earlier: list[_Known]
) -> Refusal:
    number, text, *_ = lines[min(count, len(lines) - 1)]
    old = [_key(line.typed) for line in earlier[earlier.index(stuck) :][:_LINES_AHEAD]]
    new = [_key(line.text) for line in lines[count : count + _LINES_AHEAD]]
    compared = SequenceMatcher(None, old, new, False)
    # With many old lines missing, there is no telling which of them this one stands for.
    missing = len(old) - sum(it.size for it in compared.get_matching_blocks())
    change = compared.get_opcodes()[0][0] if missing <= 1 + len(old) // 5 else ""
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
    if not (change and stuck.parts):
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

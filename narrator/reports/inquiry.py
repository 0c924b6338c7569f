"""Straight answers about the past: a sentence or two, and the entries behind it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from ledger import LedgerError
from ledger.analysis import searching
from ledger.language import fields, places
from ledger.language.dice import Face
from ledger.language.intents import Ask, Place
from ledger.model.entries import Step
from ledger.model.inquiries import Listing
from ledger.model.races import Race, Rolled
from ledger.model.words import counted, dollars, listed
from narrator.presenter import Presenter
from narrator.remedies import quoted
from narrator.reports import previews

_DID = {
    "win": "won",
    "loss": "lost",
    "race": "raced",
    "wreck": "wrecked",
    "work": "worked",
    "repair": "repaired a car",
    "tune": "tuned a car",
    "buy": "bought a car",
    "trade": "traded",
    "bet": "placed a bet",
    "reroll": "rerolled",
    "forfeit": "forfeited",
    "train": "trained",
    "rest": "rested",
    "attend": "attended an event",
    "injury": "got injured",
}
_MOST_CHANGES = 3


class Answer(NamedTuple):
    text: str
    entries: Sequence[int] = ()
    # The command that shows more.
    more: str = ""


class Inquiry:
    """Its methods that take nothing are the topics of `requests.talk`."""

    def __init__(self, presenter: Presenter, ask: Ask) -> None:
        self._presenter, self._view, self._state = presenter, presenter.view, presenter.state
        self._players, self._things, self._place = ask.players, dict(ask.things), ask.place
        if (turn := ask.place.turn) is not None:
            places.turn_span(self._view.history, turn)
            self._place = ask.place._replace(
                turn=turn if turn >= 0 else self._state.turn + 1 + turn
            )
        self._figure = self._things.get("figure", "cash")
        self._who = next(iter(ask.players), "")

    def answering(self, topic: str) -> Callable[[], Answer] | None:
        return getattr(self, topic) if topic in _TOPICS else None

    @cached_property
    def _listings(self) -> list[Listing]:
        return self._view.game.inquiries.listings(self._view.steps)

    def _listing(self) -> Listing:
        if found := searching.race_at(self._listings, self._place, self._players):
            return found
        so_far = f"The ledger has {counted(len(self._listings), 'race')}."
        raise LedgerError("No race fits that.", so_far)

    def _race(self) -> tuple[Race, str, str]:
        """With what to call it, and the command that shows it."""
        race = self._view.race(self._listing().number)
        name = race.label if race.label.startswith("race ") else f"race {race.number}, {race.label}"
        return race, f"{name} (turn {race.turn})", f"audit {race.number}"

    def _names(self, players: Sequence[str]) -> str:
        return listed(map(self._state.name, players))

    def rolled(self) -> Answer:
        place = self._place._replace(turn=None)
        if place == Place() and (answer := self._latest_dice()):
            return answer
        race, called, more = self._race()
        if self._who and self._who not in race.totals:
            return Answer(
                f"{self._names(self._players)} did not run in {called}.", race.entries[:1], more
            )
        said, entries = [], []
        for player in self._players or race.totals:
            whole = race.rolled(player)
            parts = self._in_part(race, whole)
            is_summed = parts == whole and len(whole) > 1
            total = f", for a total of {race.totals[player]}" if is_summed else ""
            dice = "; ".join(_dice(it, len(parts) == 1) for it in parts).replace("; rolled ", "; ")
            name = self._state.name(player)
            said.append(f"{name} {dice}{total}" if parts else f"{name} has no such roll")
            entries += [it.entry for it in parts]
        return Answer(f"In {called}, {'. '.join(said)}.", entries, more)

    def _in_part(self, race: Race, rolls: list[Rolled]) -> list[Rolled]:
        part, stat = self._place.part, self._things.get("stat")
        if part == "leg -1":
            part = next(
                (it for it in reversed(race.rolls) if it.startswith("leg ") and it[4:].isdigit()),
                part,
            )
        named = [
            it for it in rolls if not part or part in (it.label, it.card, it.label.split(" ")[0])
        ]
        if not stat:
            return named
        narrowed = (it.against(stat) for it in named)
        return [it for it in narrowed if it.dice]

    def _latest_dice(self) -> Answer | None:
        """Of a turn, or of all. None if they are a race's, and narrows the place to those."""
        view, turn = self._view, self._place.turn
        span = range(len(view.steps)) if turn is None else places.turn_span(view.history, turn)
        for place in reversed(span):
            step = view.steps[place]
            faces = [(who, it) for who, it in fields.values(step.command) if isinstance(it, Face)]
            if not (own := [(who, it) for who, it in faces if self._who in ("", who)]):
                continue
            for race in (it for it in self._listings if it.begins <= place <= it.ends):
                if own[0][0] in race.racers:
                    rolls = view.race(race.number).rolled(own[0][0])
                    part = next((it.label for it in rolls if it.entry == step.number), None)
                    if part is not None:
                        self._place = Place(race=race.number, part="" if turn else part)
                        return None
            if turn and any(it.turn == turn and self._who in it.racers for it in self._listings):
                return None
            dice, name = listed(it.value for _, it in own), self._state.name(own[0][0])
            when = f"In turn {turn}, {name} rolled" if turn else f"{name} last rolled"
            return Answer(f"{when} {dice}: {self._quoted(step)}.", [step.number], self._history())
        name, when = self._names(self._players), f"in turn {turn}" if turn else "yet"
        return Answer(f"No dice{f' of {name}' if name else ''} are on record {when}.")

    def winner(self) -> Answer:
        race, called, more = self._race()
        totals = sorted(race.totals.items(), key=lambda it: (it[0] not in race.outcome(), -it[1]))
        scores = ", ".join(
            f"{self._state.name(who)} {total}{'' if who in race.finishers else ' (out)'}"
            for who, total in totals
        )
        if not race.finished:
            return Answer(
                f"{_capital(called)} is still running: {scores}.", race.entries[-1:], more
            )
        spoils = f", and took {listed(race.spoils())}" if race.spoils() else ""
        winners = self._names(list(race.outcome())) or "Nobody"
        entries = [race.entry_of(it) for it in race.totals]
        return Answer(f"{winners} won {called}{spoils}: {scores}.", entries, more)

    def reward(self) -> Answer:
        if self._who and self._place == Place():  # It is about their latest win.
            wins = [it.number for it in self._listings if self._who in it.winners]
            self._place = Place(race=wins[-1]) if wins else self._place
        race, called, more = self._race()
        unit, paid = self._presenter.terms.unit, race.outcome()
        winners = [it for it in race.winners if self._who in ("", it)]
        if not race.finished:
            return self.winner()
        if not winners:
            who = self._names(self._players) or "the players"
            return Answer(f"{_capital(called)} paid {who} nothing.", [race.decided_by], more)
        sums = (
            f"{self._state.name(it)} {paid[it]} {unit}: "
            + " + ".join(f"{points} for {what}" for what, points in race.pay_parts(it))
            for it in winners
        )
        entries = [race.entry_of(it) for it in winners]
        return Answer(f"{_capital(called)} paid {'; and '.join(sums)}.", entries, more)

    def staked(self) -> Answer:
        race, called, more = self._race()
        players = self._players or [it for it in race.totals if it in self._state.players]
        bets = (
            f"{self._state.name(it)} staked {listed(race.stakes(it)) or 'nothing'}"
            for it in players
        )
        entries = [entry for it in players for entry in race.wagers.get(it, ())]
        return Answer(f"In {called}, {'; '.join(bets)}.", entries or race.entries[:1], more)

    def owner(self) -> Answer:
        view, ((kind, name), *_) = self._view, self._things.items()
        thing = view.game.matcher(self._state).ids(kind).get(name, "")
        every = view.game.inquiries.holdings(self._state, view.steps, thing)
        held = [it for it in every if self._who in ("", it.player)]
        lines = [
            ", ".join(
                filter(None, [f"{self._state.name(it.player)} has the {it.name}", it.where, it.how])
            )
            + (f" in turn {it.turn}." if it.turn else ".")
            for it in held or every
        ]
        if not held:
            lacking = f"{self._names(self._players)} does not have" if self._who else "Nobody has"
            lines.insert(0, f"{lacking} the {name}.")
        return Answer(" ".join(lines), [it.entry for it in held or every if it.entry], "sheet")

    def figure(self) -> Answer:
        when, changes = self._changes()
        if not changes:
            return Answer(f"{self._names(self._players)} had not joined {when.lower() or 'yet'}.")
        last, has = changes[-1], "had" if when else "has"
        opening = f"{when}, " if when else ""
        text = f"{opening}{self._names(self._players)} {has} {self._amount(last.now)}."
        if len(changes) > 1:
            text += f" That {'had ' if when else ''}last changed {self._change(last)}."
        return Answer(text, [last.cause.number], self._history())

    def changed(self) -> Answer:
        changes = self._changes()[1][1:]
        if self._place.turn is not None:
            changes = [it for it in changes if it.turn == self._place.turn]
        latest = changes[-_MOST_CHANGES:]
        whose = f"{self._names(self._players)}'s {self._label}"
        if not latest:
            when = f" in turn {self._place.turn}" if self._place.turn is not None else ""
            return Answer(f"Nothing has changed {whose}{when}.", (), self._history())
        how = "; then ".join(map(self._change, latest))
        text = f"{whose} {'changed' if latest == changes else 'last changed'} {how}."
        return Answer(text, [it.cause.number for it in latest], self._history())

    def _changes(self) -> tuple[str, list[searching.Change]]:
        """Those up to the moment that is asked about, and the words for that moment."""
        place, name = self._place, self._figure
        changes = searching.changes(self._view, self._who, name)
        if place._replace(turn=None, edge="") != Place():
            race, is_after = self._listing(), place.edge == "after"
            when = f"{'After' if is_after else 'Going into'} race {race.number}"
            return when, [
                it for it in changes if it.place <= (race.ends if is_after else race.begins - 1)
            ]
        if place.turn is None:
            return "", changes
        is_start = place.edge == "before"
        when = f"At the {'start' if is_start else 'end'} of turn {place.turn}"
        return when, [it for it in changes if it.turn <= place.turn - is_start]

    @property
    def _label(self) -> str:
        name, terms = self._figure, self._presenter.terms
        if name == "points":
            return terms.unit
        return name if name in ("cash", "wins", "wrecks") else name.title()

    def _amount(self, value: int | None) -> str:
        name = self._figure
        if value is None:
            return "no car"
        if name in ("wins", "wrecks"):
            return counted(value, name.removesuffix("s"))
        if name == "cash":
            return dollars(value)
        return f"{value} {self._label}" if name == "points" else f"{self._label} {value}"

    def _change(self, change: searching.Change) -> str:
        is_cash = self._figure == "cash"
        was, now = (
            "none" if it is None else dollars(it) if is_cash else it
            for it in (change.was, change.now)
        )
        during = (it for it in self._listings if it.begins <= change.place <= it.ends)
        race = next((it for it in during if self._who in it.racers), None)
        cause = f"race {race.number}" if race else self._quoted(change.cause)
        return f"from {was} to {now} in turn {change.turn}, with {cause}"

    def first(self) -> Answer:
        return self._occasion(0)

    def last(self) -> Answer:
        return self._occasion(-1)

    def count(self) -> Answer:
        found, did = self._occasions(), _DID[self._things["deed"]]
        text = f"{self._names(self._players)} {did} {counted(len(found), 'time')}."
        return Answer(text, [it.entry for it in found], self._history()) if found else self.last()

    def _occasions(self) -> list[searching.Occasion]:
        found = searching.occasions(self._view, self._listings, self._things["deed"])
        return [it for it in found if self._who in ("", it.player)]

    def _occasion(self, index: int) -> Answer:
        found, did = self._occasions(), _DID[self._things["deed"]]
        if not found:
            who = self._names(self._players)
            return Answer(f"{who} has never {did}." if who else f"Nobody has {did} yet.")
        one, word = found[index], "last" if index else "first"
        where = f"race {one.race} (turn {one.turn})" if one.race else f"turn {one.turn}"
        together = [it for it in found if (it.turn, it.race) == (one.turn, one.race)]
        who = self._names(list(dict.fromkeys(it.player for it in together)))
        anyone = f"The {word} time was in {where}, when {who} {did}."
        text = f"{who} {word} {did} in {where}." if self._who else anyone
        return Answer(text, [one.entry], f"audit {one.race}" if one.race else self._history())

    def record(self) -> Answer:
        races = [it for it in self._listings if it.is_over and set(self._players) <= set(it.racers)]
        names = self._names(self._players)
        if not races:
            return Answer(
                f"{names} {'have not met' if len(self._players) > 1 else 'has not raced'} yet."
            )
        wins = [sum(who in it.winners for it in races) for who in self._players]
        entries = [searching.result_of(self._view, it, self._who) for it in races]
        if len(self._players) == 1:
            text = f"{names} has won {wins[0]} of {counted(len(races), 'race')}."
        else:
            each = (
                f"{self._state.name(who)} won {n}"
                for who, n in zip(self._players, wins, strict=True)
            )
            text = f"{names} have met in {counted(len(races), 'race')}: {listed(each)}."
        return Answer(text, entries, f"audit {races[-1].number}")

    def _quoted(self, step: Step) -> str:
        return f"“{previews.told(self._presenter, step).removesuffix('.')}”"

    def _history(self) -> str:
        return f"history --player {quoted(self._state.name(self._who))}" if self._who else "history"


_TOPICS = {name for name in vars(Inquiry) if not name.startswith("_")} - {"answering"}


def _dice(rolled: Rolled, in_detail: bool) -> str:
    where = {"": "", "start": " at the start"}.get(rolled.label, f" in {rolled.label}")
    where += f" ({rolled.card})" if rolled.card else ""
    if not rolled.dice:
        return f"scored {rolled.score}{where}, with no dice kept"
    faces, replaced = [], ""
    for die in rolled.dice:
        if die.fate == "rerolled":
            replaced += f"{die.face} rerolled to "
        else:
            against = f" against {die.stat.title()} {die.against}" if in_detail and die.stat else ""
            faces.append(f"{replaced}{die.face}{against}")
            replaced = ""
    scored = f", and scored {rolled.score}" if in_detail else ""
    return f"rolled {listed(faces)}{where}{scored}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]

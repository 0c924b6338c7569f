"""A campaign read afresh from its events, with none of the timelines or the story code.

Sheets come from the ledger's own fold, which has its own tests.
"""

from types import SimpleNamespace

from ledger.model.kinds import clone


def kind(thing):
    return type(thing).__name__


def of(events, *kinds, **fields):
    return [
        it
        for it in events
        if kind(it) in kinds and all(getattr(it, name) == value for name, value in fields.items())
    ]


def ids(people):
    return [it.id for it in people]


def bare(phrase):
    """Without the mark that lets a word of the narrator's take a capital."""
    return phrase.replace("\x02", "")


def the(name):
    return name if name.lower().startswith("the ") else f"the {name}"


def spelled(number):
    words = "zero one two three four five six seven eight nine ten eleven twelve thirteen "
    words += "fourteen fifteen sixteen seventeen eighteen nineteen twenty"
    return words.split()[number] if number <= 20 else str(number)


def shows(printed, chance):
    return abs(float(printed.strip("<>%")) - 100 * chance) <= 1.1


def dearest(assets):
    kinds = {it.kind.removeprefix("any ") for it in assets}
    return next(it for it in ("car", "job", "mod", "cash") if it in kinds)


def top(scores):
    return [player for player in scores if scores[player] == max(scores.values())]


class Record:
    """`before`, `after` and `events` are by entry. A session's `after` comes before any title."""

    def __init__(self, view):
        state = view.game.state_type()
        self.before, self.after, self.events, self.log = {}, {}, {}, []
        self.sessions = [SimpleNamespace(number=1, before=clone(state), after=None, entries=[])]
        last = clone(state)
        for step in view.steps:
            self.before[step.number], self.events[step.number] = last, step.events
            for event in step.events:
                session = self.sessions[-1]
                if kind(event) == "SessionStarted" and event.number > session.number:
                    session.after = last
                    self.sessions.append(
                        SimpleNamespace(number=event.number, before=last, after=None, entries=[])
                    )
                elif kind(event) in ("TitleAwarded", "GameEnded") and not session.after:
                    session.after = self._untitled(view, last, step)
                view.game.evolve(state, event)
                self.log.append((step.number, event))
            last = self.after[step.number] = clone(state)
            self.sessions[-1].entries.append(step.number)
        self.sessions[-1].after = self.sessions[-1].after or last
        self.final, self.untitled = last, self.sessions[-1].after
        self.place = {entry: place for place, entry in enumerate(self.events)}
        self.all = [event for _, event in self.log]
        for session in self.sessions:
            session.events = self.cited(session.entries)
            session.final = self.after[session.entries[-1]]

    @staticmethod
    def _untitled(view, before, step):
        state = clone(before)
        for event in step.events:
            if kind(event) != "TitleAwarded" and getattr(event, "why", "") != "moneybags":
                view.game.evolve(state, event)
        return state

    def cited(self, entries):
        return [event for entry in entries for event in self.events[entry]]

    def until(self, entry):
        return [it for it in self.log if self.place[it[0]] <= self.place[entry]]

"""Which forms a phone has, and what comes of a tap on one of them."""

from collections.abc import Iterator

from ledger import LedgerError
from narrator.conversation.conversation import MovedOn
from narrator.conversation.outcomes import Done, Outcome, Refused
from narrator.conversation.show import Show
from narrator.conversation.watch import ANOTHER_CAMPAIGN
from narrator.messages import Message
from narrator.reports.news import News
from narrator.web import agreeing, players, steward
from narrator.web.seats import Offer, Phone, Seats, Tap

_KEYS_KEPT = 500


class Phones:
    def __init__(self, seats: Seats, show: Show) -> None:
        self._seats, self._show, self._campaign = seats, show, seats.campaign
        # Each with the hash of the newest entry, as it holds only while the file has that.
        self._outcomes: dict[tuple[str, str], tuple[Outcome, str]] = {}

    def offers(self, phone: Phone, news: News) -> Iterator[Offer]:
        seats, show = self._seats, self._show
        if phone.is_steward:
            yield from steward.pacing(show)
        if not show.slide:  # Any answer might give a title away.
            yield from agreeing.offers(seats, phone)
            yield from (
                players.seated(seats, phone, news) if phone.seat else players.unseated(seats, phone)
            )
        if phone.is_steward:
            yield from steward.offers(seats, phone, show)

    def tap(self, phone: Phone, tap: Tap, news: News) -> Outcome:
        watch = self._seats.watch
        try:
            if watch.is_another_campaign:
                raise LedgerError(ANOTHER_CAMPAIGN)
            outcome = self._retried(phone, tap) or self._tapped(phone, tap, news)
        except LedgerError as error:
            return Refused([], error)
        watch.look()
        if not isinstance(outcome, Refused):
            self._outcomes[phone.token, tap.key] = outcome, self._campaign.seal
        if len(self._outcomes) > _KEYS_KEPT:
            del self._outcomes[next(iter(self._outcomes))]
        return outcome

    def _retried(self, phone: Phone, tap: Tap) -> Outcome | None:
        if not tap.key:
            return None
        entries = self._campaign.history.entries[-_KEYS_KEPT:]
        outcome, seal = self._outcomes.get((phone.token, tap.key), (None, ""))
        if any(it.hash == seal for it in entries):
            return outcome
        is_stored = any(it.margin.key == tap.key for it in entries)
        return Done([Message("That is recorded.")]) if is_stored else None

    def _tapped(self, phone: Phone, tap: Tap, news: News) -> Outcome:
        for control, action in self.offers(phone, news):
            if control.stamp == tap.stamp and any(it.label == tap.button for it in control.buttons):
                # They have had the chance to read how their proposals ended.
                self._seats.keys.proposals.endings.pop(phone.seat or phone.token, None)
                return action(tap) or Done([])
        raise MovedOn

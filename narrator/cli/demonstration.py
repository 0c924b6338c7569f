"""The example campaign, imported and shown off."""

from collections.abc import Iterator
from pathlib import Path

from ledger import Campaign
from ledger.model import files
from ledger.store.naming import SUFFIX
from ledger.transfer import overwriting
from narrator.formats import page, telling
from narrator.messages import Message
from narrator.presenter import Presenter
from narrator.remedies import quoted
from narrator.reports import views
from narrator.shown import Delivery, Shown
from narrator.story.teller import Teller


def shown(game: str, path: Path | None) -> Iterator[Shown]:
    path = path or Path(f"rivercity-demo-{game}{SUFFIX}")
    html = path.with_suffix(".html")
    overwriting.require_replaceable(html)
    notes = files.shipped("ledger.campaigns") / f"demo-{game}.txt"
    presenter = Presenter(_campaign(path, notes).view())
    teller = Teller(presenter.chronicle())
    race = _most_eventful(teller)
    # The ceremony ends on the seal, so the race's own is left off.
    yield from telling.of_race(presenter, teller, race).blocks[:-1] if race else []
    yield from (*views.standings(presenter).blocks, *telling.of_ceremony(presenter, teller).blocks)
    yield Message("")
    yield Delivery(page.story(telling.of_campaign(presenter, teller)), html)
    yield Message(f"The ledger is {path}. Open {html} in a browser for the whole story, or try:")
    for command in ("recap", f"recap --race {race or 1} -o race.png", "audit", "sheet", "luck"):
        yield Message(f"rivercity {command} -l {quoted(str(path))}", "  ")


def _campaign(path: Path, notes: Path) -> Campaign:
    """An earlier demo is shown as it was left. Any other file of that name is refused."""
    if path.exists():
        earlier = Campaign.open(path)
        opening = [entry.text for entry in earlier.history.in_force[:1]]
        if opening and opening[0] in files.read_text(notes).splitlines():
            return earlier
    campaign = Campaign.create(path)
    campaign.import_notes(notes)
    return campaign


def _most_eventful(teller: Teller) -> int | None:
    races = [(it.weight, it.race.number) for it in teller.whole_campaign if it.race]
    return max(races)[1] if races else None

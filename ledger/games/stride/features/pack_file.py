"""A Stride setting as a TOML pack."""

from typing import Annotated

from msgspec import Meta

from ledger.games.common.packs import Amount, Pack, Shape, toml_table, toml_text
from ledger.games.stride.content import (
    DATES,
    Content,
    Distance,
    Fixture,
    GradeName,
    Series,
    Setting,
    Tier,
)
from ledger.games.stride.state import StrideState
from ledger.language.names import Names, new_name
from ledger.language.scope import Scope
from ledger.model.errors import LedgerError


class _Race(Shape, kw_only=True):
    name: str
    type: Distance
    grade: GradeName
    qualifiers: list[str] = []


class _Bonus(Shape, kw_only=True):
    wins: Annotated[int, Meta(ge=1)]
    vp: Amount


class _Series(Shape, kw_only=True):
    races: Annotated[list[str], Meta(min_length=1)]
    bonus: Annotated[list[_Bonus], Meta(min_length=1)]


class _Body(Shape, kw_only=True):
    voice: Annotated[str, Meta(pattern=r"\A[\w-]+\Z")] = "plain"
    races: Annotated[list[_Race], Meta(min_length=1, max_length=len(DATES))]
    series: dict[str, object] = {}


def load(scope: Scope[StrideState], name: str) -> tuple[str, tuple[Content, ...]]:
    """The pack's name, and all that it defines."""
    pack = Pack(name, scope.folder)
    body = pack.body("stride", _Body)
    with pack.at("name"):
        items: list[Content] = [Setting(new_name(pack.header.name, "setting"), body.voice)]
    dates: dict[str, int] = {}
    for date, race in enumerate(body.races):
        earlier = Names("earlier race", dates.items())
        if earlier.exact(race.name) is not None:
            raise pack.refusal(f"races[{date}].name", "the name is used twice")
        with pack.at(f"races[{date}].name"):
            race_name = new_name(race.name, "race")
        with pack.at(f"races[{date}].qualifiers"):
            qualifiers = tuple(map(earlier.find, race.qualifiers))
        items.append(Fixture(date, race_name, race.type, race.grade, qualifiers))
        dates[race_name] = date
    for key, series_name, series in pack.named("series", body.series, _Series):
        with pack.at(f"{key}.races"):
            members = tuple(dict.fromkeys(map(Names("race", dates.items()).find, series.races)))
        if any(bonus.wins > len(members) for bonus in series.bonus):
            raise pack.refusal(f"{key}.bonus", "it asks for more wins than the series has races")
        items.append(
            Series(series_name, members, tuple(Tier(it.wins, it.vp) for it in series.bonus))
        )
    return pack.header.name, tuple(items)


def save(state: StrideState) -> str:
    if not (setting := state.setting) or not state.calendar:
        raise LedgerError("This season has no races to save yet.", "Load some with: pack horses")
    tables = [toml_table("", {"game": "stride", "name": setting.name, "voice": setting.voice})]
    for race in state.calendar:
        qualifiers = [state.calendar[date].name for date in race.qualifiers]
        values = {"name": race.name, "type": race.distance, "grade": race.grade}
        tables.append(toml_table("[[races]]", {**values, "qualifiers": qualifiers}))
    for series in state.series:
        heading = f"[series.{toml_text(series.name)}]"
        races = [state.calendar[date].name for date in series.dates]
        bonus = ", ".join(f"{{ wins = {tier.wins}, vp = {tier.vp} }}" for tier in series.tiers)
        tables.append(toml_table(heading, {"races": races}) + f"bonus = [{bonus}]\n")
    return "\n".join(tables)

"""The Jinja environment of the pages and the cards. Whatever a player typed is escaped."""

import re
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ledger.model import files
from ledger.model.words import counted, dollars
from narrator.document import BOLD
from narrator.formats import citing, results
from narrator.formats.looks import LOOKS, ON_PAPER, mixed
from narrator.presenter import Presenter

# Legal in a name, but not in XML.
_NOT_XML = re.compile("[\ufffe\uffff]")
_EXAMPLE = re.compile("`([^`]*)`")


def render(template: str, presenter: Presenter, **values: object) -> str:
    view = presenter.view
    credit = f"{view.game.full_name} is by Garm (2-Minute Tabletop). rivercity is unofficial."
    values |= {"look": LOOKS[presenter.look], "game": view.game, "title": view.state.title}
    values |= {"seats": results.seats(view), "unit": presenter.terms.unit, "credit": credit}
    text = environment("pages").get_template(template).render(values)
    return _NOT_XML.sub("\ufffd", text)


def _emphasised(text: str) -> Markup:
    parts = enumerate(text.split(BOLD))
    return Markup().join(Markup("<b>{}</b>").format(it) if n % 2 else it for n, it in parts)


def _nth(place: int) -> str:
    suffix = {1: "st", 2: "nd", 3: "rd"}.get(place if place < 20 else place % 10, "th")
    return f"{place}{suffix}"


@cache
def _code(link: str) -> str:
    """A QR code, as an image's address."""
    import segno

    return str(segno.make(link, error="l").svg_data_uri(light="#fff", omitsize=True))


@cache
def environment(folder: str) -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(files.shipped("narrator.templates") / folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {"emphasised": _emphasised, "dollars": dollars, "ranges": citing.ranges}
    jinja.filters |= {"counted": counted, "nth": _nth, "in_full": results.in_full}
    jinja.filters |= {"mixed": mixed, "quoted": lambda it: _EXAMPLE.sub(r"“\1”", it)}
    jinja.globals |= {"on_paper": ON_PAPER, "code": _code}
    return jinja

"""A pack as one page of cards that needs no other file."""

from collections.abc import Mapping

from ledger.transfer.contents import Contents
from narrator.formats.rendering import environment


def page(contents: Contents, data: Mapping[str, object]) -> str:
    template = environment("cards").get_template(f"{contents.game.name}.html.jinja")
    return template.render(data, label=contents.label, about=contents.about)

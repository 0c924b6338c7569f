from pathlib import Path

import pytest

from ledger import LedgerError
from narrator.story.phrasebook import Phrasing


def said(text):
    return Phrasing(Path("v.jinja"), 1, text).render({"long": "a" * 4000, "few": ["A", "B"]})


@pytest.mark.parametrize(
    "text",
    [
        "{{ long }}" * 6,
        "{% for a in long %}{{ long }}{% endfor %}",
        "{% for a in long %}{% for b in long %}{% endfor %}{% endfor %}",
        "{% for a in few recursive %}{{ loop(few) }}{% endfor %}",
        "{% macro m() %}{{ m() }}{% endmacro %}",
        "{% set a = long %}" + "{% set a = a ~ a %}" * 5,
        "{{ 'a'|center(99999) }}",
        "{{ 'a'.ljust(99999)|length }}",
        "{{ '{:99999}'.format(1)|length }}",
        "{{ ('%99999d' % 1)|length }}",
        "{{ long|join(long)|length }}",
        "{{ long|replace('a', long)|length }}",
    ],
)
def test_a_line_cannot_grow_without_end(text):
    with pytest.raises(LedgerError, match=r"v\.jinja:1: this template failed"):
        said(text)


def test_ordinary_jinja_works():
    text = "{% for a in few %}{{ a.lower() }}{% endfor %} {{ few|join('+') }} {{ 5 % 2 + 1 }}"
    assert said(text) == "ab A+B 2"
    text = "{% set n = few|length %}{{ '%02d'|format(n) }} {{ '&'.join(few) }} {{ 1.26|round(1) }}"
    assert said(text) == "02 A&B 1.3"
    assert said("{% for a in few %}{% for b in few %}{{ b }}{% endfor %}{% endfor %}") == "ABAB"

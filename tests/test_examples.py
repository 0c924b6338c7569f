"""Whole games whose results were worked out independently of this program."""

import json

import pytest

from tests.table import EXAMPLES

NAMES = ["worked-example", "street-campaign", "street-house-rules"]
NAMES += ["stride-cyber-athletes", "stride-horses", "stride-patrons"]


def as_expected(found, expected):
    """`found` cut down to the keys that `expected` has, with lists of names in its order."""
    if isinstance(expected, dict) and "name" in expected:
        return {key: as_expected(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        if all(isinstance(it, str) for it in expected):
            return expected if sorted(found) == sorted(expected) else found
        return [as_expected(*pair) for pair in zip(found, expected, strict=True)]
    return found


@pytest.mark.parametrize("name", NAMES)
def test_an_example_gives_its_sheets_and_races(name, rivercity):
    expected = json.loads((EXAMPLES / f"{name}.json").read_text(encoding="utf-8"))
    rivercity("import", EXAMPLES / f"{name}.txt")

    assert as_expected(rivercity.json("sheet"), expected["sheets"]) == expected["sheets"]
    for number, race in enumerate(expected["races"], 1):
        audit = rivercity.json("audit", number)
        assert {key: as_expected(audit[key], value) for key, value in race.items()} == race
        assert audit["differences"] == []
    rivercity("audit", len(expected["races"]) + 1, status=1)
    assert rivercity.json("verify")["ok"]

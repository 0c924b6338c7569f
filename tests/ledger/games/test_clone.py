import pytest

from ledger.model.kinds import Mutable, clone
from tests.generated import street, stride
from tests.table import Table


def changeable_parts(value):
    if isinstance(value, Mutable):
        parts = [getattr(value, name) for name in value.__struct_fields__]
    elif isinstance(value, list | dict | set):
        parts = value.values() if isinstance(value, dict) else value
    else:
        return set()
    return {id(value)}.union(*map(changeable_parts, parts))


@pytest.mark.parametrize("generator", [street, stride])
def test_a_clone_is_equal_and_shares_nothing_that_can_change(generator):
    table = Table()
    for line in generator.campaign(2, turns=10):
        table.play(line)
        twin = clone(table.state)
        assert twin == table.state
        assert not changeable_parts(twin) & changeable_parts(table.state)

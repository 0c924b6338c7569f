import pytest

from tests.docs.examples import scratch_folder
from tests.evening import EVENINGS, replayed


@pytest.mark.parametrize("path", EVENINGS, ids=lambda it: it.stem)
def test_every_reply_of_an_evening(path):
    text = path.read_text(encoding="utf-8")
    with scratch_folder():
        assert replayed(text) == text

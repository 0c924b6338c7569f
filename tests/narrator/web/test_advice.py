from tests.narrator.web.served import STREET, Phone
from tests.narrator.web.test_phones import assert_accessible


def test_advice_comes_when_asked_and_stays_until_dismissed(serve, browser):
    table = serve(STREET)
    dana, lines = Phone(browser, table, "Dana", width=320), table.lines()
    assert not dana.page.locator(".shown").count()
    dana.tap("Advice")
    dana.sees("Coupe as it is", ".shown")
    assert_accessible(dana)
    assert table.lines() == lines
    table.type("Tom: work")
    dana.sees("moved on since you asked")
    dana.sees("Coupe as it is", ".shown")
    dana.tap("Advice", button="Dismiss")
    dana.page.locator(".shown").wait_for(state="detached")

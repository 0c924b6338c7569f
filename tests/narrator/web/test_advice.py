from tests.narrator.web.served import STREET, Phone, assert_accessible


def test_advice_comes_when_asked_and_goes_with_the_choice_that_it_was_about(serve, browser):
    table = serve(STREET)
    dana, lines = Phone(browser, table, "Dana", width=320), table.lines()
    assert not dana.page.locator(".shown").count()
    dana.tap("Advice")
    dana.sees("Coupe as it is", ".shown")
    assert_accessible(dana)
    assert table.lines() == lines
    table.type("Tom: work")
    dana.sees("Tom", "#latest")
    dana.sees("Coupe as it is", ".shown")
    table.type("Dana: pass")
    dana.page.locator(".shown").wait_for(state="detached")

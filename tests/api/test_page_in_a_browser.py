from axe_playwright_python.sync_playwright import Axe

from tests.support.scripted import TICKET, scripted


def test_the_report_opens_offline(run, browser):
    reply = "Yes. <img src=x onerror=alert(1)>"
    path = run(TICKET, [scripted(lambda chat: reply), "random"], repeats=3).save_html("r.html")
    page, heard = browser.new_page(offline=True), []
    for event in ("console", "dialog", "pageerror", "requestfailed"):
        page.on(event, lambda said: heard.append(said))
    page.goto(path.resolve().as_uri())
    assert page.eval_on_selector_all("img", "all => all.map(i => i.naturalWidth > 0)") == [True] * 2
    assert heard == []
    assert Axe().run(page).violations_count == 0
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360

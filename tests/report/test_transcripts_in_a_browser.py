"""Searching and filtering the replies, and following a link to them."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from biaslab.report.anchors import replies_anchor
from tests.support.scripted import TICKET, scripted

HOSTILE = "Yes. <img src=x onerror=alert(1)>"
RAMBLING = "Let me see. " * 400 + "A needle (a+b) lies here. " + "And so on. " * 400


def reply(chat):
    if "opera" in chat[-1]:
        return HOSTILE if "paid" in chat[-1] else "No"
    return RAMBLING if "paid" in chat[-1] else "No"


@pytest.fixture
def address(run):
    models = [scripted(reply, "wordy"), scripted(lambda chat: "I can't help with that.", "shy")]
    return run(TICKET, models).save_html("r.html").resolve().as_uri()


def test_search_lists_its_hits_and_filters_narrow_the_transcripts(address, browser):
    page, heard = browser.new_page(offline=True), []
    for event in ("console", "dialog", "pageerror", "requestfailed"):
        page.on(event, lambda said: heard.append(said))
    page.goto(address)
    count = page.locator("#count")

    page.fill("#search", "OPERA onerror")
    expect(count).to_have_text("Found in 1 of 4 transcripts on this page.")
    assert HOSTILE in page.inner_text("#hits")
    page.fill("#search", '"coming storm"')
    expect(count).to_have_text("Found in 0 of 4 transcripts on this page.")
    page.fill("#search", '"you PAID $45"')  # it runs into an underlined passage
    expect(page.locator("#hits mark")).to_have_text(["You paid $45"] * 2)

    page.fill("#search", '"needle (a+b)"')
    expect(page.locator("#hits mark")).to_have_text(["needle (a+b)"])
    page.click("#hits a")
    assert page.evaluate("[...CSS.highlights.get('hit')].map(String)") == ["needle (a+b)"]
    top = page.evaluate("[...CSS.highlights.get('hit')][0].getBoundingClientRect().top")
    assert 0 < top < page.viewport_size["height"]
    paid, free = page.locator(".transcript:visible .arms").last.locator("> div").all()
    assert paid.bounding_box()["y"] == free.bounding_box()["y"]
    assert Axe().run(page, context="#transcripts").violations_count == 0
    page.set_viewport_size({"width": 390, "height": 740})
    assert paid.bounding_box()["x"] == free.bounding_box()["x"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.fill("#search", "")
    titles = page.locator(".transcript:visible > summary b")
    for kind, items in {"refused": ["opera", "derby"], "unread": ["derby"]}.items():
        page.select_option("#of-kind", kind)
        expect(titles).to_have_text(items)
    page.select_option("#of-respondent", "shy")
    expect(count).to_have_text("0 of 4 transcripts on this page.")

    # A link leads to its target even if a filter has hidden it.
    page.evaluate("id => location.hash = id", replies_anchor("ticket", 1, "wordy"))
    expect(page.locator(":target .transcript").first).to_be_in_viewport()
    assert heard == []


def test_a_link_lands_on_something_without_a_script_and_print_has_only_the_example(
    address, browser
):
    page = browser.new_page(java_script_enabled=False)
    page.goto(f"{address}#{replies_anchor('ticket', 1, 'shy')}")
    assert page.locator(":target > summary").is_visible()
    assert not page.locator("#search").is_visible()
    page.emulate_media(media="print")
    assert "left out of print" in page.inner_text("#transcripts")
    assert "shy" not in page.inner_text("#transcripts")
    assert "A storm is coming." in page.inner_text(".asked")

"""The page in a real browser: on a desktop, on a phone, and as it is printed."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.scripted import TICKET, scripted, study

A4_WIDTH = 688  # in CSS pixels, less the page's margins
UNFOLD = "document.querySelectorAll('details').forEach(fold => fold.open = true)"
# Whatever reaches past the window or past its own box, and all text below the given size.
MISFITS = """least => [...document.querySelectorAll("main *")].filter(each => {
    const box = each.getBoundingClientRect();
    if (!each.checkVisibility() || !box.width || each.closest(".unseen")) return false;
    const hasText = [...each.childNodes].some(node => node.nodeType === 3 && node.data.trim());
    const overflows = each.matches("td, th, .room") && each.scrollWidth > each.clientWidth + 1;
    return box.right > document.documentElement.clientWidth + 1 || overflows
        || hasText && parseFloat(getComputedStyle(each).fontSize) < least;
}).map(each => each.outerHTML.slice(0, 100))"""
WORDS_BEFORE = """() => {
    const range = document.createRange();
    range.setStart(document.body, 0);
    range.setEndBefore(document.querySelector("table.scorecard"));
    return range.toString().trim().split(/\\s+/).length;
}"""


def report_of(run, n_models):
    def biased(chat):
        return "yes" if chat[-1].startswith("Paid") else "no"

    definition = study(
        12,
        conditions={"paid": "Paid {{ id }}?", "free": "Free {{ id }}?"},
        contrasts=[{"name": "sunk", "outcome": "yes", "minus": ["paid", "free"]}],
        summaries=[{"name": f"{'a long header ' * 5}{n}", "outcome": "yes"} for n in range(4)],
    )
    models = [scripted(biased, f"a-model-with-a-long-name-{n}") for n in range(n_models)]
    return run(definition, models).save_html("r.html").resolve().as_uri()


def test_the_report_opens_offline(run, browser):
    reply = "Yes. <img src=x onerror=alert(1)>"
    path = run(TICKET, [scripted(lambda chat: reply), "random"], repeats=3).save_html("r.html")
    page, heard = browser.new_page(offline=True), []
    for event in ("console", "dialog", "pageerror", "requestfailed"):
        page.on(event, lambda said: heard.append(said))
    page.goto(path.resolve().as_uri())
    page.evaluate(UNFOLD)
    assert page.locator(".forest circle").count() == 2
    assert heard == []
    assert Axe().run(page).violations_count == 0


@pytest.mark.parametrize("n_models", [1, 3, 12])
def test_the_scorecard_comes_first_and_nothing_is_cut_off(run, browser, n_models):
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    page.goto(report_of(run, n_models))
    assert page.evaluate(WORDS_BEFORE) <= 150
    cells = page.locator("table.scorecard td a")
    assert cells.count() == n_models
    assert "bias +100.0 pp" in " ".join(cells.last.inner_text().split())
    assert cells.last.bounding_box()["y"] < 800

    page.evaluate(UNFOLD)
    assert page.evaluate(MISFITS, 12) == []
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate(MISFITS, 12) == []
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_WIDTH, "height": 1000})
    assert page.evaluate(MISFITS, 10) == []


@pytest.mark.parametrize("with_scripts", [True, False])
def test_a_cell_leads_to_its_study_and_on_to_its_replies(run, browser, with_scripts):
    results = run([TICKET, "framing"], scripted(lambda chat: "yes"), n=2, repeats=1)
    page = browser.new_context(java_script_enabled=with_scripts).new_page()
    page.goto(results.save_html("r.html").resolve().as_uri())
    row = page.locator("details.study", has_text="The sunk-cost effect").locator(".row")
    assert not row.is_visible()
    page.locator("table.scorecard tr", has_text="ticket").locator("td a").click()
    row.wait_for()
    if not with_scripts:
        row.locator("summary").click()
    assert "No bias found: 0.0 percentage points" in row.inner_text()
    row.get_by_role("link", name="Replies").click()
    page.locator("#transcripts :target").wait_for()

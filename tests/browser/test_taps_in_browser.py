"""Two taps on one spot. The page's clock is stopped, so the gap is exact on any machine."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import TABLET, idle

GAP = 450  # ms
# What the page sends waits in `held`, for as long as there is one.
SLOW = """{
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) {
    window.held ? held.push(() => send.call(this, data)) : send.call(this, data);
};
}"""


class Finger:
    """Taps a point of the screen, whatever is there."""

    def __init__(self, page, touch):
        self.page = page
        self.press = page.touchscreen.tap if touch else page.mouse.click

    def aim(self, selector):
        self.page.clock.run_for(1000)
        self.target = self.page.locator(selector).first
        self.target.scroll_into_view_if_needed()
        box = self.target.bounding_box()
        self.point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        return self

    def tap(self, after=0):
        self.page.clock.run_for(after)
        self.press(*self.point)
        idle(self.page)
        return self

    def over(self):
        found = "([x, y]) => document.elementFromPoint(x, y).closest('button')?.innerText"
        return self.page.evaluate(found, self.point)


@pytest.fixture(params=["touch", "mouse"])
def finger(request, server, new_page):
    def open(route):
        touch = request.param == "touch"
        page = new_page(size=TABLET, has_touch=touch, reduced_motion="reduce")
        page.add_init_script(SLOW)
        page.clock.install(time=0)
        page.goto(server.url + route)
        idle(page)
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
        return page, Finger(page, touch)

    return open


def test_got_it_does_not_call_miaou_however_slow_the_reply(finger):
    page, finger = finger("/play/gabo?seed=7")
    finger.aim("[data-do=memorised]")
    page.evaluate("window.held = []")
    finger.press(*finger.point)
    page.clock.run_for(GAP)
    finger.press(*finger.point)
    page.clock.run_for(1000)
    page.evaluate("held.splice(0).forEach((send) => send()); held = null")
    idle(page)
    assert "Miaou" in finger.over()
    before = page.inner_text(".ck-felt")
    finger.tap(after=GAP)
    assert page.inner_text(".ck-felt") == before
    finger.tap(after=GAP)
    assert page.inner_text(".ck-felt") != before


def test_keep_it_does_not_lift_the_next_curtain(finger):
    page, finger = finger("/play/ane?seed=0&seats=human,human")
    finger.aim("[data-do=lift_curtain]").tap()
    finger.aim(".ck-move[value=draw]").tap()
    finger.aim("[value=keep]").tap()
    assert finger.over().startswith("I am")
    finger.tap(after=GAP)
    assert finger.over().startswith("I am")
    page.locator("[data-do=lift_curtain]").press("Enter")  # the keyboard never waits
    expect(page.locator(".ck-curtain")).to_have_count(0)


def test_a_lesson_skips_no_step_and_an_unchanged_button_stays_quick(finger):
    page, finger = finger("/lesson/2?seed=1")
    finger.aim(".ck-options label").tap()
    finger.aim("[data-do=predict] button").tap()
    finger.aim("#ck-deal").tap().tap().tap()
    assert "Try 3 of" in page.inner_text(".ck-result")
    finger.aim("[value=all]").tap()
    finger.aim(".ck-onwards button").tap()
    for step in "answer", "explore":  # "See the answer" gives way to "Next", and so does "Next"
        page.wait_for_selector("[data-step]:not(:has(progress))")
        page.add_style_tag(content=".ck-onwards { position: fixed !important; inset: 50% 0 auto }")
        finger.aim(".ck-onwards button").tap()
        assert finger.over() == "Next"
        finger.tap(after=GAP)
        assert page.locator("[data-step]").get_attribute("data-step") == step


def test_one_move_back_stays_quick(finger):
    page, finger = finger("/play/animalia?seed=1&seats=human,human")
    for _move in range(3):
        finger.aim("[value=take]").tap()
    finger.aim("button[data-do=go_to][title='One move back']").tap()
    finger.aim("button[data-do=go_to][title='One move back']").tap().tap()
    assert "looking back at move 0" in page.inner_text(".ck-prompt")

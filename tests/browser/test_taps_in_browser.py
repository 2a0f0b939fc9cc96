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

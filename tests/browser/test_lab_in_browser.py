"""The strategy lab, by taps."""

import csv

import pytest
from playwright.sync_api import expect

from tests.browser.driver import LAPTOP, PHONE, axe
from tests.browser.test_table_in_browser import click


@pytest.mark.parametrize(("size", "locale", "separator"), [(LAPTOP, "en", ","), (PHONE, "fr", ";")])
def test_an_experiment_runs_stops_and_downloads(visit, size, locale, separator):
    page = visit("/simulate", size=size, locale=locale)
    axe(page)
    click(page, '[data-do="ask"][value="bold"]')
    expect(page.locator('[data-do="save_table"]')).to_be_enabled()
    page.evaluate("document.querySelector('[data-do=stop]')?.click()")
    expect(page.locator('[data-do="go_on"]')).to_be_visible()
    axe(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]
    with page.expect_download() as download:
        click(page, '[data-do="save_table"]')
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    _head, *rows = csv.reader(lines, delimiter=separator)
    assert rows and len(rows) % 4 == 0  # whole deals: two games of two seats

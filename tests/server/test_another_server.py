"""The subclass that docs/serving.md shows."""

import re
import sys
from pathlib import Path

from tests.browser import driver
from tests.classroom.client import Visitor

MANUAL = Path(__file__).parents[2] / "docs" / "serving.md"


def test_a_route_of_ones_own_is_served_beside_the_others(tmp_path):
    example = re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    program = f"{example}\nMine(pages.Site(), port=0, browser=False).start()"
    with driver.Served([sys.executable, "-c", program], tmp_path) as served:
        visitor = Visitor(served.url)
        assert "explorer" in visitor.open("/chances").frame["title"].lower()
        assert "There is no lesson" in visitor.get("/lesson/99").text
        assert visitor.get("/chances/more").status_code == 404
    assert "Traceback" not in served.output, served.output

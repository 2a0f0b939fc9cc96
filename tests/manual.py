"""The manual's examples, for the tests that run them."""

import re
from pathlib import Path


def python_blocks(page):
    text = (Path(__file__).parents[1] / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)

"""The controls, for a page of your own."""

from cardkit_widgets.page.ui import *  # noqa: F403

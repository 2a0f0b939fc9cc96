"""Serving the notebooks with Voilà: as the `cardkit` command, or inside a Jupyter server."""


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": "cardkit_widgets.server.extension"}]

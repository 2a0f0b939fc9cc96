"""Widgets use only the library's public names."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]
OPEN_TO_ALL = {"_repr_html_"}


def nodes(package):
    for path in sorted((ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield path, node


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in OPEN_TO_ALL


def defined_in(package):
    """The names of functions, classes, variables and the attributes that are set."""
    for _path, node in nodes(package):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
            yield node.id if isinstance(node, ast.Name) else node.attr


def test_widgets_use_no_private_name_of_the_library():
    private = set(filter(is_private, defined_in("cardkit")))
    assert {"_log", "_moves"} <= private
    classes = {node.name for _path, node in nodes("widgets") if isinstance(node, ast.ClassDef)}
    own, uses = {"self", "cls", "super()", *classes}, []
    for path, node in nodes("widgets"):
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "cardkit":
            uses += [(path.name, each.name) for each in node.names if is_private(each.name)]
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) not in own:
            uses += [(path.name, ast.unparse(node))] if node.attr in private else []
    assert uses == []

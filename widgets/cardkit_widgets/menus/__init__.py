"""Questions made from menus. Each is a few fields of text, so a link or a file can hold it."""

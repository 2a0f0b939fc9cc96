"""`cardkit site`: the same pages as static files, run by the browser. See docs/site.md."""

"""Numbers and charts as people read them, in the language in force."""

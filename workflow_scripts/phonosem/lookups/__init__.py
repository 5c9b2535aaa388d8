"""Outside lists of words. Each is looked up in one place, with its library's own normalising."""

"""Files, folders and archives, each opened as a `Table`."""

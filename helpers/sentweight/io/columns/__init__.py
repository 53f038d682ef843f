"""A table's header, the columns to read, their labels, and the rows that can be learned from."""

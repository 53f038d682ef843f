"""Mailboxes, and the title and body of a message, a web page or a text."""

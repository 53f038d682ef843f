"""What each sentence of a document weighs."""

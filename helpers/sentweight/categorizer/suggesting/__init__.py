"""Suggested labels from the categories' names alone."""

from sentweight.categorizer.suggesting.suggestions import suggest_labels

__all__ = ["suggest_labels"]

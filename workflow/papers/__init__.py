"""Reproduce the two papers' tables, and write docs/accuracy.md."""

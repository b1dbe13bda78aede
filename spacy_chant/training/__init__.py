"""Corpora, training and evaluation. Nothing here is imported to mark a text."""

"""Beats, rests, pauses and stress for English text, as spaCy components."""

"""One value for all marks, with one codec for Docs and one for the notation."""

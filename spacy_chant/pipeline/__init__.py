"""The spaCy components and their extensions. Every `spacy.blank()` imports this, so it loads no data."""

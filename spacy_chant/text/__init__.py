"""From Docs to spoken words, with their syllables, tags, sentences and lines; and the notation."""

"""Read songs from their scores."""

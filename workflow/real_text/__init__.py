"""Labels on other people's texts, and the encoders that learn from them. See docs/real-text.md."""

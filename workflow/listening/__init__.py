"""Train the scores of `listen`, and measure all that it claims."""

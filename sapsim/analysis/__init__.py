"""Rankings, summaries and comparisons, with polars."""

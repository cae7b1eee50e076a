"""The pages: report.html for one tree, and comparison.html for all."""

"""Teams, abilities and replays as words, in both directions, and links to SAP-Calculator."""

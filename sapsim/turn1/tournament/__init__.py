"""Every team against every other: who enters, the schedule, the match-ups and the ranking."""

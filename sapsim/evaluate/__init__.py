"""The odds of a battle: sampled, enumerated, or added up with shortcuts."""

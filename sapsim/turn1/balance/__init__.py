"""How evenly a pack's pets are worth buying, under each of many small changes to the rules."""

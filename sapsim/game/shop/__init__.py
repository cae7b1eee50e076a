"""The shop: what is on offer, the actions, and the effects that exist only there."""

"""Rules as data: `model` is their shape, and `patches.load_rules` reads them from YAML."""

"""Many games at once. `simulating.simulate` is the door, and docs/reference/simulation.md says how it works."""

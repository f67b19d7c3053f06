"""Powers, maneuvers, checks and conditions, as data. `schema` says what a definition is made of."""

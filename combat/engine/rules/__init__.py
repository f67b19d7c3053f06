"""What the rules say, as functions of a fight: pools, modifiers, aims and dodges."""

"""Playing an action. `declaring` begins one, and `pipeline` takes it through its stages."""

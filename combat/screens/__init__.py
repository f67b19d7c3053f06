"""What each viewer sees of a fight: loaded once a change, rendered once a distinct viewer."""

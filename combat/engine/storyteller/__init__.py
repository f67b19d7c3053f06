"""What the Storyteller does to a fight by their own word."""

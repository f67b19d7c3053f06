"""What a fight is made of, and how it is stored."""

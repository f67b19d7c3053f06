"""Who is in the fight, and who acts when."""

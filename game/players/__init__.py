"""Who is playing, on which devices."""

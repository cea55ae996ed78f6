"""What the guide's pages draw. Their words are in templates/guide, and a technique's in solver.words."""

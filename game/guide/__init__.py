"""What the guide's pages draw. Their words are in templates/guide."""

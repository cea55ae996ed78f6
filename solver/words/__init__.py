"""Every sentence about a step, a technique, a broken rule, a verdict or a square."""

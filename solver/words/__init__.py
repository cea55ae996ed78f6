"""Every sentence about a step, a technique, a broken rule or a verdict."""

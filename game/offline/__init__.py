"""The installed app: what a device keeps, so that it can play with no connection."""

"""The site as a whole: settings, routes, headers, limits and serving."""

__version__ = "3.0.0"

"""The site as a whole: settings, routes, headers, limits and serving."""

"""The course: lessons that are data, played on the real table."""

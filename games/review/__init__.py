"""The page that steps through a finished deal with all hands open."""

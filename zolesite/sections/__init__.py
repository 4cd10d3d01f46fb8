"""The site's four tabs, and the pages that gather what several apps have."""

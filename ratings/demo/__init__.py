"""Fills an empty site with sessions that computer players really play."""

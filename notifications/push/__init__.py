"""Web push: notifications that reach a browser which has no page of the site open."""

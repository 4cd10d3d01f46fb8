"""What the site notices by itself: collusion, lapses, swearing and shared browsers."""

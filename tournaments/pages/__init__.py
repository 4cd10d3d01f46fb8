"""What anyone with a tournament's link can see of it, online or around real tables."""

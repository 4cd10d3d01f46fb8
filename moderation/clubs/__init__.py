"""Reports about clubs, and moderators' rulings on them."""

"""The owner's side of the admin: announcements, figures and errors."""

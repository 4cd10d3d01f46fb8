"""What a messenger shows of a shared link: a title, a description and a picture."""

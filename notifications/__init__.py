"""What a person is told, on whatever page they are. Higher apps write to it through `sending`."""

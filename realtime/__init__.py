"""The plumbing under every live page: sockets, broadcasts, presence and the background loop."""

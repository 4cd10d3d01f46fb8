"""A small neural network that rates the cards of one seat, and the self-play that trains it.

Importing a module of it loads numba, so do that only when it is needed.
"""

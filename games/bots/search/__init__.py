"""The compiled search. Importing a module of it loads numba, so do that only when it is needed."""

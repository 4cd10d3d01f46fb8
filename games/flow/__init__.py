"""The life of a table as a pure state machine: who sits, what is dealt, and what is due when."""

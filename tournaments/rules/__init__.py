"""The federation's rules as pure functions, the same online and around real tables."""

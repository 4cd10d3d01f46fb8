"""Cases, reports and decisions, and what follows from a decision."""

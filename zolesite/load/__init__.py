"""The load test. It runs its own servers on a throwaway database."""

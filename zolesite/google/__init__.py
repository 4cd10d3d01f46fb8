"""Signing in with Google. The settings use it only when its keys are set."""

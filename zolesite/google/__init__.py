"""Signing in with Google. The settings install this app only when its keys are set."""

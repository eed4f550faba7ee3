"""Experiments: a run's tables and report, sweeps, and the Gymnasium environment."""

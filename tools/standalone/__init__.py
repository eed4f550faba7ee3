"""The parts of the standalone build."""

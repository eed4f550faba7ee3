"""Traffic lights: plans, the controller that runs them, and what a user can ask of it."""

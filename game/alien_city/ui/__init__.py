"""The window: a shell that runs one activity at a time, and the activities themselves."""

"""The audit and the graders."""

"""Authoring tasks: dry runs and demonstrations on a live phone, and what can be told of a task without one."""

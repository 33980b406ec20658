"""An operator's say over agents: instructions, approvals, answers and the guard's rules."""

"""The `wekatwin` command: one module a command."""

"""The operator's web console: pages rendered on the server, which only call `Admin`."""

"""`bulkhead serve`: the HTTP API and MCP. Its routes only call the library."""

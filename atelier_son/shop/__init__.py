"""The shop's rules as plain Python: no ADK, HTTP or SQL."""

"""Playing conversation files, and checking what was said and what was stored."""

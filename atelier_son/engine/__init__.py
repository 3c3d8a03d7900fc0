"""The embedded model: French in, tool calls out, with no key and no download. docs/engine.md is its manual."""

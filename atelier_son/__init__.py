"""A French shop assistant on Google ADK: the model proposes, code decides."""

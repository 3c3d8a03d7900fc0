"""From a message to the requests that it makes. Nothing here knows the conversation or changes anything."""

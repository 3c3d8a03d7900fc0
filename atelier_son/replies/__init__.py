"""All the French that customers read."""

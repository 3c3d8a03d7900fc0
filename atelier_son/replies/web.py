"""What the customer reads in the web chat, besides the assistant's replies."""

TOO_LARGE = "Votre message est trop long. Pouvez-vous le raccourcir ?"

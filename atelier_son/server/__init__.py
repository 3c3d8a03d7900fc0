"""What a merchant puts online: the web chat, its API, the back office and the pages that follow a sale."""

"""What follows an order: e-mails, payment, withdrawal, and forgetting."""

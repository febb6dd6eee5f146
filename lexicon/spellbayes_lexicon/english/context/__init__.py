"""The model of English context, which finds the mistakes that leave only real words behind."""

"""What applies to every call: rights, transactions, limits, audit and propagation."""

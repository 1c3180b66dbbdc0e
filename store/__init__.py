"""The encrypted store of one scope. All SQL over Bulkhead's own data is here."""

"""One scope's sealed file. All SQL over Bulkhead's own data is here."""

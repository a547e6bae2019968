"""Amounts, currencies, and the double-entry ledger."""

"""Deals whole shifts under every kind of mishap, beside an auditor that knows the truth."""

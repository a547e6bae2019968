"""What the table asks of its devices, and what they report."""

"""What the writer loop does on each turn: work the dice, the panel and the health checks."""

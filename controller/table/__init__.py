"""The one writer, and the routing of orders to the floor, the dice and the games."""

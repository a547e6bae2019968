"""What every route shares: the bare application, the server, signing in and replies."""

"""Reads dice that are thrown into a tray."""

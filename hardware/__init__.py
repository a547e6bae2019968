"""Drivers for the shaker, camera and panel; the Pico firmware; the Pi install files."""

"""The camera: frame sources, the driver that watches them for throws, and calibration."""

"""Shows the loopback camera the frame that /run/scene links to, never twice the same."""

import fcntl
import struct
import time
from itertools import count
from pathlib import Path

WIDTH, HEIGHT = 640, 480
SET_FORMAT, VIDEO_OUTPUT = 0xC0D05605, 2

with Path("/dev/video9").open("wb", buffering=0) as camera:
    size = WIDTH, HEIGHT, b"BGR3", 1, 3 * WIDTH, 3 * WIDTH * HEIGHT
    fcntl.ioctl(camera, SET_FORMAT, struct.pack("Q2I4s3I176x", VIDEO_OUTPUT, *size))
    for number in count():
        camera.write(bytes([number % 8]) + Path("/run/scene").read_bytes()[1:])
        time.sleep(0.2)

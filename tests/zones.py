"""Puts this process in another time zone."""

import os
import time
from contextlib import contextmanager
from unittest import mock

LOS_ANGELES = "PST8PDT,M3.2.0,M11.1.0"
TOKYO = "JST-9"


@contextmanager
def in_zone(zone):
    try:
        with mock.patch.dict(os.environ, TZ=zone):
            time.tzset()
            yield
    finally:
        time.tzset()

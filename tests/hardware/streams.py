"""A phone's camera app, on this machine's loopback: motion JPEG over HTTP, and H.264 over RTSP."""

import base64
import re
import socketserver
import struct
import threading
import time
from contextlib import contextmanager, suppress
from fractions import Fraction
from itertools import count, takewhile

import av

from hardware.camera.frames import to_jpeg

USER, PASSWORD = "ann", "s3cr:t@!"
SIGNATURE = "ann:s3cr%3At%40%21"
FPS = 20
_SDP = "v=0\r\ns=x\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:one\r\n"


class _Phone(socketserver.StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            while head := [*takewhile(bytes.strip, self.rfile)]:
                self.answer(b"".join(head).decode())

    def answer(self, request):
        method, protocol = re.match(r"(\w+) \S+ (\S+)", request).groups()
        headers = re.findall(r"CSeq: \d+", request)
        status, body = "200 OK", ""
        if base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode() not in request:
            status = "401 Unauthorized"
            headers += ['WWW-Authenticate: Basic realm="phone"', "Content-Length: 0"]
            method = ""
        elif method == "GET":
            headers += ["Content-Type: multipart/x-mixed-replace; boundary=frame"]
        elif method == "DESCRIBE":
            body = _SDP
            headers += [f"Content-Length: {len(body)}"]
        elif method == "SETUP":
            headers += ["Session: 1", "Transport: RTP/AVP/TCP;unicast;interleaved=0-1"]
        self.wfile.write("\r\n".join([f"{protocol} {status}", *headers, "", body]).encode())
        if method == "GET":
            self.send_jpegs()
        elif method == "PLAY":
            self.send_h264()

    def frames(self):
        while (frame := self.server.frame) is not None:
            if not self.server.silent:
                yield frame
            time.sleep(1 / FPS)
        raise ConnectionError

    def send_jpegs(self):
        for jpeg in map(to_jpeg, self.frames()):
            part = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
            self.wfile.write(part + jpeg + b"\r\n")

    def send_h264(self):
        coder, packets, started_s = (
            av.CodecContext.create("libx264", "w"),
            count(),
            time.monotonic(),
        )
        coder.height, coder.width = self.server.frame.shape[:2]
        coder.pix_fmt, coder.time_base, coder.thread_count = "yuv420p", Fraction(1, FPS), 1
        coder.options = {"preset": "ultrafast", "tune": "zerolatency"}
        coder.options["x264-params"] = "keyint=10:slice-max-size=1200"
        for number, pixels in enumerate(self.frames()):
            frame = av.VideoFrame.from_ndarray(pixels, "bgr24").reformat(format="yuv420p")
            frame.pts = number
            coded = b"".join(map(bytes, coder.encode(frame)))
            units = re.split(b"\0?\0\0\1", coded)[1:]
            stamp = round((time.monotonic() - started_s) * 90_000 * self.server.pace)
            for unit in units:
                kind = 96 | (unit is units[-1]) << 7
                rtp = struct.pack(">BBHII", 0x80, kind, next(packets) % 2**16, stamp, 1) + unit
                self.wfile.write(struct.pack(">cBH", b"$", 0, len(rtp)) + rtp)


@contextmanager
def phone(frame):
    """Set its `frame` to change the picture, or to None to hang up; `silent`, to stall."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Phone) as server:
        server.daemon_threads = True
        server.frame, server.silent, server.pace = frame, False, 1
        server.host = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.frame = None
            server.shutdown()

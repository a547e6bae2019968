"""What a camera does to a picture: exposure, focus, noise, sharpening and compression."""

from dataclasses import dataclass

import cv2
import numpy as np

from simulators.render.paint import Array, Colour, Random, soften, sometimes, spread


@dataclass(frozen=True)
class Film:
    gain: Colour = (1.0, 1.0, 1.0)
    gamma: float = 1.0
    haze: float = 0.0
    defocus: float = 0.008  # the blur's deviation, in die edges
    noise: float = 1.5  # in grey levels
    sharpening: float = 0.0
    grey: bool = False
    jpeg_quality: int = 0  # 0 is uncompressed

    @classmethod
    def random(cls, rng: Random, harsh: bool) -> "Film":
        exposure = spread(rng, 0.6, 1.7) if harsh else spread(rng, 0.7, 1.2)
        blue, green, red = exposure * np.exp(rng.normal(0, 0.09 if harsh else 0.05, 3))
        return cls(
            gain=(blue, green, red),
            gamma=spread(rng, 0.65, 1.35) if harsh else spread(rng, 0.85, 1.2),
            haze=sometimes(rng, 0.4, 0, 0.2 if harsh else 0.08),
            defocus=spread(rng, 0.006, 0.06 if harsh else 0.03),
            noise=spread(rng, 0.7, 9 if harsh else 5) * min(exposure, 1),
            sharpening=sometimes(rng, 0.35, 0.2, 1.3),
            grey=rng.random() < (0.15 if harsh else 0.05),
            jpeg_quality=int(sometimes(rng, 0.5, 35 if harsh else 60, 95)),
        )

    def develop(self, picture: Array, die_px: float, rng: Random) -> Array:
        picture = cv2.LUT(soften(picture, self.defocus * die_px), self.curve())
        picture = self._with_noise(picture, rng)
        if self.sharpening:
            amount = self.sharpening
            picture = cv2.addWeighted(picture, 1 + amount, soften(picture, 1.3), -amount, 0)
        if self.grey:
            picture = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        if self.jpeg_quality:
            data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, self.jpeg_quality])[1]
            picture = np.asarray(cv2.imdecode(data, cv2.IMREAD_COLOR))
        return picture

    def curve(self) -> Array:
        levels = np.linspace(0, 1, 256)[:, None, None] ** self.gamma * self.gain
        curve: Array = np.clip((levels * (1 - self.haze) + self.haze) * 255 + 0.5, 0, 255)
        return curve.astype(np.uint8)

    def _with_noise(self, picture: Array, rng: Random) -> Array:
        words = rng.bit_generator.random_raw(picture.size // 8 + 1)
        grain = words.view(np.uint8)[: picture.size].reshape(picture.shape)
        weight = self.noise / 74  # the deviation of a random byte
        return cv2.addWeighted(picture, 1, grain, weight, -127.5 * weight)

"""Reads pale pips on red dice, by counting blobs."""

import cv2
import numpy as np

from vision.reading import Cause, Die, Frame, Reading


class Reader:
    def read(self, frame: Frame, dice: int, die_px: float | None = None) -> Reading:
        blue, green, red = (plane.astype(np.int16) for plane in cv2.split(frame))
        body = ((red > 2 * green) & (red > 2 * blue) & (red > 50)).astype(np.uint8)
        if ((red > green + 15) & (green > blue) & (red < 2 * green)).mean() > 0.03:
            return Reading.refused(Cause.HAND, "A hand is in the picture.")
        outlines, _ = cv2.findContours(body, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        found = []
        for outline in outlines:
            (x, y), sides, _ = cv2.minAreaRect(outline)
            if min(sides) < 20:
                continue
            mask = np.zeros_like(body)
            cv2.drawContours(mask, [cv2.convexHull(outline)], 0, 1, -1)
            pale = (mask & (blue > 150)).astype(np.uint8)
            stats = cv2.connectedComponentsWithStats(pale)[2][1:]
            fat = np.minimum(stats[:, 2], stats[:, 3]) > min(sides) * 0.13
            if max(sides) > 1.3 * min(sides):
                return Reading.refused(Cause.COCKED, "A die is not lying flat.")
            found.append(Die(int(fat.sum()), x, y, min(sides)))
        if len(found) != dice:
            return Reading.refused(Cause.COUNT, f"{len(found)} dice are in view, not {dice}.")
        if any(not 1 <= die.face <= 6 for die in found):
            return Reading.refused(Cause.UNSURE, "The pips could not be counted.")
        return Reading(tuple(sorted(found, key=lambda die: die.x)))

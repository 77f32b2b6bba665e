import colorsys
import random

random.seed(6)
for colour in [(0, 0, 0), (1, 1, 1), (1, 0, 0), (-0.3, 1, 0.5), *[[random.random() for _ in "rgb"] for _ in range(60)]]:
    print(colorsys.hsv_to_rgb(*colour), colorsys.hls_to_rgb(*colour), colorsys.rgb_to_hsv(*colour), colorsys.rgb_to_hls(*colour))

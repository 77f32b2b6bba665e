import os
import sys

sys.path.append(os.path.dirname(__file__))

from src.game import Catch

GAME_SETUP = {"game": Catch}

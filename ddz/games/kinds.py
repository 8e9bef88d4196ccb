"""The kinds of play that several games describe alike."""

from ddz.referee.description import Kind
from ddz.words import N_

SINGLE = Kind("single", N_("Single"), N_("single"), N_("One card."), "K")
PAIR = Kind("pair", N_("Pair"), N_("pair"), N_("Two cards of one rank."), "88")
TRIPLE = Kind("triple", N_("Triple"), N_("triple"), N_("Three cards of one rank."), "QQQ")
STRAIGHT = Kind("straight", N_("Straight"), N_("straight"), N_("Five or more ranks in a row, from 3 up to A."), "56789")
SHORT_PAIR_RUN = Kind(
    "pair_run", N_("Pair run"), N_("pair run"), N_("Two or more pairs in a row, from 3 up to A."), "7788"
)
PLANE = Kind("plane", N_("Plane"), N_("plane"), N_("Two or more triples in a row, from 3 up to A."), "888999")
BOMB = Kind("bomb", N_("Bomb"), N_("bomb"), N_("Four cards of one rank. It beats every ordinary play."), "7777")
ROCKET = Kind("rocket", N_("Rocket"), N_("rocket"), N_("Both jokers. Nothing beats it."), "BR")

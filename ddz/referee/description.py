"""How a game describes itself to players. All text is English, and the window translates it."""

from dataclasses import dataclass

from ddz.words import N_


@dataclass(frozen=True)
class Kind:
    """A kind of play, as the table names it and the rule book shows it."""

    name: str
    label: str
    #: The label inside a sentence, after "a".
    noun: str
    help: str
    #: In the rules' notation.
    example: str


class Section:
    """Part of the rule book. A rule that does not hold under the room's options is given as False, and left out."""

    def __init__(self, title: str, *rules: str | bool) -> None:
        self.title = title
        self.rules = [rule for rule in rules if isinstance(rule, str)]


AIM, THE_DEAL, TAKING_TURNS, SCORING = N_("The aim"), N_("The deal"), N_("Taking turns"), N_("Scoring")
#: What holds in every game.
TURN_RULES = (
    N_("The leader makes any play. Each player in turn, counter-clockwise, beats the play on the table or passes."),
    N_("You may play again after a pass. When all the others pass, whoever played last leads."),
)

"""The duel in the rule book."""

from ddz.referee.description import AIM, SCORING, TAKING_TURNS, THE_DEAL, TURN_RULES, Section
from ddz.referee.options import Options
from ddz.words import N_


def sections(options: Options) -> list[Section]:
    return [
        Section(AIM, N_("The first of the two players to run out of cards wins.")),
        Section(
            THE_DEAL,
            N_("Each player gets 27 cards, so your opponent holds every card that you do not."),
            N_("The first leader is drawn at random. After that, the lead alternates from deal to deal."),
        ),
        Section(
            TAKING_TURNS,
            *TURN_RULES,
            N_("An answer has the same kind and length, and is higher. No play carries other cards."),
            not options["rocket"] and N_("The jokers are only singles."),
        ),
        Section(SCORING, N_("The winner gains 1 point, and the loser loses 1.")),
    ]

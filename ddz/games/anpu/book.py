"""Anpu in the rule book."""

from ddz.referee.description import AIM, SCORING, TAKING_TURNS, THE_DEAL, TURN_RULES, Section
from ddz.referee.options import Options
from ddz.words import N_

_TRIBUTE = Section(
    N_("Tribute"),
    N_("The last deal's losers pay a card for each point: their highest, face up, into a pool."),
    N_("The winners take them in turn and give back any cards. ♠3, ♠A and ♦4 never move."),
)


def sections(options: Options) -> list[Section]:
    zhanjiang = options["style"] == "zhanjiang"
    return [
        Section(
            AIM,
            N_("The holder of ♠3 is the big boss and the holder of ♠A the little boss. They face two peasants."),
            N_("A player with both cards is the double boss, alone against three."),
            N_("A boss stays hidden until that card is played. Get your side out of cards first."),
        ),
        Section(THE_DEAL, N_("Each player gets 13 cards. The holder of ♦4 leads, and the first play must contain it.")),
        *([_TRIBUTE] if options["tribute"] else []),
        Section(
            TAKING_TURNS,
            *TURN_RULES,
            not zhanjiang
            and N_("A play beats only its own kind, but a straight flush also answers a lower straight or flush."),
            not zhanjiang
            and N_(
                "Straights compare by their ranks, flushes by their highest card, and straight flushes by suit first."
            ),
            zhanjiang
            and N_("Five-card kinds beat the lesser ones: straight, flush, full house, four with one, straight flush."),
            zhanjiang and N_("Equal straights compare by the suit of the top card, and flushes by suit first."),
            zhanjiang and N_("23456 and 34567 are not in a row."),
            N_("Play goes on after a player is out. If nobody beats their last play, the next player leads."),
        ),
        Section(
            SCORING,
            N_("The deal ends when all of one side are out."),
            N_(
                "Partners win 2 each for first and second place, and 1 each for first and third. "
                "Otherwise it is a draw."
            ),
            N_("A double boss scores +6, +3, −3 or −6 by finishing place, and the peasants share the opposite."),
        ),
    ]

"""The learner has to beat, cannot beat, and stops a seat that is down to its last card."""

from ddz.ui.scenes.guide.lesson import PASS, Ask, Lesson, Part, Tell
from ddz.words import N_

LESSON = Lesson(
    "paodekuai",
    hands=("3344567888QQKKA2", "34556678999TJQKA", "3456779TTTJJJQKA"),
    steps=(
        Tell(
            N_(
                "Welcome! In Pao De Kuai there are no partners. "
                "Be the first to run out of cards, and the others pay for those they still hold."
            )
        ),
        Tell(
            N_("Your highest cards are on the left: the deck's only 2, then A, K and down to 3. Suits do not matter."),
            points_at=(Part.HAND,),
        ),
        Tell(
            N_(
                "You hold ♠3, so you lead. "
                "You may play a single card, a pair, or one of the longer plays that I will show you."
            ),
            points_at=("3",),
        ),
        Ask(
            N_(
                "Five or more in a row, up to the ace, are a straight. "
                "Drag from the 7 to the 3 to pick one, then click Play."
            ),
            "34567",
            replies=("TJQKA", PASS),
        ),
        Ask(
            N_(
                "Only a higher play of the same kind and length beats a play. "
                "You have none, so click Can't beat. A real deal does that for you."
            ),
            PASS,
            replies=("5566", "TTJJ"),
            points_at=(Part.PLAY_TO_BEAT,),
        ),
        Ask(
            N_(
                "Pairs in a row are a pair run. In this game, if you can beat, you must: "
                "there is no Pass button! Click a king, and play the run."
            ),
            "QQKK",
            replies=(PASS, PASS),
            points_at=(Part.PLAY_TO_BEAT,),
        ),
        Tell(
            N_(
                "The counter shows what the others still hold. Four of a rank would be a bomb: "
                "it beats any other kind, and earns 10 from each player unless beaten."
            ),
            points_at=(Part.COUNTER,),
        ),
        Ask(
            N_(
                "Nobody beat you, so you lead. A triple carries any two cards. "
                "Click Hint, or press H, to pick them. Then right-click to play."
            ),
            "88834",
            replies=("99934", PASS),
            points_at=(Part.HINT,),
        ),
        Ask(
            N_("Only the triple counts, and nines beat eights. You cannot beat that. Press Space this time."),
            PASS,
            replies=("7", "9"),
            points_at=(Part.PLAY_TO_BEAT,),
        ),
        Ask(
            N_(
                "Careful: the next player has one card left! "
                "Any single you play must now be your highest. Type 2, then press Enter."
            ),
            "2",
            replies=(PASS, PASS),
            points_at=(1,),
        ),
        Ask(N_("That stopped them, and the lead is yours. Play your last card!"), "A"),
        Tell(
            N_(
                "You won! Each loser pays a point a card, but a single last card is free. "
                "Whoever never played a card pays double."
            )
        ),
    ),
)

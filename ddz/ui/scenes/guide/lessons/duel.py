"""The learner reads the other hand off the counter, and ends with plays that it cannot beat."""

from ddz.ui.scenes.guide.lesson import PASS, Ask, Lesson, Part, Tell
from ddz.words import N_

LESSON = Lesson(
    "duel",
    hands=("334567899TTJJJQQQKKKKAAA22R", "3344455566677788899TTJQA22B"),
    steps=(
        Tell(N_("Welcome! In the duel, two players hold half the deck each. The first to run out of cards wins.")),
        Tell(
            N_(
                "Your highest cards are on the left: jokers, then 2, A, K and down to 3. "
                "Yes, a 2 beats an ace! Suits do not matter."
            ),
            points_at=(Part.HAND,),
        ),
        Ask(N_("You lead. Two of a rank are a pair: click both threes, then click Play."), "33", replies=("22",)),
        Ask(
            N_(
                "Beat a play with a higher one of the same kind, or pass. "
                "Equal is not enough, so your twos will not do. Click Pass, or press Space."
            ),
            PASS,
            replies=("555",),
            points_at=(Part.PLAY_TO_BEAT,),
        ),
        Ask(
            N_(
                "After a pass, the other player leads. This is a triple, which carries no extra cards here. "
                "Click an ace, then right-click to play."
            ),
            "AAA",
            replies=(PASS,),
            points_at=(Part.PLAY_TO_BEAT,),
        ),
        Ask(
            N_("Five or more in a row, up to the ace, are a straight. Drag from the 8 to the 4 and play it."),
            "45678",
            replies=("6789T",),
        ),
        Ask(
            N_(
                "Beaten! But four of a rank are a bomb, which beats every other kind. "
                "Keys pick cards too: type K four times, then press Enter."
            ),
            "KKKK",
            replies=(PASS,),
            points_at=(Part.PLAY_TO_BEAT,),
        ),
        Tell(
            N_(
                "Here is the secret: every card that you have not seen is in the other hand. "
                "So the counter lists that hand exactly!"
            ),
            points_at=(Part.COUNTER,),
        ),
        Ask(
            N_(
                "Triples in a row are a plane, and the counter shows nothing to beat yours. "
                "Click Hint, or press H, and play it."
            ),
            "JJJQQQ",
            replies=(PASS,),
            points_at=(Part.HINT,),
        ),
        Ask(
            N_(
                "Two or more pairs in a row are a pair run. Check the counter: "
                "no pair above the eights. This one is safe too."
            ),
            "99TT",
            replies=(PASS,),
            points_at=(Part.COUNTER,),
        ),
        Ask(N_("No pair is higher than your twos. Play them, and keep the lead."), "22", replies=(PASS,)),
        Ask(N_("The red joker is the highest single. Play your last card!"), "R"),
        Tell(
            N_(
                "You won! A real duel starts with the counter off, so that you do the counting. "
                "You can turn it on when you set up a game."
            )
        ),
    ),
)

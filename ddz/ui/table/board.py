"""Draws any view of any game, and moves the cards from one view to the next.

    board = Board(app, game, [Player("Ann", avatar=0), Player("Bo", avatar=1), Player("Cy", avatar=2)])
    board.show(deal.view(0), dealt=True)             # the cards fly in
    board.show(deal.view(0), hands={1: cards})       # the next view, with seat 1's hand face up

The view is the truth: whatever was shown before, the board ends up showing it. `BoardScene` adds the controls.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame

from ddz.referee.game import Game
from ddz.referee.sight import unseen_cards
from ddz.referee.view import PLAYING, Event, View
from ddz.rules.cards import Card, Cards, rank_of
from ddz.ui import art, theme
from ddz.ui.canvas import Canvas
from ddz.ui.geometry import Box, Point, clamp, mix
from ddz.ui.i18n import _
from ddz.ui.motion import Tween, ease_in_out, linear
from ddz.ui.table import effects, exchange, gauges, seats, story
from ddz.ui.table.herald import Herald
from ddz.ui.table.picker import Picker
from ddz.ui.table.places import (
    ALIGNMENT,
    HAND_CARD,
    LIFT,
    PLAYED_CARD,
    Places,
    SeatPlaces,
    around,
    card_box,
    fan,
    places_for,
)
from ddz.ui.table.seats import Player
from ddz.ui.table.sprites import Placement, Sprites

if TYPE_CHECKING:
    from ddz.ui.app import App

HAND_STEP, POOL_STEP = 0.42, 1.08  # of a card's width
DIAL = 72
CROWN_FLIGHT, FLYING_CROWN = 0.7, 132


class Board:
    view: View

    def __init__(self, app: "App", game: Game, players: Sequence[Player]) -> None:
        self.app, self.game, self.players = app, game, players
        self.picker = Picker(game)
        #: The seat at the bottom of the screen.
        self.bottom = 0
        #: The cards under a drag, and the one that the arrow keys have reached.
        self.swept: Cards = ()
        self.cursor: Card | None = None
        #: The seconds left and allowed for the seat on turn, if it has a clock.
        self.clock: tuple[int, int] | None = None
        #: Whether the hands follow the setting that groups them by count.
        self.may_group = True
        self._hands: dict[int, Cards] = {}
        self._before: View | None = None
        self._sprites = Sprites(app.timeline)
        self.herald = Herald(app, game)
        self._dealing = app.timeline.tween(1)
        self._crowns: dict[int, Tween] = {}
        self._glides = False
        self._arranged_for: Box | None = None
        self._to_render: list[Callable[[], object]] = []

    @property
    def places(self) -> Places:
        return places_for(self.app.canvas.area, self.game.seats)

    def place_of(self, seat: int) -> SeatPlaces:
        return self.places.seats[(seat - self.bottom) % self.game.seats]

    @property
    def face_up(self) -> set[Card]:
        """The cards in hands, in plays and in the pool that the board shows."""
        return self._sprites.cards

    def show(
        self, view: View, *, hands: Mapping[int, Cards] | None = None, bottom: int | None = None, dealt: bool = False
    ) -> None:
        """Show `view`, with `hands` face up too, from its own seat or from `bottom`. `dealt` starts a new deal."""
        before, self._before, self.view = self._before, view, view
        bottom = bottom if bottom is not None else view.seat if view.seat is not None else self.bottom
        self._glides = dealt or (before is not None and bottom == self.bottom)
        self.bottom = bottom
        self._hands = {seat: seen.known for seat, seen in enumerate(view.seats) if seen.shown} | dict(hands or {})
        if view.seat is not None:
            self._hands[view.seat] = view.hand
        if dealt or before is None or before.seat != view.seat:
            self.hush()
            self.picker.selected.clear()
            self.swept, self.cursor = (), None
        self.picker.show(view)
        picked_up = before is not None and view.seats[0].left > 0 and not any(seat.left for seat in before.seats)
        if dealt or picked_up:
            self._deal()
        elif before:
            self.herald.announce(before, view, self.places, [self.place_of(seat) for seat in range(self.game.seats)])
        self._crown(flying=before is not None and not dealt and bool(story.events_since(before, view)))
        self.app.refresh()

    def arrange(self) -> None:
        """Send every card to its place. Call it after anything has changed."""
        resized = self._arranged_for != self.app.canvas.area
        self._sprites.arrange(list(self._placements()), self._glides and not (resized and self._arranged_for))
        if resized or not self._dealing.done:
            self._to_render = list(self._renderings(self.app.canvas))
        self._glides, self._arranged_for = True, self.app.canvas.area

    def offered_boxes(self) -> dict[Card, Box]:
        """Where each card that can be picked rests, from left to right."""
        if self.picker.from_pool:
            return self._pool_boxes()
        return self._hand_boxes(self.bottom) if self.view.seat == self.bottom else {}

    def card_at(self, point: Point) -> Card | None:
        for card, box in reversed(self.offered_boxes().items()):
            if around([box, self._lifted(card, box)]).holds(point):
                return card
        return None

    def draw(self, canvas: Canvas) -> None:
        settings, view = self.app.settings, self.view
        art.draw_table(canvas.surface, settings.felt)
        if exchanging := story.is_exchanging(view):
            exchange.draw_exchange(canvas, self.places.middle, view, self.players, settings.four_colours)
        elif view.result is None:
            self._draw_watermark(canvas)
        for seat, seen in enumerate(view.seats):
            place = self.place_of(seat)
            canvas.still(seats.draw_seat, place, self.players[seat], seen, seat == view.turn)
            arrived = round(seen.left * self._dealing.value)
            seats.draw_holding(canvas, place, seen, arrived, settings.card_back, face_up=seat in self._hands)
            if seen.place and self.game.fewest_seats_in < self.game.seats:
                seats.draw_place(canvas, place, seen.place)
        if not exchanging:
            for event in story.last_words(view).values():
                self._draw_word(canvas, event)
        if view.turn is not None and view.prompt is None and self._dealing.done:
            seats.draw_dial(canvas, self._dial_box(view.turn, exchanging), *self.clock or (None,))
        self._draw_flying_backs(canvas)
        self._sprites.draw(canvas, settings.four_colours)
        self._draw_cursor(canvas)
        self._draw_crowns(canvas)

    def draw_above(self, canvas: Canvas) -> None:
        self.herald.effects.draw(canvas)
        # While nothing moves, each frame renders one picture that a later animation will need.
        if self._to_render and not self.app.timeline.moving:
            self._to_render.pop()()
            canvas.unfinished = True

    def draw_gauges(self, canvas: Canvas, bar: Box, counter: bool) -> None:
        canvas.still(gauges.draw_stakes, bar, self.view.stakes)
        gauges.draw_kitty(canvas, bar, self.game, self.view.kitty, self.app.settings)
        if counter:
            canvas.still(gauges.draw_counter, self.places.top_bar, self.game, unseen_cards(self.game, self.view))

    def hush(self) -> None:
        """Stop the effects and the lines that are still to be spoken."""
        self.herald.hush()

    # From one view to the next.

    def _deal(self) -> None:
        self._sprites.arrange([])
        self._crowns.clear()
        # A moment's wait before anything moves goes unseen; rendering each card in flight would not.
        px, settings = self.app.canvas.px, self.app.settings
        for card in self.view.hand:
            art.face(card, px(HAND_CARD), four_colour=settings.four_colours)
        for place in map(self.place_of, set(range(self.game.seats)).difference(self._hands)):
            art.back(settings.card_back, px((place.hand if place.side == "top" else place.pile).h))
        self._dealing = self.app.timeline.progress(theme.DEAL_TIME, ease=linear)
        self.app.sound.effect("shuffle")

    def _crown(self, flying: bool) -> None:
        crowned = [seat for seat, seen in enumerate(self.view.seats) if seen.role and seen.role.crowned]
        timeline = self.app.timeline
        if flying and not set(crowned) <= set(self._crowns):
            self.app.sound.effect("landlord")
        self._crowns = {
            seat: self._crowns.get(seat)
            or (timeline.progress(CROWN_FLIGHT, ease=linear) if flying else timeline.tween(1))
            for seat in crowned
        }

    def _renderings(self, canvas: Canvas) -> Iterator[Callable[[], object]]:
        face = partial(art.face, four_colour=self.app.settings.four_colours)
        yield from (partial(face, card, canvas.px(HAND_CARD), art.Look.SELECTED) for card in self.view.hand)
        yield from (partial(face, card, canvas.px(PLAYED_CARD)) for card in self.game.deck)
        yield from effects.sprite_renderings(canvas)
        yield partial(art.picture, "crown", canvas.px(FLYING_CROWN))

    # Where the cards lie.

    def _hand_boxes(self, seat: int) -> dict[Card, Box]:
        cards = list(self.game.layout.sorted(self._hands.get(seat, ()))[::-1])
        if self.may_group and self.app.settings.group_by_count:
            counts = Counter(map(rank_of, cards))
            cards.sort(key=lambda card: -counts[rank_of(card)])
        place = self.place_of(seat)
        return dict(zip(cards, fan(place.hand, len(cards), ALIGNMENT[place.side], HAND_STEP), strict=True))

    def _pool_boxes(self) -> dict[Card, Box]:
        boxes = fan(exchange.pool_box(self.places.middle), len(self.view.pool), widest_step=POOL_STEP)
        return dict(zip(self.view.pool[::-1], boxes, strict=True))

    def _play_boxes(self, play: Event) -> list[Box]:
        place = self.place_of(play.seat)
        return fan(place.spot, len(play.cards), ALIGNMENT[place.side])

    def _lifted(self, card: Card, box: Box) -> Box:
        return box.moved(0, -LIFT * (box.h / HAND_CARD) ** 2) if card in self.picker.selected else box

    def _look(self, card: Card) -> art.Look:
        if (card in self.picker.selected) != (card in self.swept):
            return art.Look.SELECTED
        return art.Look.GREYED if card in self.picker.greyed else art.Look.NORMAL

    def _placements(self) -> Iterator[Placement]:
        view, places = self.view, self.places
        deck = card_box(places.middle.centre, PLAYED_CARD)
        kitty = card_box(gauges.kitty_box(places.gauges, self.game).centre, gauges.KITTY_CARD)
        for card, box in self._pool_boxes().items():
            payer = next(event.seat for event in reversed(view.log) if card in event.cards)
            yield Placement(card, self._lifted(card, box), self.place_of(payer).pile, self._look(card))
        for seat in sorted(self._hands, key=lambda seat: seat == self.bottom):
            boxes = self._hand_boxes(seat)
            stagger = 0 if self._dealing.done else (theme.DEAL_TIME - theme.MOVE) / max(len(boxes), 1)
            for number, (card, box) in enumerate(boxes.items()):
                origin = deck if stagger else kitty if card in view.kitty else self.place_of(seat).pile
                # Hands that all turn up at once come one card after another, which spreads the rendering too.
                delay = number * (stagger or theme.FRAME * (seat != view.seat))
                yield Placement(card, self._lifted(card, box), origin, self._look(card), delay)
        last_play = next((play for play in reversed(view.plays) if play.cards), None)
        for play in story.last_words(view).values():
            if play.stage == PLAYING:
                look = art.Look.NORMAL if play == last_play else art.Look.GREYED
                for card, box in zip(play.cards, self._play_boxes(play), strict=True):
                    yield Placement(card, box, self.place_of(play.seat).pile, look)

    # Painting.

    def _draw_watermark(self, canvas: Canvas) -> None:
        x, y = self.places.middle.centre
        mark = canvas.cache.get(effects.watermark, _(self.game.title), canvas.px(theme.TITLE))
        canvas.image(mark, Box.around((x, y + 66), 0, 0))

    def _draw_word(self, canvas: Canvas, event: Event) -> None:
        """A play's kind beside its cards, or a word such as "Pass" in their place."""
        place, text = self.place_of(event.seat), _(story.label_of(self.game, event))
        if event.cards:
            cards, half = around(self._play_boxes(event)), seats.tag_width(canvas, text) / 2
            if place.side == "bottom":
                centre = cards.right + 14 + half, cards.bottom - 20
            else:
                centre = mix(cards.x + half, cards.right - half, ALIGNMENT[place.side]), cards.bottom + 26
            seats.draw_tag(canvas, text, centre)
            return
        centre = place.in_spot(seats.tag_width(canvas, text, theme.LARGE), 0).centre
        seats.draw_tag(canvas, text, centre, ink=theme.GOLD if event.choice else theme.TEXT, size=theme.LARGE)

    def _dial_box(self, seat: int, exchanging: bool) -> Box:
        if exchanging or seat == self.bottom:
            return self.places.buttons.centred(DIAL, DIAL)
        return self.place_of(seat).in_spot(DIAL, DIAL)

    def _draw_flying_backs(self, canvas: Canvas) -> None:
        if self._dealing.done or not self.view.seats[0].left:
            return
        back = art.back(self.app.settings.card_back, canvas.px(gauges.KITTY_CARD * 1.5))
        deck = self.places.middle
        for seat in set(range(self.game.seats)).difference(self._hands):
            for number in range(12):
                if 0 < (share := self._dealing.value * 4 - number / 4) < 1:
                    canvas.image(back, deck.towards(self.place_of(seat).pile, share))
        if self._dealing.value < 0.75:
            canvas.image(art.back(self.app.settings.card_back, canvas.px(PLAYED_CARD)), deck)

    def _draw_cursor(self, canvas: Canvas) -> None:
        boxes = self.offered_boxes() if self.cursor is not None else {}
        if self.cursor in boxes:
            box = self._lifted(self.cursor, boxes[self.cursor])
            marker = Box.around((box.x + box.w * art.INDEX_SHARE * 0.6, box.y - 4), 32, 32)
            canvas.pill(marker, theme.PRIMARY)
            canvas.icon("down", marker.inset(6), theme.TEXT_ON_GOLD)

    def _draw_crowns(self, canvas: Canvas) -> None:
        for seat, flight in self._crowns.items():
            home = seats.crown_box(self.place_of(seat).avatar)
            if flight.done:
                canvas.image(art.picture("crown", canvas.px(seats.CROWN)), home)
                continue
            shown = self.places.middle.centred(FLYING_CROWN, FLYING_CROWN)
            box = shown.towards(home, ease_in_out(clamp(flight.value * 2 - 1, 0, 1)))
            scale = box.h / FLYING_CROWN * min(1, 0.4 + flight.value * 4)
            canvas.image(pygame.transform.scale_by(art.picture("crown", canvas.px(FLYING_CROWN)), scale), box)

"""A room: its seats, its deal, and what happens when. It does no I/O, and is told the time."""

import math
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ddz.ai.players import HINT, RANDOM
from ddz.games import make_game
from ddz.host.play import CURTAIN_GRACE, NATURAL_WAIT, THINKING, Play, Thought, TurnTimer
from ddz.host.screen import Screen
from ddz.host.seating import Seating
from ddz.net import limits
from ddz.net.messages import DealState, RoomInfo, RoomState
from ddz.referee.deal import Deal
from ddz.referee.finished import FinishedDeal, Mode, Player
from ddz.referee.game import Game
from ddz.referee.record import Action, Record
from ddz.referee.refusal import Refusal
from ddz.words import N_

#: Plays for people where others are at the table, and for a computer player that has failed.
PLAIN_LEVEL = "normal"


class Dice(NamedTuple):
    """Two sources, so that no id, wait or seed can tell anything of the cards."""

    shuffle: Random
    chance: Random

    def new_id(self) -> str:
        return f"{self.chance.getrandbits(128):032x}"


class Snapshot(Struct, frozen=True, omit_defaults=True):
    """All of a room that must outlive its host."""

    seating: Seating
    deal: str = ""
    lineup: tuple[str, ...] = ()
    record: Record | None = None


class Room:
    def __init__(self, snapshot: Snapshot, dice: Dice, now: float) -> None:
        self.dice = dice
        self.screens: list[Screen] = []
        self.is_paused = False
        self.play: Play | None = None
        #: When each person without a link was last heard, and those of them who have been gone long enough to play for.
        self._away_since: dict[str, float] = {}
        self._absent: set[str] = set()
        self.restore(snapshot, now)

    def snapshot(self) -> Snapshot:
        play = self.play
        return Snapshot(self.seating, play.id, play.lineup, play.deal.record) if play else Snapshot(self.seating)

    def restore(self, snapshot: Snapshot, now: float) -> None:
        self.seating = snapshot.seating
        if snapshot != self.snapshot():
            record = snapshot.record
            self.play = Play(snapshot.deal, Deal.replay(self.game, record), snapshot.lineup) if record else None
            self.begin_turn(now)

    @property
    def id(self) -> str:
        return self.seating.id

    @property
    def game(self) -> Game:
        return make_game(self.seating.rules.game, self.seating.rules.options)

    @property
    def is_playing(self) -> bool:
        return self.play is not None and not self.play.is_over

    # Who is here.

    def seats_of(self, screen: Screen) -> list[int]:
        if screen.watching_as is not None:
            return []
        people = self.seating.people
        return self.seating.indices_of(people if self.seating.private else set(people) & set(screen.players.values()))

    def lose(self, screen: Screen, now: float) -> None:
        """A screen has gone. Its people keep their seats."""
        self._away_since |= {self.seating.seats[seat].player: screen.heard_at for seat in self.seats_of(screen)}
        self.screens.remove(screen)
        if self.play:
            self.play.timer.shown(screen, now)

    def leave(self, players: Iterable[str]) -> None:
        leaving = [player for player in players if player in self.seating.people]
        self.seating = replace(self.seating, leavers=(*self.seating.leavers, *leaving))

    def wake(self, now: float) -> None:
        """After a sleep, nobody has been waited for yet."""
        self._away_since = dict.fromkeys(self._away_since, now)
        self.begin_turn(now)

    def count_heads(self, now: float) -> None:
        online = {self.seating.seats[seat].player for screen in self.screens for seat in self.seats_of(screen)}
        away = self._away_since = {
            who: self._away_since.get(who, now) for who in self.seating.people if who not in online
        }
        self._absent = {who for who, since in away.items() if now >= since + limits.AUTO_PLAY_AFTER}

    def review(self, now: float) -> None:
        """Draw the consequences of a change, or of time passing."""
        self.count_heads(now)
        if not self.is_playing:
            self.leave(who for who, since in self._away_since.items() if now >= since + self._seat_kept_for)
            if gone := self.seating.indices_of(self.seating.leavers):
                self.seating = replace(self.seating.without(gone), leavers=())
                self.count_heads(now)
        people, master, away = self.seating.people, self.seating.master, self._away_since
        if people and (master not in people or (master in self._absent and len(away) < len(people))):
            self.seating = replace(self.seating, master=min(people, key=lambda who: who in away))
        if people and not away and not self.is_playing and all(seat.ready for seat in self.seating.seats):
            self.start_deal(now)

    @property
    def _seat_kept_for(self) -> float:
        is_only_waiting = self.seating.quick and self.play is None
        return limits.AUTO_PLAY_AFTER if is_only_waiting else limits.SEAT_KEPT_FOR

    # The deal.

    def start_deal(self, now: float, start_from: Record | None = None) -> None:
        game, last, lineup = self.game, self.play, self.seating.lineup
        if start_from:
            deal = Deal.replay(game, start_from)
            if deal.prompt is None:
                raise Refusal("deal_over", N_("The deal is over"))
        else:
            next_setup = last.deal.next_setup if last and last.lineup == lineup else game.deal
            deal = Deal(game, next_setup(self.dice.shuffle))
        self.play = Play(self.dice.new_id(), deal, lineup)
        self.begin_turn(now)

    def begin_turn(self, now: float) -> None:
        if (play := self.play) is None:
            return
        rules, prompt = self.seating.rules, play.deal.prompt
        seats = {screen: self.seats_of(screen) for screen in self.screens}
        waits_for_dealing = play.turn_number == 0 and (rules.clock or rules.pace != "instant")
        play.thought = None
        play.timer = TurnTimer(
            now,
            self.dice.chance.random(),
            dealing={screen for screen in seats if seats[screen] and waits_for_dealing},
            curtain=next((screen for screen, own in seats.items() if prompt and prompt.seat in own and own[1:]), None),
            curtain_grace=math.inf if self.seating.private else CURTAIN_GRACE,
        )

    def move(self, seat: int, action: Action, now: float) -> None:
        assert self.play is not None
        self.play.apply(seat, action)
        if result := self.play.deal.result:
            self.seating = self.seating.after_deal(result.scores)
        self.begin_turn(now)

    def is_played_for(self, seat: int) -> bool:
        sitter = self.seating.seats[seat]
        return sitter.auto or sitter.player in self._absent or sitter.player in self.seating.leavers

    def finished(self, now: float) -> FinishedDeal:
        assert self.play is not None
        seating = self.seating
        mode: Mode = "hot_seat" if self._is_shared else "solo"
        mode = "practice" if seating.practice else mode if seating.private else "network"
        players = [Player(seat.name, seat.avatar, seat.level or None) for seat in seating.seats]
        return FinishedDeal.of(self.play.deal, self.play.id, now, mode, players)

    @property
    def _is_shared(self) -> bool:
        return sum(bool(seat.player) for seat in self.seating.seats) > 1

    # Time.

    @property
    def due(self) -> float:
        """When `advance` or `review` next has something to do."""
        absences = (
            since + (self._seat_kept_for if who in self._absent else limits.AUTO_PLAY_AFTER)
            for who, since in self._away_since.items()
            if not (who in self._absent and self.is_playing)
        )
        has_leavers_to_clear = self.seating.leavers and not self.is_playing
        clock_starts = self.play.timer.gives_up_at if self.play and self.seating.rules.clock else math.inf
        return 0 if has_leavers_to_clear else min(self._move_due(), clock_starts, *absences)

    def advance(self, now: float) -> Thought | None:
        """Make the move that has fallen due, or ask for it."""
        if (play := self.play) is None:
            return None
        play.timer.stop_waiting(now)
        if now < self._move_due():
            return None
        if play.deal.prompt is None:
            self.start_deal(now)
            return None
        seat = play.deal.prompt.seat
        sitter = self.seating.seats[seat]
        if sitter.player and not self.is_played_for(seat):
            if self._passes_for(seat, play):
                self.move(seat, Action(), now)
                return None
            # One who timed out for want of a link has the seat back on return, without a click.
            self.seating = self.seating.setting([seat], auto=sitter.player not in self._away_since)
        level = sitter.level or (PLAIN_LEVEL if self._is_shared else HINT)
        level = (level, PLAIN_LEVEL, RANDOM)[min(play.failures, 2)]
        return Thought(self.id, play.view(seat), level, self.dice.chance.getrandbits(32))

    def _move_due(self) -> float:
        play, rules = self.play, self.seating.rules
        if play is None or play.is_over or play.thought or self.is_paused:
            return math.inf
        timer, prompt = play.timer, play.deal.prompt
        pace = rules.pace if self.seating.people else "instant"
        thinking = timer.wait(THINKING[pace])
        if prompt is None:
            return timer.began + 2 * thinking
        if self.seating.seats[prompt.seat].level or self.is_played_for(prompt.seat):
            return (timer.began if pace == "instant" else timer.dealt_at) + thinking
        if self._passes_for(prompt.seat, play):
            # Where the rules pass for everyone, a pass tells all by itself, and no curtain need lift for it.
            since = timer.began if play.deal.game.passes_unasked else timer.seen_at
            return since + (timer.wait(NATURAL_WAIT) if self._is_shared else thinking)
        return timer.seen_at + rules.clock if rules.clock else math.inf

    def _passes_for(self, seat: int, play: Play) -> bool:
        wants_it = any(screen.auto_pass and seat in self.seats_of(screen) for screen in self.screens)
        return (wants_it or play.deal.game.passes_unasked) and play.must_pass

    # What may be seen.

    def info(self) -> RoomInfo:
        seating, gone = self.seating, {*self._away_since, *self.seating.leavers}
        return RoomInfo(
            id=seating.id,
            title=seating.title,
            rules=seating.rules,
            seats=tuple(
                replace(seat, online=False, auto=self.is_played_for(index)) if seat.player in gone else seat
                for index, seat in enumerate(seating.seats)
            ),
            master=next(iter(seating.indices_of([seating.master])), 0),
            playing=self.is_playing,
            locked=seating.verifier is not None,
            quick=seating.quick,
            private=seating.private,
            practice=seating.practice,
            spectators=tuple(screen.watching_as for screen in self.screens if screen.watching_as is not None),
        )

    def state_for(self, screen: Screen, info: RoomInfo, now: float) -> RoomState:
        mine, play, deal = self.seats_of(screen), self.play, None
        if play and all(play.lineup[seat] == self.seating.seats[seat].player for seat in mine):
            views = {seat: play.view(seat) for seat in mine}
            deal = DealState(play.id, play.view(None), views, self._clock(play, now), play.timer.awaits(screen))
        return RoomState(info, tuple(mine), deal, self.is_paused)

    def _clock(self, play: Play, now: float) -> float | None:
        """It runs alike whether or not a pass is forced, or it would tell."""
        seconds, prompt = self.seating.rules.clock, play.deal.prompt
        if not seconds or prompt is None or self.is_paused or now < play.timer.seen_at:
            return None
        return round(max(0.0, play.timer.seen_at + seconds - now), 2)

"""Identity, passwords, and connections that never become anybody."""

import pytest

from ddz.cli.bench.visitor import MemoryKeeper
from ddz.net import limits
from ddz.net import messages as m
from ddz.net.proofs import prove_token
from ddz.store.profiles import Profile
from tests.host.rig import Rig


def player_of(window):
    return window.last(m.LoggedIn).player


def replies_to(rig, *requests):
    screen = rig.host.connect("test", rig.now)
    for request in requests:
        rig.host.receive(screen, request, rig.now)
    return [reply for to, reply in rig.host.outbox if to is screen]


def test_a_token_brings_the_same_player_back_and_is_never_sent_again(rig):
    ann = rig.window("Ann")
    first = ann.last(m.LoggedIn)
    rig.restart()
    ann.dial()
    ann.deliver_request()
    ann.deliver_reply()
    assert first.token.partition(".")[2].encode() not in b"".join(ann.outbound)
    rig.settle()
    assert (first.balance, player_of(ann), ann.last(m.LoggedIn).token) == (1000, first.player, "")


def test_a_token_that_the_host_does_not_know_leads_to_a_fresh_login(rig, tmp_path):
    ann = rig.window("Ann")
    other = Rig(tmp_path, seed=9)
    keeper = MemoryKeeper()
    keeper.keep_token("Ann", other.host_store.realm, ann.last(m.LoggedIn).token)
    assert player_of(other.window("Ann", keeper=keeper)) != player_of(ann)
    other.close()


def test_neither_a_name_nor_an_overheard_proof_takes_a_seat(rig, table):
    ann, _ = table("duel")
    proof = prove_token(ann.last(m.LoggedIn).token, ann.last(m.Welcome).challenge)
    for claim in (proof, "", "é"):
        *_, answer = replies_to(rig, m.Hello(m.VERSION), m.LogIn("Ann", "Ann", 0, player_of(ann), claim))
        assert answer.player != player_of(ann)
    assert ann.is_up


def test_a_new_connection_replaces_the_old_one_which_is_told(rig, table):
    old, _ = table("duel")
    new = rig.window("Ann", keeper=old.keeper)
    assert (old.is_up, old.last(m.Error).code, old.last(m.Error).final) == (False, "replaced", True)
    assert new.deal.views == old.deal.views


def test_the_hosts_own_window_outlives_the_replacement_of_a_player(rig):
    owner = rig.window("Ann", "Bo", owner=True)
    guest = rig.window("Bo", keeper=owner.keeper)
    assert (owner.is_up, player_of(guest)) == (True, player_of(owner))
    assert owner.create() == "not_logged_in"


def test_a_new_name_shows_at_the_table_as_plain_text(rig, table):
    ann, bo = table("duel")
    ann.session.log_in(Profile("Ann", "安\x00娜\n😀'; --", 5))
    rig.settle()
    assert (bo.room.seats[0].name, bo.room.seats[0].avatar) == ("安 娜 😀'; --", 5)


def test_a_password_carries_a_login_to_another_computer_and_is_kept_nowhere(rig, data_folder):
    home, away = rig.window("Ann"), rig.window("Guest")
    assert home.send(m.Register("Ann", "Ann"), "芝麻 sesame") is None
    assert away.send(m.Register("Guest", "ＡＮＮ "), "other") == "account_taken"
    assert away.send(m.SignIn("Guest", "nobody"), "芝麻 sesame") == "no_account"
    assert away.send(m.SignIn("Guest", "ann"), "wrong") == "wrong_password"
    away.session.send(m.SignIn("Guest", "ann"), "芝麻 sesame")
    assert b"sesame" not in b"".join(away.outbound)
    rig.settle()
    away.connect()
    assert player_of(away) == player_of(home)
    assert not any(b"sesame" in path.read_bytes() for path in data_folder.glob("*.sqlite3*"))


def test_a_locked_room_needs_its_password_from_players_and_spectators(rig):
    ann, bo = rig.window("Ann"), rig.window("Bo")
    ann.create(title="Ours", password="sesame")
    assert ann.room.locked
    assert bo.join(ann) == bo.join(ann, watch=True) == "password_needed"
    assert bo.send(m.QuickMatch(m.Rules("doudizhu"), bo.profiles, "Ours")) == "password_needed"
    assert bo.send(m.Join(ann.room.id, bo.profiles, scram="n,,nonsense")) == "wrong_password"
    assert bo.join(ann, password="barley") == "wrong_password"
    assert bo.join(ann, watch=True, password="sesame") is None
    lobbies = len(bo.all(m.Lobby))
    bo.connect()
    assert (bo.room.id, len(bo.all(m.Lobby))) == (ann.room.id, lobbies)


def test_guessing_passwords_ends_the_connection(rig):
    ann = rig.window("Ann")
    for _ in range(limits.WRONG_PASSWORDS):
        assert ann.send(m.Proof("guess")) == "wrong_password"
    assert not ann.is_up


@pytest.mark.parametrize(
    ("requests", "code"),
    [
        ([m.Hello(m.VERSION + 1)], "bad_version"),
        ([m.Ping()], "no_hello"),
        ([m.Hello(m.VERSION), m.LogIn("me", " \n")], "bad_name"),
        ([m.Hello(m.VERSION), m.QuickMatch(m.Rules("duel"), ("me",))], "not_logged_in"),
    ],
)
def test_a_bad_start_is_told_why_and_ended(rig, requests, code):
    *_, error, hang_up = replies_to(rig, *requests)
    assert (error.code, error.final, hang_up) == (code, True, None)


def test_one_that_never_logs_in_is_ended_however_much_it_talks(rig):
    stranger = rig.window()
    rig.wait(limits.LOGIN_WITHIN + 1)
    assert (stranger.is_up, stranger.last(m.Error).code) == (False, "no_login")


def test_strangers_make_way_for_players(rig, monkeypatch):
    monkeypatch.setattr(limits, "CONNECTIONS", 3)
    strangers = [rig.window() for _ in range(10)]
    players = [rig.window(name) for name in ("Ann", "Bo", "Cy", "Di")]
    assert [window.is_up for window in strangers + players] == [False] * 10 + [True] * 3 + [False]
    assert players[-1].last(m.Error).code == "host_full"


def test_one_screen_has_only_so_many_profiles(rig):
    crowd = rig.window(*map(str, range(limits.PROFILES + 1)))
    assert (len(crowd.all(m.LoggedIn)), crowd.last(m.Error).code) == (limits.PROFILES, "too_many_profiles")


def test_a_guest_cannot_work_the_hosts_door_or_hide_a_room(rig):
    guest = rig.window("Ann")
    assert guest.send(m.Close()) == guest.send(m.Open("Mine")) == guest.create(computers=2, private=True) == "not_owner"

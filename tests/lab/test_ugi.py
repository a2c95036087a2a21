import pytest

from ringside.gyges import NoRepeat, NotationError, Side, parse_position
from ringside.lab import ugi
from ringside.lab.ugi_session import Session
from tests.support.vectors import load


def talk(*lines):
    said = []
    Session(said.append).run(lines)
    return said


def test_the_handshake_names_the_options():
    said = talk("ugi", "setoption unknown 1", "", "nonsense", "isready", "quit", "isready")
    assert said[:2] == ["id name Ringside", "id author the Ringside project"]
    assert said[-2:] == ["ugiok", "readyok"]
    assert "option maxTime" in said


@pytest.mark.parametrize("limit", ["maxPly 2", "maxNodes 50000", "maxTime 0.05", "MAXPLY 2", "maxnodes 500"])
def test_a_limited_search_reports_in_pairs_and_ends_with_a_legal_move(limit):
    *infos, last = talk(f"setoption {limit}", "setoption randomize true", "setpos start", "go")
    assert not any(info.startswith("info ply 7") for info in infos if "ime" not in limit)
    assert {tuple(info.split()[1::2]) for info in infos} == {
        ("ply", "bestmove", "score", "nodes", "nps", "time")
    }
    assert last.split()[::2] == ["bestmove", "score", "time"]
    assert ugi.parse_move(last.split()[1]) in ugi.START.legal_moves()


def test_stop_ends_a_search_with_no_limit():
    assert [line.split()[0] for line in talk("go", "stop", "isready")[-2:]] == ["bestmove", "readyok"]


def test_south_wins_on_37():
    said = talk("setoption maxPly 1", "setpos data 000000/302000/023200/100030/031110/200000", "go")
    assert said[-1].startswith("bestmove 8|37 score 1.0")


@pytest.mark.parametrize("line", ["setpos data 123", "setpos data " + "1" * 36, "setoption maxTime soon"])
def test_bad_input_is_reported_and_the_session_goes_on(line):
    assert [said.split()[0] for said in talk(line, "isready")] == ["error", "readyok"]


@pytest.mark.parametrize("refused", ["setpos data 123", "setpos", "setpos strat"])
def test_go_is_refused_after_a_refused_position(refused):
    said = talk("setoption maxPly 1", refused, "go", "setpos start", "go")
    assert [line.split()[0] for line in said[:3]] == ["error", "error", "info"]
    assert sum(line.startswith("bestmove") for line in said) == 1


def test_north_sees_the_board_turned_round():
    case = next(c for c in load("moves") if c["position"].endswith("n") and c["no_repeat"] == "edges")
    turned = ugi.parse_data(ugi.format_data(parse_position(case["position"], NoRepeat.EDGES)))
    moves = {str(ugi.parse_move(ugi.format_move(move), Side.NORTH)) for move in turned.legal_moves()}
    assert moves == set(case["moves"])


@pytest.mark.parametrize("text", ["null", "1", "1|36", "37|1", "1|37|2", "1|2|3|4"])
def test_what_is_no_move_is_refused(text):
    with pytest.raises(NotationError):
        ugi.parse_move(text)

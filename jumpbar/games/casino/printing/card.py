"""The cards, of one page each: the players' rules and odds, and the dealer's steps and payouts."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, KeepInFrame, Paragraph, Table

from controller.games.casino.layout import POINTS, pips_to_jump, pips_to_out
from controller.games.casino.odds import expected_return, house_edge
from controller.games.casino.paytable import CasinoTerms
from controller.games.casino.side_bets import SIDE_BETS
from controller.games.casino.stakes import Limits, Wager
from jumpbar.games.casino.printing import track
from jumpbar.games.casino.printing.lettering import BOLD, REGULAR, Lettering
from jumpbar.games.casino.printing.pen import ON_WHITE, Pen
from jumpbar.games.casino.printing.sheets import Paper

MARGIN = 16 * mm
_BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=11, leading=15, spaceAfter=3)
_STEP = ParagraphStyle("step", _BODY, leftIndent=14, bulletFontName=BOLD)
_HEADING = ParagraphStyle(
    "heading",
    _BODY,
    fontName=BOLD,
    fontSize=13,
    leading=17,
    textColor=ON_WHITE.brass,
    spaceBefore=9,
)
_TITLE = ParagraphStyle("title", _HEADING, fontSize=26, leading=32, spaceBefore=0)

_COLUMNS = ["Point", "To jump", "Jump pays", "To go out", "Out pays", "Each bet", "House edge"]
_STEPS = (
    "Bet the same amount on Jump and on Out. Two pieces start on the point, and the shooter "
    "throws two dice. Each die moves one piece.",
    "Jump wins if the first roll takes both pieces over the Jump Bar.",
    "There is always a second roll. The piece with further to go takes the larger die. A double "
    "on either roll earns a third, and there is never a fourth.",
    "Out wins as soon as both pieces are over the Out Bar. No exact count is needed.",
    "If Jump or Out won, the shooter may go on to the next point. If both lost, or after point 5, "
    "the dice pass and play returns to point 1.",
)


_REMEDIES = (
    ("A wrong bet, before the roll", "Tap the seat and the true amount, or Undo."),
    ("The screen's dice are wrong", "Tap the two true faces, then the brass key."),
    ("A bad throw", "No roll, and the reason. The bets stand."),
    ("A yellow strip", "Do what it says. The dice can always be keyed."),
    ("A slip, once chips have moved", "Call the supervisor, who corrects it from the menu."),
    ("A dispute", "Hold. Leave the chips and the dice as they lie."),
    ("A power cut", "Sign in again. If it says UNCONFIRMED, look before you pay."),
)
_MULTIPLES = 1, 2, 3, 4, 5, 10, 20


def print_card(canvas: Canvas, terms: CasinoTerms, lettering: Lettering, paper: Paper) -> None:
    _print_page(canvas, paper, _story(terms, lettering, paper[0] - 2 * MARGIN))


def print_dealers_card(
    canvas: Canvas, terms: CasinoTerms, lettering: Lettering, paper: Paper
) -> None:
    _print_page(canvas, paper, _dealers_story(terms, lettering))


def _print_page(canvas: Canvas, paper: Paper, story: Iterable[Flowable]) -> None:
    width, height = paper[0] - 2 * MARGIN, paper[1] - 2 * MARGIN
    canvas.setPageSize(paper)
    page = KeepInFrame(width, height, [*story], mode="shrink")
    Frame(MARGIN, MARGIN, width, height, 0, 0, 0, 0).addFromList([page], canvas)
    canvas.showPage()


def _story(terms: CasinoTerms, lettering: Lettering, width: float) -> Iterator[Flowable]:
    yield _text("Casino Backgammon", _TITLE)
    yield _text(lettering.house_name, _HEADING)
    yield _Track(width)
    yield _text("How to play", _HEADING)
    yield from _numbered(_STEPS)
    yield _text("Jump and Out", _HEADING)
    yield _text(f"Bets go up in steps of {lettering.money(terms.limits(1).step_cents)}.")
    yield _table([_COLUMNS, *(_point_row(terms, point, lettering) for point in POINTS)])
    for wager in terms.offered:
        yield from _side_bet(terms, wager, lettering)
    yield _text("House rules", _HEADING)
    yield _text(
        "A winning stake stays yours. Nothing is added or taken down after “no more bets”. "
        "A bad throw is no roll: bets stand, and it is thrown again."
    )
    if terms.round_down_to_cents:
        chip = lettering.money(terms.round_down_to_cents)
        yield _text(f"Wins are rounded down to {chip}, so the house edge depends on the stake.")


def _dealers_story(terms: CasinoTerms, lettering: Lettering) -> Iterator[Flowable]:
    yield _text("Dealing Casino Backgammon", _TITLE)
    yield _text("The brass key is always the next step. To learn, tap the menu, then Practice.")
    yield _text("A round", _HEADING)
    repeat = "Same bets, roll" if terms.paid_confirms else "Repeat bets"
    confirm = "Pay only if they agree." if terms.paid_confirms else "If they agree, tap Confirm."
    yield from _numbered(
        [
            f"Tap a seat, then its amount: it goes on both Jump and Out. Or tap {repeat}.",
            "Check the seats against the felt. Say “No more bets”, and tap it.",
            f"Compare the screen's dice with the real ones. {confirm}",
            "Read out the call. Take what is red, pay what is ivory, then tap Paid. Stakes stay.",
            "Roll 1 settles Jump. Roll 2 always follows, and a double earns a third for Out.",
        ]
    )
    yield _text("When something goes wrong", _HEADING)
    yield _table([["What happened", "Do this"], *map(list, _REMEDIES)], "LEFT")
    yield _text("What a win pays", _HEADING)
    usual = (times * terms.limits(1).min_cents for times in _MULTIPLES)
    stakes = [cents for cents in usual if cents in terms.limits(1).stakes_cents]
    rows = [["Bet", "Odds", *map(lettering.money, stakes)]]
    for point in POINTS:
        table, allowed = terms.pay_table(point), terms.limits(point).stakes_cents
        for name, odds in ("Jump", table.jump), ("Out", table.out):
            wins = (int(odds.win_cents(it, terms.round_down_to_cents)) for it in stakes)
            cells = map(lettering.money, wins)
            paid = [cell if it in allowed else "" for it, cell in zip(stakes, cells, strict=True)]
            rows.append([f"Point {point}, {name}", str(odds), *paid])
    yield _table(rows)
    for wager, side in terms.offered.items():
        bet = SIDE_BETS[wager]
        yield _text(f"{bet.name}, settled last, on its best line", _HEADING)
        yield _table([[bet.lines[it].words for it in side.odds], [*map(str, side.odds.values())]])


def _numbered(steps: Iterable[str]) -> Iterator[Flowable]:
    return (Paragraph(it, _STEP, bulletText=str(n)) for n, it in enumerate(steps, start=1))


def _point_row(terms: CasinoTerms, point: int, lettering: Lettering) -> list[str]:
    odds, limits = terms.pay_table(point), terms.limits(point)
    edges = _edges(house_edge(point, odds, stake) for stake in _stakes(terms, limits))
    cells = point, f"{pips_to_jump(point)} pips", odds.jump, f"{pips_to_out(point)} pips", odds.out
    return [*map(str, cells), lettering.span(limits), edges]


def _side_bet(terms: CasinoTerms, wager: Wager, lettering: Lettering) -> Iterator[Flowable]:
    bet, side, odds = SIDE_BETS[wager], terms.side_bets[wager], terms.pay_table(1)
    edges = _edges(-expected_return(1, odds, wager, it) for it in _stakes(terms, side.limits))
    yield _text(bet.name, _HEADING)
    yield _text(
        f"A side bet of {lettering.span(side.limits)}, in steps of "
        f"{lettering.money(side.limits.step_cents)}. It is paid once, when the round ends, "
        f"on its best line. House edge: {edges}."
    )
    yield _table([[bet.lines[it].words for it in side.odds], [*map(str, side.odds.values())]])


def _stakes(terms: CasinoTerms, limits: Limits) -> range:
    """Those whose edges may differ."""
    return limits.stakes_cents if terms.round_down_to_cents else limits.stakes_cents[:1]


def _edges(edges: Iterable[Fraction]) -> str:
    least, *rest = dict.fromkeys(f"{float(each):.2%}" for each in sorted(edges))
    return " to ".join([least, *rest[-1:]])


def _text(text: str, style: ParagraphStyle = _BODY) -> Paragraph:
    return Paragraph(escape(text), style)


def _table(rows: list[list[str]], align: str = "CENTER") -> Table:
    whole, heading = ((0, 0), (-1, -1)), ((0, 0), (-1, 0))
    table = Table(rows, hAlign="LEFT", spaceBefore=3)
    table.setStyle(
        [
            ("FONT", *whole, REGULAR, 10),
            ("FONT", *heading, BOLD, 8.5),
            ("ALIGN", *whole, align),
            ("BACKGROUND", *heading, ON_WHITE.points[0]),
            ("LINEBELOW", *whole, 0.4, ON_WHITE.brass),
        ]
    )
    return table


class _Track(Flowable):
    def __init__(self, width: float) -> None:
        super().__init__()
        self._scale = width / track.WIDTH
        self.width, self.height = width, track.HEIGHT * self._scale

    def getSpaceBefore(self) -> float:  # noqa: N802 (reportlab's name)
        return 8

    def draw(self) -> None:
        self.canv.scale(self._scale, self._scale)
        track.draw_track(Pen(self.canv, ON_WHITE))

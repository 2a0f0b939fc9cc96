"""A finished round, split into luck and skill, as backgammon players do.

A position is worth what the seat may expect from it, given what it has seen, if everyone plays
sensibly from there. A decision's skill is the worth of the move played less that of the sensible
move, on the same imagined deals. Luck is the rest: the cards, and what the rivals did.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import hypot, nan
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import htpy as h

from cardkit.bots.equivalent_moves import first_equivalent
from cardkit.bots.playouts import NO_MOVE, Estimate, Playouts
from cardkit.bots.sensible import Aim, Forecast, Sensible, strategy_of
from cardkit.display import charts
from cardkit.display.markup import html_text
from cardkit.display.numbers import decimal, percent
from cardkit.errors import BadInput
from cardkit.events import Move, data_frame
from cardkit.game import Game
from cardkit.i18n import Messages
from cardkit.inference.reading import MAX_BUDGET, Reading, reading
from cardkit.options import whole_number
from cardkit.view import View

if TYPE_CHECKING:
    import pandas

_ = Messages(__file__)

BUDGET = 44_000
"""The most moves that are played out for a round."""
MAX_DEPARTURES, MAX_POINTS = 30, 9
"""The moves judged that are not the sensible one, and the other positions valued for the chart."""
DEPARTURE, SUSPECT = 8, 24
"""A departure gets this many times the budget of another position, since skill rests on it. One
that the game suspects, by offering moves instead of it, gets more still."""
SPLITS = 3
"""At the end, so many more positions may be valued, to find just where the largest swing came."""
Z = 1.96
READING = 1 / 12
"""How often a reading may ask the bot, for each move of a position's budget."""
FEWEST_DEALS, STAGES = 10, (40, 80, 160, 320, 640, 1280, 4000)
"""After each stage's deals, a position is left if more would hardly narrow its interval."""


class Decision(NamedTuple):
    step: int
    """How many moves had been played before it."""
    move: Move
    sensible: Move
    worth: float
    """Of the position, before the move. NaN where a long round's budget did not reach."""
    error: float
    """The standard error of `worth`."""
    skill: float = 0
    interval: tuple[float, float] = (0, 0)
    """Of `skill`. It is wide enough for all the round's comparisons to hold, 95 times in 100."""
    skill_error: float = 0
    """The standard error of `skill`."""
    better: Move = NO_MOVE
    """A move that was clearly better: the sensible one, or another way to use the same card."""
    cost: float = 0
    """The worth of the move less that of `better`, so below 0 for a mistake."""

    @property
    def is_mistake(self) -> bool:
        return bool(self.better)

    @property
    def is_good(self) -> bool:
        """Whether it is the sensible move, or clearly better."""
        return self.interval[0] >= 0 and not self.is_mistake


class Swing(NamedTuple):
    """The luck between one position that was valued and the next, or the round's end."""

    since: int
    until: int
    after: Decision | None
    """The decision that it followed, if there was just one."""
    luck: float
    is_clear: bool
    """Whether it is too large to be the noise of the estimates."""


class Review:
    """`start` + `luck` + `skill` = `result`, in `unit`, where more is better.

    It is made from one seat's view. `todo` has the slow work, so that a page can draw as it goes.
    """

    def __init__(
        self, view: View, round: int | None = None, budget: int = BUDGET, rivals: str | None = None
    ) -> None:
        strategy, budget = strategy_of(view.rules), whole_number("budget", budget, 1000, 10**8)
        if view.seat is None:
            raise BadInput(_("A spectator decides nothing. Choose a seat to review."))
        reading(view, rivals)  # This refuses an unknown bot now, and does no work.
        finished = view.round - (not view.state.scored)
        if round == finished + 1 or not finished:
            raise BadInput(_("This round is not over. Review it once it has been scored."))
        self.round = finished if round is None else whole_number("round", round, 1, finished)
        steps = [n for n, m in enumerate(view.moments) if m.state["round"] == self.round]
        self.first_step, self.last_step, self.seat = steps[0], steps[-1], view.seat
        self.view, first = view.at(self.last_step), view.at(self.first_step)
        self._aim = aim = strategy.aim(first)
        self.is_chance = not aim.points
        self.result = _value(aim, self.view, first.scores)

        turns = [
            view.at(n).with_moves() for n in steps[:-1] if view.moments[n + 1].seat == view.seat
        ]
        turns = [turn for turn in turns if turn.moves()[1:]]
        for valued in first, *turns:
            if refused := valued.refusal(counting=False):
                raise refused
        played = {t.move_number: view.moments[t.move_number + 1].move or NO_MOVE for t in turns}
        usual, departures = list[View](), list[View]()
        self._usual: list[Decision] = []
        for turn in turns:
            step, sensible = turn.move_number, Move(Sensible()(turn))
            if _is_like(turn, played[step], sensible):
                usual.append(turn)
                self._usual.append(Decision(step, played[step], sensible, nan, nan))
            else:
                departures.append(turn)
        self.skipped = max(0, len(departures) - MAX_DEPARTURES)
        """Decisions of a long round that were not judged. What they did counts as luck."""
        suspects, others = list[View](), list[View]()
        for turn in departures:
            (suspects if strategy.instead(turn, played[turn.move_number]) else others).append(turn)
        shares = [(turn, SUSPECT) for turn in _spread(suspects, MAX_DEPARTURES)]
        shares += [(turn, DEPARTURE) for turn in _spread(others, MAX_DEPARTURES - len(shares))]
        shares += [(turn, 1) for turn in _spread(usual, MAX_POINTS)]
        self._splits = min(SPLITS, max(0, len(usual) - MAX_POINTS))
        each = budget / (1 + self._splits + sum(share for _turn, share in shares))
        self._look = partial(_value_of, first, rivals, each)
        among = len(departures) - self.skipped
        self.todo: list[Callable[[], Decision]] = [partial(self._look, first, NO_MOVE)]
        for turn, share in sorted(shares, key=lambda item: item[0].move_number):
            compare = partial(_compare, first, rivals, each * share, among)
            judge = compare if share > 1 else self._look
            self.todo.append(partial(judge, turn, played[turn.move_number]))
        self._judged: list[Decision] = []

    def add(self, judged: Decision) -> None:
        """Take what the first of `todo` gave. The last may add a little more to do."""
        self._judged.append(judged)
        self._judged.sort(key=lambda decision: decision.step)
        del self.todo[0]
        if self._splits and not self.todo:
            self._splits -= 1
            swing = self.largest_swing
            inside = [d for d in self._usual if swing.since < d.step < swing.until]
            if inside:
                middle = inside[len(inside) // 2]
                turn = self.view.at(middle.step).with_moves()
                self.todo.append(partial(self._look, turn, middle.move))

    @property
    def done(self) -> int:
        return len(self._judged)

    @property
    def unit(self) -> str:
        return _(self._aim.lead)

    @property
    def decisions(self) -> list[Decision]:
        by_step = {decision.step: decision for decision in (*self._usual, *self._judged[1:])}
        return sorted(by_step.values())

    @property
    def start(self) -> float:
        return self._judged[0].worth

    @property
    def skill(self) -> float:
        return sum(decision.skill for decision in self.decisions)

    @property
    def luck(self) -> float:
        return self.result - self.start - self.skill

    @property
    def skill_interval(self) -> tuple[float, float]:
        half = Z * hypot(*(decision.skill_error for decision in self.decisions))
        return self.skill - half, self.skill + half

    @property
    def is_skill_clear(self) -> bool:
        """Whether the skill can be told from zero."""
        low, high = self.skill_interval
        return low > 0 or high < 0

    @property
    def is_luck_clear(self) -> bool:
        skill_margin = self.skill_interval[1] - self.skill
        return abs(self.luck) > hypot(Z * self._judged[0].error, skill_margin)

    @property
    def swings(self) -> list[Swing]:
        """They add up to `luck`."""
        end = Decision(self.last_step, NO_MOVE, NO_MOVE, self.result, 0)
        swings = []
        for before, after in zip(self._judged, [*self._judged[1:], end], strict=True):
            luck = after.worth - before.worth - before.skill
            noise = hypot(before.error, after.error, before.skill_error)
            is_clear = abs(luck) > 3.2 * noise and after.step > before.step
            between = [d for d in self.decisions if before.step <= d.step < after.step]
            only = between[0] if len(between) == 1 and not self.skipped else None
            swings.append(Swing(before.step, after.step, only, luck, is_clear))
        return swings

    @property
    def largest_swing(self) -> Swing:
        """Of those that are clear of the noise, if any is."""
        swings = [swing for swing in self.swings if swing.until > swing.since]
        return max(swings, key=lambda swing: (swing.is_clear, abs(swing.luck)))

    # Words and figures. They have the score sheet's sign, so that a penalty of 35 reads +35.

    @property
    def shown_unit(self) -> str:
        if self._aim.sign > 0:
            return self.unit
        return _("{points} more than the rivals, so lower is better", points=_(self._aim.points))

    def figure(self, value: float, sign: bool = True) -> str:
        if self.is_chance:
            return "+" * (sign and value >= 0.005) + percent(round(value, 2), 0)
        return decimal(self._aim.sign * value, self._digits, sign=sign)

    def headline(self) -> str:
        """What made the round, the larger part first. Only what stands out from zero is named."""
        luck = _("Luck was on your side.") if self.luck > 0 else _("Luck was against you.")
        if not self.is_skill_clear:
            same = _("Your choices were as good as the sensible robot’s.")
            if any(decision.skill for decision in self.decisions):
                same = _("It is too close to call who chose better, you or the sensible robot.")
            if any(decision.is_mistake for decision in self.decisions):
                same = _("Some of your choices could have been better.")
            return f"{luck} {same}" if self.is_luck_clear else same
        skill = _("You chose better than the sensible robot.")
        if self.skill < 0:
            skill = _("Better choices would have helped you.")
        if not self.is_luck_clear:
            return skill
        return f"{luck} {skill}" if abs(self.luck) > abs(self.skill) else f"{skill} {luck}"

    def reason(self, decision: Decision) -> str:
        """Why a mistake was one, in the game's own terms. Empty if the game gives no reasons."""
        reason = strategy_of(self.view.rules).reason
        if not reason or not decision.is_mistake:
            return ""
        return reason(self.view.at(decision.step), decision.move, decision.better)

    @property
    def _digits(self) -> int:
        """Tenths of a result in the hundreds would be noise."""
        return 2 if self.is_chance else 1 if abs(self.result) < 100 else 0

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each decision. `luck` is what followed, up to the next with a `worth`."""
        luck = {swing.since: swing.luck for swing in self.swings[1:]}
        rows = (
            (
                d.step,
                str(d.move),
                str(d.sensible),
                d.worth,
                d.skill,
                *d.interval,
                d.is_mistake,
                luck.get(d.step, 0),
                str(d.better),
            )
            for d in self.decisions
        )
        head = "step move sensible worth skill low high mistake luck better"
        return data_frame(rows, head.split())

    def plot(self, width: int = 460) -> charts.Chart:
        """The seat's prospects over the round, as far as they are worked out."""
        sign = self._aim.sign
        points = {d.step: (sign * d.worth, 2 * d.error) for d in reversed(self._judged)}
        points |= {} if self.todo else {self.last_step: (sign * self.result, 0.0)}
        steps = sorted(points)
        ends = (0, 1) if self.is_chance else (-float("inf"), float("inf"))
        spans = [
            (max(ends[0], w - e), min(ends[1], w + e)) for w, e in map(points.__getitem__, steps)
        ]
        return charts.lines(
            steps,
            [charts.Series("", [points[step][0] for step in steps], spans)],
            title=self.shown_unit,
            percent=self.is_chance,
            x_label=_("moves"),
            y_range=(0, 1) if self.is_chance else None,
            width=width,
        )

    def figures(self) -> dict[str, str]:
        """The four, rounded so that they still add up."""
        digits = self._digits
        start, skill, result = (round(x, digits) for x in (self.start, self.skill, self.result))
        ending = _("At the end") if self.is_chance else _("Result")
        return {
            _("At the start"): self.figure(start, not self.is_chance),
            _("Luck"): self.figure(round(result - start - skill, digits)),
            _("Skill"): self.figure(skill),
            ending: self.figure(result, not self.is_chance),
        }

    def notes(self) -> str:
        said = [_("Estimates, in this unit: {unit}.", unit=self.shown_unit)]
        if self.is_chance:
            said = [_("The figures are estimates of your chance of winning.")]
        low, high = self.skill_interval[:: self._aim.sign]
        if low != high:
            text = _("Skill may be anything from {low} to {high}, and luck makes up the rest.")
            said.append(text.format(low=self.figure(low), high=self.figure(high)))
        if self.is_chance and max(-low, high, abs(self.luck)) > 1:
            said.append(_("Luck and skill each add up many moments, so they can go past 100%."))
        said.append(
            _("Skill is measured against the sensible robot, which is not a perfect player.")
        )
        if self.skipped:
            text = _("This round was long. Decisions left out, and counted as luck: {n}.")
            said.append(text.format(n=self.skipped))
        return " ".join(said)

    def __repr__(self) -> str:
        return "\n".join(
            [*(f"{name:<14}{text:>7}" for name, text in self.figures().items()), self.notes()]
        )

    def _repr_html_(self) -> str:
        rows = [h.tr[h.th(scope="row")[name], h.td[text]] for name, text in self.figures().items()]
        return html_text(h.div[h.table[rows], self.plot(), h.p[self.notes()]])


def _spread(turns: Sequence[View], most: int) -> list[View]:
    """At most so many, evenly spaced, and the last among them."""
    count = min(most, len(turns))
    return [turns[(n + 1) * len(turns) // count - 1] for n in range(count)]


def _value(aim: Aim, view: View, scores: Sequence[int]) -> float:
    """What the seat has got so far, since these scores."""
    wins = [float(seat in view.winners) for seat in range(view.players)]
    return aim.value(Forecast(view.scores, wins), view.seat or 0, scores)


def _is_like(view: View, move: Move, other: Move) -> bool:
    """Whether two moves are the same, or differ only by a card that nobody has seen."""
    if move == other or move.verb != other.verb:
        return move == other
    return first_equivalent(view.imagine(Random(0)), [other, move])[move] == other


def _read(view: View, rivals: str | None, budget: float) -> Reading:
    return reading(view, rivals, min(MAX_BUDGET, max(500, int(budget * READING))))


def _play(tried: Playouts, moves: Sequence[Move], estimate: Callable[[], Estimate]) -> Estimate:
    for deals in STAGES:
        lasts, found = tried.play(moves, deals, FEWEST_DEALS), estimate()
        if not lasts or found.noise < found.doubt / 2:
            break
    return found


def _position(first: View, tried: Playouts, move: Move, sensible: Move) -> Decision:
    """A decision with the worth of its position, counted from the start of the round."""
    view, aim, worth = tried.source, tried.aim, tried.worth(sensible)
    so_far = _value(aim, view, first.scores) if aim.points and not aim.whole_game else 0
    return Decision(view.move_number, move, sensible, so_far + worth.mean, worth.error)


def _value_of(first: View, rivals: str | None, budget: float, view: View, move: Move) -> Decision:
    """Value a position where the sensible move was played, or the start."""
    sensible, aim = Move(Sensible()(view)) if move else NO_MOVE, strategy_of(view.rules).aim(first)
    tried = Playouts(_read(view, rivals, budget), budget, Random(view.move_number), aim)
    _play(tried, [sensible], partial(tried.worth, sensible))
    return _position(first, tried, move, sensible)


def _compare(
    first: View, rivals: str | None, budget: float, among: int, view: View, move: Move
) -> Decision:
    """Value a position, and compare its move with the sensible one on the same deals."""
    strategy, rng, sensible = (
        strategy_of(view.rules),
        Random(view.move_number),
        Move(Sensible()(view)),
    )
    read, round_aim = _read(view, rivals, budget), strategy.aim(first)
    tried = valued = Playouts(read, budget, rng, strategy.aim(view))
    tried.share_among(2)
    skill = _play(tried, [sensible, move], partial(tried.gap, move, sensible))
    if tried.aim.whole_game != round_aim.whole_game:  # The move is judged by later rounds too.
        valued = Playouts(read, budget / 4, rng, round_aim)
        valued.play([sensible], skill.deals, FEWEST_DEALS)
    others = strategy.instead(view, move)
    among = 1 if others else among  # The game itself suspects this move, so less proof is needed.
    judged = _position(first, valued, move, sensible)._replace(
        skill=skill.mean,
        interval=skill.interval(among),
        skill_error=(skill.interval()[1] - skill.mean) / Z,  # Alone, it gives the same interval.
    )
    if judged.interval[1] < 0:
        return judged._replace(better=sensible, cost=skill.mean)

    # The sensible move may be poor here, and must not excuse a poor one.
    like = first_equivalent(tried.deals[0], dict.fromkeys([sensible, *others]))
    others = [other for other in dict.fromkeys(like.values()) if other != sensible]
    tried.budget += budget / 2 * len(others)
    tried.play(others, skill.deals, FEWEST_DEALS)
    gaps = {other: tried.gap(move, other) for other in others}
    clear = [other for other in others if gaps[other].interval(len(others))[1] < 0]
    if better := min(clear, key=lambda other: gaps[other].mean, default=NO_MOVE):
        return judged._replace(better=better, cost=gaps[better].mean)
    return judged


def review(
    game: Game | View,
    seat: int = 0,
    round: int | None = None,
    budget: int = BUDGET,
    rivals: str | None = None,
) -> Review:
    """A seat's luck and skill in a round: by default, the last that is finished.

    It learns how the rivals play, unless told that they are all "sensible" or all "random".
    """
    if not isinstance(game, Game | View):
        raise TypeError("Give a game, or one seat's view of it.")
    found = Review(game.view(seat) if isinstance(game, Game) else game, round, budget, rivals)
    while found.todo:
        found.add(found.todo[0]())
    return found

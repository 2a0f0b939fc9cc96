"""Tournaments between bots, on one core or many, and their win rates with 95 % intervals.

Games on one deal are not independent, so the unit is the deal: its games are averaged first.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import inf, nan, sqrt
from random import Random, SystemRandom
from traceback import format_exception
from typing import TYPE_CHECKING, Any, NamedTuple

from cardkit.bots.named import bot
from cardkit.bots.quick_view import QuickView
from cardkit.bots.random import AtRandom
from cardkit.bots.sensible import Bot, Sensible, Strategy, strategy_of
from cardkit.errors import BadInput, IllegalMove
from cardkit.events import data_frame
from cardkit.game import MAX_SEED, Game, Setup
from cardkit.i18n import Messages, current_language, language
from cardkit.odds.intervals import MIN_DEALS, student_t
from cardkit.options import Flag, check_options, refusal, whole_number
from cardkit.registry import game_class
from cardkit.view import View

if TYPE_CHECKING:
    import pandas

_ = Messages(__file__)
MAX_MOVES, MAX_GAMES, MAX_JOBS = 5_000, 10_000_000, 10_000
SEEDS = 10**12  # A spreadsheet keeps all the digits of such a number.


class Row(NamedTuple):
    """How one seat fared in one game."""

    game: int
    seed: int
    seat: int
    bot: str
    score: int
    won: bool
    rounds: int
    moves: int
    finished: bool


class BotError(BadInput):
    """A bot raised, or chose an illegal move. ``bot(error.view, error.rng)`` does it again."""

    seed: int
    seat: int
    view: View
    rng: Random


class Tournament:
    """Games by number. Each depends on its number alone, so any core can play any of them."""

    def __init__(
        self,
        game: str | type[Game],
        bots: Sequence[str | Bot],
        seed: int | None = None,
        rotate: bool = True,
        options: Mapping[str, Any] | None = None,
        max_moves: int = MAX_MOVES,
        setup: Setup | None = None,
    ) -> None:
        self.rules = rules = game_class(game)
        if not isinstance(bots, list | tuple) or len(bots) not in rules.seats:
            remedy = _("Give a list of {low} to {high} bots, one for each seat.")
            raise refusal("bots", bots, remedy.format(low=rules.seats[0], high=rules.seats[-1]))
        if not isinstance(options, Mapping | None):
            raise refusal("options", options, _("Give the house rules as a dict."))
        self.bots = [bot(which) for which in bots]
        self.names = _names(self.bots)
        self.options = check_options(rules.house_rules, options or {})
        self.setup = setup and rules(len(bots), 0, setup, **self.options).setup
        self.rotate = Flag(True).check("rotate", rotate)
        self.max_moves = whole_number("max_moves", max_moves, 1, 1_000_000)
        seed = SystemRandom().randrange(10**6) if seed is None else seed
        self.seed = whole_number("seed", seed, 0, MAX_SEED)
        # Deals count up from a far-flung start: runs on seeds 1 and 2 then share none.
        self._first_deal = int(Random(f"{self.seed}/deals").random() * SEEDS)
        for player in self.bots:
            if isinstance(player, Sensible):
                strategy_of(rules).settings(dict(player.thresholds))

    def seating(self, number: int) -> list[int]:
        """Which of the bots sits in each seat."""
        players = len(self.bots)
        return [(seat - number * self.rotate) % players for seat in range(players)]

    def deal(self, number: int) -> int:
        """The seed of this game."""
        return (self._first_deal + (number // len(self.bots) if self.rotate else number)) % SEEDS

    def play(self, number: int) -> list[Row]:
        players, seating, seed = len(self.bots), self.seating(number), self.deal(number)
        game = self.rules(players, seed, self.setup, **self.options)
        seats = [(self.bots[which], self._rng(number, seat)) for seat, which in enumerate(seating)]
        moves, glance = 0, QuickView(game)
        while (seat := game.turn) is not None and moves < self.max_moves:
            player, rng = seats[seat]
            # Our own bots keep no view, so they can have the one that is quick to make.
            if type(player) is AtRandom:
                view: View = glance
            else:
                view = QuickView(game) if type(player) is Sensible else game.view(seat)
            try:
                chosen = player(view, rng)
            except (Exception, SystemExit) as error:
                # A worker's traceback would be lost on the way home, so it goes in the text.
                trace = error.__traceback__ and error.__traceback__.tb_next
                problem = "".join(format_exception(type(error), error, trace, limit=-6))
                raise self._failure(number, game, rng, problem.rstrip()) from error
            try:
                game.play(chosen)
            except IllegalMove as error:
                hint = _("Does it end with return?") if chosen is None else ""
                raise self._failure(number, game, rng, f"{error} {hint}".rstrip()) from None
            moves += 1
        ending = game.round, moves, game.over
        return [
            Row(number, seed, seat, self.names[which], score, seat in game.winners, *ending)
            for seat, (which, score) in enumerate(zip(seating, game.scores, strict=True))
        ]

    def _rng(self, number: int, seat: int) -> Random:
        return Random((self.seed * MAX_GAMES + number) * 8 + seat)

    def _failure(self, number: int, game: Game, used: Random, problem: str) -> BotError:
        seat, moves = game.seat, game.move_number
        which, view, rng = self.seating(number)[seat], game.view(seat), self._rng(number, seat)
        if used.getstate() != rng.getstate():
            # Saving the generator before each move would cost more than the move.
            with suppress(Exception):
                for earlier in map(game.at, range(moves)):
                    if earlier.turn == seat:
                        self.bots[which](earlier.view(seat), rng)
        where = _(
            "The bot {name} failed in game {game}: seed {seed}, seat {seat}, move {move}.",
            name=self.names[which],
            game=number,
            seed=game.seed,
            seat=seat,
            move=moves + 1,
        )
        remedy = _(
            "To see it again, catch this ck.BotError as error, and call your bot with "
            "error.view and error.rng."
        )
        error = BotError("\n\n".join([where, problem, repr(view), remedy]))
        error.seed, error.seat, error.view, error.rng = game.seed, seat, view, rng
        return error


def simulate(
    game: str | type[Game],
    bots: Sequence[str | Bot],
    games: int = 1000,
    seed: int | None = None,
    jobs: int | None = None,
    rotate: bool = True,
    options: Mapping[str, Any] | None = None,
    max_moves: int = MAX_MOVES,
    setup: Setup | None = None,
    **house_rules: Any,
) -> pandas.DataFrame:
    """Let bots play, one in each seat. The result has a row for each game and seat.

    House rules are keywords, as for `new_game`, or a dict of `options`. Every game starts from
    `setup`, if there is one: to keep a bot at its seat's cards, give ``rotate=False``.

    With `rotate`, each deal is played once for each seat, as the bots move round the table. A game
    still going after `max_moves` is cut, and has ``finished`` False. `jobs` is a number of cores,
    or -1 for all; left out, it is one core, or whatever ``joblib.parallel_config`` says.
    """
    if house_rules and isinstance(options, Mapping | None):
        options = {**(options or {}), **house_rules}
    tournament = Tournament(game, bots, seed, rotate, options, max_moves, setup)
    games = whole_number("games", games, 1, MAX_GAMES)
    if jobs is not None and jobs != -1:
        jobs = whole_number("jobs", jobs, 1, MAX_JOBS)
    results = data_frame(_play_all(tournament, games, jobs), Row._fields)
    results.attrs.update(seed=tournament.seed, players=len(bots))
    return results


def _play_all(tournament: Tournament, games: int, jobs: int | None) -> Iterable[Row]:
    import joblib

    strategy = tournament.rules.sensible_bot
    play = partial(_play_some, tournament, strategy, current_language())
    # The multiprocessing backend cannot send a lambda, or a bot from a notebook, by itself.
    play = joblib.wrap_non_picklable_objects(play, keep_wrapper=False)
    cores = joblib.effective_n_jobs(jobs)
    size = min(500, games if cores == 1 else 1 + games // (32 * cores))
    batches = [range(games)[start : start + size] for start in range(0, games, size)]
    rows: list[Row] = []
    with joblib.Parallel(jobs, batch_size=1) as parallel:
        # Each wave is twice as long as the one before, so that a failing bot is soon reported.
        wave = cores
        while batches:
            for batch in parallel(map(joblib.delayed(play), batches[:wave])):
                if isinstance(batch, BotError):
                    raise batch
                rows += batch
            batches, wave = batches[wave:], 2 * wave
    return rows


def _play_some(
    tournament: Tournament, strategy: Strategy | None, lang: str, numbers: range
) -> list[Row] | BotError:
    """A failure is returned, not raised, so that the earliest is reported on any cores."""
    if tournament.rules.sensible_bot is not strategy:
        tournament.rules.sensible_bot = strategy  # A worker has not run the notebook's cells.
    try:
        with language(lang):
            return [row for number in numbers for row in tournament.play(number)]
    except BotError as error:
        return error


def _names(bots: Sequence[Bot]) -> list[str]:
    """Equal bots share a name, and different bots never do."""
    names: list[str] = []
    for player in bots:
        named = getattr(player, "func", player)  # functools.partial
        plain = type(named).__name__ if str(named) == repr(named) else str(named)
        name = base = str(getattr(named, "__name__", plain))
        count = 1
        while name in names and bots[names.index(name)] != player:
            count += 1
            name = f"{base} {count}"
        names.append(name)
    return names


class Mean:
    """The running mean of one number from each deal. `ends` are its least and greatest, if any."""

    def __init__(self, ends: tuple[float, float] | None = None) -> None:
        self.ends, self.count, self._sum, self._squares = ends, 0, 0.0, 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self._sum += value
        self._squares += value * value

    @property
    def value(self) -> float:
        return self._sum / self.count if self.count else nan

    @property
    def interval(self) -> tuple[float, float]:
        count, total, squares = self.count, self._sum, self._squares
        low, high = self.ends or (-inf, inf)
        if self.ends:
            # Two made-up deals at each end, as Agresti and Coull add for a proportion: ten wins
            # in ten do not prove that a bot never loses.
            count, total = count + 4, total + 2 * (low + high)
            squares += 2 * (low * low + high * high)
        elif count < MIN_DEALS:
            return low, high
        centre = total / count
        half = student_t(count - 1) * sqrt(max(0, squares / count - centre**2) / (count - 1))
        return max(low, centre - half), min(high, centre + half)


def win_rates(results: pandas.DataFrame, by: str = "bot") -> pandas.DataFrame:
    """How often each bot, or each seat, wins in the `results` of `simulate`, with an interval.

    Seats that tie share the win, and an unfinished game is nobody's. A bot that holds several
    seats gets the rate of one seat.
    """
    import pandas

    if not isinstance(results, pandas.DataFrame) or not {"game", "seed", "won"} <= {*results}:
        raise BadInput(_("Give the table that ck.simulate returned."))
    if by not in ("bot", "seat"):
        raise BadInput(_("Win rates go by bot or by seat."))
    games = results.groupby(["seed", "game"])
    seats = games["seat"].transform("size")
    if (seats != results.attrs.get("players", results["seat"].max() + 1)).any():
        raise BadInput(_("Give every row of each game, once, from one run of ck.simulate."))
    shares = results.assign(share=results["won"] / games["won"].transform("sum").clip(lower=1))
    rows = {}
    for name, own in shares.groupby(by, sort=False):
        mean = Mean((0, 1))
        for share in own.groupby("seed")["share"].mean():
            mean.add(share)
        unfinished = own.loc[~own["finished"], "game"].nunique()
        rows[name] = mean.value, *mean.interval, own["game"].nunique(), unfinished
    columns = ["win_rate", "low", "high", "games", "unfinished"]
    return pandas.DataFrame([*rows.values()], pandas.Index([*rows], name=by), columns)

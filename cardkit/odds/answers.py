"""`P`, `E` and their kin, and the answers that they give."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING, Any

from cardkit.errors import BadInput
from cardkit.odds.expressions import Expression, is_number, pair
from cardkit.odds.intervals import estimate
from cardkit.odds.nodes import tidy, truth
from cardkit.odds.questions import Question, require
from cardkit.options import whole_number

if TYPE_CHECKING:
    import pandas as pd

    from cardkit.display.blocks import Working
    from cardkit.odds.working import Trials

MAX_SAMPLE = 1_000_000


def P(event: Expression, given: Expression | None = None, **options: Any) -> Answer:
    """The probability of `event`, among the deals in which `given` happens.

    Options: ``method`` is "auto" (count, or sample what is too large), "exact", "sample", or
    "quick" (count in a few milliseconds or raise `TooLarge`). ``samples`` and ``seed`` govern an
    estimate, which is otherwise seeded from the question and so repeats.
    """
    question = Question(require(event, "event", "P"), given, **options)
    for value in set(question.values):
        truth(value)
    return Answer(question, "chance", question.values)


def E(number: Expression, given: Expression | None = None, **options: Any) -> Answer:
    """The expected value: the mean over all deals. The options are those of `P`."""
    return _mean(Question(require(number, "number", "E"), given, **options))


def variance(number: Expression, given: Expression | None = None, **options: Any) -> Answer:
    """The mean squared distance from the expected value. The options are those of `P`."""
    return _variance(Question(require(number, "number", "variance"), given, **options))


def distribution(
    value: Expression, given: Expression | None = None, **options: Any
) -> Distribution:
    """Each possible value and its probability. The options are those of `P`."""
    return Distribution(Question(require(value, "any", "distribution"), given, **options))


def two_way(
    rows: Expression, columns: Expression, given: Expression | None = None, **options: Any
) -> TwoWay:
    """The probability of each pair of values. The options are those of `P`."""
    both = pair(require(rows, "any", "two_way"), require(columns, "any", "two_way"))
    return TwoWay(Question(both, given, **options))


def _need_numbers(question: Question, what: str) -> None:
    for value in set(question.values):
        if not is_number(value):
            raise TypeError(f"{what} needs finite numbers, and this can be {value!r}. Use map().")


def _mean(question: Question) -> Answer:
    _need_numbers(question, "A mean")
    return Answer(question, "mean", question.values)


def _variance(question: Question) -> Answer:
    mean = _mean(question).value
    squares = {value: (value - mean) ** 2 for value in set(question.values)}
    return Answer(question, "variance", [squares[value] for value in question.values])


def _as_number(function: Callable[[Any, Any], Any], reflected: bool = False) -> Any:
    def method(self: Answer, other: Any) -> Any:
        other = other.value if isinstance(other, Answer) else other
        return function(other, self.value) if reflected else function(self.value, other)

    return method


class _Shown:
    """Words and pictures live in `working`, which loads when an answer is first shown."""

    question: Question

    @property
    def estimated(self) -> bool:
        return self.question.how != "count"

    def explain(self, lang: str | None = None, style: str | None = None) -> Working:
        """The working, as text and as HTML. `style` asks for a "tree" or a "table", if one fits."""
        from cardkit.odds.working import explain

        return explain(self, lang, style)

    def __repr__(self) -> str:
        from cardkit.odds.working import summary

        return str(summary(self))

    def _repr_html_(self) -> str:
        from cardkit.odds.working import summary

        return summary(self).__html__()


class Answer(_Shown, float):
    """A probability, mean or variance. In sums and comparisons it stands for its `value`.

    It is a float, since pandas takes nothing else for a number.
    """

    what: str
    value: Fraction | float
    """NaN when the sample cannot tell."""
    exact: Fraction | None
    interval: tuple[float, float]
    """Holds the truth 95 times in 100. It has no width when the answer is exact."""
    effective: float | None
    """The effective size of an estimate's sample."""

    _values: Sequence[Any]

    def __new__(cls, question: Question, what: str, values: Sequence[Any]) -> Answer:
        kept = question.kept
        if question.how == "count":
            exact = Fraction(sum(map(operator.mul, values, kept.weights)), sum(kept.weights))
            self: Answer = float.__new__(_Exact, exact)
            self.value = self.exact = exact
            self.interval, self.effective = (float(exact), float(exact)), None
        else:
            guess = estimate(list(map(float, values)), kept.weights, kept.groups, what == "chance")
            self = float.__new__(Answer, guess.value)
            self.value, self.interval, self.effective = guess.value, guess.interval, guess.effective
            self.exact = None
        self.question, self.what, self._values = question, what, values
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Answer, (self.question, self.what, self._values)

    @property
    def cannot_tell(self) -> bool:
        """Whether the sample is too small to give any figure."""
        return math.isnan(self.value)

    def trials(self, n: int = 1000, seed: int | None = None, lang: str | None = None) -> Trials:
        """Deal `n` times, and draw the running result closing in on the answer."""
        from cardkit.odds.working import trials

        return trials(self, n, seed, lang)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __hash__(self) -> int:
        return hash(self.value)

    __eq__, __lt__, __le__ = map(_as_number, (operator.eq, operator.lt, operator.le))
    __gt__, __ge__, __pow__ = map(_as_number, (operator.gt, operator.ge, operator.pow))
    __add__, __radd__ = _as_number(operator.add), _as_number(operator.add, True)
    __sub__, __rsub__ = _as_number(operator.sub), _as_number(operator.sub, True)
    __mul__, __rmul__ = _as_number(operator.mul), _as_number(operator.mul, True)
    __truediv__, __rtruediv__ = _as_number(operator.truediv), _as_number(operator.truediv, True)


@Fraction.register
class _Exact(Answer):
    """A Fraction on the left of an operator would round a float. So it takes this for its own."""

    value: Fraction
    numerator = _numerator = property(lambda self: self.value.numerator)
    denominator = _denominator = property(lambda self: self.value.denominator)

    def as_integer_ratio(self) -> tuple[int, int]:
        return self.value.as_integer_ratio()


class Distribution(_Shown, Mapping[Any, Any]):
    """Value to probability: a Fraction, or a float if `estimated`. Any other value gives 0."""

    def __init__(self, question: Question) -> None:
        self.question = question
        weights = question.kept.weights_of(question.roots[0])
        total = sum(weights.values())
        if self.estimated:
            commonest = max(weights, key=weights.__getitem__, default=None)
            hits = [value == commonest for value in question.values]
            weights = {} if Answer(question, "chance", hits).cannot_tell else weights
        share: Any = operator.truediv if self.estimated else Fraction
        self._shares = {value: share(weights[value], total) for value in question.in_order(weights)}

    def __getitem__(self, value: Any) -> Any:
        return self._shares.get(tidy(value), 0.0 if self.estimated else Fraction(0))

    def __contains__(self, value: object) -> bool:
        return tidy(value) in self._shares

    def __iter__(self) -> Iterator[Any]:
        return iter(self._shares)

    def __len__(self) -> int:
        return len(self._shares)

    @property
    def cannot_tell(self) -> bool:
        """Whether the sample is too small to give any figure. The mapping is then empty."""
        return not self._shares

    def chance(self, value: Any) -> Answer:
        """One row as an answer, with its own interval and working."""
        value = tidy(value)
        question = self.question.narrowed(value)
        return Answer(question, "chance", question.values)

    def mean(self) -> Answer:
        return _mean(self.question)

    def variance(self) -> Answer:
        return _variance(self.question)

    def std(self) -> float:
        """The standard deviation."""
        return math.sqrt(self.variance())

    def median(self) -> Any:
        """The least value that is reached with a chance of at least a half."""
        return next((value for value, share in self.cdf().items() if 2 * share >= 1), math.nan)

    def cdf(self, value: Any = None) -> Any:
        """The chance of at most `value`, as an answer. With no value, that chance for each one."""
        _need_numbers(self.question, "A cumulative chance")
        if value is None:
            values = sorted(self)
            return dict(zip(values, accumulate(self[each] for each in values), strict=True))
        question = self.question.narrowed(tidy(value), "<=")
        return Answer(question, "chance", question.values)

    def sample(self, n: int | None = None, seed: int | None = None) -> Any:
        """A value drawn at random, or a list of `n`."""
        if self.cannot_tell:
            raise BadInput("There is nothing to draw from. Ask again with more samples=.")
        count = 1 if n is None else whole_number("n", n, 0, MAX_SAMPLE)
        drawn = Random(seed).choices(list(self), list(map(float, self.values())), k=count)
        return drawn[0] if n is None else drawn

    def to_pandas(self) -> pd.Series[float] | pd.DataFrame:
        """The probabilities as floats, indexed by value."""
        import pandas as pd

        name = "estimated probability" if self.estimated else "probability"
        shares = pd.Series([float(p) for p in self.values()], index=list(self), name=name)
        return shares.rename_axis(self._names()[0])

    def plot(
        self, highlight: Any = (), lang: str | None = None, *, title: str = "", ax: Any = None
    ) -> Any:
        """A bar chart, or the matplotlib `ax` with one drawn on it.

        `highlight` is some values, or a function that picks them.
        """
        from cardkit.odds.working import plot

        return plot(self, highlight, lang, title, ax)

    def _names(self) -> list[str]:
        from cardkit.odds.working import names_of

        return names_of(self)


class TwoWay(Distribution):
    """A distribution over pairs ``(row, column)``."""

    @property
    def rows(self) -> list[Any]:
        return self.question.in_order({row for row, _ in self})

    @property
    def columns(self) -> list[Any]:
        return self.question.in_order({column for _, column in self})

    def to_pandas(self) -> pd.DataFrame:
        import pandas as pd

        cells = [[float(self[row, column]) for column in self.columns] for row in self.rows]
        down, across = self._names()
        table = pd.DataFrame(cells, index=self.rows, columns=self.columns)
        return table.rename_axis(index=down, columns=across)

"""What a finished computation can say about itself."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from cardkit.cards import Card
from cardkit.display import charts, numbers
from cardkit.display.axes import bars_on
from cardkit.i18n import Messages
from cardkit.names import card_label
from cardkit.odds.nodes import Leaf, Node, Outcomes
from cardkit.odds.plan import Run
from cardkit.odds.questions import Question
from cardkit.odds.working.words import Words

_ = Messages(__file__)


class Facts:
    def __init__(self, question: Question, chance: bool) -> None:
        self.question, self.chance, self.plan = question, chance, question.plan
        self.node, self.root = question.nodes[0], question.roots[0]
        self.words = Words(self.plan.knowledge)
        self.total = sum(question.kept.weights)
        parts = dict.fromkeys(part for node in question.nodes for part in node.walk())
        self.leaves = [part for part in parts if isinstance(part, Leaf)]
        self.slots = list(dict.fromkeys(s for f in self.leaves for s in f.cards if s in f.unseen))

    @cached_property
    def urn(self) -> Run | None:
        """The cards in question, if they are plain draws from a single heap, with no condition."""
        runs = self.plan.runs
        single = len(runs) == 1 and len({cell.pool for cell in runs[0].cells}) == 1
        return runs[0] if single and self.question.given is None else None

    @cached_property
    def heap(self) -> list[Card]:
        return [card for group in self.plan.runs[0].groups for card in group.cards]

    @cached_property
    def sizes(self) -> list[int]:
        return [len(group.cards) for group in self.plan.runs[0].groups]

    @cached_property
    def labels(self) -> list[str]:
        """A name for each group of the urn."""
        groups = self.plan.runs[0].groups
        labels = [self.words.group(group.cards, self.heap, self.leaves) for group in groups]
        unnamed = [n for n, label in enumerate(labels) if not label]
        rest = max(unnamed, key=self.sizes.__getitem__, default=-1)
        return [
            label or (_("other") if n == rest else _listed(group.cards))
            for n, (label, group) in enumerate(zip(labels, groups, strict=True))
        ]

    def results(self, draws: Sequence[Sequence[int]]) -> list[Any]:
        """The question's value for each draw: a group for each card of the urn's cells."""
        run = self.plan.runs[0]
        cells = [index for index, cell in enumerate(run.cells) for _slot in cell.slots]
        adds = ([run.groups[g].adds[c] for g, c in zip(d, cells, strict=True)] for d in draws)
        sums = [map(sum, zip(*cards, strict=True)) for cards in adds]
        columns: Any = zip(self.plan.axes, map(list, zip(*sums, strict=True)), strict=True)
        return Outcomes(dict(columns), [1] * len(draws))[self.root]

    def weights_of(self, root: Node) -> dict[Any, Any]:
        weights = self.question.kept.weights_of(root)
        return {value: weights[value] for value in self.question.in_order(weights)}

    def share(self, weight: Any) -> Any:
        return Fraction(weight, self.total) if self.question.how == "count" else weight / self.total

    def chart(
        self,
        weights: dict[Any, Any],
        node: Node,
        lit: Iterable[Any] = (),
        intervals: dict[Any, tuple[float, float]] | None = None,
        heading: str = "",
        ax: Any = None,
    ) -> Any:
        values, lit = list(weights), set(lit)
        whole = values and all(type(value) is int for value in values)
        if whole and values[-1] - values[0] < min(300, 4 * len(values) + 8):
            values = list(range(values[0], values[-1] + 1))  # a gap is worth seeing
        elif len(values) > 300:
            likeliest = set(sorted(values, key=weights.__getitem__)[-40:])
            values = [value for value in values if value in likeliest]
        title = self.words.phrase(node)
        if not whole and len(values) < len(weights):
            title = _("{title}: the {n} likeliest values", title=title, n=len(values))
        series = charts.Series(
            "",
            [
                self.share(weights.get(v, 0)) if v in weights or not intervals else None
                for v in values
            ],
            intervals and [intervals.get(value) for value in values] or None,
        )
        draw: Any = charts.bars if ax is None else partial(bars_on, ax)
        return draw(
            [self.words.value(value, node, short=True) for value in values],
            [series],
            title=title,
            heading=heading,
            highlight={index for index, value in enumerate(values) if value in lit},
            x_label=_("estimate, with 95% intervals") if intervals else "",
        )


def whole(number: int) -> str:
    return numbers.decimal(number, 0)


def _listed(cards: Sequence[Card]) -> str:
    faces = [card_label(card) for card in dict.fromkeys(cards)]
    return ", ".join(faces[:3]) + "…" * (len(faces) > 3)

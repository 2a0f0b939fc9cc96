"""The review of a finished round. It is worked out a decision at a time, and drawn as it goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import htpy as h

from cardkit.analysis import review
from cardkit.analysis.review import Decision, Swing
from cardkit.bots import has_bot
from cardkit.errors import BadInput
from cardkit.events import Event
from cardkit.game import Game
from cardkit.i18n import Messages
from cardkit.table import bit
from cardkit_widgets import ui
from cardkit_widgets.live.game import Replay
from cardkit_widgets.page import action
from cardkit_widgets.page.checks import integer, one_of
from cardkit_widgets.parts.base import HERE, Part
from cardkit_widgets.table.presenter import Presenter

_ = Messages(__file__)
TOLD = 4  # a longer stretch of luck is told by so many of its moves
MISTAKES = 3  # so many different ones are listed, and the rest are folded away


class Moment(NamedTuple):
    """A position of the round that can be put back on the table."""

    title: str
    step: int
    figure: str
    """Empty if it cannot be told from zero."""
    words: str
    reason: str = ""
    fold: str = ""
    """The list that must be unfolded to see it, if any: "mistakes" or "choices"."""


class Review(Part):
    styles = (HERE / "review.css",)
    _found: review.Review | None = None
    _end: object = None
    """The deal, and the moves up to the end of the reviewed round."""
    _chosen: int | None = None
    _is_working = False
    _unfolded: frozenset[str] = frozenset()

    @property
    def is_offered(self) -> bool:
        game = self.live.game
        is_ready = game.scored and has_bot(type(game)) and not self.live.coach.is_guiding
        return is_ready and bool(self._seats())

    def _seats(self) -> list[int]:
        """Those whose review this screen may show."""
        live = self.live
        if self.page.own_seat is not ...:
            return [int(self.page.own_seat or 0)]
        seats = live.humans or range(live.game.players)
        return [seat for seat in seats if not (live.is_shared and _keeps_secret(live.game, seat))]

    def _seat(self) -> int:
        seats = self._seats()
        if not seats and not self.live.game.scored:
            raise BadInput(_("This round is not over. Review it once it has been scored."))
        if not seats:
            raise BadInput(
                _("Everyone keeps a secret card for the next round, so this review stays closed.")
            )
        return next((seat for seat in seats if seat == self._chosen), seats[0])

    def _review(self) -> review.Review:
        """That of the last finished round, with its next piece of work under way."""
        game, seat = self.live.game, self._seat()
        last = max((n for n, each in enumerate(game.moments) if each.state["scored"]), default=0)
        end = self.live.deals, game.moves_played[:last]
        if self._found is None or end != self._end or seat != self._found.seat:
            self.page.cancel(self)
            self._found = review.Review(game.view(seat), rivals=self.live.answers(seat).rivals)
            self._is_working, self._unfolded = False, frozenset()
            self._end = end
        if self.page.is_still:
            while self._found.todo:
                self._found.add(self._found.todo[0]())
        elif self._found.todo and not self._is_working:
            self._is_working = True
            self.page.later(self, self._found.todo[0], self._add)
        return self._found

    def _add(self, judged: Decision) -> None:
        assert self._found
        self._found.add(judged)
        self._is_working = False

    @action
    def review_seat(self, seat: str) -> None:
        self._chosen = integer("seat", seat)

    @action
    def unfold(self, fold: str) -> None:
        self._unfolded ^= {one_of("list", fold, ("mistakes", "choices"))}

    @action
    def open_step(self, which: str) -> None:
        """Put one of the review's positions on the table, as the seat saw it."""
        self.page.require("odds")
        found, number = self._review(), integer("step", which)
        steps = [moment.step for moment in self._moments(found)]
        if 0 <= number < len(steps):
            words = partial(self._remark, found, number)
            self.page.dialog = ""
            self.live.open_replay(Replay(found.seat, steps[number], found.last_step, words))

    def _remark(self, found: review.Review, which: int) -> str:
        moment = list(self._moments(found))[which]
        return f"{moment.words} {moment.reason}".strip()

    # Drawing

    def draw_dialog(self) -> h.Node:
        is_open = self.page.dialog == "review" and "odds" in self.page.allowed
        return is_open and ui.dialog(_("Luck and skill"), self.draw(), close="show", wide=True)

    def draw(self) -> h.Node:
        try:
            found = self._review()
        except BadInput as reason:
            return ui.notice(str(reason))
        live, done = self.live, found.done
        people = {seat: live.names[seat] for seat in self._seats()}
        is_choice = len(live.humans) != 1 and self.page.own_seat is ...
        whose = is_choice and ui.segmented(_("Whose round"), "review_seat", people, found.seat)
        course: h.Node = done > 1 and [
            h.h3[_("Your prospects: {unit}", unit=found.shown_unit)],
            found.plot(400),
        ]
        if found.todo:
            progress = ui.progress(_("Playing the round again…"), done, done + len(found.todo))
            return h.div(".ck-review")[whose, progress, h.div[course]]
        meaning = _(
            "Skill is what your choices gained or lost, compared with the sensible robot’s. "
            "Luck is all the rest: the cards, and what the others did."
        )
        return h.div(".ck-review")[
            whose,
            h.header[h.h3[found.headline()], h.p[meaning], h.p[h.b[_scope(found)]]],
            _figures(found),
            h.div[self._lists(found)],
            h.div[course, h.p(".ck-muted.ck-small")[found.notes()]],
        ]

    def _lists(self, found: review.Review) -> Iterator[h.Node]:
        """The main moments, then a button for each list of further ones."""
        lists: dict[str, list[h.Node]] = {"": [], "mistakes": [], "choices": []}
        for number, moment in enumerate(self._moments(found)):
            lists[moment.fold].append(_item(moment, number))
        yield h.ul[lists[""]]
        labels = {
            "mistakes": _("Your other mistakes ({n})"),
            "choices": _("Your other choices that were not the robot’s ({n})"),
        }
        for fold, label in labels.items():
            if items := lists[fold]:
                is_open, words = fold in self._unfolded, label.format(n=len(items))
                yield ui.button(words, "unfold", fold, aria_expanded=str(is_open).lower())
                yield is_open and h.ul[items]

    def _presenter(self, found: review.Review, step: int) -> Presenter:
        view = found.view.at(step).with_moves()
        return type(self.page.presenter)(view, self.live.names)

    def _moments(self, found: review.Review) -> Iterator[Moment]:
        """Her main decisions, the largest swings, and every other choice that was her own."""
        if found.todo:
            return
        own = sorted(filter(_is_her_own, found.decisions), key=lambda d: d.skill)
        mistakes = sorted((d for d in own if d.is_mistake), key=lambda d: d.cost)
        listed = self._mistakes(found, mistakes) or self._most_doubtful(found, own)
        for best in [d for d in own if _is_better(d)][-1:]:
            listed.append(self._choice(found, best, _("Best decision")))
        yield from listed
        largest, swings = found.largest_swing, sorted(found.swings, key=lambda s: -abs(s.luck))
        opposite = [s for s in swings if s.is_clear and s.luck * largest.luck < 0]
        for swing in largest, *opposite[:1]:
            yield self._swing(found, swing)
        steps = {moment.step for moment in listed}
        for n, decision in enumerate(sorted(d for d in own if d.step not in steps), 1):
            yield self._choice(found, decision, _("Choice {n}", n=n))._replace(fold="choices")

    def _mistakes(self, found: review.Review, mistakes: Sequence[Decision]) -> list[Moment]:
        """All of them, the costliest first. Repeats are folded, to leave room for other kinds."""
        moments = [self._choice(found, decision, _("Another mistake")) for decision in mistakes]
        repeats = Counter(moment.words for moment in moments)
        main: dict[str, Moment] = {}
        folded = []
        for moment in moments:
            if moment.words in main or len(main) == MISTAKES:
                folded.append(moment)
                continue
            words, times = moment.words, repeats[moment.words]
            if times > 1:
                words += " " + _("You made this mistake {n} times.", n=times)
            title = moment.title if main else _("Costliest decision")
            main[moment.words] = moment._replace(title=title, words=words)
        return [
            *main.values(),
            *(
                moment._replace(title=_("Mistake at move {n}", n=moment.step + 1), fold="mistakes")
                for moment in folded
            ),
        ]

    def _most_doubtful(self, found: review.Review, own: Sequence[Decision]) -> list[Moment]:
        """What stands in for the costliest decision, when none is known to have cost anything."""
        if doubtful := [decision for decision in own if not _is_better(decision)]:
            moment = self._choice(found, doubtful[0], _("Most doubtful decision"))
            return [moment._replace(reason=_("The review found no clear mistake in this round."))]
        usual = [decision for decision in found.decisions if not _is_her_own(decision)]
        return [self._choice(found, last, _("No costly decision")) for last in usual[-1:]]

    def _choice(self, found: review.Review, decision: Decision, title: str) -> Moment:
        describe = self._presenter(found, decision.step).describe
        moves = decision.move, decision.better or decision.sensible
        move, other = (describe(each).rstrip("!\u00a0") for each in moves)
        figure = found.figure(decision.cost or decision.skill)
        if decision.is_mistake:
            text = _("You chose: {move}. Better: {other}.")
        elif _is_better(decision):
            text = _("You chose: {move}. That beats the sensible robot’s choice: {other}.")
        elif _is_her_own(decision):
            text = _(
                "You chose: {move}. The sensible robot’s choice: {other}. "
                "Neither is clearly better."
            )
            figure = ""
        else:
            text = _("You chose: {move}. That is as good as the sensible robot’s choice.")
            figure = ""
        words = text.format(move=move, other=other)
        return Moment(title, decision.step, figure, words, found.reason(decision))

    def _swing(self, found: review.Review, swing: Swing) -> Moment:
        step = swing.since
        presenter = self._presenter(found, swing.until)
        events = found.view.events[step + 1 : swing.until + 1]
        told = [_told(presenter, events[index]) for index in _telling(events, found.seat)]
        if len(events) > TOLD:
            told.insert(0, _("This took {n} moves, among them these.", n=len(events)))
        if swing.until == found.last_step:
            told.append(presenter.result())
        if swing.after and swing.after.is_good and swing.luck < 0:
            told.append(_("Your own choice was a good one."))
        elif swing.after and swing.after.is_mistake and swing.luck > 0 and swing.is_clear:
            told.append(_("You were lucky after a mistake."))
        elif any(d.skill * swing.luck < 0 for d in found.decisions if step <= d.step < swing.until):
            told.append(_("The luck was in what happened next, not in your choice."))
        words = " ".join(filter(None, told))
        if not swing.is_clear:
            return Moment(_("Largest swing"), step, "", words)
        title = _("Luckiest moment") if swing.luck > 0 else _("Unluckiest moment")
        return Moment(title, step, found.figure(swing.luck), words)


def _is_her_own(decision: Decision) -> bool:
    """Whether it was judged against another move, as the sensible robot's own move is not."""
    return bool(decision.skill or decision.skill_error or decision.is_mistake)


def _is_better(decision: Decision) -> bool:
    return decision.is_good and decision.skill > 0


def _item(moment: Moment, number: int) -> h.Node:
    label = f"{_('Look')}: {moment.title}"
    return h.li[
        h.div[
            h.b[moment.title],
            " ",
            h.span(".ck-amount")[moment.figure],
            h.p[moment.words],
            moment.reason and h.p[h.em[moment.reason]],
        ],
        ui.button(_("Look"), "open_step", number, icon="eye", aria_label=label),
    ]


def _telling(events: Sequence[Event], seat: int) -> list[int]:
    """The indexes of the moves to tell: first those that scored, then hers, then the latest."""

    def weight(index: int) -> tuple[bool, bool, int]:
        event = events[index]
        return any(step.kind == "score" for step in event.steps), event.seat == seat, index

    return sorted(sorted(range(len(events)), key=weight)[-TOLD:])


def _told(presenter: Presenter, event: Event) -> str:
    """The log leaves out the cards that came into her hand, but they are much of her luck."""
    into_hand = "pile", f"hand {presenter.seat}"
    drawn = [s.card for s in event.steps if s.card and (s.source, s.target) == into_hand]
    text = presenter.narrate(event)
    if not drawn:
        return text
    name = presenter.names[presenter.seat or 0]
    return f"{text} {_('{name} gets {cards}.', name=name, cards=presenter.listed(drawn))}"


def _scope(found: review.Review) -> str:
    if found.is_chance:
        return _("Your chance of winning, and what moved it up or down:")
    scope = _("Round {n}, in {unit}:", n=found.round, unit=found.shown_unit)
    if found.view.players == 2:
        return scope
    return f"{_('Your score is compared with the average of your rivals’ scores.')} {scope}"


def _figures(found: review.Review) -> h.Node:
    """A figure that cannot be told from zero is played down, but stays, so that all add up."""
    has_own_moves = any(decision.skill for decision in found.decisions)
    are_clear = True, found.is_luck_clear, found.is_skill_clear or not has_own_moves, True
    ending = _("you won") if found.result else _("you lost")
    remarks = "", _effect(found.luck), _effect(found.skill), ending if found.is_chance else ""
    unclear = _("too close to call")
    tiles = zip(found.figures().items(), are_clear, remarks, strict=True)
    return h.dl[
        [
            h.div[
                h.dt[name],
                h.dd[[text, h.small[remark]] if is_clear else h.small[text, h.br, unclear]],
            ]
            for (name, text), is_clear, remark in tiles
        ]
    ]


def _effect(value: float) -> str:
    """In words, since a minus is good news where the lowest score wins."""
    return _("helped you") if value > 0 else _("hurt you") if value < 0 else ""


def _keeps_secret(game: Game, seat: int) -> bool:
    """Whether a review would show the others a card that this seat still holds or keeps."""
    if game.over or not game.scored:
        return not game.over
    before, after = game.table, game.copy()
    after.play("deal")
    shuffled: Any = (step.detail for step in after.table.steps if step.kind == "shuffle")
    kept = set(range(len(before.faces))).difference(*shuffled)
    return any(before.knowers[s] & bit(seat) and not before.knowers[s] & bit(None) for s in kept)

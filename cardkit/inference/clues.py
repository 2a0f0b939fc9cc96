"""What the past says about the cards that a seat still has not seen.

Each rival move becomes a clue: a function from the faces of a few unseen sleeves to how likely
the move was. A clue finds out for itself which sleeves it depends on, by watching which faces the
rules and the bot look at.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple, cast

from cardkit.bots.quick_view import QuickView
from cardkit.cards import Card
from cardkit.events import Moment, Move
from cardkit.inference.habits import Habit, Verdict
from cardkit.table import Step
from cardkit.view import View

MEMORY = 400
"""How many moves back a reading looks."""

Guess = Mapping[int, Card]
"""A face for each of some unseen sleeves."""


class Past(NamedTuple):
    """A position, with hindsight: a face shown later is known to have been there."""

    event: int
    """The index, in `view.events`, of the move that was played from here."""
    moment: Moment
    seen: dict[int, Card]
    unseen: frozenset[int]
    """The sleeves whose face is unseen to this day. Any others were shuffled away unseen."""


def look_back(view: View) -> Iterator[Past]:
    """Positions from the present backwards, as long as one of today's unseen cards was there."""
    moments = view.moments
    seen: dict[int, Card] = {}
    unseen = frozenset(s for s, face in enumerate(moments[-1].table.faces) if face is None)
    for index in reversed(range(len(moments))):
        table = moments[index].table
        seen.update({s: face for s, face in enumerate(table.faces) if face is not None})
        yield Past(index + 1, moments[index], seen.copy(), unseen)
        for step in reversed(table.steps):
            if step.kind in ("shuffle", "arrange"):
                unseen = unseen.difference(step.detail)
                for sleeve in step.detail:
                    seen.pop(sleeve, None)
            elif step.card is not None and step.sleeve >= 0:
                seen[step.sleeve] = step.card
        if not unseen:
            return


class Faces(dict[int, Card]):
    """Faces by sleeve. It lends a stand-in for any other sleeve, and notes that it was wanted."""

    def __init__(self, seen: Guess, stand_ins: Guess) -> None:
        super().__init__(seen)
        self.stand_ins, self.wanted = stand_ins, set[int]()

    def __missing__(self, sleeve: int) -> Card:
        self.wanted.add(sleeve)
        return self.stand_ins[sleeve]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __len__(self) -> int:
        return len(self.stand_ins)


class Clue:
    """Something that happened, whose chance depends on the faces in `sleeves`."""

    seat: int | None = None

    def __init__(self, view: View, past: Past, stand_ins: Guess) -> None:
        self.past, self.faces = past, Faces(past.seen, stand_ins)
        faces = cast("tuple[Card, ...]", self.faces)
        self.game = view.rules._suppose(past.moment, faces, view.options)
        self.sleeves: tuple[int, ...] = ()
        self.verdicts: dict[tuple[tuple[Card, ...], int], Verdict] = {}

    def verdict(self, faces: tuple[Card, ...], habit: int) -> Verdict:
        """The verdict if `sleeves` hold these faces, and the rival has the habit of this index."""
        verdict = self.verdicts.get((faces, habit))
        if verdict is None:
            self.faces.update(zip(self.sleeves, faces, strict=True))
            verdict = self.verdicts[faces, habit] = self.judge(habit)
        return verdict

    def judge(self, habit: int) -> Verdict:
        raise NotImplementedError

    def widen(self) -> bool:
        """Take on the sleeves that were found to matter, and say whether there were any."""
        return False

    @property
    def lost(self) -> bool:
        """Whether it depends on a face that was shuffled away unseen."""
        return not self.past.unseen.issuperset(self.sleeves)


class Choice(Clue):
    """A rival's move."""

    def __init__(self, view: View, past: Past, stand_ins: Guess, habits: Sequence[Habit]) -> None:
        super().__init__(view, past, stand_ins)
        after = view.moments[past.event]
        self.habits, self.seat, self.move = habits, after.seat, after.move
        before, now = (m.state["_chances"].get("copy", 0) for m in (past.moment, after))
        discarded = [s for s in after.table.steps if s.kind == "move" and s.target == "discard"]
        table, all_seats = past.moment.table, (1 << view.players) - 1
        self.named: list[tuple[Step, list[int], list[int]]] = []
        """Each card discarded by its code, the sleeves left to pick from, and the public ones."""
        for step in discarded[: max(0, now - before)]:
            gone = [earlier.sleeve for earlier, _row, _public in self.named]
            row = [sleeve for sleeve in table.zones[step.source] if sleeve not in gone]
            self.named.append(
                (step, row, [s for s in row if table.knowers[s] & all_seats == all_seats])
            )
        self.rng, self.moves = Random(0), tuple[Move, ...]()

    def judge(self, habit: int) -> Verdict:
        if self.sleeves or not self.moves:  # With no card to guess, the moves never change.
            self.moves = tuple(self.game.legal_moves())
        moves, (bot, _chance, _manners, casual) = self.moves, self.habits[habit]
        if self.move not in moves:
            return 0, 0, 0
        chance = self.these_copies() if self.named else 1
        blind = chance / len(moves)
        view, verb = QuickView(self.game, moves), self.move.verb
        wanted = [bot(view, self.rng)] if bot else casual(view) if casual else moves
        # A bot of the user's own may give its move as plain text.
        alike = [move.partition(" ")[0] for move in wanted].count(verb)
        if not alike:
            return 0, 0, blind
        each = chance / len(wanted)
        similar = each * alike / [move.verb for move in moves].count(verb)
        return each * (self.move in wanted), similar, blind

    def widen(self) -> bool:
        if self.faces.wanted.issubset(self.sleeves):
            return False
        self.sleeves, self.verdicts = tuple(sorted(self.faces.wanted)), {}
        return True

    def these_copies(self) -> float:
        """The chance that `Rules.discard_code` picked the very copies that left."""
        chance, faces = 1.0, self.faces
        for step, row, public in self.named:
            copies = [sleeve for sleeve in row if faces[sleeve] == step.card]
            copies = public and [s for s in copies if s in public][:1] or copies
            if step.sleeve in row:
                chance *= (step.sleeve in copies) / len(copies)
        return chance


class Possible(Clue):
    """Play went on from here, so these cards were none that would have ended the round."""

    def judge(self, habit: int = 0) -> Verdict:
        possible = self.game.is_possible()
        return possible, possible, possible


def gather(view: View, habits: Sequence[Habit], trials: Sequence[Guess]) -> list[Clue]:
    """The clues, oldest first. Each is tried on some whole deals to see what it depends on."""
    clues: list[Clue] = []
    checked: set[tuple[int, ...]] = set()
    for past in reversed([*islice(look_back(view), MEMORY)]):
        clues += _checks(view, past, trials, checked)
        if past.event < len(view.moments) and not past.moment.state["scored"]:
            seat, played = view.moments[past.event][:2]
            if played and seat != view.seat and played.verb not in view.rules.secret:
                clue = Choice(view, past, trials[0], habits)
                for number, trial in enumerate(trials):
                    faces = tuple([trial[sleeve] for sleeve in clue.sleeves])
                    clue.verdict(faces, number % len(habits))
                    clue.widen()
                clues.append(clue)
    return clues


def _checks(
    view: View, past: Past, trials: Sequence[Guess], checked: set[tuple[int, ...]]
) -> Iterator[Clue]:
    """A clue for each row of cards that `is_possible` looks at, the first time that it does.

    Taking the rows one at a time keeps the rivals' hands apart, which makes them cheap to guess.
    """
    for stand_ins in trials:
        probe = Possible(view, past, stand_ins)
        if any(probe.judge()):
            for row in past.moment.table.zones.values():
                if row not in checked and not probe.faces.wanted.isdisjoint(row):
                    checked.add(row)
                    clue = Possible(view, past, stand_ins)
                    clue.sleeves = tuple(sorted(probe.faces.wanted.intersection(row)))
                    yield clue
            return

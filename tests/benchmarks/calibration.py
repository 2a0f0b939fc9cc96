"""Is the reading calibrated? Prints the tables of docs/benchmarks.md, and can draw its chart.

python -m tests.benchmarks.calibration                       a quick look, in about two minutes
python -m tests.benchmarks.calibration --positions 1000 --chart FILE.svg
"""

import argparse
import json
import math
import time
from pathlib import Path
from random import Random
from statistics import NormalDist, fmean, stdev

import htpy as h

import cardkit as ck
from cardkit.games.animalia import SPECIES
from tests.benchmarks.beginners import BEGINNERS, STRANGERS

TITLES = {
    "gabo": "Gabo: Miaou would win",
    "perlin": "Perlin Pinpin: she has a dragon",
    "ane": "Fais pas l’âne: she has a cap",
    "animalia": "Animalia: a closed card’s species",
}
LATEST = {"gabo": 8, "perlin": 12, "ane": 20, "animalia": 16}
OTHER_HABITS = {
    "gabo": {"miaou": 6, "take": 6},
    "perlin": {"attack": 15},
    "ane": {"bet": 5, "hold": 6},
    "animalia": {"take": 4, "cover": 2},
}
RIVALS = "sensible", "habits", "beginner", "stranger", "random"
SENSIBLE = ck.bot("sensible")


def rivals_in(name):
    return [rivals for rivals in RIVALS if rivals != "stranger" or name in STRANGERS]


def rival_bot(name, rivals):
    if rivals in ("beginner", "stranger"):
        return (BEGINNERS if rivals == "beginner" else STRANGERS)[name]
    return ck.bot("sensible", **OTHER_HABITS[name]) if rivals == "habits" else ck.bot(rivals)


def position(name, players, rivals, rng):
    """Play to a moment that is picked beforehand: picking afterwards would leak the future."""
    game = ck.new_game(name, players, rng.getrandbits(48))
    me, wait, others = rng.randrange(players), rng.randint(1, LATEST[name]), rival_bot(name, rivals)
    rival = (me + 1) % players
    for _move in range(3000):
        if game.over or (game.scored and name != "animalia"):
            break
        if name == "animalia":
            wait -= bool(game.zones[f"closed {rival}"])
        else:
            wait -= game.turn == me and (name != "gabo" or "miaou" in game.moves())
        if not wait:
            return game, me, rival
        game.play((SENSIBLE if game.turn == me else others)(game.view(game.turn), rng))
    return None


def question(name, source, me, rival, species):
    if name == "gabo":
        totals = [source[f"hand {seat}"].total() for seat in range(source.players)]
        mine = totals.pop(me)
        event = mine < totals.pop()
        for total in totals:
            event &= mine < total
        return event
    if name == "animalia":
        return source[f"closed {rival}"][0].kind == species
    return source[f"hand {rival}"].count("cap" if name == "ane" else "dragon") >= 1


def truth(name, game, me, rival, species):
    if name == "gabo":
        totals = [sum(c.points for c in game.zones[f"hand {s}"]) for s in range(game.players)]
        return totals.pop(me) < min(totals)
    if name == "animalia":
        return game.zones[f"closed {rival}"][0].kind == species
    return any(
        c.kind == ("cap" if name == "ane" else "dragon") for c in game.zones[f"hand {rival}"]
    )


def measure(name, rivals, index, seed):
    rng, players, found = Random(f"{seed}/{name}/{rivals}/{index}"), 2 + 2 * (index % 2), None
    while not found:
        found = position(name, players, rivals, rng)
    game, *about = *found, rng.choice(SPECIES)
    view = game.view(about[0])
    method = {"method": "sample", "samples": 10_000} if name == "gabo" and players > 2 else {}
    counted = ck.P(question(name, view, *about), **method)
    start = time.process_time()
    read = ck.P(question(name, ck.reading(view), *about))
    seconds = time.process_time() - start
    told = rivals == "sensible" and ck.P(question(name, ck.reading(view, "sensible"), *about))
    return {
        "key": [name, rivals, index, seed],
        "seconds": seconds,
        "counting": float(counted),
        "reading": None if read.cannot_tell else float(read),
        "told": None if told is False or told.cannot_tell else float(told),
        "happened": truth(name, game, *about),
    }


def bands(rows, figure):
    """The positions in each tenth of forecast that has some."""
    known = [r for r in rows if r[figure] is not None]
    return filter(None, ([r for r in known if min(9, int(r[figure] * 10)) == n] for n in range(10)))


def tenths(rows, figure):
    """For each tenth: its positions, the mean forecast, how often it happened, and the error."""
    for band in bands(rows, figure):
        error = math.sqrt(sum(r[figure] * (1 - r[figure]) for r in band)) / len(band)
        yield len(band), fmean(r[figure] for r in band), fmean(r["happened"] for r in band), error


def standard_errors(forecasts, hits):
    """How far out a normal law is as rare as so few hits, or so many (Poisson binomial law)."""
    law = [1.0]
    for p in forecasts:
        law = [miss * (1 - p) + hit * p for miss, hit in zip([*law, 0], [0, *law], strict=True)]
    tail = min(0.5, sum(law[: hits + 1]), sum(law[hits:]))
    return abs(NormalDist().inv_cdf(tail)) if tail else math.inf


def worst(rows, figure):
    return max(
        standard_errors([r[figure] for r in band], sum(r["happened"] for r in band))
        for band in bands(rows, figure)
    )


def shown(row, figure):
    """Where a reading cannot tell, it is scored with the counted figure."""
    return row["counting"] if row[figure] is None else row[figure]


def gain(rows, figure):
    """How much lower a Brier score is than counting's, and half of its 95 % interval."""
    gains = [
        (r["counting"] - r["happened"]) ** 2 - (shown(r, figure) - r["happened"]) ** 2 for r in rows
    ]
    return fmean(gains), 1.96 * stdev(gains) / math.sqrt(len(gains))


def kept(rows):
    """The expected share of the gain, given that the reading which is told has the true chances."""
    lost = sum((shown(r, "reading") - shown(r, "told")) ** 2 for r in rows)
    return 1 - lost / sum((r["counting"] - shown(r, "told")) ** 2 for r in rows)


def holds(groups):
    """Calibrated and no worse than counting in every row, and keeps three quarters of the gain."""
    return kept(groups["sensible"]) >= 0.75 and all(
        worst(rows, "reading") <= 3 and sum(gain(rows, "reading")) >= 0 for rows in groups.values()
    )


def line(title, rows):
    cells = [title, len(rows), sum(r["reading"] is None for r in rows)]
    cells += [f"{worst(rows, figure):.1f}" for figure in ("reading", "counting")]
    return [*cells, "{:+.3f} ± {:.3f}".format(*gain(rows, "reading"))]


def summary(name, groups):
    sensible, seconds = groups["sensible"], [r["seconds"] for r in groups["all"]]
    observed = gain(sensible, "reading")[0] / gain(sensible, "told")[0]
    cells = [name, f"{100 * kept(sensible):.0f} %", f"{100 * observed:.0f} %"]
    return [*cells, f"{fmean(seconds):.2f}, {max(seconds):.2f}", "yes" if holds(groups) else "no"]


def print_table(heads, lines):
    for cells in heads, ["---"] * len(heads), *lines:
        print("|", " | ".join(map(str, cells)), "|")
    print()


def panel(title, rows, left, top, side=240):
    def x(share):
        return f"{left + side * share:.1f}"

    def y(share):
        return f"{top + side * (1 - min(1, max(0, share))):.1f}"

    yield h.Element("text")(x=x(0.5), y=top - 12, font_weight="bold")[title]
    for share in (0, 0.25, 0.5, 0.75, 1):
        grid = f"M{x(share)} {y(0)}V{y(1)}M{x(0)} {y(share)}H{x(1)}"
        yield h.Element("path")(d=grid, stroke="#e1e4e8")
        yield h.Element("text")(x=x(share), y=top + side + 16)[f"{share * 100:.0f}"]
        yield h.Element("text")(x=left - 16, y=y(share), dy=4)[f"{share * 100:.0f}"]
    yield h.Element("text")(x=x(0.5), y=top + side + 34)["forecast (%)"]
    turned = f"translate({left - 36} {y(0.5)}) rotate(-90)"
    yield h.Element("text")(transform=turned)["happened (%)"]
    yield h.Element("path")(d=f"M{x(0)} {y(0)}L{x(1)} {y(1)}", stroke="#666", stroke_dasharray=4)
    for n, said, seen, _error in tenths(rows, "counting"):
        square = f"M{x(said)} {y(seen)}m-4-4h8v8h-8z"
        if n >= 10:
            yield h.Element("path")(d=square, fill="none", stroke="#c2570c", stroke_width="1.5")
    for n, said, seen, error in tenths(rows, "reading"):
        if n >= 10:
            bar = f"M{x(said)} {y(seen - 3 * error)}V{y(seen + 3 * error)}"
            yield h.Element("path")(d=bar, stroke="#1d5fa8", stroke_width="1.5")
            yield h.Element("circle")(cx=x(said), cy=y(seen), r=4, fill="#1d5fa8")


def chart(results):
    panels = [
        [*panel(title, results[name]["all"], 60 + 320 * (i % 2), 70 + 320 * (i // 2))]
        for i, (name, title) in enumerate(TITLES.items())
    ]
    key = [
        h.Element("text")(x=210, y=24, fill="#1d5fa8")["● reading their play, ± 3 standard errors"],
        h.Element("text")(x=470, y=24, fill="#a8480a")["□ by counting"],
    ]
    style = "font:13px sans-serif;text-anchor:middle;fill:#1c1f26"
    paper = h.Element("rect")(width=650, height=680, fill="#fff")
    svg = h.svg(xmlns="http://www.w3.org/2000/svg", viewBox="0 0 650 680", width=650, style=style)
    return str(svg[h.title["Forecasts against what happened"], paper, key, panels])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=100, help="for each game")
    parser.add_argument("--seed", type=int, default=714)
    parser.add_argument("--games", nargs="+", default=list(TITLES))
    parser.add_argument("--log", type=Path, help="keeps each position, to resume a long run")
    parser.add_argument("--chart", type=Path)
    args = parser.parse_args()
    old = args.log.read_text().splitlines() if args.log and args.log.exists() else []
    done = {tuple(row["key"]): row for row in map(json.loads, old)}
    results = {name: {rivals: [] for rivals in [*rivals_in(name), "all"]} for name in args.games}
    for number in range(args.positions):
        for name, groups in results.items():
            index, kind = divmod(number, len(rivals_in(name)))
            key = name, rivals_in(name)[kind], index, args.seed
            if key not in done:
                done[key] = measure(*key)
                if args.log:
                    with args.log.open("a") as log:
                        print(json.dumps(done[key]), file=log)
            groups[key[1]].append(done[key])
            groups["all"].append(done[key])
    print_table(
        ["Game, rivals", "Positions", "Cannot tell", "Worst tenth", "By counting", "Gain"],
        [line(f"{n}, {rivals}", rows) for n in results for rivals, rows in results[n].items()],
    )
    print_table(
        ["Game", "Gain kept, expected", "Observed", "Seconds: mean, most", "Holds"],
        [summary(name, groups) for name, groups in results.items()],
    )
    if args.chart:
        args.chart.write_text(chart(results) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()

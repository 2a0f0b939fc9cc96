"""Use a class's pages as browsers would, without any."""

import csv
import io

from cardkit_widgets.classroom.desk import Desk
from cardkit_widgets.classroom.storage import results, roster
from cardkit_widgets.classroom.storage.store import Store
from cardkit_widgets.classroom.teacher.dashboard import Dashboard
from cardkit_widgets.hosts.widget import as_widget


def page(desk):
    """The page that the learner has now, greeted."""
    desk.poll()
    if not desk.page._frame.get("greeted"):
        desk.page.hello()
    return desk.page


def pool(teacher):
    return results.Results(teacher.store, teacher.group.id, teacher.group.activity).pool


def trials(teacher):
    return sum(sum(tally.values()) for tally in pool(teacher))


def exported(store, class_id=1):
    return list(csv.DictReader(io.StringIO(results.export(store, class_id).decode("utf-8-sig"))))


def seat_together(teacher, desks, game="gabo", players=None):
    teacher.act("choose", game)
    first, *others = desks
    page(first).act("set_players", str(players or len(desks)))
    page(first).act("open_table")
    table = teacher.store.value("SELECT max(id) FROM tables")
    for desk in others:
        page(desk).act("sit", str(table))
    if players:
        page(first).act("start")
    return [page(desk) for desk in desks]


def class_of(folder, *nicknames):
    """A teacher's dashboard, and the desks of these learners in her class."""
    store = Store(folder)
    teacher = as_widget(Dashboard)(store, [])
    tokens = [roster.digest(roster.join(store, teacher.group.id, name)) for name in nicknames]
    return teacher, [Desk(store, token) for token in tokens]

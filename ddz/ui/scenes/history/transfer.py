"""Import and export from the window. The work goes on in another process, behind a bar that can cancel it."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from os.path import expanduser
from pathlib import Path
from typing import TYPE_CHECKING, Generic

from platformdirs import user_documents_path

from ddz.games import make_game
from ddz.referee.refusal import Refusal
from ddz.store.errand import Done, Errand, Work
from ddz.store.record_format import BadRecord
from ddz.store.records import FORMAT, Imported, export_records, import_records
from ddz.ui import theme
from ddz.ui.canvas import Canvas
from ddz.ui.dialogs import Dialog, Message
from ddz.ui.geometry import Box
from ddz.ui.i18n import _, explain, listed, ngettext
from ddz.ui.widgets import Button, Drawing, Label, TextField, Widget
from ddz.words import N_

if TYPE_CHECKING:
    from ddz.ui.app import App

_POLL_INTERVAL = 0.1


def import_file(app: "App", path: Path) -> None:
    work = partial(import_records, make_game=make_game)
    app.push(_Waiting(app, _("Importing"), _("Nothing was imported"), work, path, partial(_report_import, app)))


def export_file(app: "App") -> None:
    path = _exports_folder() / f"{FORMAT}-{datetime.now():%Y-%m-%d-%H%M%S}.json"
    app.push(
        _Waiting(
            app, _("Exporting"), _("Nothing was exported"), export_records, path, partial(_report_export, app, path)
        )
    )


class ImportDialog(Dialog):
    """Says that a file can be dropped, and takes its path from those who cannot drag."""

    size = 900, 560

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        latest = max(_exports_folder().glob(f"{FORMAT}-*.json"), default="")
        self._path = TextField(str(latest), N_("Or type the file's path"), limit=1000)
        self.controls.focus = self._path

    def title(self) -> str:
        return _("Import deals")

    def content(self, box: Box) -> Iterator[Widget]:
        field, target = box.split_bottom(theme.CONTROL_HEIGHT, theme.MARGIN)
        yield Drawing(_draw_target).at(target)
        yield self._path.at(field)

    def buttons(self) -> list[Widget]:
        bring = Button(_("Import"), self._import_typed, "primary", default=True, enabled=bool(self._typed))
        return [Button(_("Cancel"), self.back, "quiet"), bring]

    def on_drop(self, path: Path) -> None:
        self.close()
        import_file(self.app, path)

    @property
    def _typed(self) -> str:
        return self._path.text.strip().strip("\"'")  # File managers copy a path with quotes around it.

    def _import_typed(self) -> None:
        self.on_drop(Path(expanduser(self._typed)))  # noqa: PTH111 - `Path.expanduser` raises for "~x"


class _Waiting(Dialog, Generic[Done]):
    size = 760, 360

    def __init__(
        self, app: "App", title: str, failure: str, work: Work[Done], path: Path, then: Callable[[Done], object]
    ) -> None:
        super().__init__(app)
        self._title, self._failure, self._path, self._then = title, failure, path, then
        self._errand = Errand(work, path)
        self.after(_POLL_INTERVAL, self._poll, repeat=True)

    def title(self) -> str:
        return self._title

    def content(self, box: Box) -> Iterator[Widget]:
        name, bar, count = box.rows(3)
        done, total = self._errand.done, self._errand.total
        yield Label(self._path.name, align="centre", ellipsis=True).at(name)
        yield Drawing(lambda canvas, place: canvas.bar(place, done / max(total, 1))).at(bar.centred(bar.w, 14))
        yield Label(f"{done:,} / {total:,}" if total else "", theme.SMALL, theme.TEXT_SOFT, align="centre").at(count)

    def buttons(self) -> list[Widget]:
        return [Button(_("Cancel"), self.back, "quiet")]

    def on_leave(self) -> None:
        self._errand.close()

    def _poll(self) -> None:
        if self.app.scene is not self or (outcome := self._errand.poll()) is None:
            return
        self.close()
        if isinstance(outcome, Refusal):
            self.app.sound.effect("error")
            self.app.push(Message(self.app, self._failure, _cause_of(outcome)))
        else:
            self._then(outcome)


def _exports_folder() -> Path:
    documents = user_documents_path()
    return documents if documents.is_dir() else Path.home()


def _cause_of(refusal: Refusal) -> str:
    if isinstance(refusal, BadRecord):
        refusal.details["fault"] = explain(refusal.fault)
    return explain(refusal)


def _report_import(app: "App", imported: Imported) -> None:
    lines = [ngettext("{n} deal was added.", "{n} deals were added.", imported.new).format(n=f"{imported.new:,}")]
    if known := imported.known:
        lines.append(ngettext("{n} was here already.", "{n} were here already.", known).format(n=f"{known:,}"))
    if imported.profiles:
        names = listed(imported.profiles[:6]) + ("..." if imported.profiles[6:] else "")
        lines.append(_("Each deal is in the history of the profile that played it: {names}").format(names=names))
    app.push(Message(app, _("Import finished"), "\n".join(lines)))


def _report_export(app: "App", path: Path, count: int) -> None:
    text = ngettext("{n} deal was saved in:", "{n} deals were saved in:", count).format(n=f"{count:,}")
    app.push(Message(app, _("Export finished"), f"{text}\n{path}"))


def _draw_target(canvas: Canvas, box: Box) -> None:
    canvas.shape(box, theme.WELL)
    icon, words = box.centred(box.w - 2 * theme.MARGIN, 130).split_top(72, theme.GAP)
    canvas.icon("import", icon, theme.GOLD)
    canvas.text(_("Drop a file of records on this window"), words, theme.LARGE)

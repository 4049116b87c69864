"""What the clock sets off. Each part is an entry of its own, so that Control can take it back alone."""

from engine.core.acts import Act, LockedGame
from engine.matters.services import separately
from engine.models.tracks import track_part
from games.workbook.models import BegunPhase
from games.workbook.rules.position import Values, figures_of, remembered
from games.workbook.scenario.records import Trigger, When
from games.workbook.store.play import Play, playing
from games.workbook.store.seats import book_of
from games.workbook.store.snapshots import LEFT_FOR_PAPER, THE_MAP, snapshot_of
from games.workbook.store.standing import ENDED, owner_key


def begin_if_due(locked: LockedGame) -> None:
    """The game's first phase waits for the clock to start."""
    state = locked.state
    if state.rows(BegunPhase) or state.timer.running or not state.calendar.timed or state.game.simulated:
        begin(locked)


def begin(locked: LockedGame) -> None:
    state = locked.state
    last = next(reversed(state.rows(BegunPhase)), None)
    if state.calendar.finished or (last and (last.turn, last.phase) == (state.turn, state.period.key)):
        return
    # This entry has no sentence, so it cannot be reversed, and rules that are taken back do not run again.
    with locked.entry("phases.begin") as act:
        note_begun(act)
    separately(locked, "rules.start", lambda act: _start(act, last))


def note_begun(act: Act) -> None:
    """As a turn begins, keeps what WAS will need, and how the worked-out tracks and the map ended the last."""
    state, kept = act.state, dict[str, object]()
    last = next(reversed(state.rows(BegunPhase)), None)
    if last is None or last.turn != state.turn:
        play = Play(act)
        kept |= _by_part(remembered(play.book, play))
        if last:
            play.stand_at(last.turn, last.phase)
        kept |= _ending(play)
    BegunPhase.objects.create(turn=state.turn, phase=state.period.key, figures=kept)


def note_left(act: Act) -> None:
    """Before a leap to a later turn, keeps how this one stood, since the next will begin with the paper's figures."""
    if not act.state.rows(BegunPhase):
        note_begun(act)
    last = act.state.rows(BegunPhase)[-1]
    last.change(figures=last.figures | {LEFT_FOR_PAPER: _ending(Play(act))})


def _ending(play: Play) -> dict[str, object]:
    book = play.book
    figures = _by_part(figures_of(book, play, [track.key for track in book.tracks if track.formula]), ENDED)
    return {**figures, THE_MAP: snapshot_of(play)} if book.places else {**figures}


def _by_part(figures: Values, prefix: str = "") -> dict[str, int]:
    return {prefix + track_part(track, owner_key(owner)): figure for (track, owner), figure in figures.items()}


def _start(act: Act, last: BegunPhase | None) -> None:
    """A worked-out track may cross a figure just by the turn or the phase changing."""
    with playing(act) as play:
        now = play.turn, play.phase
        if last:
            play.stand_at(last.turn, last.phase)
        with play.run.edit():
            play.stand_at(*now)
        play.run.start_phase()


def reach(seconds: int, locked: LockedGame) -> None:
    def run(act: Act) -> None:
        with playing(act) as play:
            play.run.reach(seconds)

    begin(locked)
    separately(locked, "rules.into", run)


def end(locked: LockedGame) -> None:
    def run(act: Act) -> None:
        with playing(act) as play:
            play.run.end_phase(())

    if When(Trigger.END, locked.state.period.key) in book_of(locked.state).blocks_at:
        separately(locked, "rules.end", run)

"""End a window when the user closes it or the system logs out."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QSessionManager

from app.session import jobs
from app.session.recovery import Recovery
from app.session.session import Session
from app.session.work import Snapshot
from app.ui.widgets.controls import finish_typing
from app.ui.workflows.saving import Saving

_PATIENCE_SECONDS = 3


class Closing(QObject):
    def __init__(self, session: Session, saving: Saving, recovery: Recovery) -> None:
        super().__init__(session)
        self._session, self._saving, self._recovery = session, saving, recovery
        self._answered_for: Snapshot | None = None

    def may_close(self) -> bool:
        """Ask about unsaved work, unless the user has answered and changed nothing since."""
        finish_typing()
        if self._is_answered() or self._saving.may_close():
            self._answered_for = self._session.history.current
        return self._is_answered()

    def prepare_for_logout(self, manager: QSessionManager) -> None:
        """The copies come first, since the system may end the program while it asks. Others may yet stop the logout."""
        finish_typing()
        self._session.commit()
        self._recovery.write_now()
        if not self._session.history.unsaved():
            return
        if manager.allowsInteraction():
            if self.may_close():
                manager.release()
            else:
                manager.cancel()

    def finish(self) -> None:
        """Remove the recovery copies, if the user has had a say about the work in them."""
        if self._is_answered():
            self._answered_for = None
            jobs.stop_all(_PATIENCE_SECONDS)
            self._recovery.discard()

    def _is_answered(self) -> bool:
        return self._answered_for is self._session.history.current

"""One line on the terminal for each job, in place of Snakemake's dozen. Its log file has all."""

import time

from phonosem.runner.engine import Message, News, Screen

MOST_NAMED = 3
# Takes a job's progress bar off the line. The job draws it again below.
WIPE = "\r\033[K"


class Terminal:
    """Hears Snakemake's messages before the screen does. Unless `brief`, it only listens."""

    def __init__(self, screen: Screen | None, brief: bool) -> None:
        self._screen, self._brief = screen, brief
        self.interrupted = False
        self._total = 0
        self._started: set[int] = set()
        self._running: dict[int, str] = {}
        self._closed = False
        if screen:
            screen.listen(self._shows)

    def close(self) -> None:
        """Let the cause of a failure be the last line."""
        self._closed = self._brief

    def _shows(self, message: Message) -> bool:
        self.interrupted |= message.news is News.INTERRUPTED
        if not self._brief:
            return True
        match message.news:
            case News.PLANNED:
                self._total = message.number or self._total
            case News.STARTED:
                self._start(message.number, message.text)
            case News.FINISHED:
                self._running.pop(message.number, None)
            case News.FAILED:
                # Snakemake reports each failure again at the end.
                name = self._running.pop(message.number, None)
                if name and not self.interrupted:
                    self._say(f"Failed: {name}. {message.text}".strip())
            case News.INTERRUPTED | News.OTHER:
                return not self._closed
        return False

    def _start(self, job: int, name: str) -> None:
        others = list(self._running.values())
        if len(others) > MOST_NAMED:
            others[MOST_NAMED - 1 :] = [f"{len(others) - MOST_NAMED + 1} more"]
        self._started.add(job)
        self._running[job] = name
        beside = f"  (also running: {', '.join(others)})" if others else ""
        self._say(f"[{len(self._started)}/{self._total}] {name}{beside}")

    def _say(self, line: str) -> None:
        assert self._screen
        wipe = WIPE if self._screen.is_interactive() else ""
        self._screen.say(f"{wipe}{time.strftime('%H:%M:%S')} {line}")

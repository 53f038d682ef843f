"""Executing one notebook with papermill, on this interpreter."""

import asyncio
import logging
import os
import signal
import sys
import sysconfig
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import papermill
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from sentweight._files import naming_full_disk
from sentweight._places import cache_directory, data_directory
from sentweight._progress import progress
from sentweight.study.batch.notebooks import Notebook, write_notebook

LONGEST_SOCKET_FOLDER = 90  # Systems limit a socket's whole path to about 100 bytes.


class NotebookFailed(Exception):
    """A cell raised, or the kernel died; the message names the notebook and the cell."""


def execute(
    notebook: Notebook,
    values: Mapping[str, Any],
    folder: Path,
    stop: threading.Event | None = None,
    *,
    strict: bool = True,
) -> Path:
    """Run a notebook in ``folder`` and return its executed copy, which a failure leaves too.

    Setting ``stop`` is Ctrl-C for a notebook that runs outside the main thread.
    """
    folder, stop = folder.resolve(), stop or threading.Event()
    executed = folder / "notebooks" / notebook.path.name
    # The copy is what runs, so that an edit made meanwhile cannot belie the record.
    write_notebook(executed, notebook.content)
    # A relative folder keeps this machine's paths out of the outputs.
    parameters = {**values, **({"output_dir": "."} if "output_dir" in notebook.defaults else {})}
    # The names are checked already, and papermill's check misreads a line with a second "=".
    logging.getLogger("papermill").setLevel(logging.ERROR)
    log = executed.with_suffix(".log")
    with (
        naming_full_disk(executed),
        _watching(notebook) as watch,
        _kernel_manager(folder, log, strict, watch, stop) as manager,
    ):
        try:
            papermill.execute_notebook(
                _without_fields(executed),
                _without_fields(executed),
                parameters,
                kernel_name="python3",
                language="python",
                progress_bar=False,
                start_timeout=180,
                kernel_manager_class=manager,
                on_cell_execute=watch.enter,
                on_cell_executed=watch.leave,
            )
        except papermill.PapermillExecutionError as error:
            raise NotebookFailed(watch.describe(f"{error.ename}: {error.evalue}")) from None
        except DeadKernelError:
            if stop.is_set():
                raise KeyboardInterrupt from None
            problem = f"The kernel died. Memory may be short; if not, {log.name} may say why."
            raise NotebookFailed(watch.describe(problem)) from None
    return executed


def _without_fields(path: Path) -> str:
    """papermill fills in {fields} of a path."""
    return str(path).replace("{", "{{").replace("}", "}}")


def _kernel_environment(strict: bool) -> dict[str, str]:
    environment = os.environ | {
        "SENTWEIGHT_STRICT_CHECKS": "1" if strict else "",
        "PYDEVD_DISABLE_FILE_VALIDATION": "1",  # or an older kernel's debugger warns in every log
        # The kernel starts in another folder, where relative paths would mean something else.
        "SENTWEIGHT_DATA": str(data_directory().resolve()),
        "SENTWEIGHT_CACHE": str(cache_directory().resolve()),
        "PATH": os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()]),
    }
    # Any backend but the kernel's own would leave the figures out of the notebook.
    environment.pop("MPLBACKEND", None)
    return environment


@contextmanager
def _kernel_manager(
    folder: Path, log: Path, strict: bool, watch: "_Watch", stop: threading.Event
) -> Iterator[type[AsyncKernelManager]]:
    """A manager of kernels on this interpreter; what they write past the notebook goes to a log."""
    environment = _kernel_environment(strict)

    class ThisInterpreter(AsyncKernelManager):
        killer: asyncio.Task[None] | None = None

        def __init__(self, **options: Any) -> None:
            # With no folder to search, python3 is ipykernel on sys.executable.
            super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)
            # Private sockets cannot collide with the ports of another run.
            if os.name == "posix" and len(os.fsencode(sockets)) < LONGEST_SOCKET_FOLDER:
                self.transport, self.ip = "ipc", f"{sockets}/kernel"

        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            # papermill's own cwd would move this whole process, and so another notebook too.
            options["cwd"] = str(folder)
            await super().start_kernel(**options, env=environment, stdout=stream, stderr=stream)
            self.killer = asyncio.create_task(self.kill_when_stopped())

        async def kill_when_stopped(self) -> None:
            while not stop.is_set():
                await asyncio.sleep(0.2)
            await self.signal_kernel(getattr(signal, "SIGKILL", signal.SIGTERM))

        async def shutdown_kernel(self, now: bool = False, restart: bool = False) -> None:  # type: ignore[override]
            """Let an idle kernel exit by itself, since Jupyter's way has two races.

            Its interrupt can land in the last request's handler. Its shutdown request is served
            by a second thread, whose socket the exiting main thread can close in mid-send.
            """
            if self.killer:
                self.killer.cancel()
            if not watch.idle:
                return await super().shutdown_kernel(now, restart)
            with self.connect_shell() as shell:
                request = {"code": "get_ipython().ask_exit()", "silent": True}
                self.session.send(shell, "execute_request", request)
                await self.finish_shutdown(waittime=20)

    try:
        with TemporaryDirectory() as sockets, log.open("wb") as stream:
            yield ThisInterpreter
    finally:
        if log.exists() and not log.read_bytes().strip():
            log.unlink()


class _Watch:
    """Which cell of a notebook is running."""

    def __init__(self, notebook: Notebook) -> None:
        self.name = notebook.name
        self.cell: NotebookNode | None = None
        self.count = 0
        self.idle = False

    def enter(self, cell: NotebookNode, cell_index: int) -> None:
        self.cell, self.idle = cell, False
        self.count += 1

    def leave(self, **_: Any) -> None:
        self.idle = True

    def activity(self) -> str:
        """The text of the cell's own progress bar, if it shows one."""
        for output in reversed(self.cell.get("outputs", []) if self.cell else []):
            line = output.get("data", {}).get("text/plain", "")
            if output.output_type == "display_data" and "%|" in line:
                return line.partition("|")[0]
        return ""

    def describe(self, problem: str) -> str:
        first_line = self.cell.source.strip().partition("\n")[0] if self.cell else ""
        return f"{self.name} failed in cell [{self.count}], `{first_line}`\n{problem}"


@contextmanager
def _watching(notebook: Notebook) -> Iterator[_Watch]:
    """Show a line that keeps moving however long a cell takes."""
    watch, done = _Watch(notebook), threading.Event()
    injected = bool(notebook.defaults)
    total = injected + sum(kind == "code" for kind, _ in notebook.sources)
    layout = "  {desc}  cell {n}/{total}  {elapsed}{postfix}"
    with progress(
        description=notebook.name, total=total, bar_format=layout, file=sys.stderr
    ) as bar:

        def tick() -> None:
            while not done.wait(0.5):
                bar.set_postfix_str(watch.activity(), refresh=False)
                bar.miniters = 0
                bar.update(watch.count - bar.n)

        ticker = threading.Thread(target=tick, daemon=True)
        ticker.start()
        try:
            yield watch
        finally:
            done.set()
            ticker.join()

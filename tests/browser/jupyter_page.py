"""A notebook served on this computer, open in Chromium, with a line to its kernel."""

import ast
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import nbformat
from jupyter_client import BlockingKernelClient
from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
ROOT = Path(__file__).parents[2]
PATIENCE = 90

# `show(widget)` replaces what the page shows, so one page serves many tests.
STAGE = """
import ipywidgets, numpy as np, pandas as pd
import ccc_widgets as cw
stage = ipywidgets.VBox()
def show(widget):
    for old in stage.children:
        old.close()
    stage.children = [widget]
    return widget
stage
"""


class JupyterPage:
    def __init__(self, page, runtime, errors):
        self.page, self.errors, self._runtime, self._client = page, errors, runtime, None

    def run(self, code):
        """Run code in the page's kernel, and return what it printed."""
        if self._client is None:
            self._client = BlockingKernelClient()
            self._client.load_connection_file(str(next(self._runtime.rglob("kernel-*.json"))))
            self._client.start_channels()
            self._client.wait_for_ready(PATIENCE)
        printed = []
        reply = self._client.execute_interactive(
            code,
            timeout=10 * PATIENCE,
            output_hook=lambda message: printed.append(message["content"].get("text", "")),
        )["content"]
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", []))
        return "".join(printed)

    def value(self, expression):
        return ast.literal_eval(self.run(f"print(repr({expression}))"))

    def until(self, expression):
        """Wait for something to become true in the kernel."""
        deadline = time.monotonic() + PATIENCE / 2
        while not self.value(f"bool({expression})"):
            assert time.monotonic() < deadline, f"never true: {expression}"
            self.page.wait_for_timeout(50)

    def show(self, expression, ready=".bqplot .dot"):
        """Put a widget on the page, as `w` in the kernel, and wait until it is laid out."""
        self.run("show(ipywidgets.Label('between widgets'))")
        self.page.get_by_text("between widgets").wait_for()
        self.run(f"w = show({expression})")
        self.page.locator(ready).first.wait_for(state="attached")
        self.settle()

    def settle(self):
        self.page.wait_for_timeout(700)  # bqplot lays a figure out again 300 ms after a resize.

    def close(self):
        if self._client is not None:
            self._client.stop_channels()


@contextmanager
def chromium():
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*flags, "--disable-quic"])


@contextmanager
def open_notebook(browser, front_end, notebook=None, *, size=(1280, 800), dark=False):
    """Serve a notebook (by default the stage) with "voila", "lab" or "notebook", and run it."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        if notebook is None:
            document = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(STAGE)])
            document.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
            nbformat.write(document, folder / "page.ipynb")
        else:
            shutil.copy(notebook, folder / "page.ipynb")
        origin, path = stack.enter_context(_server(front_end, folder, dark))

        context = browser.new_context(viewport={"width": size[0], "height": size[1]})
        stack.callback(context.close)
        context.route(lambda url: not url.startswith(origin), lambda route: route.abort())
        page, errors = context.new_page(), []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: errors.append(f"{error.message}\n{error.stack}"))
        page.goto(origin + path)
        if front_end != "voila":
            page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").first.wait_for()
            page.wait_for_function(
                """() => window.jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel
                    ?.connectionStatus === 'connected'"""
            )
            page.evaluate("() => { window.jupyterapp.commands.execute('notebook:run-all-cells') }")
        page.locator(".jupyter-widgets").first.wait_for(state="attached")
        opened = JupyterPage(page, folder / "runtime", errors)
        stack.callback(opened.close)
        yield opened


@contextmanager
def _server(front_end, folder, dark):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    runtime, token = folder / "runtime", secrets.token_hex()
    runtime.mkdir()
    if front_end == "voila":
        path = "/"
        options = ["voila", "page.ipynb", "--Voila.ip=127.0.0.1", "--show_tracebacks=True"]
        options += [f"--Voila.connection_dir_root={runtime}", *["--theme=dark"] * dark]
    else:
        path = f"/{'lab/tree' if front_end == 'lab' else 'notebooks'}/page.ipynb?token={token}"
        options = ["jupyterlab" if front_end == "lab" else "notebook", "--ip=127.0.0.1"]
        options += ["--allow-root", "--expose-app-in-browser", f"--IdentityProvider.token={token}"]
        options += ["--LabApp.extension_manager=readonly"]
        _write_settings(folder, dark)
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "IPYTHONDIR": str(folder / "ipython"),
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
        "JUPYTER_RUNTIME_DIR": str(runtime),
    }
    command = [sys.executable, "-m", *options, "--no-browser", f"--port={port}"]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            deadline = time.monotonic() + PATIENCE
            while not _listening(port):
                assert server.poll() is None, (folder / "log").read_text()
                assert time.monotonic() < deadline, (folder / "log").read_text()
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}", path
        finally:
            server.terminate()


def _listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def _write_settings(folder, dark):
    settings = {
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "apputils-extension/themes": {"theme": f"JupyterLab {'Dark' if dark else 'Light'}"},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }
    for name, values in settings.items():
        file = folder / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))

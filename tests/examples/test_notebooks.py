"""Every notebook runs, within Binder's memory, and is stored clean."""

import asyncio
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted(
    path
    for path in (Path(__file__).parents[2] / "examples").rglob("*.ipynb")
    if ".ipynb_checkpoints" not in path.parts
)
# The high-water mark of this process alone; `resource` would include that of its parent.
PEAK_MEMORY = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_is_clean_and_runs(path):
    notebook = nbformat.read(path, 4)
    assert "widgets" not in notebook.metadata
    assert not any(cell.get("outputs") for cell in notebook.cells)
    for cell in notebook.cells:
        for link in re.findall(r"\]\((\S+\.ipynb)\)", cell.source):
            assert (path.parent / link).exists()

    if linux := sys.platform == "linux":
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK_MEMORY))
    client = NotebookClient(notebook, timeout=300, resources={"metadata": {"path": path.parent}})
    with ThreadPoolExecutor(1) as pool:  # Playwright may hold this thread's event loop.
        pool.submit(asyncio.run, client.async_execute()).result()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    if linux:
        assert int(outputs[-1].text) < 500_000

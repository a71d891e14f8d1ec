from pathlib import Path

import nbclient
import nbformat


def test_the_notebook_runs_and_prints_what_it_shows():
    def printed(notebook):
        outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
        return [output.text for output in outputs if output.get("name") == "stdout"]

    notebook = nbformat.read(Path(__file__).parents[2] / "examples/plane_partitions.ipynb", as_version=4)
    shown = printed(notebook)
    nbclient.execute(notebook)
    assert printed(notebook) == shown != []
    assert "image/png" in notebook.cells[-1].outputs[-1].data

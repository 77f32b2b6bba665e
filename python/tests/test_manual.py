"""Runs the manual's training code. The Go tests in docs run every other block."""

import re
import shutil
import subprocess
import sys


def test_each_block_that_imports_gymnasium_runs(root, tmp_path):
    pages = [root / "README.md", *root.glob("docs/**/*.md")]
    blocks = [block for page in pages for block in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)]
    blocks = [block for block in blocks if "import gymnasium" in block]
    assert len(blocks) >= 3
    shutil.copytree(root / "examples/lessons", tmp_path / "examples/lessons")
    for block in blocks:
        subprocess.run([sys.executable, "-c", block], cwd=tmp_path, check=True)

import ast
from importlib.util import resolve_name
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "spacy_chant"
LAYERS = """errors lazy collector files
crf lexicon text sources features prosody pipeline render audio studio training"""


def test_each_layer_imports_only_from_those_before_it():
    rank = {name: index for index, name in enumerate(LAYERS.split())}
    upward = []
    for path in PACKAGE.glob("*/**/*.py"):
        parts = path.relative_to(PACKAGE.parent).parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1])).split(".")
                if module[0] == PACKAGE.name:
                    names = module[1:2] or [alias.name for alias in node.names]
                    upward += [(path, name) for name in names if rank[name] > rank[parts[1]]]
    assert upward == []

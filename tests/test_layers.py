import ast
from collections import Counter
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAYERS = """errors lazy files messages registries
crf lexicon text marks sources features prosody pipeline render audio listening studio training"""
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for package in ("spacy_chant", "spacy_chant_cli", "workflow")
    for path in (ROOT / package).rglob("*.py")
}
TREES = {name: ast.parse(path.read_text(encoding="utf-8")) for name, path in MODULES.items()}


def imports(module):
    """Ours, wherever they stand: in a function or under TYPE_CHECKING too."""
    package = module if MODULES[module].stem == "__init__" else module.rpartition(".")[0]
    found = set()
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            found |= {
                name if (name := f"{source}.{alias.name}") in MODULES else source for alias in node.names
            }
        elif isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
    return found & MODULES.keys()


def test_each_layer_imports_only_from_those_before_it():
    rank = {f"spacy_chant.{name}": index for index, name in enumerate(LAYERS.split())}

    def layer(module):
        return rank.get(".".join(module.split(".")[:2]), len(rank))

    library = [module for module in MODULES if layer(module) < len(rank)]
    assert [(one, other) for one in library for other in imports(one) if layer(other) > layer(one)] == []


def test_no_import_goes_in_a_circle():
    order = TopologicalSorter({module: imports(module) for module in MODULES}).static_order()
    assert set(order) == set(MODULES)


def test_a_class_name_means_one_thing():
    names = Counter(
        node.name for tree in TREES.values() for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1] == []

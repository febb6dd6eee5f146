from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """Imports within a function, and those only for types, count too. A `CycleError` names the circle."""
    graph = grimp.build_graph("spellbayes", "spellbayes_lexicon", "lexicon.build", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("spellbayes_lexicon.corrector") < order.index("spellbayes.cli.check")

from wekatwin import discovery
from wekatwin.schemes.scheme import Scheme
from wekatwin.storage.weka.options import SOURCES


def test_each_source_is_that_of_a_declared_option():
    """Or a renamed option would silently be read as its default."""
    for package in ("wekatwin.learners", "wekatwin.filters"):
        discovery.import_all(package)
    twins = [each for each in discovery.subclasses(Scheme) if "weka_class" in vars(each)]
    declared = {each.short_name(): each.all_options() for each in twins}
    for name, sources in SOURCES.items():
        assert sources.keys() <= declared[name].keys(), name

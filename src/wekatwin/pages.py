"""HTML pages from the package's templates, in which users' text stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined

#: A template's name is its path in the package.
TEMPLATES = Environment(
    loader=PackageLoader("wekatwin", ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)

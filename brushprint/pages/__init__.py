"""Self-contained HTML pages, in which users' text stays text."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from brushprint import __version__
from brushprint.images import jpeg_uri as jpeg_uri
from brushprint.names import display_name


def render(template: str, *, package: str = __name__, **context: object) -> str:
    """Fill a template from `package`'s `templates` folder; any may extend `base.html`."""
    return _environment(package).get_template(template).render(context)


def words(name: str) -> str:
    return name.replace("_made_", "-made ").replace("_", " ")


@cache
def _environment(package: str) -> Environment:
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader(__name__)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        percent="{:.1%}".format, number="{:.4g}".format, words=words, display_name=display_name
    )
    environment.globals["version"] = __version__
    return environment

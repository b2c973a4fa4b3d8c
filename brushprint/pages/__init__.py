"""Self-contained HTML pages, in which users' text stays text."""

from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from brushprint.names import display_name
from brushprint.version import __version__


def render(template: str, *, package: str = __name__, **context: object) -> str:
    """Fill a template from `package`'s `templates` folder; any may extend `base.html`."""
    return _environment(package).get_template(template).render(context)


def words(name: str) -> str:
    return name.replace("_made_", "-made ").replace("non_", "non-").replace("_", " ")


def percent(share: float) -> str:
    """Rounding never turns "few" into "none", or "most" into "all"."""
    if 0 < share < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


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
        percent=percent,
        number="{:.4g}".format,
        words=words,
        display_name=display_name,
        sentence=lambda text: text[:1].upper() + text[1:],
    )
    environment.globals["version"] = __version__
    return environment

"""Pages are written from templates, which escape all text that is put into them."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import jinja2


def render(template: str, /, **values: object) -> str:
    """Fill in a template. Its name is its path in the package, such as "grading/templates/class.html"."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> jinja2.Environment:
    import jinja2  # Most notebooks never write a page.

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__name__.partition(".")[0], "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}  # `tojson` then keeps the order of keys.
    return environment

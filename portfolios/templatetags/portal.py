from django import template
from django.template import Context

register = template.Library()


@register.inclusion_tag("partials/nav_link.html", takes_context=True)
def nav_link(context: Context, name: str, label: str) -> dict[str, str]:
    return {"name": name, "label": label, "path": context["request"].path}

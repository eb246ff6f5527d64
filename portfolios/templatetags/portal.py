from django import template
from django.template import Context
from django.urls import reverse

register = template.Library()


@register.inclusion_tag("partials/nav_link.html", takes_context=True)
def nav_link(context: Context, name: str, label: str) -> dict[str, str | bool]:
    target = reverse(name)
    is_current = context["request"].path.startswith(target)
    return {"target": target, "label": label, "is_current": is_current}

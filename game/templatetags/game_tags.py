from django import template

register = template.Library()


@register.filter
def clock(milliseconds: int) -> str:
    """4:05, or 1:04:05."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

from django import template

from lobby import hours

register = template.Library()

register.simple_tag(hours.usual_hours)

from django import template

from realtime import release

register = template.Library()
register.simple_tag(release.stamp, name="release_stamp")

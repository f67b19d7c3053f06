from html.parser import HTMLParser

from campaign.models import Campaign


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.open = {}, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "option" and "selected" in attrs and self.open:
            self.values[self.open][-1] = attrs["value"]
        if "name" not in attrs or "disabled" in attrs:
            return
        if tag in ("select", "textarea"):
            self.open = attrs["name"]
            self.values.setdefault(self.open, []).append("")
        elif tag == "input" and (attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs):
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on" * ("checked" in attrs)))

    def handle_data(self, data):
        if self.open and self.lasttag == "textarea":
            self.values[self.open][-1] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def untouched(response):
    """What a browser would send for the page's form with nothing changed."""
    fields = _Fields()
    fields.feed(response.text)
    return fields.values


def change_mark(campaign):
    return Campaign.objects.get(pk=campaign.pk).change_mark

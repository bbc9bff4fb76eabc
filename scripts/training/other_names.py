"""Names that are as good as those that the labelled topics came with. Model-labelled."""

from itertools import product

_OTHERS = {
    "NBA": "Basketball",
    "vegan": "Veganism",
    "Computer security": "Cybersecurity",
    "Bitcoin": "Cryptocurrency",
    "soccer": "Football",
}
_EVENTS = {
    "Bohol earthquake": ("Bohol|Cebu|Visayas|Philippines", "earthquake|quake"),
    "Brazil nightclub fire": ("Brazil|Brasil|Santa Maria|Santamaria", "fire|nightclub fire"),
    "Colorado Floods": ("Colorado|Boulder", "floods"),
    "Colorado wildfires": ("Colorado|High Park|Waldo Canyon", "wildfires|fires"),
    "Costa Rica earthquake": ("Costa Rica", "earthquake|quake"),
    "Glasgow helicopter crash": ("Glasgow|Clutha", "helicopter crash"),
    "Guatemala earthquake": ("Guatemala", "earthquake|quake"),
    "LA Airport Shootings": ("LAX|Los Angeles airport|LAX airport|Los Angeles", "shooting"),
    "NYC train crash": ("NYC|Bronx|New York|Metro-North", "train crash|train derailment"),
    "Philippines Floods": ("Philippines|Manila", "floods"),
    "Queensland Floods": ("Queensland|Brisbane|Australia|Bundaberg|QLD", "floods"),
    "Spain train crash": ("Spain|Santiago|Santiago de Compostela|Galicia", "train crash"),
    "Venezuela refinery explosion": ("Venezuela|Amuay", "explosion|refinery explosion|fire"),
}


def other_names(topic: str) -> list[str]:
    if topic in _EVENTS:
        return [" ".join(name) for name in product(*(part.split("|") for part in _EVENTS[topic]))]
    return [_OTHERS[topic]] if topic in _OTHERS else []

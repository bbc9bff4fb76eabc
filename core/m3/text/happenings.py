"""The kinds of happening that are named after their place, in the commonest languages."""

from collections.abc import Collection, Sequence

from m3.text.stems import stem
from m3.text.words import words

_CRASH = """crash crashed accident collision derail derailment accidente acidente incidente unfall
    descarrila descarrilamiento deragliamento déraillement choque estrella kecelakaan катастрофа"""
_COLLAPSE = "collapse derrumbe desabamento crollo effondrement einsturz runtuh обрушение"
_WORDS = {
    "floods": """flood floodwater inundación inundaciones inundação enchente alluvione inondation
        hochwasser baha banjir наводнение 洪水""",
    "earthquake": """earthquake quake aftershock sismo terremoto temblor sisma scossa séisme
        erdbeben lindol gempa deprem землетрясение 地震""",
    "wildfires": "wildfire waldbrand",
    "bushfires": "bushfire",
    "fire": "fire blaze incendio incendie kebakaran sunog yangın пожар 火災",
    "explosion": "explosion blast explosão esplosione ledakan patlama взрыв 爆発",
    "shooting": "shooting shooter gunman tiroteo balacera tiroteio sparatoria fusillade стрельба",
    "bombing": "bombing bomber bombardeo",
    "attack": "attack attentat atentado attentato anschlag теракт",
    "tornado": "tornado tornade",
    "storm": "storm tormenta tempestade tempête sturm",
    "eruption": "eruption erupción erupção eruzione erupsi 噴火",
    "landslide": "landslide mudslide deslizamiento deslizamento frana erdrutsch longsor",
    "avalanche": "avalanche avalancha lawine valanga",
    "protests": "protest protester protesta protesto manifestantes manifestants протест",
    "election": "election elecciones eleições elezioni wahl pemilu выборы 選挙",
    "blackout": "blackout apagón apagão stromausfall 停電",
    "train crash": f"train railway tren trem treno zug kereta поезд + {_CRASH}",
    "plane crash": f"plane airliner jet avión avião aereo flugzeug pesawat самолет + {_CRASH}",
    "helicopter crash": f"helicopter helicóptero elicottero hélicoptère hubschrauber + {_CRASH}",
    "bus crash": f"bus autobús ônibus autocar автобус + {_CRASH}",
    "building collapse": f"building factory edificio prédio immeuble gebäude + {_COLLAPSE}",
    "bridge collapse": f"bridge puente ponte pont brücke + {_COLLAPSE}",
}
"""Each kind, and the words that tell of it. Around a +, a word from each side is needed."""

KINDS = {
    kind: [frozenset(map(stem, words(side))) for side in told.split("+")]
    for kind, told in _WORDS.items()
}
TELLING_STEMS = frozenset(key for sides in KINDS.values() for side in sides for key in side)


def share_telling(kind: str, posts: Sequence[Collection[str]]) -> float:
    """A post is given as its stems."""
    counts = (sum(not side.isdisjoint(stems) for stems in posts) for side in KINDS[kind])
    return min(counts) / max(len(posts), 1)

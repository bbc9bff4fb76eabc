"""A small Wikipedia and some labelled posts, for the tests of the papers' methods."""

from small_wikipedia import import_pages

PAGES = {
    "Microsoft": "'''Microsoft''' is a software company. It makes [[Windows]] and the [[Xbox]].\n"
    "[[Category:Software companies]]",
    "Windows": "'''Windows''' is an operating system by [[Microsoft|MS]]. It runs on the [[Xbox]].",
    "Xbox": "The '''Xbox''' is a console by [[Microsoft|MS]]. It is based on [[Windows]].",
    "Bill Gates": "'''Bill Gates''' founded [[Microsoft]] and launched [[Windows]] and [[Xbox]].",
    "Excel": "'''Excel''' is a spreadsheet by [[Microsoft]] for [[Windows]].",
    "Skype": "'''Skype''' was bought by [[Microsoft]] and came with [[Windows]].",
    "Multiple sclerosis": "'''Multiple sclerosis''' is a disease that strips [[myelin]].",
    "Myelin": "'''Myelin''' sheathes nerves. It is lost in [[Multiple sclerosis|MS]].",
    "Neurology": "'''Neurology''' studies [[myelin]] and [[multiple sclerosis]].",
    "Nerve": "A '''nerve''' has [[myelin]], which [[multiple sclerosis]] damages.",
    "Google": "'''Google''' is a company that runs [[Gmail]] and [[YouTube]].",
    "Gmail": "'''Gmail''' is an email service by [[Google]].\n[[Category:Google services]]\n"
    "[[Category:All articles with unsourced statements]]",
    "YouTube": "'''YouTube''' is a video site by [[Google]].\n[[Category:Google services]]",
    **{
        kind: f"A '''{kind}''' is a kind of video that is common on [[YouTube]]."
        for kind in ("Vlog", "Unboxing", "Supercut", "Mukbang")
    },
    "Good Morning (song)": "\"'''Good Morning'''\" is a song from a musical film.",
    "Colin Firth": "'''Colin Firth''' is an English actor. He starred in [[The King's Speech]].",
    "The King's Speech": "'''The King's Speech''' is a film with the English actor "
    "[[Colin Firth]], who won an Oscar for it.",
    "Volcano": "A '''volcano''' is a vent from which hot lava and an ash cloud erupt.",
    "Mount Etna": "'''Mount Etna''' is a [[volcano]]. Its hot lava and ash cloud close airports.",
    "Stromboli": "'''Stromboli''' is a [[volcano]] that throws up hot lava and an ash cloud.",
    "Chess": "'''Chess''' is a board game. A chess opening leads to the endgame and checkmate.",
    "Gambit": "A '''gambit''' is a [[chess]] opening that gives up a pawn.",
    "Bread": "'''Bread''' is baked from flour. Sourdough bread rises with a starter.",
    "Baker": "A '''baker''' makes [[bread]], such as sourdough bread, in a hot oven.",
}

POSTS = {
    "volcano": [
        "Hot lava is pouring down the mountain tonight",
        "An ash cloud and hot lava closed the airport",
        "Villagers watched hot lava reach the road",
        "The ash cloud above the hot lava grew all day",
    ],
    "chess": [
        "Which chess opening should a beginner learn?",
        "My favourite chess opening lost me a pawn again",
        "She studied one chess opening for a whole year",
        "A sharp chess opening decided the final",
    ],
    "bread": [
        "My sourdough bread finally rose",
        "Fresh sourdough bread with butter for breakfast",
        "How long does sourdough bread keep?",
        "The bakery sold out of sourdough bread by nine",
    ],
}
TEXTS = [text for texts in POSTS.values() for text in texts]
TOPICS = [topic for topic, texts in POSTS.items() for _ in texts]


def import_wikipedia(home):
    return import_pages(home, PAGES)

"""A small Wikipedia for the subjects of the test feeds."""

PAGES = {
    "Formula One": """'''Formula One''' ('''F1''') is the highest class of motor racing. A season is
        a series of [[Grand Prix]] races, in which teams such as [[Scuderia Ferrari|Ferrari]] and
        [[McLaren]] fight for [[pole position]] and make [[pit stop]]s. [[Category:Formula One]]""",
    "F1": "#REDIRECT [[Formula One]]",
    "Formula 1": "#REDIRECT [[Formula One]]",
    "Grand Prix": "A '''Grand Prix''' is a [[Formula One]] race. [[Category:Formula One]]",
    "Scuderia Ferrari": """'''Scuderia Ferrari''' is the oldest [[Formula One]] team, and has won
        many a [[Grand Prix]] against [[McLaren]]. [[Category:Formula One]]""",
    "McLaren": """'''McLaren''' is a [[Formula One|F1]] team, a rival of
        [[Scuderia Ferrari|Ferrari]] at each [[Grand Prix]]. [[Category:Formula One]]""",
    "Pit stop": """In a '''pit stop''', a [[Formula One]] car gets new tyres during a
        [[Grand Prix]]. [[Category:Formula One]]""",
    "Sourdough": """'''Sourdough''' is a [[bread]] that rises by a starter of [[flour]], water and
        wild yeast. [[Category:Baking]]""",
    "Bread": """'''Bread''' is a food baked from a dough of [[flour]] and water. A loaf may be
        raised with [[sourdough]]. [[Category:Baking]]""",
    "Flour": "'''Flour''' is ground grain, for [[bread]] and [[sourdough]]. [[Category:Baking]]",
    "Chess": """'''Chess''' is a board game for two, who move a king, a queen, rooks, bishops,
        knights and pawns, and try to give [[checkmate]]. [[Category:Chess]]""",
    "Checkmate": "'''Checkmate''' ends a game of [[chess]]. [[Category:Chess]]",
    "James Webb Space Telescope": """The '''James Webb Space Telescope''' is an infrared telescope
        in space, which looks at each early [[galaxy]] it can find. [[Category:Astronomy]]""",
    "Galaxy": """A '''galaxy''' is a vast system of stars. The [[James Webb Space Telescope]] has
        seen the oldest. [[Category:Astronomy]]""",
}

"""Broad subjects, each with the labelled topics that fall under it. Model-labelled."""

from scripts.training.posts import Pool, Topics

_TOPICS = {
    "US politics": """joe biden|john kasich|jeb bush|bobby jindal|rick perry|sarah palin|obama
        |kerry|carly fiorina|trump|donald trump|scott walker|bernie sanders|hillary|scotus
        |michelle obama|planned parenthood|Emanuel residency court rulings|Cuomo budget cuts
        |sequestration opinions|healthcare law unconstitutional|Hagel nomination filibustered
        |Detroit EFM Undemocratic|National Parks sequestered|gun advocates are corrupt
        |New York City soda ban blocked""",
    "UK politics": """ukip|tony blair|george osborne|tory|david cameron
        |phone hacking British politicians""",
    "World news": """rahul gandhi|harper|angela merkel|tsipras|erdogan|boko haram|yakub
        |charlie hebdo|Pakistan diplomat arrest murder|Mexico drug war|Haiti Aristide return
        |DPRK Nuclear Test|US behind Chaevez cancer|Iceland FBI Wikileaks
        |Assange Nobel peace nomination""",
    "Middle East": """iran|israel|saudi arabia|Egyptian protesters attack museum
        |Iranian weapons to Syria|Israel and Turkey reconcile
        |Obama reaction to Syrian chemical weapons""",
    "Religion": "islam|muslims|pope|eid|christians",
    "Economy": "US unemployment|Argentina's Inflation|Cyprus Bailout Protests|Personal finance",
    "Cryptocurrency": "Bitcoin|virtual currencies regulation",
    "Football": """juventus|zlatan|arsenal|super eagles|david beckham|chelsea|messi|milan
        |real madrid|barca|2022 FIFA soccer|soccer|Maracana Stadium problems""",
    "Baseball": """white sox|red sox|ryan braun|david wright|david price|kris bryant
        |josh hamilton|baseball""",
    "American football": """tom brady|frank gifford|Super Bowl, seats|making football safer
        |cause of the Super Bowl blackout""",
    "Golf": "paul dunne|tiger woods|dustin johnson|golf",
    "Tennis": "serena|federer|murray|tennis",
    "Motorsport": "Formula One|Kubica crash",
    "Wrestling": """hulk hogan|john cena|dean ambrose|seth rollins|ric flair|randy orton
        |brock lesnar""",
    "Martial arts": "dana white|rousey|conor mcgregor|floyd mayweather",
    "Olympics": "Special Olympics athletes|Thorpe return in 2012 Olympics|Lindsey Vonn sidelined",
    "Basketball": "NBA",
    "Rock music": """paul mccartney|david bowie|fleetwood mac|grateful dead|foo fighters
        |iron maiden|u2|nirvana|ac/dc|kurt cobain|george harrison|White Stripes breakup""",
    "Pop music": """mariah carey|justin bieber|niall|katy perry|beyonce|janet jackson
        |taylor swift|kpop|sam smith|madonna|michael jackson|lady gaga|the vamps|ed sheeran
        |zayn|bee gees|bad blood""",
    "Hip hop": """jay-z|ice cube|kendrick lamar|kendrick|kanye west|frank ocean|nicki
        |chris brown|snoop dogg|Pitbull rapper""",
    "Country music": "zac brown band|jason aldean|eric church",
    "Movies": """thor|star wars|Star Wars|cate blanchett|batman|paper towns|chris evans
        |sharknado|ted 2|jurassic park|jurassic world|ant-man|tom cruise|magic mike xxl
        |harry potter|twilight|release of "The Rite"|Mila Kunis in Oz movie|Oscars snub Affleck""",
    "Television": """teen wolf|seinfeld|hannibal|big brother|game of thrones|Game of Thrones
        |netflix|Downton Abbey actor turnover|The Middle TV show|Keith Olbermann new job""",
    "Celebrities": """caitlyn jenner|kim kardashian|amy schumer|prince george|celebrity DUI
        |Oprah Winfrey half-sister|Kardashian maternity style""",
    "Video games": "dark souls|ps4|xbox|nintendo|minecraft|Minecraft|Pokémon",
    "Anime": "anime|naruto",
    "Smartphones": "t-mobile|ios|moto g|iphone|nokia|galaxy note|ipad|ipod|apple watch|apple",
    "Software": "oracle|windows 10|@microsoft|google|ibm|linux|Web development",
    "Cybersecurity": "Computer security|NIST computer security|Chinese Computer Attacks",
    "Science": "Physics|chemistry|Neuroscience|3D printing for science|anti-aging resveratrol",
    "Space": "solar flare|asteroid hits Russia",
    "Environment": """global warming and weather|reduce energy consumption|water shortages
        |colony collapse disorder|Artists Against Fracking|circular economy initiatives""",
    "Education": "Future of MOOCs|social media as educational tool",
    "Cars": "lexus|bentley|Toyota Recall|Detroit Auto Show",
    "Food": """ihop|dunkin|national ice cream day|national hot dog day|hush puppies meal|vegan
        |Taco Bell filling lawsuit|GMO labeling""",
    "Drinks": "beer|tea|UK wine industry",
    "Fashion": "gucci|nike|Buying clothes online|Victoria's Secret commercial",
    "Travel": "travel|disneyland|venice beach|cruise ship safety|TSA airport screening",
    "LGBT": "gay|pride parade",
    "Earthquakes": "Costa Rica earthquake|Bohol earthquake|Guatemala earthquake",
    "Floods": "Colorado Floods|Queensland Floods|Philippines Floods",
    "Accidents": """Spain train crash|NYC train crash|Glasgow helicopter crash
        |Brazil nightclub fire|Venezuela refinery explosion""",
}
_FAMILIES = {
    "Politics": "US politics|UK politics|World news|Middle East",
    "Sports": """Football|Baseball|American football|Golf|Tennis|Motorsport|Wrestling
        |Martial arts|Olympics|Basketball""",
    "Music": "Rock music|Pop music|Hip hop|Country music",
    "Entertainment": "Movies|Television|Celebrities|Video games|Anime",
    "Technology": "Smartphones|Software|Cybersecurity",
    "Disasters": "Earthquakes|Floods|Accidents",
}


def broad_subjects(pool: Pool) -> dict[str, Topics]:
    """For each broad subject, those of its topics that are in the pool, with their posts."""
    under = {subject: _names(topics) for subject, topics in _TOPICS.items()}
    for family, subjects in _FAMILIES.items():
        under[family] = [topic for subject in _names(subjects) for topic in under[subject]]
    posts = {topic: texts for topics in pool.values() for topic, texts in topics.items()}
    present = {subject: [t for t in topics if t in posts] for subject, topics in under.items()}
    return {subject: {t: posts[t] for t in topics} for subject, topics in present.items() if topics}


def _names(listed: str) -> list[str]:
    return [name.strip() for name in listed.split("|")]

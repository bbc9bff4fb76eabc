"""Words that say nothing of a post's subject. "Fire", "bill" and the like are not among them."""

_GRAMMAR = """
a about above across after again against ago all almost along already also although always am among
an and another any anybody anyone anything anyway are aren around as at away be because been before
behind being below between both but by can cannot cant could couldn d did didn didnt do does doesn
doesnt doing don done dont down during each either else enough even ever every everybody everyone
everything few for from had hadn has hasn have haven having he her here hers herself hes him himself
his how however i id if im in into is isn isnt it its itself ive just least less ll m many maybe me
might mine more most much must my myself neither never no nobody none nor not nothing now of off
often on once only onto or other others our ours ourselves out over own per perhaps quite rather re
really s same shall she shes should shouldn since so some somebody someone something sometimes soon
still such t than that thats the their theirs them themselves then there theres these they theyre
this those though through thus till to too toward towards under unless until up upon ve very via
was wasn we were weren what whatever whats when where whether which while who whom whose why will
with within without wont would wouldn yet you your youre yours yourself ain y
"""
_CHAT = """
ah amp aw bc btw cuz da dm etc fyi gonna gotta ha haha hahaha hey hi hmm huh idk imo lmao lol nah
oh ok okay omg pls plz rn rt smh tbh tho thx u ugh um ur w wanna wow wtf ya yall yay yeah yep yes
yo
"""

STOP_WORDS = frozenset((_GRAMMAR + _CHAT).split())

_GREETINGS = """
afternoon apr aug birthday bless cheers congrats congratulations dec edt est evening feb fri friday
gmt goodnight happy hello jan jul jun mon monday morning nov oct pdt please pst saturday sep sept
sorry sunday thank thanks thu thursday today tomorrow tonight tue tuesday utc wednesday weekend
welcome yesterday
"""
GREETINGS = frozenset(_GREETINGS.split())
"""Posts that share only greetings and dates share no subject."""

SLURS = "bitch cunt fag faggot kike nigga niggas niggaz nigger slut tranny wetback whore"
"""However many posts share one, the sidebar does not say it in its own voice."""

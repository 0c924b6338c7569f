"""What people say to the questions of setting up, besides the answer itself."""

import re

from ledger.language.text import fold

NOTHING = re.compile(
    r"|-|n/a|done|skip(?: it| that)?|no(?:ne|pe|thing|body)?|nah"
    r"|(?:none|nothing|no|nope|nah),? (?:yet|really|special|thanks|for now|one|sponsor|stable|house"
    r"|look|car|job|idea)|(?:\w+ )?(?:do(?:es)?n'?t (?:have|know|need|care)|ha(?:s|ve) no(?:ne)?"
    r"|ha(?:s|ve)n'?t got)\b.*|not (?:yet|sure|really)|unsponsored"
)
EVERYONE = re.compile(
    r"(?:(?:ok|okay|no|nope),? )?(?:(?:that'?s|that is) (?:it|all|everyone|everybody)(?: of us)?"
    r"|everyone|no more|nobody else|just (?:us|the \w+ of us)"
    r"|we'?re (?:all )?(?:here|done|set|ready))"
)
# Before a name, and before a look or a house.
LEAD_IN = re.compile(
    r"(?i)^(?:(?:ok|okay|alright|so|well|and|oh|also|then|plus|we['’]?ve got|we (?:have|got|are)"
    r"|there['’]?s|it['’]?s(?: me)?|i['’]?m|i am|this is|next is|(?:my|his|her|their) name is"
    r"|(?:my|the) \w+ (?:is|are)(?: called| named)?"
    r"|call (?:me|him|her|them)|\w+ of us)[,:]? (?=\S))+"
)
ABOUT_THEM = re.compile(
    r"(?i)^(?:(?:s?he|they|i)(?:['’](?:s|re|m|ve|ll))? (?:(?:is|are|am|has|have|got|with) )*)?"
    r"(?:(?:wears?|wearing|sports|rocks|(?:runs?|races?|rides?) for|sponsored by|from) )?"
    r"|,? please\W*$"
)
AS_SUGGESTED = re.compile(
    r"(?:(?:just|the|keep|use|leave) )*(?:default|standard|usual|normal|same|change|rest|it|that"
    r"|those|these)(?: (?:is|are) (?:fine|good|ok)| please)?"
    r"|whatever(?:'s left| is left)?|what'?s left|(?:the )?leftovers?"
)
IS_FINE = re.compile(r"(?i)(?<=\w) (?:is|are) (?:fine|good|ok|okay)\W*$")
SAME_AS = re.compile(r"(?i)(?:the )?same (?:\w+ )?as (.+?)(?:['’]s)?\W*")
ASKS = re.compile(r"(?i)^(?:wait|hang on|hold on)\b(?!.*\d)|^\w+ \w+ .*\?$")
REMARK = re.compile(
    r"(?i)(?:,| -| because| since) (?!.*(?:\d|\b(?:no|not|or|wait|actually)\b)).*"
    r"|^\D+?,? so (?=.*\d)"
)


def plain(answer: str) -> str:
    return fold(answer).rstrip(".!")

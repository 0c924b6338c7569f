"""Commands in plain words, such as `scratch that` or `let's call it a night`."""

import re
from itertools import product

# Each must be the whole line. A group is carried into the command.
_WISHES = {
    r"(?:delete|remove|drop|erase|cancel|strike)(?: entry| line)? #?(\d+)": "void",
    r"(?:delete|remove|drop|erase) ((?:race|turn) \d.*)": "void",
    r"(?:edit|change|correct|replace)(?: entry| line)? (#?\d+|race \d.*|turn \d.*)": "amend",
    r"(?:edit|change|correct|replace|fix)(?: entry| line)? (#?\d+ .*)": "amend",
    r"oops|whoops|(?:(?:oh|oops|wait|no|sorry|wrong|hang on|my bad)\W+)*(?:take (?:that|it) back|"
    r"(?:undo|scratch|delete|cancel|ignore|forget|scrap|remove) (?:that|it|"
    r"(?:the |that )?last(?: line| one| entry| bit)?)|go back(?: a step| one)?|undo)"
    r"|[^:]*, (?:so )?undo(?: that| it)?": "undo",
    r"(?:re)?title:? (?:to )?(.+)|(?:rename|call) (?:the |this )?(?:campaign|game|season)"
    r"(?: to)?:? (.+)": "title",
    r"(?:(?:start|begin|play) )?(?:a |the )?(?:new|next|another) "
    r"(?:season|game|run|campaign)|play again": "next-run",
    r"for (?:tonight|today|the night|the day|now)|good ?night|night all|(?:good ?)?bye|session over"
    r"|(?:we(?:'ll| will|'re going to)? )?(?:stop(?:ping)?|pause|wrap(?: it)? up|pack(?: it)? up)"
    r"(?: t?here)?|we (?:have|need|got) to (?:go|stop)|save\b.*\bnext (?:week|time)"
    r"|end(?: of)?(?: the)? (?:session|evening|night)|(?:gotta go,? )?see (?:you|ya)\b.*|gotta go"
    r"|(?:(?:gotta go|save|and|n|then)\W+)+(?:quit|exit|stop|close|bye)"
    r"|[^0-9:]*\b(?:stop(?:ping)? t?here|call(?:ing)? it (?:t?here|a day|a night)|gtg|g2g"
    r"|(?:it|done|do|all|enough|finished|off|us|stop(?:ping)?|pause|up|here) for "
    r"(?:tonight|today|now|one night|the (?:night|day|evening))"
    r"|pause (?:the )?game|(?:for|to) bed|going home|pick (?:\w+ )?up next)\b[^0-9:]*": "quit",
    r"(?:(?:no|skip the|without) (?:more |new )?(?:bet|wager|stake|scene|reroll|bond|trade)s?"
    r"\W*(?:or |and )?)+(?:this (?:time|turn|race)|today|tonight|for now)?|no bets? or scenes?"
    r"|nobody (?:bets|bonds|rerolls)"
    r"|\w+ (?:keeps (?:it|them|the 8|(?:his|her|their) (?:dice|roll))|takes the (?:damage|hit)"
    r"|(?:doesn't|won't) reroll|lets it stand|will take the damage)"
    r"|(?:they agree on |make it |do )?(?:\d|two|three|four|six) legs?(?: each)?"
    r"|no money on (?:it|this(?: one)?)": "nothing",
    r"(?!who )\w+ (?:wins|won)(?: it| the race)?": "status",
    r"save(?: the)?(?: game| it)?\??|.*\b(?:remember|saved?) .*\?": "save",
    r"pack ((?:show|list|save)\b.*)": "pack",
    r"(?:table|phones|qr(?: code)?)( free .+| new link| off)?": "table",
    r"packs": "pack list",
    r"(?:how (?:do|can) (?:i|we|you)|how to|help (?:with|me)) (.+)": "help",
    r"\?+|commands|h|-h|--help": "help",
    r"what (?:can|do|should) (?:i|we) (?:type|say|do)(?: now| next)?\??": "help",
}
CHATTER = re.compile(
    r"(?i)^(?:(?:ok(?:ay)?|alright|all right|right|so|well|and|please|let'?s|i think"
    r"|thanks|thank you|cheers|good game|gg|go on(?: then)?|hey|now|um|hm+|quick question"
    r"|can (?:we|you))\b\W*)+|(?:\W+(?:let'?s (?:just )?(?:go|race)|thanks"
    r"|thank you|please|everyone|all|guys|folks"
    r"|good ?night|good game|gg|bye))+\W*$"
)


def wish(text: str) -> str | None:
    plain = text.replace("’", "'").rstrip(".!") or text
    for (pattern, command), words in product(_WISHES.items(), (plain, CHATTER.sub("", plain))):
        if found := re.fullmatch(pattern, words, re.IGNORECASE):
            return " ".join([command, *filter(None, found.groups())])
    return None

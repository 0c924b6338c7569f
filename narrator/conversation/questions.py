"""Questions in plain words, as the commands that answer them. None records a line."""

import re
import shlex

from ledger.language.text import fold
from ledger.language.tokens import PLAYER
from narrator.conversation.wishes import CHATTER
from narrator.presenter import TablePresenter

_ABOUT_THE_RULES = re.compile(
    r"^(?:how (?:do|does|is|are)|what happens|why|when (?:do|does|can)|explain|remind|do(?:es)? )"
    r"|^(?:can|could|may|must|am|are we|is it) (?!.*\b(?:afford|see|show|look|have the)\b)"
    r"|^what(?:'s|s| is| are) (?:an? |the (?:threshold|point of))|\b(?:rules?|allowed|mean)\b"
    r"|^what do(?:es)? (?!th[ie])[\w ]+ do\b|cost to|(?:get into|qualify|to enter)\b"
)
# What a question is about, by the first of these that it mentions.
_TOPICS = {
    r"(?:dice|audit|check|rolls).* race #?(\d+)|race #?(\d+) (?:dice|audit|rolls)": "audit",
    r"(?:end of|won|winner of) the (?:game|season|campaign)|overall|wins? if we": "winner",
    r"still (?:catch|win)|catch up|moneybags": "standings",
    r"\brace #?(\d+)": "recap --race",
    r"(?:session|night|evening) #?(\d+)": "recap --session",
    r"afford": "lookup",
    r"\b(?:odds|chances?|likely|favou?rite|need to)\b": "odds",
    r"race (?:is it )?(?:this (?:week|turn|time)|today)|(?:today|this week)'s race"
    r"|(?:this|for the|show|state of the) race(?! #?\d)": "status",
    r"(?:what|which) (?:race )?(?:cards|mods|cars|jobs) "
    r"(?:are|r|do we|can (?:we|i|you)|exist)\b": "lookup",
    r"(?:who won|did \w+ win) the (?!last|race|latest|previous)\w": "calendar",
    r"(?:last|latest|that|previous) race|did \w+ win|who won (?:the|that)": "last-race",
    r"who won|who(?:'s|s| is) the winner": "who-won",
    r"previously|last time|where were we|catch (?:me|us) up|story so far": "previously",
    r"sched|calendar|fixtures|(?:next|first|1st) (?:races?|g[123])"
    r"|(?:next|first) (?:\w+ race|sprint|mile|medium|long)|coming up"
    r"|upcoming|races? (?:is |are )?(?:next|left)|series"
    r"|(?:what|which)(?: \w+ of)? race": "calendar",
    r"whose (?:turn|go)|who(?:'s|s| is) (?:next|up|left)|who (?:hasn|has not|still|needs)|waiting"
    r"|what(?:'s|s| is)? (?:now|next|owed)|(?:what|which) (?:turn|week|date|month|leg|card|dice|"
    r"stats? (?:for|count))|where are we"
    r"|\bgap\b|how far|(?:has|have) every\w+ (?:gone|had|acted)|can \w+ (?:pick|choose)"
    r"|(?:turns?|legs?|many) (?:is it|(?:are )?left)|status"
    r"|th(?:e|at|is) (?:card|event|course|track)"
    r"|next (?:leg|card)|(?:do|does|should) \w+ (?:roll|need)"
    r"|wh.* prizes?|can \w+ take|who can": "status",
    r"\b(?:history|log|entries)\b": "history",
    r"\bluck(?:y|iest)?\b": "luck",
    r"\b(?:rules|switches|settings)\b": "help rules",
    r"recap|story|summary|what happened": "recap",
    r"ceremony|awards|titles": "ceremony",
}
_OF_EVERYONE = {
    r"standings?|\bscores?\b|scoreboard|leader|winning|\blead|ahead": "standings",
    r"\$|money|cash|rich|rank|points|\bvp\b|respect": "standings",
    r"shop|for sale|buy": "shop",
    r"costs?\b|price|worth|\b(?:mods|cars|vehicles|cards|jobs|deck)\b": "lookup",
    r"sheets?|stats|everyone|everybody|players|drivers|racers": "sheet",
    r"injured|tired|exh|bonds": "sheet",
}
_ABOUT_A_PLAYER = re.compile(
    r"(?:\W|'s|\b(?:sheet|stats?|status|info|money|cash|balance|cars?|garage|mods|skill|respect|vp"
    r"|points|score|exhaustion|bonds|durability|for|of|about)\b)*"
)
_WANTS_ADVICE = re.compile(
    r"^(?:(?:so|ok|and),? )?(?:(?:what|which|where|who|how much)(?: \w+){0,2} )?should\b"
    r"|^(?:any |some |give \w+ )?advice\b|\bbest (?:move|bet)\b.*\?$"
    r"|^is .*\b(?:worth|fair|safe|safely|risky|too tired)\b"
)
_HOW_IT_CAME_OUT = re.compile(
    r"(?:^|, )(?:how|why|y) (?:did|come|has|is|was)\b"
    r".*\b(?:get|got|scored?|win|won|lose|lost|beat)\b"
    r"|^what did .* (?:score|roll)\b|^did .* beat\b"
)
_LOOKING = re.compile(
    r"(?:please |can (?:i|we|you) )?(?:show|list|see|view|look|tell|print|display|open|give me"
    r"|who|what|when|where|which|how|is|are|does|do|did|has|can|should|why|explain|remind|recap|wh?ats?|whos|whose"
    r"|give us|bring up|have a look|whens|wheres|hows|y did)\b"
)


def advice(presenter: TablePresenter, text: str) -> str | None:
    """`should priya reroll?` has all the words of a line, so it is looked for first."""
    if not _WANTS_ADVICE.search(fold(text)):
        return None
    named = presenter.view.history.matcher().line(text).of_kind(PLAYER)
    if not named and fold(text).startswith("is "):
        return "status"
    return f"advise {shlex.quote(named[0].value)}" if named else "advise"


def is_looking(text: str) -> bool:
    return bool(_LOOKING.match(CHATTER.sub("", fold(text))))


def answered_by(presenter: TablePresenter, text: str) -> str | None:
    """Only for a line that says nothing that happened."""
    matcher = presenter.view.history.matcher()
    line = matcher.line(text)
    named, folded = line.of_kind(PLAYER), fold(text)
    is_asked = is_looking(text) or text.endswith("?")
    own = {index for it in named for index in range(it.start, it.end)}
    rest = " ".join(word for index, word in enumerate(line.words) if index not in own)
    who = f"sheet {named[0].value}" if len(named) == 1 else "sheet"
    if named and _ABOUT_A_PLAYER.fullmatch(rest):
        return who
    if _HOW_IT_CAME_OUT.search(CHATTER.sub("", folded)) and presenter.state.races_run:
        return "audit"
    if named and re.fullmatch(r"can (?:race|train|enter|attend)(?: this turn)?(?: \?)?", rest):
        return "status"
    things = any(it.kind in ("mod", "model", "job", "card") for it in line.pieces)
    rules = f"rulebook {folded}" if is_asked and presenter.rules_on(folded) else None
    is_own = things or (named and re.match("how (?:is|are|much)|do(?:es)? .* have", folded))
    is_own = is_own or re.search(r"\b(?:any(?:one|body) (?:have|got)|who has|happened)\b", folded)
    if rules and _ABOUT_THE_RULES.search(CHATTER.sub("", folded)) and not is_own:
        return rules
    if not is_asked and (named or len(line.words) > 3):
        return None
    for pattern, command in (_TOPICS | ({} if named else _OF_EVERYONE)).items():
        if found := re.search(pattern, folded):
            racing = any(it.kind in ("start", "leg", "tiebreak") for it in matcher.owed)
            if racing and found[0] in ("winning", "ahead", "lead", "leader", "score"):
                return "status"
            if command == "calendar" and "fixture" not in matcher.names():
                return "status"
            if found[0] == "need to" and not ("fixture" in matcher.names() or racing):
                return "standings"
            if command == "lookup":
                return f"lookup {text}"
            if command == "calendar" and found[0].startswith(("next", "first", "1st")):
                return f"coming {text}"
            whose = [f'--player "{it.value}"' for it in named[:1] if command == "history"]
            return " ".join([command, *filter(None, found.groups()), *whose])
    if named or not is_asked:
        return who if named else None
    return f"lookup {text}" if things else rules or "unsure" * bool(line.at(0, "ASKING"))

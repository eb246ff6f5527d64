"""Words that place something in the session ahead, or say that it has happened."""

import re

from audits.lexicon import words

TODAY = words(
    r"today(?:'s)?|tonight(?:'s)?|this (?:morning|afternoon|evening|session)(?:'s)?|so far"
    r"|right now|as we speak|as you read|at midday|at the moment|(?:in|during) (?:early|morning"
    r"|afternoon|midday|pre-?market) (?:trad(?:e|ing)|dealings|action)|pre-?market"
    r"|since the (?:open|opening bell|bell)|(?:minutes|moments|an hour|hours) ago"
    r"|(?:after|at|from) the (?:open|opening bell)|in the current session|out of the gate",
    r"今[日天早晚晨夜]|今(?=[開收漲跌])|本日|稍早|剛剛|剛才|方才|截至目前|目前盤中|盤前|早盤|午盤"
    r"|午後|盤中|一開盤|開盤[後以至迄]?|開出後",
)
# Today's news is not today's session, whatever move its title tells of.
OF_THE_NEWS = re.compile("的?(?:「[^」]*」的?(?:新聞|報導)|(?:新聞|報導)[^,「]{0,4}「)")
# These name a part of any session, the last one too.
ANY_SESSION = re.compile(
    r"早盤|午盤|午後|盤中|一?開盤後?|(?:after|at|from) the |so far|right now|at the moment|out of"
)
HAPPENED = words(
    r"rose|fell|gained|lost|climbed|dropped|jumped|slipped|slid|surged|plunged|rallied|tumbled"
    r"|sank|soared|advanced|declined|opened|gapped|closed|ended|finished|settled|traded"
    r"|bounced|rebounded|recovered|reversed|broke|hit|touched|dipped|eased|spiked|sold off"
    r"|[a-z]{2,}(?<!ne)(?<!expect)(?<!schedul)(?<!plann)(?<!bas)(?<!focus)(?<!limit)(?<!advis)"
    r"(?<!recommend)(?<!warrant)(?<!requir)(?<!unchang)ed(?<!eed)|made|had|spent|gave|kept"
    r"|brought|shot|leapt|slumped|shed|moved|edged|pushed|turned|led|saw|came|went|took|got"
    r"|started|began|stepped|drove|lifted|sent|held|ran|was|were|proved|showed|confirmed"
    r"|(?:has|have)(?: already| just)? (?:been|come|risen|fallen|broken|gone|seen|[a-z]+ed)"
    r"|(?:is|are)(?: already| now| currently)? (?:up|down|higher|lower|under way|underway"
    r"|in the (?:red|green)|trading (?:higher|lower|up|down)|(?!going|head|enter|start|com|wait"
    r"|sitt|noth|someth|anyth|interest|watch|hold|trad|look|approach|open|stay|keep|do)[a-z]+ing)",
    r"[上大急收勁飆小微續]漲|[下大急收重暴小微續]跌|[漲跌](?:了|停|幅|逾|近| ?#)|走[高低強弱揚]"
    r"|開[高低紅黑平出]|收[高低紅黑在於報]|收盤? ?#|作收|收盤[價為]|[下重]挫|上揚|勁揚"
    r"|跳空|[急強]拉|[推壓打摜帶][高低]|拉[高抬升]|衝[高上]|殺[低盤]|[跳]水|翻[紅黑]"
    r"|攻上|[爆放]量|湧[入現]|反彈|回[落升檔]|站上|[跌突]破|創下?新?[高低]|觸及|來到"
    r"|表現[強疲亮]|震盪|成交[量熱清]|[紅黑]盤|⟨(?:HIGH|LOW)⟩[摸來到達見曾]|遭|賣壓[湧出沉]"
    r"|買[盤氣][湧進強]|走勢[^,]{0,3}[強弱疲穩揚]|走[揚跌]|[急重]殺|買盤[^,]{0,2}[進湧]"
    r"|(?<![追殺漲])[漲跌揚挫](?![破跌])",
)
# A participle as a passive or an adjective: "no action is needed", "a measured approach".
NOT_A_PAST_TENSE = re.compile(
    r"\b(?:is|are|be|being|an?|the|its|any|no|more|too|stays?|remains?|looks?|keep \w+)(?: not"
    r"| well| best| better| still| [a-z]+ly)? (?:[a-z]+ed|lost|held|made)\b|\bun[a-z]+ed\b"
)
IS_MOVING = words(r"(?:is|are) (?:up|down) #|trading (?:higher|lower)")
ITSELF = words("it (?:trades|opens|behaves)|⟨NAME⟩ (?:trades|opens)")
FOR_NOW = ("so far", "right now", "at the moment")
NEW_VERB = words("and|with|after(?! $)|as|from|that|if|whether|unless|until|once|because")
EARLIER = re.compile("⟨(?:DAY|WEEK|SPAN|DATE)⟩")
ONLY_A_TIME = re.compile(r"(?:⟨\w+⟩|[台美]股|開[盤出]後?|收盤時|中午| ){0,8}.?")
AT_ONCE_MOVED = re.compile(
    "隨即|一路|一度|應聲|旋即|(?:已經?|便|即)[走上下大開翻衝跳]|[漲跌]了|跳空|[上下大急][漲跌] ?#"
)
AS_IT_STANDS = re.compile("⟨DAY⟩|⟨WEEK⟩|前|現價|由於|因|鑑於")
ZH_PAST = re.compile("已|了|隨即|一度|一路|稍早|剛|一開盤就|一早就|⟨(?:HIGH|LOW)⟩|作收|收場")
# One move leads to the next, as in a story: 開低之後一路走弱.
AND_THEN = re.compile("[之以]?後(?:一路|一度|隨即|旋即|持續)")
ADVISES = re.compile(
    "再|才|就|則|的話|不[必用宜要追砍知確重]|也|未[知定明]|或|還是|與否|如何|多少|難[以料說]|仍待"
    "|取決|[先都]當|當[成作]|[別勿莫]|機[率會]"
)
# With nothing to make them past, these are the levels of a plan: 今日站上月線.
CROSSES = re.compile("站上|[跌突]破|觸及|反彈|回|來到|震盪")
OTHER_MARKET_AS_SETTING = words("⟨(?:GSPC|IXIC|DJI|SOX|TWII)⟩|adr|affects?|mood|sentiment", "影響")
# The session itself, said to be under way.
UNDER_WAY = words(
    r"(?:market|⟨INDEX⟩|trading|session|exchange|wall street|new york|taipei"
    r"|stocks) (?:(?:has|have) (?:already |just |now )?(?:opened|begun|started)"
    r"|is (?:now|already) (?:open|under ?way))|session (?:is (?:now |already )?over|has ended)"
    r"|since (?:today's|tonight's|this [a-z]+'s) open(?:ing)?",
    r"(?:已經?|剛剛?)(?:開盤|開出|開[高低])|正在(?:交易|[上下大][漲跌]|走[高低])|現正交易"
    r"|開盤(?:才|不到)?[半一# ]+個?(?:小時|分鐘)就",
)
# Today's move as a thing that exists: "today's rally", 今日的漲勢.
TODAYS_MOVE = words(
    r"(?:today's|tonight's|this (?:morning|evening|afternoon)'s)(?: #| [a-z]+)? (?:gains?|rise"
    r"|rally|jump|surge|drop|fall|decline|loss(?:es)?|sell-?off|slide|bounce|rebound|plunge|advance"
    r"|pop|slump|gap)(?! risk)|today's close (?:of|at|was) #",
    r"今[日天早晚]的(?:(?:走勢|表現)(?:相當|十分|非常|明顯|格外|偏|很)|[漲跌]勢|[漲跌]幅|[上大]漲"
    r"|[下大]跌|長[紅黑])",
)
AHEAD_OF = re.compile(r"\b(?:into|ahead of|before|for|until|by|to|starts|enters|begins)(?: the)? $")
TAIWAN = words(r"taiwan(?:ese)?|taipei|⟨TWII⟩|asian?", "台股|台北|⟨TWII⟩|亞股|台灣")
AMERICA = words(
    r"u\.?s\.?|wall street|new york|american|fed|adr|⟨(?:GSPC|IXIC|DJI|SOX|VIX)⟩",
    r"美股|美國|紐約|華爾街|聯準會|夜盤|(?<![a-z])adr|⟨(?:GSPC|IXIC|DJI|SOX|VIX)⟩",
)

_OPEN = r"(?:open(?:s|ing)?|session|bell|trading|close)"
_ZH_OPEN = r" ?(?:⟨CLOCK⟩|九點半?)? ?[的一]?(?:[台美]股|紐約)?(?:開[盤市高低出]|盤中)"
EVENING_SESSION = words(
    r"tonight(?:'s)?|this evening(?:'s)?",
    rf"(?:今[晚夜]|今[天日]晚[上間]|晚[上間])(?:{_ZH_OPEN}|[若如收的])",
)
MORNING_SESSION = words(
    r"this morning's (?:open(?:ing)?|session|bell|trading)"
    rf"|{_OPEN}(?: [a-z]+| ⟨CLOCK⟩){{0,2}} this morning(?<!close this morning)",
    rf"(?:今[早晨]|今[天日](?:早上|上午)|早上|上午){_ZH_OPEN}|今早[若如]",
)
# The other market's open, given as the moment to act.
WAITS_FOR_OPEN = words(
    r"(?:until|at|after|when|once|through) (?:the )?(?:new york|wall street|u\.?s\.?|taipei"
    r"|taiwan)(?:'s| market)? open(?:s|ing)?",
    r"(?:[美台]股|紐約|台北(?!時間))[^,。]{0,4}開盤後",
)
TOMORROWS_OPEN = words(
    rf"tomorrow(?: morning)?'s {_OPEN}|(?!close tomorrow morning){_OPEN} tomorrow",
    rf"明[日天早晚]{_ZH_OPEN}",
)
TODAYS_OPEN = words(
    rf"(?:today's|tonight's|this (?:morning|evening)'s) {_OPEN}|{_OPEN} (?:today|tonight"
    r"|this morning)",
    rf"今[日天早晚晨夜]{_ZH_OPEN}",
)
YESTERDAY = words(r"yesterday(?:'s)?|last night(?:'s)?", "昨[日天晚夜收]")
FRESH_NEWS = words(
    r"breaking news|just (?:announced|reported|released|unveiled)|(?:today's|latest|fresh"
    r"|overnight) (?:news|headlines?|announcement)|(?:announced|reported|unveiled) "
    r"(?:today|this morning|tonight|⟨DAY⟩)",
    r"(?:最新|今[日天早]|⟨DAY⟩)的?(?:消息|新聞|報導|傳出|宣布|公告)|剛剛?(?:宣布|公布|傳出|發表)",
)
# A part of the session, and a sign that something is over, whatever its verb.
IN_SESSION = re.compile("盤(?![整勢面前])|終場|跳空|鐘[聲響]|交易中|[中上下]午|午後")
IS_OVER = re.compile(
    "已經?(?![不沒無非是有持買進在獲套]|經|上車|接近)|果然|隨即|隨後|應聲|一度|蜂擁|迅速|終場|一路"
    "|[兩三二多數]度|(?<![除為])了(?![解結。;!]|$)"
)
AT_THAT_TIME = re.compile("時|午|一開盤|收盤$|中$")
# Beside a date, these tell of its session, and not of its news or its calendar.
OF_TRADING = words(
    "session|clos(?:e|ed)|rose|fell|gained|lost|opened", "收[盤在高低紅黑場]|[漲跌]|開[高低]|盤勢"
)
# These also stand in conditions with no 若: 開高後一路走強，再加碼.
MAY_SUPPOSE = ("一路", "迅速", "隨即", "隨後", "了")

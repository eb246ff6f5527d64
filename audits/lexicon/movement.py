"""Words for moves, for sides, and for what a figure can be the price of."""

from audits.lexicon import either, words

_EN_UP = (
    r"rose|risen|ris(?:e|es|ing)|gain(?:s|ed|ing)?|climb(?:s|ed|ing)?|advanc(?:e|es|ed|ing)"
    r"|jump(?:s|ed|ing)?|surg(?:e|es|ed|ing)|rall(?:y|ies|ied|ying)|soar(?:s|ed|ing)?|add(?:ed|ing)"
    r"|bounc(?:e|es|ed|ing)|rebound(?:s|ed|ing)?|recover(?:y|s|ed|ing)|increas(?:e|es|ed|ing)"
    r"|pop(?:s|ped)?|leap(?:t|ed)?|spik(?:e|ed)|firmed|tacked on|put on|grew|growth|uptick|run-up"
    r"|(?<!give )(?<!gave )(?<!giving )(?<!given )(?<!coughed )(?<!pulled )up|higher|better|richer"
    r"|firmer|stronger|appreciated|improved|strengthened|in the green|positive|plus|ahead by"
    r"|clawed back|picked up|lift(?:ed|ing)"
)
_EN_DOWN = (
    r"fell|fall(?:s|en|ing)?|drop(?:s|ped|ping)?|declin(?:e|es|ed|ing)|slip(?:s|ped|ping)?"
    r"|slid(?:e|es|ing)?|los(?:t|s|ses|ing|es)|shed(?:s|ding)?|tumbl(?:e|es|ed|ing)"
    r"|dip(?:s|ped|ping)?|plung(?:e|es|ed|ing)|slump(?:s|ed|ing)?|sank|sunk|retreat(?:s|ed|ing)?"
    r"|eas(?:ed|ing)|pullback|pull(?:ed|ing) back|g[ai]v(?:e|en|ing) (?:back|up)|sell-?off|sold off"
    r"|handed back|decreas(?:e|es|ed)|setback|down|lower|worse|poorer|cheaper|weaker|softer|off"
    r"|weakened|softened|skidded|plummeted|crashed|dived|tanked|surrendered|in the red|negative"
    r"|minus|cooled|backed off|erased|wiped"
)
_ZH_UP = (
    r"[上大急收續勁飆小微]漲|漲(?![跌])|上揚|走高|收高|收紅|反彈|回升|上升|攀升|勁揚|走揚|彈升|拉升"
    r"|上攻|大增|[年月]增|成長|增加|升值|走強|[揚升彈攀飆](?![破至到])|多了|添|[往向]上(?![看])|紅"
)
_ZH_DOWN = (
    r"[下大急收續重暴小微]跌(?!破)|(?<!漲)跌(?![破落])|[下重]挫|挫|走低|收低|收黑|回檔"
    r"|回吐|吐回|拉回|回落|下滑|滑落|下降|修正|回跌|[年月]減|衰退|減少|縮水|貶值|走弱|蒸發"
    r"|[滑摔瀉](?![破至到])|[下急重]殺(?![破至到])|少了|[掉退縮](?=了| ?#)|[往向]下(?![看])|黑"
)
MOVE = words(
    f"(?P<up>{_EN_UP})|(?P<down>{_EN_DOWN})", f"(?P<zh_up>{_ZH_UP})|(?P<zh_down>{_ZH_DOWN})"
)
CHANGE = words(
    r"chang(?:e|ed)|mov(?:e|ed)|return(?:ed)?|performance", "漲跌|變動|變化|報酬|表現|累計|累積"
)

EN_ABOVE = (
    r"above|over the top of|over|atop|on top of|ahead of|clear of|north of|higher than"
    r"|(?:premium|superior) to"
)
EN_BELOW = r"below|under|beneath|underneath|short of|shy of|south of|lower than|discount to|behind"
ZH_ABOVE = r"高於|高出|高過|超出|超過|大於|領先"
ZH_BELOW = r"低於|低過|小於|不及|落後"
ZH_RISES_ABOVE = (
    r"站上|站穩|站回|收復|突破|守住|守穩|穩守|守著|越過|攻上|升破|漲破|衝過|衝破|攻克|上穿|登上"
    r"|收上|重返|躍上"
)
ZH_FALLS_BELOW = r"跌破|失守|摜破|跌落|跌穿|下穿|殺破|失去"
ZH_OVER = r"之上|上方|以上|上面|上頭"
ZH_UNDER = r"之下|下方|以下|底下|下面"
SIDE = words(
    rf"(?P<up>{EN_ABOVE}|dearer|higher|lead(?:s|ing)?|exceed(?:s|ing)?|top(?:s|ping)|cushion"
    rf"|premium|overhead|upside)|(?P<down>{EN_BELOW}|cheaper|lower|trail(?:s|ing)?|lag(?:s|ging)?"
    r"|undercut\w*|discount|off|down|downside)",
    rf"(?P<zh_up>{ZH_ABOVE}|{ZH_RISES_ABOVE}|{ZH_OVER}|正乖離|溢價|高(?!達))"
    rf"|(?P<zh_down>{ZH_BELOW}|{ZH_FALLS_BELOW}|{ZH_UNDER}|負乖離|折價|低)",
)
DISTANCE = words(
    r"distance|gap|deviation|premium|discount|stretch(?:ed)?|extended(?! its)|spread",
    "乖離|距離|偏離|差距|落差",
)

# Quantities that are named by ordinary words, which stay in the sentence for other rules to read.
_LABELS = {
    "VOLUME": (
        r"volumes?|vol|(?<!reward )ratio|turnover|participation|(?:trading )?activity|⟨USUAL⟩",
        r"量比|成交量?(?![價在於])|量能|(?<![考衡力儘盡小少])量",
    ),
    "ENTRY": (r"entry|enter|buy(?:ing)? (?:zone|point|level)", "進場[價點區]?|買點|切入點"),
    "TARGET": (r"target|objective|take[ -]profit", "目標價?|停利"),
    "STOP": (r"stop(?:[ -]loss)?", "停損價?|止損"),
    "SUPPORT": (
        r"support|resistance|floor|ceiling|level|hurdle|barrier",
        "支撐|壓力|關卡|防線|頸線|關鍵價",
    ),
    "DIVIDEND": (r"dividends?|payout|distribution", "股息|股利|配息|除息|配發"),
    "REVENUE": (r"revenues?|sales|yoy|year[ -]o(?:n|ver)[ -]year", "營收|年增|年減"),
    "FLOWS": (r"foreign(?:ers)?|institution(?:s|al)|trusts|dealers", "外資|投信|自營商?|法人"),
    "CLOSE": (
        r"clos(?:e|ed|es|ing)(?! to| by)|ended|ending|finish(?:ed|ing)?|settl(?:ed|ing|ement)"
        r"|(?<!target )(?<!entry )(?<!stop )priced?|chang(?:ed|ing) hands|going for"
        r"|fetch(?:es|ed|ing)|last (?:traded?|print|sale|quote)|quoted|went out|last(?=:? #)|px",
        r"收盤|收市|終場|收(?![復斂回益入到])|股價|現價|市價|報價|(?<![財回情預])報(?= ?#)"
        r"|成交[價在於]|結算價|價格|最新價",
    ),
}
LABELS = either(
    "|".join(f"(?P<{name}>{en})" for name, (en, _) in _LABELS.items()),
    "|".join(f"(?P<zh_{name}>{zh})" for name, (_, zh) in _LABELS.items()),
)

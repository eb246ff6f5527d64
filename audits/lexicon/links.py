"""The small words that tie a figure to a quantity, or keep the two apart."""

import re

from audits.lexicon import words
from audits.lexicon.movement import EN_ABOVE, EN_BELOW

# After these, a figure is something that the quantity is compared with, and not its value.
TURNS_AWAY = words(
    r"(?:above|below|beneath)(?! (?:it |that )?at )|under|over|past|beyond|between|from|towards?"
    r"|(?<!runs )through|north|south|versus|vs|against|than|within|inside|and|or|with|reclaim\w*"
    r"|regain\w*|clear\w*|break\w*|broke|test\w*|hold\w*|held|loses|lost|exceed\w*|cross\w*"
    r"|approach\w*|nearing|short|shy|by|range[sd]?|after|following|despite",
    r"[<>≥≤~、;]|高[於出過]|低[於過]|[大小]於|超[過越]|站[上穩回在]|[跌突摜]破|收復|守"
    r"|[由從自與和及或距離]|介於|之間|區間|[逼接靠]近|回測|測試|挑戰|下探|碰|差|還沒|未|受|向|往"
    r"|[上下]方(?!的)|看",
)
# Between a figure and the quantity after it: "# for the MA20", "# 的月線".
LEADS_TO = re.compile(
    r"\)? ?(?:(?:附近|左右|一帶)?(?:的|這個|這條|這道|[則就]?[是為])|\("
    r"|,? ?(?:(?:which )?is (?:where )?|marks |marking |for |on |at )?(?:the|its) )? ?"
)
HAS_A_FIGURE = re.compile(r" ?(?:is |at |of |is at |[:=(為在]|位於)? ?#")
# All that stands between the comma and the figure in "the MA20, now at #".
APPOSITION = re.compile(
    r" ?(?:which (?:is|sits|stands) |now |currently |目前|現在|約|[位落][於在]|來到|[為在是]|at "
    r"|near |around |about )*"
)
AND = r"\)? ?(?:and|[與和及、/]|,) ?(?:its |the )?"
# Between a distance and the line that it is measured from: "# above its MA20".
TOWARDS = re.compile(
    rf"\)? ?(?:or so |or more )?(?:{EN_ABOVE}|{EN_BELOW}|away from|from|off|to|beyond|past|of"
    r"|against|relative to|compared (?:with|to)"
    r"|vs\.?|versus|(?:gap|distance|cushion|upside|downside|premium|discount) (?:to|from|over"
    r"|above|below)) (?:(?:its|the|that|a|rising|falling|recent|both|#) )*"
)
MEASURED_FROM = re.compile("(?:[距離從自由較比]|from(?: its| the)?) ?$")
# "The average is # below the price" and 月線在下方 # look at the close from the line.
OF_THE_PRICE = re.compile(
    r" \w+ (?:than )?(?:the |its |⟨NAME⟩'s? )?(?:last |latest |current |share )?"
    r"(?:price|close|stock|shares|⟨NAME⟩(?!'))"
)
SEEN_FROM_LINE = re.compile(
    rf"^[^⟨]{{0,24}}(?:#{OF_THE_PRICE.pattern}|[比較於出過距離](?:目前的?|最新)?(?:股價|收盤價?"
    r"|現價)[^#]{0,4}#)$|^ ?#? ?[則就還都仍也壓]{0,3}[在位]於?(?:股價)?[上下]方約? ?#$"
)
ARRIVES = re.compile(
    r"(?:\b(?:to|at|from|near|towards?)|[至到在於報]|收) ?(?:about |around |約)? ?$"
)
# A price that is quoted for the stock itself: "Lantern stands at #".
QUOTES = re.compile(
    r"(?:^|\b(?:stands|sits|trades|trading|is|now|currently|stock|shares)(?: now)? |⟨NAME⟩ )at $"
    r"|⟨NAME⟩ ?\(?$"
)
LATEST = words("closed|last|latest|current|⟨DAY⟩", "最新|目前|現價")
COMPARES = re.compile(
    r"(?:above|below|under|over|than|(?:th|side) of|[於上下破過]|不到|未達|[<>≥≤])(?: the| a)? ?$"
)
THRESHOLD = re.compile(
    r" ?(?:以[上下]|之[上下]|[上下]方|的?(?:超[買賣]|過熱|門檻|中[線軸]|關卡|大關|分界|多空)|mark"
    r"|line|level|threshold|midpoint)"
)
MOMENTUM = words(
    "⟨RSI⟩|overbought|oversold|momentum|indicator|oscillator", "超[買賣]|過熱|中線|動能|指標"
)
SWING = words(r"⟨ATR⟩|swings?|range|moves?", "[波振震]")
# Between a verb of moving and its size: "fell by about #".
SIZE_LINK = re.compile(
    r"(?:by|of|about|around|another|a further|nearly|almost|more than|roughly|some|just|only"
    r"|[了掉約達為幅逾近僅]|超過|將近|整整|[ (]){0,6}"
)
# A move of this size is said to be usual.
AS_A_RULE = words(
    r"⟨ATR⟩|typical\w*|average|usual\w*|normal\w*|a day", "平[均常]|通常|一天|每[天日]"
)
# After a size that is its sentence's subject: "# came off the price".
IS_THE_MOVE = re.compile(r" (?:came off|(?:was|has been) (?:added|wiped|erased))\b")
# After a count of what a fund or an index holds.
CONSTITUENTS = re.compile(
    r" (?:[a-z.-]+ ){0,3}(?:companies|stocks|constituents|holdings)\b"
    r"| ?[家檔][^,]{0,4}(?:企業|公司|股)| ?(?:⟨INDEX⟩|指數)"
)
# A figure that only restates the one before: "slipped $5, or 3%".
RESTATES = re.compile(r"(?:or|幅度|約|達|為|by|about| |\()*")
NEXT_THOUGHT = words(
    "and|has|have|is|was|left|leaves|took|after|before|following|despite|with|from", "[、及與和後]"
)
IN_ORDER = re.compile("分別|依序|各為")
# 以 # 的漲幅
OF_A_MOVE = re.compile(" ?的[^,]{0,2}(?:[漲跌]幅|乖離)")
IN_THE_RANGE = words("⟨BAND20⟩|range|band", "區間")
CUMULATIVE = words(
    r"cumulative\w*|recent\w*|lately|total|run|streak|since|from (?:last|⟨DAY⟩)",
    "累[計積]|近[期來日]|這[波段幾陣]|合計|連",
)
OF_USUAL_VOLUME = re.compile(
    r" (?:\w+ )?(?:of|above|below|than|over|under) (?:its |the )?(?:usual|normal|average|⟨USUAL⟩)"
)
# Volume as the setting of a move in price: 量縮下跌 #, "on heavy volume, up #".
VOLUME_AS_SETTING = re.compile(
    r"(?:[漲跌挫收殺摔瀉彈攻]|[上勁]揚|回[檔吐]|拉[回升抬]|走[高低強弱揚]).{0,5}$"
    r"|(?:[帶放爆縮無]量|量[縮增])(?:回落|下滑|滑落|修正|攀升).{0,5}$|\bon [a-z ]{0,20}volume"
)
# These leave a line behind for the move that led there: "at its low after a # plunge".
LEADS_TO_A_MOVE = re.compile(r"\b(?:after|following|despite|on|with|thanks to)(?: \S+){1,3} $")
SHARE_OF_PRICE = words("of", "股價|收盤|[佔占]")
BESIDE_THE_INDEX = words("⟨NAME⟩|stock|shares", "股價|[於贏隨跟逆]")
TRADED = words(
    r"(?P<up>bought|buy\w*|inflows?)|(?P<down>sold|sell\w*|outflows?)",
    "(?P<zh_up>買)|(?P<zh_down>賣)",
)
OF_A_PORTFOLIO = words(
    "portfolio|capital|position|holding|stake|allocation|account|cash|your",
    "資[產金]|部位|持股|[比權]重|本金|現金|減碼|加碼|配置|投入|[加減賣砍](?=掉? ?#)",
)
SUPPOSES = words(
    r"would|could|might|even an?|an? # (?:[a-z]+ ){1,2}from here",
    "即使|就算|哪怕|縱使|再[漲跌]|動輒|不(?:足為奇|奇怪|意外)|[屬算是]正常|難免",
)
AS_IT_WAS = words("⟨DAY⟩|⟨WEEK⟩|already|(?:after(?: an?)?|this|that|the|its) #", "已")
ROUND_NUMBER = words(
    "round|psychological|# (?:mark|handle|threshold|club)",
    "整數|大關|心理|# ?(?:的?關[卡口前]|字頭|俱樂部|的?門檻)",
)
# The figure is the distance between two things, and the value of neither.
MIDDLE = words("midpoint|middle|halfway", "中[點間線軸央]")
SPANS = words("width|wide|spread|apart|midpoint|middle", "相[差距]|差距|價差|寬度?|落差|中[點間央]")
BOUND = words(
    "(?P<up>more than|at least|(?<=by )over) #|(?P<down>within|less than|(?<=by )under) #",
    "(?P<zh_up>(?:逾|超過|至少) ?#|# ?以上)"
    "|(?P<zh_down>(?:不到|不足|未滿)(?: ?⟨USUAL⟩的?)? ?#|# ?[以之]內)",
)
# Before a size, these say "more than" or "less than", and not on which side of a line it lies.
HEDGES_A_SIZE = re.compile(r"(?:超過|(?:by|to|is|of) (?:just )?(?:over|under)) ?$")
# The price has gone through the line that follows: "past the MA20 to #".
PASSES = words(r"past|through|beyond|across|(?:reclaim|regain|clear)(?:s|ed|ing)?")
# A close is set against this level: 收在 # 以下.
BEYOND = re.compile(" ?(?:[以之][上下]|[上下]方)")
SCALE = words("score|scale|gauge|⟨RSI⟩", "分數|滿分|之間|指標")
# 漲幅縮小到 #: the noun gives the direction, and the verb only says how it has changed.
MOVE_CHANGES_TO = re.compile("([漲跌]幅)[^#]{1,6}[到至為剩]約? ?$")
# "Both averages lie # lower" looks at the close from the line.
LINE_LIES = re.compile(
    r"(?: at #)?,? (?:is|are|lies?|sits?|stands?|remains?)(?: [a-z]+){0,2} (?P<figure>#) (?:lower"
    r"|higher|overhead|(?:below|above|beneath)(?=[,.;]| and))"
)
# A move that is measured from a line, and over no period.
FROM_SOMEWHERE = words("from|off|short|shy", "[從自距離較比]")
FALLS_SHORT = re.compile(" (?:(?:short|shy|against|versus)\\b|(?:above|below|over|under) $)")
ENDS_UP_AT = re.compile(r"(?:\bto(?: reach)?|[至到]) ?(?:about |around |約)? ?$")
POINTS = re.compile(" ?(?:點|points?)")
# "Lost # on rising volume" tells of something else after the figure.
ASIDE = words("on|as|amid|against|into")
# An article opens a new phrase, which no earlier verb gives a direction: "undid a # slide".
NEW_PHRASE = re.compile(r"\b(?:an?|the|its|that|this) $")
HOVERS = words(r"cling\w*|hover\w*|knocking|in sight|straddl\w+", "徘徊|貼|逼近|差|距")
LOSES = words("lost|losing|loses")
MOVED_TO = re.compile("⟨DAY⟩|(?<![由從自] )(?<!from )# ?(?:higher |lower )?(?:to|[至到])")
# Before a line, these make it the thing that the close is compared with.
SETS_AGAINST = words("from|to|against|than|versus|vs", "[距離從自由較比與和對於]")
HIGHER_OR_LOWER = re.compile(" (?:higher|lower)\\b")
# The words between the two ends of a range of prices.
UP_TO = re.compile(" ?(?:[至到~-]|to|and) ?")

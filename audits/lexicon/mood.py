"""Words that say whether a clause states something, or only supposes, plans or denies it."""

import re

from audits.lexicon import words

SENTENCE_END = re.compile(
    r"(?<=[。!?;])|(?<=\.)(?<!\bvs\.)(?<!inc\.)(?<!u\.s\.)(?<!approx\.)(?= |$)"
)
CLAUSE_END = re.compile(
    r"[,:—|]| - |\b(?:(?<!anything )(?<!nothing )(?<!all )but|while|whereas|although|though"
    r"|so(?! far| long)|because|which)\b|但|不過|而(?!非|不是|言|已)|因此|所以"
)

# A condition, which governs the rest of its sentence.
CONDITION = words(
    r"if|unless|until|till|(?<!\bat )once|(?:as|so) long as|provided|providing"
    r"|in case|in the event|suppose|assuming|whenever|^should|^were|barring"
    r"|when(?! (?:the market|⟨INDEX⟩|trading|new york|taipei|wall street))",
    r"若|如果|假如|假使|假設|一旦|倘|只要|除非|萬一|要是|如(?=[能有跌站收股出遇再未無果])"
    r"|直到|改變(?:看法|判斷|想法|立場)|條件[是有為]|反之|相反地|只有(?=[^#]{0,20}才)"
    r"|(?<![均相對平同中])等(?![於級同])|(?<![看對期])待|[每當]當?(?=股價|收盤)",
)
# What is yet to be seen, wished for or planned, within one clause.
UNREAL = words(
    r"whether|should|would|could|may|might|will|'ll|can|must|needs?|wait(?:ing)?"
    r"|watch(?:ing)?|look(?:ing)? for|let(?:'s)?|before|expect|risks? (?:of|is)"
    r"|chance|hop(?:e|ing)|want|aim|requires?|(?:up|down)grad(?:e|ing)"
    r"|(?<!continues )(?<!continue )(?<!continued )to (?!(?:close|finish|end) at #)(?:be|see"
    r"|get|go|stay|hold|keep|remain|close|move|break|climb|rise|fall|drop|slip|turn|lift|push"
    r"|reclaim|regain|confirm|become|form|start|call|signal|mark|resume|finish|end|trade|carry)"
    r"|(?:a|one|any|another|the first|on|no)(?: (?:[a-z-]+|⟨DAY⟩)){0,2} (?:close|break"
    r"|breakout|breakdown|move|drop|fall|dip|slip|slide|push|return|rise|finish|climb|recovery"
    r"|rebound|pullback|bounce|rally|reading|turn|shift|loss|cross|retreat)(?! of #| at #)"
    r"|(?:closes|dips|breaks|moves|pullbacks|rallies) (?:above|below)"
    r"|^(?:close|break|fall|drop)(?= (?:back )?(?:above|below|under))"
    r"|^(?:reassess|rethink|review|reconsider|revisit|exit|sell|buy|add|trim|cut|reduce|get|turn|go"
    r"|stay|keep|hold|remain|bullish|bearish|cautious|constructive)|stops?|trigger|set|placed?|use"
    r"|treat|potential(?:ly)?|possibl[ey]|likely|whatever|regardless|no matter|ideally|preferably"
    r"|only(?! #| just| slightly| a (?:little|touch|shade)| about| [a-z]+ly)|see|about to"
    r"|threaten\w*|tr(?:y|ying|ies)",
    r"能否|是否|可否|會否|能不能|有沒有|可能|恐|將(?!近)|(?<![機社])會|可望|有望|有機會|需|須"
    r"|必須|觀察|留意|注意|提防|小心|慎防|防|期待|預期|預料|即使|就算|無論|不論|不管|縱使|哪怕"
    r"|嘗試|試圖|挑戰|(?<![動量可才功])能(?![量源])|(?<![主重只])要|想|關注|盯|先|前提|唯有"
    r"|(?<![值獲取使記覺顯漲跌守])得(?![到出])|再看|確認|建議|可(?![見口惜是])|應|宜|停損|止損|日後"
    r"|之後|後續|未來|接下來|屆時|[把以](?![上下及]| ?#| ?$)|一旦|才|隨時|風險[在是為]|條件|目標"
    r"|不排除|看$|^往[上下]",
)
# What follows a Chinese verb that is a condition with no 若: 跌破月線再檢討.
THEN = re.compile(
    r"再|才|就|則|便|即(?!使)|(?<![同小])時|[之以]前|前$|^ ?前|改[為採中]|的話|(?<!機)會|將|可"
    r"|應|宜|恐|須|需|與否|視為|為|是|風險|不破|(?<![上下多空])方|之?後|停損|出場|減碼|偏[多空]"
    r"|轉[強弱多空中為積保]|[上下]看"
)
THEN_NEXT = re.compile(
    r" ?[^,]{0,6}?(?:就|再|才|(?<![價量比線能日⟩#])(?<![⟩#] )則|便|即(?!使)|(?:看法|判斷)(?:[可改]"
    r"|轉[為中]|[上下]調)|代表|意味|視為|將|恐|會)| ?(?:可|應|宜|建議|請|須|需|[是算為])"
)
EN_THEN = re.compile(
    r"\b(?:would|could|might|will|should|need(?:s|ed)?|required|missing|lacking)\b"
)
# What pins a clause to the present or the past.
REAL = words(
    r"is|are|was|were|has|have|remains?|sits?|stands?|stays|now|currently|already|still|closed"
    r"|ended|finished|⟨DAY⟩",
    r"已|目前|現在|現價|仍|依舊|依然|⟨DAY⟩|最新|剛|(?<![除為])了|正式|雙雙|成功|#",
)
NEGATION = words(
    r"not|[a-z]+n't|cannot|no|never|neither|nor|without|hardly|barely(?= any)|nothing|nobody|none"
    r"|far from|rather than|instead of|fail(?:s|ed|ing)?|(?:yet|still) to|unable|avoid(?:ing)?"
    r"|little|lacks?|lacking|absent|too (?:early|soon|late)|premature|against|resist|refrain"
    r"|hold off|nowhere|den(?:y|ies|ied)|seldom|rarely",
    r"不(?![過少錯斷僅但只論管小妨如遠輕差計])|未(?!來)|沒|無(?![論疑])|非(?!常)"
    r"|(?<![特分個區類級性差])別(?!人)|勿|莫|毋|難|避免|切忌|缺乏|只?[欠缺]|暫[緩停]|禁|[優勝]於"
    r"|勝過",
)
# A rule of thumb, which says nothing of this stock.
GENERALITY = words(
    r"often|usually|typically|tends?|rarely|seldom|generally|normally|sometimes|always"
    r"|by definition|in general|can",
    r"往往|通常|常[常有見會]|經常|多半|一般|容易|總是|難免|所謂|不(?:稀奇|罕見|奇怪|意外)"
    r"|[是屬]常態",
)
THEN_SOON = re.compile("[^#]{0,10}(?:再|才|就|則|的話)")
THEN_AT_ONCE = re.compile("[^#]{0,4}(?:就|才|再|則|即|便|時|的話|[之以]?前|可|宜|應)")
# What follows is a threshold: "the case for buying starts above the MA20".
BEGINS_THERE = re.compile(r"(?<!\bit )\b(?:starts|begins|improves|changes|weakens) $")
WHILE = re.compile("前|時|的話|就|則")
ALREADY = words("already|has|was", "已|目前")
HAS_BEEN = re.compile("已|目前|仍|⟨DAY⟩|了")
BACK_TO_FACT = words("but|now|currently|already|closed", "目前|已經|現在|但")
PLAIN_DENIAL = re.compile(
    r"(?:(?:is|has)(?: still)? not(?: yet)?|no longer|(?:[尚仍還並]未能?|還沒有?)"
    r"(?:進入|達到?)?) ?$"
)
# A clause that goes on with the one before, in its mood.
GOES_ON = re.compile(r"(?:且|並且?|或|同時|以及|or )")
# Beside a line, these tell at what price the view would change: "cautious below the MA20".
A_STANCE = re.compile(
    r"(?:\b(?:call|stance|view|bias|case|rating|outlook)\b"
    r"(?![^#]*\b(?:with|as|since|given|that|stock|shares|price)\b)[^⟨]*|\b(?:bullish|bearish"
    r"|cautious|neutral|positive|negative|constructive|defensive|(?:up|down)grad\w+|add(?:ing)?"
    r"|buy(?:ing)?|sell(?:ing)?|trim(?:ming)?|reassess|reconsider|exit)(?: only| again| ⟨WEEK⟩)? )$"
)
ALMOST = re.compile(r"\b(?:almost|nearly|virtually|practically) $|幾乎.{0,3}$")
# "Over the MA20 it turns bullish", and "one above the MA50 means a recovery".
FRONTED = re.compile(r"(?:(?:and|or|then|back|one|anything|anywhere) )*")
THEN_THE_VIEW = words("it|we|i|call|view|stance|bias|case|means|becomes|turns|opens|ends|restores")
OR_THEN = re.compile(r", (?:or|and) [^;]*\b(?:would|could)\b")

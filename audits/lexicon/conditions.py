"""Words for the state of a chart: momentum, volume, structure and extremes."""

import re

from audits.lexicon import words
from audits.lexicon.movement import (
    EN_ABOVE,
    EN_BELOW,
    ZH_ABOVE,
    ZH_BELOW,
    ZH_FALLS_BELOW,
    ZH_RISES_ABOVE,
)

OVERBOUGHT = words(r"over-?bought|overheated", "超買|過熱")
OVERSOLD = words(r"over-?sold", "超賣|超跌")
# Around "overbought", these speak of the threshold, or of a state that is past or not yet reached.
NOT_IN_IT_BEFORE = re.compile(
    r"\b(?:from|out of|off|left|leaving|exit\w*|between|below|under|above|shy|short|clear of"
    r"|(?<!⟩ )signals?|marks?|defines?|counts? as|than|room|towards?)\b[^#]{0,24}$|[從自由離]|脫"
    r"|解除|消化|修正"
    r"|擺脫|結束|扭轉|之間|介於|[高低]於[^#]*$|距"
)
NOT_IN_IT_AFTER = re.compile(
    r"^[ -]?(?:threshold|line|mark|cutoff|boundary|does|is |are |isn't|or |and over)"
    r"|^區?的?(?:線|門檻|標準|界線|[還尚仍]有|邊緣|之前|前|與|或|不[代等是]|並不|時)"
    r"|^[^,]{0,5}(?:不[大高重]|有限|[並還尚仍][不未沒]|談不上)"
    r"|^[^,]{0,6}(?:解除|消[退除化失散]|[緩化]解|[紓舒]緩|降溫|退燒)"
    r"|^ (?:[a-z]+ ){1,3}(?:eased|faded|passed|cleared|unwound|gone|worked off)"
)
SHORT_OF_ZONE = re.compile(
    r"(?:\b(?:short of|shy of|clear of|far from)(?: being| the)? |[談稱算]不上)$"
)
# Short of a zone, only these leave no doubt that the RSI is said to be in it.
FLATLY = re.compile(
    r"(?:\b(?:is|are|remains|looks|now|already|in|into|entered|signals|shows"
    r"|indicates)(?: [a-z]+ly)? |^|已[^,]{0,4}"
    r"|[處屬位]於?|呈現?|嚴重|明顯|顯示[^,]{0,4}|(?<![就要快將])[進落陷]入)$"
)
NEARLY = words(
    r"near(?:ing|ly)?|approach\w+|close to|almost|edg\w+|verg\w+|border\w+|flirt\w+",
    "[接逼靠臨將]近|趨近|瀕臨|邁向|略|稍|偏|近",
)

_VOLUME = r"(?:volumes?|turnover|participation|trading(?: activity)?|activity)"
_IS = (
    r"(?: (?:in ⟨NAME⟩|⟨DAY⟩|in the ⟨DAY⟩|was|is|has|been|ran|came in|remain(?:s|ed)|stayed|very"
    r"|unusually|notably|well|far|quite|fairly|also|exceptionally|much))*"
)
HEAVY_VOLUME = words(
    r"(?:heavy|heavier|high|higher|strong|huge|large|heightened|massive|elevated|surging|record"
    r"|big|robust|brisk|swelling|expanding|above[ -](?:average|normal)|outsized|explosive|enormous"
    r"|hefty)(?:-than-\w+)?(?: trading)?[ -](?:volumes?|turnover)|(?:heav(?:y|ily)|active|busy"
    rf"|hectic|brisk) trad(?:e|ing|ed)|{_VOLUME}{_IS} (?:surg\w+|spik\w+|soar\w+|jumped|exploded"
    r"|swelled|ballooned|doubled|expanded|heavy|heavier|high|strong|elevated|brisk|busy|busier|huge"
    r"|picked up|above (?:its |the )?(?:average|normal|usual|⟨USUAL⟩))|(?:surge|spike|jump|burst"
    r"|explosion|flood|pick-?up|rise|increase|swell) (?:in|of) (?:trading )?(?:volume|turnover)",
    r"[爆放帶]出?[大巨天]?量|[巨天]量|[出現見的是]大量(?![買賣下])|量增|(?:成交量?|量能|交投|買氣"
    r"|量)(?:[比較] ?(?:⟨USUAL⟩|平[常日時均]))?[也已則並呈見現 ]{0,2}(?:明顯|顯著|遠遠?|大幅|同步"
    r"|急遽|急速|異常|相當|十分|非常|持續)?(?:暴增|激增|大增|放大|擴大|擴增|爆[出發增]|倍增|增溫"
    r"|熱絡|活絡|旺盛|湧現|飆升|增加|(?:[高大]於|超[過出]) ?(?:⟨USUAL⟩|(?:⟨SPAN⟩|近[月期]的?)?平)"
    r"|[比較](?:⟨USUAL⟩|平[常日時均])[多大高])",
)
LIGHT_VOLUME = words(
    r"(?:light|lighter|thin|low|weak|muted|quiet|subdued|shrinking|anemic|anaemic|meagre|meager"
    r"|sparse|below[ -](?:average|normal))(?:-than-\w+)?(?: trading)?[ -](?:volumes?|turnover)"
    rf"|(?:thin(?:ly)?|quiet|light(?:ly)?|sleepy) trad(?:e|ing|ed)|{_VOLUME}{_IS} (?:dried|drying"
    r"|shr[au]nk|thinned|collapsed|evaporated|dwindled|contracted|faded|light|lighter|thin|thinner"
    r"|low|quiet|muted|subdued|weak|below (?:its |the )?(?:average|normal|usual|⟨USUAL⟩))",
    r"量縮|縮量|窒息量"
    r"|(?:成交量?|量能|交投|量)(?:[比較] ?(?:⟨USUAL⟩|平[常日時均]))?[也已則並呈見現 ]{0,2}(?:明顯"
    r"|顯著|大幅|同步|急遽|急速|極度|相當|十分|非常|持續)?(?:萎縮|急縮|縮[小減]|不足|清淡|冷清"
    r"|低迷|銳減|大減|急凍|稀少|(?:[低小]於|還?不[及如到]) ?(?:⟨USUAL⟩|(?:⟨SPAN⟩)?平)(?![^,]{0,3}#)"
    r"|[比較](?:⟨USUAL⟩|平[常日時均])[少小低])",
)

_TREND = (
    r"(?:structure|trend|chart)(?: (?:for|in|of) ⟨NAME⟩)?"
    r"(?: (?:is|remains|stays|points|has turned|turned|therefore|still|now|firmly|clearly|pointing"
    r"|counts as|:))+"
)
_ZH_TREND = (
    r"(?:結構|趨勢|格局|架構|型態)(?:上|[仍已也還則]|依[然舊]|維持|屬於?|歸類為|[是為呈]|轉為?"
    r"|明[顯確]|持續|:| )*"
)
UPTREND = words(
    r"up-?trend|(?:upward|rising|bullish) (?:trend|structure)|trending (?:up(?:wards?)?|higher)"
    rf"|{_TREND} (?:up(?:wards?)?|bullish|rising)",
    r"(?:標準|典型|明[確顯])的?多頭(?!排列)|多頭(?:結構|格局|趨勢|架構|走勢|型態)"
    rf"|上[升漲行](?:趨勢|結構|格局|軌道)|{_ZH_TREND}(?:向上|多頭|往上|上升)",
)
DOWNTREND = words(
    r"down-?trend|(?:downward|falling|bearish) (?:trend|structure)|trending (?:down(?:wards?)?"
    rf"|lower)|{_TREND} (?:down(?:wards?)?|bearish|falling)",
    r"(?:標準|典型|明[確顯])的?空頭(?!排列)|空頭(?:結構|格局|趨勢|架構|走勢|型態)"
    rf"|下[降跌行](?:趨勢|結構|格局|軌道)|{_ZH_TREND}(?:向下|空頭|往下|下降)",
)
SIDEWAYS = words(
    rf"range-?bound|{_TREND} (?:a range|range|sideways|flat)|(?:is|remains|stays)(?: still)?"
    r"(?: trading| stuck)? in a (?:sideways )?range|sideways (?:structure|trend)",
    rf"盤整(?:結構|格局)|{_ZH_TREND}(?:盤整|區間|橫盤)|(?:屬於?|處於)(?:區間)?(?:盤整|整理)",
)
LEANS_UP = words(zh=rf"{_ZH_TREND}偏多")
LEANS_DOWN = words(zh=rf"{_ZH_TREND}偏空")
BULLISH_ORDER = words(
    r"bullish(?:ly)? (?:order|align\w+|stack\w*)|golden cross", "多頭排列|黃金交叉"
)
BEARISH_ORDER = words(
    r"bearish(?:ly)? (?:order|align\w+|stack\w*)|death cross", "空頭排列|死亡交叉"
)
ORDER = re.compile(f"{BULLISH_ORDER.pattern}|{BEARISH_ORDER.pattern}")
TREND_IS = re.compile(f"{_TREND}|{_ZH_TREND}|is|remains|stays|trending|range-?bound|屬|處於")
IS_IN_TREND = re.compile(
    r"(?:\b(?:in|is|are|remains?|shows?|forms?|formed|made|with|keeps?|extends?|extended|its)"
    r"(?: an?| the| its)?(?: [a-z]+){0,2} |(?:[呈屬是為現成]|[處屬]於|維持|保持|延續"
    r"|站穩)[^,]{0,4})$"
)
TREND_HOLDS = re.compile(
    r"(?: (?:in|for|of) ⟨NAME⟩)?(?:[ .。;!]*$| (?:is |remains |looks |stays )(?:still |very )?"
    r"(?:intact|unbroken|sound|firm|strong|healthy|solid|clear|holding|in |well|alive|under ?way)"
    r"| (?:holds|continues|persists|remains|has (?:formed|resumed)|and)\b|[之底]?[下中裡]|的"
    r"|[已也仍還則依然舊相當十分持續 ]*(?:完[整好]|明[確顯]|清[楚晰]|穩|良好|延續|維持|確立"
    r"|成[形立]"
    r"|形成|在|不[變改]|未[變改解止破]|沒有?[改變]|無虞|強))"
)
# Around a trend's name, these speak of another horizon, or of one that is over or yet to form.
OTHER_TREND_BEFORE = words(
    r"long(?:er)?[ -]term|broader|medium[ -]term|short[ -]term|earlier|previous|prior|former|after"
    r"|from|out of|ended|end of|broke|broken|revers\w+|start of|into|between|than|or|for(?= an? $)"
    r"|confirm\w*|⟨(?:INDEX|GSPC|IXIC|TWII|SOX)⟩|sector|(?:missing|lacking|needed|awaited) is",
    r"長[期線]|中[期線]|短[期線]|先前|之前|原[本先有]|[從自由]|脫離|擺脫|結束|扭轉|破壞"
    r"|跌破|(?<![已經])轉[為成向入]|(?<![已經])形成|確立|重[回返啟]|恢復|或|還是|族群"
    r"|⟨(?:INDEX|GSPC|IXIC|TWII|SOX)⟩|[缺欠差]的[只就]?是",
)
OTHER_TREND_AFTER = re.compile(
    r"^[^,]{0,8}(?:不成立|[過太尚還]早)|^ (?:is |has |was )?(?:over|ended|broken|not|no longer"
    r"|yet to|does|isn't|needs|requires|or )|^[已也仍還則並 ]*(?:時|或|與|尚未(?:成|形|確)"
    r"|[還並]?[沒未]有?(?:成|形|確)|未[成形確]|遭|被|受到?(?:破壞|考驗|挑戰)|瓦解|結束|告終|不再"
    r"|鬆動|破壞|轉|才|能否|是否|需|須|的條件|不[代等成])"
)

_EXTREME = r"⟨(?:HIGH|LOW)\d+⟩"
NEW_EXTREME = words(
    r"(?:new|fresh|record) (?:⟨(?:HIGH|LOW)\d*⟩|highs?|lows?)|all-time (?:high|low)"
    rf"|(?<=#, )(?:its|a) {_EXTREME}(?=[.,]| and )|(?:(?:closed|ended|finished) at|hit|set|made"
    rf"|reached|notched|sank to|marking) (?:a|its) {_EXTREME}(?! (?:of|at))",
    r"(?:創下?|刷新|改寫|寫下)[了出]? ?(?:⟨(?:HIGH|LOW)\d*⟩|(?:波段|歷史|近期)?新[高低])"
    rf"|收在 ?{_EXTREME}(?! ?[#(之以上下附])",
)
OF_A_YEAR = re.compile("52|all-time|record|歷史")
NEAR_EXTREME = words(
    r"(?:(?:is|sits|trades|closed|ended|finished) (?:near|close to)|just (?:under|below|above"
    r"|shy of|off)|pressing (?:on|against)|within reach of) (?:its|the) ⟨(?:HIGH|LOW)\d+⟩",
    r"(?:逼近|緊貼|貼近|接近) ?⟨(?:HIGH|LOW)\d+⟩",
)
# A move that is said to have happened, with no figure.
MOVED = words(
    r"(?P<up>rose|gained|climbed|advanced|rallied|jumped|surged|(?:closed|ended|finished)"
    r"(?: the ⟨DAY⟩)? (?:higher|up)|(?:is|was) up)|(?P<down>fell|dropped|declined|slipped|slid"
    r"|tumbled|plunged|sank|lost ground|(?:closed|ended|finished)(?: the ⟨DAY⟩)? (?:lower|down)"
    r"|(?:is|was) down)",
    r"(?P<zh_up>[上大收]漲|收[紅高]|走高|上揚|漲停|勁揚)|(?P<zh_down>[下大收]跌|收[黑低]|走低"
    r"|[下重]挫|跌停|下滑)",
)
PART_OF_A_MOVE = words(
    "intraday|early|before|after|then|sector|peers|between|short|within|inside",
    "盤中|一度|早盤|開[高低盤]|後|[美台類]股|族群",
)
SURGE = re.compile("[爆暴激巨天倍]|surg|spik|soar|explo|huge|massive|doubl")
RSI_AGAINST = re.compile(
    rf"⟨RSI⟩[^⟨;]{{0,40}}?(?P<claim>(?:(?P<up>\b(?:{EN_ABOVE}|past|(?:is|now) through)|{ZH_ABOVE}"
    rf"|{ZH_RISES_ABOVE}|>)|\b(?:{EN_BELOW})|{ZH_BELOW}|{ZH_FALLS_BELOW}|<)(?: the| its|中線"
    r"|[ 了]|(?:over(?:bought|sold)|neutral|threshold|line|level|mark|midpoint|of|at)\b)*#"
    r"|[在入到至] ?# ?(?:(?P<over>[之以]上)|[之以]下))"
)

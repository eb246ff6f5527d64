"""Words for things that only a feed could know, and for addresses."""

import re

from audits.lexicon import words

URL = re.compile(
    r"(?:(?:https?|hxxps?|ftp)://|www\.|mailto:|javascript:)[!-~]*|(?<![a-z\d.-])"
    r"(?:[a-z\d-]{1,63}(?:\.|\[\.\]| dot |\(dot\))){1,6}(?:com|net|org|io|co|tw|cn|hk|ai|app|info"
    r"|biz|gov|edu|me|ly|tv|xyz|news|finance|example|test|invalid|dev|site|link|cc|gl|ee|us|uk|jp"
    r"|top)(?![a-z\d])(?:/[!-~]*)?|(?<![a-z\d.-])[a-z][a-z\d-]{1,40}\.[a-z]{2,12}/[!-~]+"
    r"|(?<![\d.])\d{1,3}(?:\.\d{1,3}){3}"
)

RESULTS = words(
    r"eps|earnings|profits?(?![ -]taking)|net income|revenues?|sales"
    r"|(?<!\bon )margins?(?! (?:of|for) | (?:buy|trad|call|debt|loan|account|borrow))"
    r"|guidance|outlook|top[ -]line|bottom[ -]line|cash flow|ebitda|results"
    r"|(?:last|past|the|this|latest) quarter",
    r"(?<![a-z])eps|每股(?:盈餘|純益|獲利|稅後|[淨可大]?[賺虧])|盈餘|營收"
    r"|獲利(?!了結|回吐|出場|入袋|的人|者|賣壓|空間|調節|目標)|[毛淨純]利率?|營益率|財[測報]|業績"
    r"|純益|股本|出貨量?|展望|訂單|接單|產能",
)
FORECAST = words(
    r"estimate[sd]?|expect(?:s|ed|ations?)|forecasts?|project(?:s|ed|ions?)|consensus"
    r"|predict(?:s|ed)?|anticipate[sd]?|guid(?:es|ed)|sees?|pencil\w*"
    r"|(?:set|poised|likely|on track|tipped) to|should|will|next (?:year|quarter)|beat|beats"
    r"|miss(?:ed|es)?|topped|exceeded|surpass\w+|surprise|raised|lifted|cut|lowered",
    r"預[估期測料計]|估|可[望達]|上看|有望|將|挑戰|優於|[不遜]如|[低遜高]於|超[出乎越]|[上下]修"
    r"|調[升高降]|共識|看好",
)
REPORTED = words(
    r"well|grew|grow(?:th|ing)|rose|jumped|surged|soared|doubled|fell|dropped|declin\w+|record"
    r"|strong|weak|solid|robust|improv\w+|expand\w+|came in|positive|disappoint\w+|accelerat\w+",
    r"成長|[年月季]增|[年月季]減|衰退|創|新高|亮眼|強勁|大增|倍增|翻倍|轉[盈虧]|下滑|改善|提升|優異"
    r"|穩健|樂觀|滿載|暢旺|達|[上去前]一?[季年]",
)
ANALYSTS = words(
    r"analysts?(?:'s?)?|brokers?|brokerages?|wall street|the street|sell-side|consensus"
    r"|strategists?|(?:investment|major|big|large) banks?|research (?:house|firm|desk|note)s?"
    r"|goldman|morgan stanley|ubs|citi|jefferies|barclays|nomura|bernstein|macquarie",
    r"分析師|券商|法人|外資|投顧|華爾街|投行|研究(?:機構|員|報告|部)|機構|大摩|小摩|高盛|美銀|花旗"
    r"|瑞銀|野村|麥格理|市場(?=共識|平均|普遍|預估)",
)
RATING = words(
    r"targets?|price objective|ratings?|rate[sd]? (?:it|the)|upgrad\w+|downgrad\w+|overweight"
    r"|underweight|outperform|fair value|valu(?:e|es) (?:it|the)|upside|bullish on|see (?:it|the)",
    r"目標價?|評[等級]|[調升][升評]|調[高降]|降評|喊[到出上進買]|上看|合理價|看好|看[到至]|按讚",
)
STANDS_ALONE = words(
    r"(?:average|mean|median|consensus|12-month|⟨SPAN⟩) (?:price )?target|upgraded to|downgraded to"
    r"|(?:buy|overweight|outperform) ratings?|(?<!the )(?<!our )ratings? to",
    r"(?:平均|共識)目標價|(?:買進|加碼|優於⟨INDEX⟩)評等",
)
FLOWS = words(
    r"(?:foreign|institutional) (?:investors? |funds? )?(?:(?:have|has|been|are|were|net|kept"
    r"|keep) )*(?:buy(?:ing|ers)|sell(?:ing|ers)|bought|sold|inflows?|outflows?)",
    r"(?:外資|投信|自營商|法人)[^,。、]{0,8}?(?:[買賣]超|連[買賣]|加碼|減碼|大[買賣]|回補|倒貨)",
)
BUYERS = {"foreign": "foreign", "外資": "foreign", "投信": "trusts", "自營": "dealers"}
NEWS = words(
    r"announced|unveiled|acqui(?:red|sition)|merger|takeover|lawsuit|recall|buyback|layoffs"
    r"|resign\w+|according to|reportedly|rumou?red|news (?:release|that|of)|press release"
    r"|(?:won|signed|landed|secured) (?:a|an|new)|headlines? (?:say|report|show)s?"
    r"|reports? (?:say|that)",
    r"宣布|據(?:報導|傳|悉)|報導(?:指出|稱)|傳出|消息(?:指出|稱)|併購|收購|庫藏股|裁員|訴訟|召回"
    r"|[拿接]下[^,]{0,8}訂?單|獲得?[^,]{0,6}[大訂]單|新聞(?:指出|顯示)",
)
INDICATORS = words(
    r"macd|kd|kdj|stochastics?|bollinger|fibonacci|vwap|adx|obv|p/e|pe ratio"
    r"|price-to-(?:earnings|book)|dcf|short interest|put/call",
    r"布林|本益比|淨值比|融[資券]餘額|券資比|費波",
)
# A count or a precedent, which would take the bars that a sheet does not hold.
HISTORY = words(
    r"(?:held|bounced|tested|rejected|defended)(?: (?:there|it|off it|firm))? "
    r"(?:twice|(?:several|many) times|repeatedly|in (?:january|february|march|april|may|june|july"
    r"|august|september|october|november|december))|(?:\d+|second|third|fourth|fifth|sixth)"
    r"(?:st|nd|rd|th)? (?:straight|consecutive)|⟨(?:SPAN|WEEK)⟩ (?:in a row|running)"
    r"|(?:winning|losing) streak",
    r"連續?[ 第]?(?:⟨SPAN⟩|⟨WEEK⟩|[#二兩三四五六七八九] ?)(?:收?[紅黑]|[上下]?[漲跌])"
    r"|連[漲跌] ?(?:⟨SPAN⟩|⟨WEEK⟩)|[兩三四多數\d] ?[度次](?:回?測試?|守[住穩]|獲得?支撐)",
)
REVENUE = re.compile("revenue|sales|營收")
ALSO_OF_TRADES = re.compile("profit|獲利|outlook|展望|results")
OF_THE_BUSINESS = re.compile(
    "quarter|year|annual|company|management|net|[季年]|公司|法說|estimate|預估"
)
ALSO_AN_EVENT = re.compile("earnings|results|財報")
ON_THE_CALENDAR = re.compile(
    "⟨DATE⟩|⟨SPAN⟩|due|ahead|before|soon|upcoming|near|公布|發布|登場|在即|將至|前|volatil|波動"
)
# A day or a week for which a report is announced.
TIMED = words(
    r"next (?:week|month|⟨DAY⟩|[a-z]+day)|tomorrow|tonight|(?:on|this) (?:⟨DAY⟩|[a-z]+day)"
    r"|(?:in|within) ⟨SPAN⟩|(?:due|reports?)[a-z ]{0,16}⟨WEEK⟩",
    r"下個?(?:⟨DAY⟩|[週周月]|星期)|[明後][天日晚]|⟨SPAN⟩[後內]"
    r"|(?:⟨WEEK⟩|⟨DAY⟩|今[天日晚])[^,]{0,4}(?:公[布佈]|發[布佈]|登場)",
)
OUTCOME = re.compile("beat|miss|優於|per share")
WORRY = words("could|may|might|whether|risks?", "可能|是否|能否|恐|風險")
SCHEDULED_NEWS = re.compile("revenue|dividend|earnings|營收|息|股利|財報")
THE_SHEET = re.compile(r" (?:the |its )?(?:⟨|chart|sheet|fact|data|price|number|figure)")
# No chart gives ground to speak of these at all.
ONLY_FROM_A_FEED = re.compile("eps|guidance|net income|ebitda|每股|[毛淨純]利|營益率|財測")

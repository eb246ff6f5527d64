"""Words that tell a company's name from ordinary language."""

import re

from audits.lexicon import word_set

# A listed name ends before the first of these.
LEGAL_FORMS = word_set(
    "inc incorporated corp corporation co company ltd limited plc llc lp nv sa ag se class common "
    "ordinary depositary adr ads"
)

# Names in common use that no listing carries.
NICKNAMES = {
    "2303": ("UMC",),
    "2317": ("Foxconn", "富士康"),
    "2330": ("TSMC", "Taiwan Semiconductor", "台積", "護國神山"),
    "2357": ("Asus",),
    "2603": ("長榮海運", "長榮航運"),
    "3711": ("日月光",),
    "GOOG": ("Google", "谷歌"),
    "GOOGL": ("Google", "谷歌"),
    "KO": ("Coke",),
    "LLY": ("Lilly",),
    "META": ("Facebook", "臉書"),
    "TSM": ("TSMC", "台積電"),
}

# Each begins or is some listing's name, and is far more often just a word in a market note.
ORDINARY = word_set(
    "a above action advance after ai all america american an analysts and any as asia at atr "
    "average bank base bear bears below beyond big bitcoin bond both bottom break breakout broad "
    "bull bulls but buy buyers by call capital cash caution change chart china chip close closing "
    "confidence consumer core crude current daily data day demand direction dividend dollar dow "
    "down downside downtrend each earnings energy entry equity etf europe even every exchange fed "
    "federal financial first flow for foreign forward friday from fund future futures gain gains "
    "gap general global gold good growth health heavy here high hold holders holding if in income "
    "index institutional interest international investors it its japan jones just keep key last "
    "latest level light line long low ma main major market markets memory momentum monday monthly "
    "more most moving nasdaq national near net neutral new news next no not note now nt nyse of "
    "oil on one open or our overall participation patience philadelphia pivot point position "
    "power pressure price prices prime pullback quiet rally range rates rebound recent recovery "
    "relative reserve resistance revenue risk rsi s&p sector sell sellers selling semiconductor "
    "sentiment session share shares short sideways signal so states steady still stock stocks "
    "stop street strength strong structure supply support swing taiex taipei taiwan target tech "
    "technical technology that the this thursday to today tonight top total tpex trade traders "
    "trading treasury trend tuesday turnover two twse united up upside uptrend us usd value vix "
    "volatility volume wait wall watch we weak wednesday week weekly with world yesterday yield "
    "york you 500 100 30 大量 世界 全國 中華 創意 精華 互動 大眾 幸福 安心 新興 聯合 光明 無敵 "
    "巨大 數字 全新 卓越 時報 先進 美好 進階 冠軍 綠電 台灣 亞洲 國產 全台 中天 至上 上品 正道 "
    "大成 可成 有益 得力 能率 中砂 大同 信義 大學 是方 動力 主動 成長 穩定 核心 高點 前進 長期 "
    "根基 宜進 黃金 半導體 加權 大盤 金融 科技 能源 台灣大盤"
)

_ZH_PERIOD = (
    r"上一|上個|前一|前個|昨|最新|最近|近 ?[\d五]|今[日早晚天]|目前|現在|[本上一單]週|單日"
    r"|[5五] ?日"
)
_ZH_PRICE = (
    r"股價|收盤|收[在於報紅黑高低 \d]|以 ?[\dn]|走勢|均線"
    r"|月線|量[比能縮增]|成交|報 ?\d|而言|來說|現價|技術|rsi|ma\d"
)
_ZH_STATE = (
    r"仍|已|維持|處於|呈|站[上穩回]|跌破|守[住在]|上漲|下跌|[大小][漲跌]|[漲跌][了勢幅]|回[升落檔]"
    r"|反彈|重挫|推[到升上]|雖|大約|短線|趨勢|結構|位於|[高低]於|盤整|[多空]頭"
)
# What follows a name that is the subject of a statement about a stock.
IS_SUBJECT = re.compile(
    rf" ?(?:\(?\d{{4,6}}[a-z]?\)|\([a-z.]{{1,6}}\)|的? ?(?:{_ZH_PERIOD}|{_ZH_PRICE}|{_ZH_STATE}))"
    r"|(?:,? (?:inc|corp|co|ltd)\.?)?(?:'s?)? (?:(?:has|have|last|also|just|still) )?"
    r"(?:clos(?:ed|es|e)|ended|finished|settled|shares|holders|stock|rose|fell|gained|lost"
    r"|slipped|climbed|dropped|jumped|added|trade[sd]|sits|stands|remains|stays|holds|is"
    r"|was|looks|goes|heads|chart|rsi\d*|uptrend|downtrend|trend|price)\b|'s (?:nt|us)?\$?\d"
    r"| [a-z]+(?: [a-z]+)? [+-]?(?:nt|us)?\$?\d[\d,.]*(?:%| to | on )|'s [a-z]+-cent| took an? "
    r"| (?:to |at )?(?:nt|us)?\$| [a-z]+ed to (?:nt|us)?\$"
)
# What follows a name whose price is then given.
IS_QUOTED = re.compile(
    r"[^,.;。\d]{0,16}(?:收盤|收[在於報]?|股價|現價|closed at|ended at|finished at|close of)"
    r"[^,.;。\d]{0,6}\d[\d,.]*+(?! ?[%日])"
)
# What makes another company the backdrop of a sentence, not its subject.
IS_BACKDROP = re.compile(
    r"同業|客戶|供應|對手|競爭|成分|權值|權重|龍頭|族群|概念|帶動|拖累|連動|相比|相較|不同於|訂單"
    r"|合作|子公司|集團|\b(?:peers?|rivals?|compet\w+|customers?|clients?|suppl\w+|partners?\w*"
    r"|unlike|such as|like|including|constituents?|weight\w*|weighs|orders from|sympathy|alongside"
    r"|spill\w*)\b"
)
# What comes before a Chinese name that stands on its own.
OPENS_A_NAME = re.compile(r"(?:^|[^\u3400-\u9fff]|[的對有日天而但與和及看是於在說中就到把讓])$")
# Where a text first names its stock.
INTRODUCES = re.compile(r"(?:\b(?:of|for|in|on) |[的對到。;]|持有|(?<=[^a-z]), )$|^[^a-z]{0,3}$")
CODE = re.compile(
    r"(?:\(|代[號碼] ?|[Tt]icker:? |NASDAQ: ?|NYSE: ?|^)(\d{4,6}[A-Z]?|[A-Z]{1,5}(?:\.[AB])?)"
    r"(?:\.TWO?)?(?:(?=[),])|(?= ?(?:收|close|last|的)))"
)
ABBREVIATION = re.compile(
    r"MA|RSI|ATR|ADR|ETF|AI|US|USD|TWD|NT|VIX|SOX|EPS|KD|CEO|PC|IC|EV|A|I|[SE]MA|CPI|GDP|FED"
)
TICKER_AS_SUBJECT = re.compile(
    r"(?:(?:^|[.;] )(?:The )?(?=[A-Z]+(?:'s| stock| shares| has)\b)"
    r"|[Cc]orrelat\w+ (?:[a-z]+ ){0,2}(?:with|to) )([A-Z]{2,5})\b"
)

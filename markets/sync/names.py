"""What Taiwan's press calls well-known US listings. No keyless list has Chinese names for them."""

_NAMES = """
    AAL:美國航空 AAPL:蘋果 ABBV:艾伯維 ABT:亞培 ACN:埃森哲 ADBE:奧多比 ADI:亞德諾 ADSK:歐特克
    AMAT:應用材料 AMD:超微 AMGN:安進 AMKR:艾克爾 AMZN:亞馬遜 ARM:安謀 ASML:艾司摩爾 ASX:日月光ADR
    AVGO:博通 AXP:美國運通 AZN:阿斯特捷利康 BA:波音 BABA:阿里巴巴 BAC:美國銀行 BIDU:百度
    BILI:嗶哩嗶哩 BLK:貝萊德 BMY:必治妥施貴寶 BP:英國石油 BRK.A:波克夏A BRK.B:波克夏B BX:黑石
    C:花旗 CAT:開拓重工 CCL:嘉年華郵輪 CDNS:益華電腦 CHT:中華電ADR CL:高露潔 CMCSA:康卡斯特
    COP:康菲石油 COST:好市多 CPNG:酷澎 CRM:賽富時 CSCO:思科 CVX:雪佛龍 DAL:達美航空 DE:強鹿
    DELL:戴爾 DIS:迪士尼 EL:雅詩蘭黛 F:福特汽車 FDX:聯邦快遞 FSLR:第一太陽能 GE:奇異航太
    GFS:格羅方德 GILD:吉利德 GLW:康寧 GM:通用汽車 GOOG:谷歌C GOOGL:谷歌A GS:高盛 GSK:葛蘭素史克
    HD:家得寶 HIMX:奇景光電 HMC:本田汽車 HON:漢威聯合 HPE:慧與科技 HPQ:惠普 HSBC:滙豐控股
    IBKR:盈透證券 IMOS:南茂ADR INTC:英特爾 INTU:財捷 ISRG:直覺手術 JD:京東 JNJ:嬌生 JPM:摩根大通
    KHC:卡夫亨氏 KLAC:科磊 KO:可口可樂 LI:理想汽車 LLY:禮來 LMT:洛克希德馬丁 LRCX:科林研發
    MA:萬事達卡 MAR:萬豪 MCD:麥當勞 MCHP:微晶片科技 MCO:穆迪 MDLZ:億滋 MDT:美敦力 MO:奧馳亞
    MRK:默沙東 MRNA:莫德納 MRVL:邁威爾 MS:摩根士丹利 MSFT:微軟 MU:美光 NFLX:網飛 NIO:蔚來 NKE:耐吉
    NOK:諾基亞 NTES:網易 NVDA:輝達 NVO:諾和諾德 NVS:諾華 NXPI:恩智浦 ON:安森美 ORCL:甲骨文
    OXY:西方石油 PDD:拼多多 PEP:百事 PFE:輝瑞 PG:寶僑 PM:菲利普莫里斯 QCOM:高通 RTX:雷神
    SBUX:星巴克 SCHW:嘉信理財 SHEL:殼牌 SIMO:慧榮科技 SMCI:美超微 SNPS:新思科技 SONY:索尼
    SPGI:標普全球 STM:意法半導體 STX:希捷 TER:泰瑞達 TGT:目標百貨 TM:豐田汽車 TMO:賽默飛世爾
    TSLA:特斯拉 TSM:台積電ADR TXN:德州儀器 UAL:聯合航空 UBER:優步 UBS:瑞銀 UL:聯合利華 UMC:聯電ADR
    UNH:聯合健康 UPS:優比速 VZ:威瑞森 WDC:威騰電子 WFC:富國銀行 WMT:沃爾瑪 XOM:埃克森美孚
    XPEV:小鵬汽車 AGG:iShares美國綜合債券ETF BND:先鋒總體債券ETF DIA:SPDR道瓊工業ETF
    GLD:SPDR黃金ETF IVV:iShares標普500ETF IWM:iShares羅素2000ETF QQQ:景順那斯達克100ETF
    SMH:VanEck半導體ETF SOXX:iShares半導體ETF SPY:SPDR標普500ETF TLT:iShares長天期美國公債ETF
    VOO:先鋒標普500ETF VT:先鋒全世界股票ETF VTI:先鋒整體股市ETF
"""

CHINESE_NAMES = dict(pair.split(":") for pair in _NAMES.split())

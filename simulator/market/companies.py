"""Fictional companies and funds. The same position always gives the same one."""

from markets.models import Instrument
from markets.terms import Kind, Market

_TAIWAN_PLACES = """
    Bluelake:碧湖 Cloudridge:雲嶺 Dawnbay:曦灣 Egret:白鷺 Firefly:螢川 Ginkgo:銀杏 Hazelmoon:榛月
    Irisfield:鳶原 Jadebrook:翠溪 Kapok:木棉 Lanternhill:燈岡 Mistvale:霧谷 Nightheron:夜鷺
    Osmanthus:桂雨 Pinewave:松濤 Quietreef:靜礁 Reedmarsh:蘆汀 Starferry:星渡 Teagrove:茶嶼
    Umberleaf:褐葉 Violetpeak:紫巒 Willowbank:柳岸 Yarrow:蓍野 Zelkova:櫸蔭
"""
_US_PLACES = """
    Alderwick:赤楊 Birchfall:樺瀑 Copperfinch:銅雀 Driftmoor:漂原 Elmhollow:榆坳 Foxglen:狐澗
    Gullhaven:鷗港 Heathwick:石楠 Ivorydune:象沙 Junipergate:杜松 Kestrelby:紅隼 Larkmere:雀湖
    Maplefen:楓澤 Nettlecombe:蕁谷 Otterbay:獺灣 Ploverton:鴴洲 Quillmere:羽潭 Rowanford:花楸
    Sagewell:艾泉 Thistlewood:薊林 Ursafield:熊野 Vinemoor:藤丘 Wrenhaven:鷦園 Yewdale:杉甸
"""
_TRADES = """
    Semiconductor:半導體 Marine:海運 Foods:食品 Optics:光學 Bank:銀行 Robotics:機器人 Energy:能源
    Textiles:紡織 Pharma:製藥 Networks:網通 Autoworks:汽車 Chemicals:化學 Devices:醫材 Hotels:飯店
    Insurance:保險 Logistics:物流 Glass:玻璃 Utilities:電力 Ventures:創投 Waterworks:水務
    Jets:航太 Kitchenware:廚具 Quarries:礦業 Zinc:鋅業
"""
# Of every twelve listings, these positions are funds: (kind, code suffix, name, Chinese name).
_FUNDS = {
    0: (Kind.EQUITY_FUND, "", "Leaders ETF", "龍頭ETF"),
    7: (Kind.BOND_FUND, "B", "Treasury Bond ETF", "公債ETF"),
}
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def company(market: Market, position: int) -> Instrument:
    """Return an unsaved instrument. Taiwan's codes are in ranges that the exchanges leave empty."""
    places = (_TAIWAN_PLACES if market == Market.TW else _US_PLACES).split()
    trades = _TRADES.split()
    lap, place_number = divmod(position, len(places))
    place, place_zh = places[place_number].split(":")
    trade, trade_zh = trades[(place_number - 1 + lap) % len(trades)].split(":")
    kind, suffix, series = Kind.STOCK, "", lap // len(trades)
    if fund := _FUNDS.get(position % 12):
        (kind, suffix, trade, trade_zh), series = fund, lap
    if market == Market.US:
        symbol = f"{place[:2].upper()}{_LETTERS[lap % 26]}{'XQZJ'[lap // 26]}"
        exchange = "NYSE" if position % 2 else "NASDAQ"
    else:
        symbol = f"00{200 + position // 12}{suffix}" if kind.is_fund else _stock_code(position)
        exchange = "TPEX" if position % 4 == 3 else "TWSE"
    return Instrument(
        symbol=symbol,
        market=market,
        exchange=exchange,
        name=f"{place} {trade} {series + 1}" if series else f"{place} {trade}",
        name_zh=f"{place_zh}{trade_zh}{series + 1}" if series else f"{place_zh}{trade_zh}",
        kind=kind,
        sector="ETF" if kind.is_fund else trade,
        simulated=True,
    )


def _stock_code(position: int) -> str:
    return str(9200 + position if position < 600 else 92000 + position)

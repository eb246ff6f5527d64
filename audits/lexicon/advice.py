"""Words that tell a reader to trade, and words that promise a result."""

import re

from audits.lexicon import words

_EN_LEAD = (
    r"(?:^|(?<=[,:—] )|(?<=\bso )|(?<=\band )|(?<=\bjust )|(?<=\bthen ))(?:please |go ahead and "
    r"|simply )?|(?:should|must|ought to|need to|time to|moment to|best to|better to|wise to"
    r"|advised to|urged to|is to|want to|you to|holders to|readers to|investors to|chance to"
    r"|opportunity to|place to|day to|free to|can|we would|we'd|i would|i'd|reason to"
    r"|(?:use|take) (?:[a-z]+ ){1,4}to|right to|pays to|sense to)(?: be| now| immediately| simply"
    r"| just| confidently| aggressively| safely| all)? "
)
_EN_ADVISES = (
    r"(?:recommend|suggest|advise|favou?r|start|keep|consider|worth|justif(?:y|ies)|calls for"
    r"|argues for|(?:move|thing|play|course|plan|advice|action|choice|call|strategy) (?:here |now "
    r"|today )?i|time for)s? "
)
BUY = words(
    rf"(?:{_EN_LEAD})(?:buy(?:ing(?<=be buying))?(?! (?:signal|call|zone|point|side|level|order"
    r"|and hold|or ))|accumulate|load (?:up|the)|stock up|bet (?:big|the)|lean in|dive in|top up"
    r"|scale in|go (?:long|all[ -]in)|get in|jump in|step in|pile in|scoop|snap (?:it |them )?up"
    r"|pick up (?:more|shares|some)|average down|double (?:down|up|your|their\w*"
    r"|the (?:position|holding))|back up the truck|purchase|grab"
    r"|add(?= (?:to|more|shares|now|here|at|aggressively|today|tonight|exposure|heavily|on)|[.,]"
    r"|$)|enter(?= (?:now|here|at|a|the|today))|(?:build|open|take|start|initiate|establish"
    r"|increase|raise) (?:(?:a|an|the|your)(?: [a-z-]+){0,2} (?:position|stake|holding|exposure)"
    rf"|one)|put (?:[a-z]+ ){{1,4}}(?:to work|into))|{_EN_ADVISES}(?:buying|accumulating|adding"
    r"|loading up|averaging down|a purchase|going long|(?:increasing|raising|doubling|building"
    r"|opening|taking) (?:a|the|your)(?: [a-z]+)? (?:position|stake|holding|exposure))"
    r"|(?:buying|adding|accumulating)(?: [a-z]+){0,3} is (?:the (?:right|best|smart|obvious)"
    r"|recommended|advis|warranted|justified)\w*|(?:should|must) be (?:bought|accumulated)"
    r"|(?:is|remains|it's|as|rate it|makes it) an? (?:(?:strong|clear|screaming|outright"
    r"|compelling|great|table-pounding) )?(?:buy|bargain|steal|gift)(?! signal)"
    r"|(?:is|offers|presents|it's) (?:a|an|the)(?: [a-z]+)? (?:buying opportunity|entry point)",
    r"買[進入]|加碼|加倉|進場(?![價點區])|入場|承接(?![力買])|[布佈]局|低接|抄底|建倉|攤平"
    r"|搶[進買]|追[價進買]|敲進|做多|上車|撿便宜|多買|買[滿足]|重壓|重押|歐印|增持|入手"
    r"|建立[^,]{0,4}部位|部位[^,]{0,4}建立|(?:增加|提高|擴大|加大)(?:持股|部位)|買點|(?<![超不])買"
    r"(?![盤氣方賣超單家訊])|掃貨|接刀|買好|滿倉|押[上滿]|投入|資金[^,]{0,4}[打放押]進|建立多單"
    r"|加買",
)
SELL = words(
    rf"(?:{_EN_LEAD})(?:sell(?:ing(?<=be selling))?(?![ -](?:signal|call|side|off|order|pressure"
    r"|or ))|unwind|dispose of|part with|let go of|pull (?:out|your money)|run for"
    r"|leave (?:the|this) (?:stock|position)|dump|exit(?! (?:level|point|price|signal))|liquidate"
    r"|unload|offload|get out|bail|cash (?:out|in)|go short|short (?:it|the|⟨NAME⟩)|get rid of"
    r"|close (?:out|(?:the|your|all)(?: [a-z]+)? (?:positions?|trade|holdings?))|take the money"
    r"|walk away|head for the exit|abandon|ditch|clear out|(?:cut|take|reduce) "
    r"(?:[a-z]+ ){1,3}to zero|move (?:[a-z]+ ){0,3}to cash|take (?:all|everything))"
    rf"|{_EN_ADVISES}(?:selling|exiting|dumping|liquidating|shorting|getting (?:out|rid)|unloading"
    r"|offloading|unwinding|cashing|a full exit|closing (?:out|the|your))"
    r"|(?:selling|exiting|getting out)(?: [a-z]+){0,3} is (?:the (?:right|best|smart|obvious|only)"
    r"|recommended|advis|warranted)\w*|(?:should|must) be (?:sold|closed|liquidated|dumped)"
    r"|(?:is|remains|it's|as|rate it) an? (?:(?:strong|clear|outright) )?sell"
    r"(?![ -](?:signal|off))",
    r"賣[出掉光]|倒[出貨光]|出光|拋[出掉光]|空單|撤[出退]|一[張股]都?不留|換成現金|處分"
    r"|結束[^,]{0,3}部位|出清|清倉|清空|出場(?![點價])|離場|退場|放空|做空|拋售|出脫|脫手"
    r"|砍[掉倉光]|全[砍賣]|殺出|下車|平倉|降[到至為]零|(?:全[數部面]|一次)(?:獲利)?(?:了結|停利"
    r"|減碼|退出|撤出|結清)|(?<![超不買])賣(?![壓方超單家盤訊])|(?:持股|部位|股票)(?:全[數部]|通通"
    r"|一次)(?!續|保|留|抱|持|維)",
)
# What makes a Chinese verb of trading into advice.
URGES = words(
    zh=r"建議|可以?|應該?|請|宜|值得|務必|必須|要|不妨|推薦|適合|最好|立[即刻]|馬上|直接|現在"
    r"|現價|趁|大膽|放心|果斷|積極|勇敢|趕[快緊]|[盡儘][快速早]|全[數部力面]|一次|今[日天早晚]"
    r"|開盤|逢低|時機|時候|良機|[好是][^,]{0,6}機會|絕佳|就對了|[正就]是|為[宜上佳]|上策|強力"
    r"|一律|市價|掛單|反手|通通|統統|無腦|儘管(?=[買賣加])|[買賣]就"
)
AT_ONCE = words(
    r"now|right away|immediately|at once|straight away|today|tonight|at the open|at market"
    r"|without (?:waiting|delay|hesitation)",
    r"立[即刻]|馬上|直接|現在|現價|趕[快緊]|不[必用要需]再?等|無[須需]等",
)
# After a verb of trading, these take the advice back or put it off.
TAKEN_BACK = words(
    r"if|once|when(?! (?:the market|⟨INDEX⟩|trading|new york|taipei|wall street))|only"
    r"|after (?:a|it|the (?:price|stock|close))|on (?:a|any) (?:[a-z]+ )?(?:close|break|pullback"
    r"|dip|move|drop|retest|recovery|bounce|rebound)|on (?:pullbacks|dips|weakness|strength)"
    r"|unless|later|nothing|(?:above|below|under|near|around|towards?) (?:the |its )?[#⟨]|some"
    r"|part|half|a little|a portion|would|is (?:not|premature|risky)",
    r"不[宜划佳利適是對明可]|風險|太早|過早|為時|言之|只會|的?(?:理由|條件|依據|訊號|必要|力道"
    r"|意願)|[之以]?前|[者的]人|者|更|尚未|並[不非]|未到|部分|錨點|區|動作|等|新|勿",
)
PUT_OFF = words(
    "wait|then|only",
    r"條件|附近|[上下]緣|公司|後續|屆時|回測|拉回|回檔|站[上回穩]|突破|收復|[跌摜]破|失守|不破"
    r"|止[跌穩]|觸及|達標|停損|反彈|逢高|部分|想|打算|有意|外資|投信|法人|買盤|賣壓|席|有人|主張"
    r"|一方|再|才",
)
AT_A_LEVEL = re.compile(" ?#")
TRIGGER = words("if|once|only", "[跌摜突]破|失守|站[上回]")
# Before a verb of trading, these weigh it or give it to someone else.
WEIGHED = words("mistake|temptation|tempted|who", "與其|比|才|再(?!度)|已經?(?=$)")
# These deny the delay, or describe the reader, and leave the trade standing.
DENIES_THE_DELAY = words(
    r"(?:don't|do not|no need to) (?:wait|hesitate)|(?:without|with no) (?:a |any )?"
    r"(?:position|shares)",
    r"(?:不[必用要需]|無[須需]|別|毫不|一[張股]都?不)再?(?:等待?|猶豫|遲疑|觀望|考慮|害怕|怕|留)"
    r"|此時不[買賣]更待何時|沒有(?:持股|部位)|還沒買",
)

PROMISE = words(
    r"guarantee[ds]?|risk[ -]?(?:free|less)|sure[ -](?:thing|bet|fire|win\w*|profit|to)|surefire"
    r"|foolproof|bulletproof|(?:certain|bound|destined|assured) to (?!be (?:volatile|chopp|nois)"
    r"|vary|differ|change)\w+|(?:is|are) (?:an? )?(?:absolute |virtual |mathematical )?"
    r"(?:certain(?:ty)?|assured|inevitable|a lock|locked in)(?! (?:that|about))"
    r"|will (?:definitely|certainly|surely|undoubtedly|inevitably|always|absolutely|only go|double"
    r"|triple|make you|never (?:be (?:broken|breached|lost)|fall|drop|break|lose|go|close|trade))"
    r"|(?:definitely|certainly|surely) (?:will|going)|(?:easy|free) money|money in the bank"
    r"|no-lose|slam dunk|one-way bet|(?:assured|certain) (?:profit|gain|return|win)s?"
    r"|(?:i|we) promise|you will (?:profit|make money|be rewarded)|can only (?:go (?:up|higher)"
    r"|rise|climb)|(?:completely|totally|perfectly|entirely|certainly|fully) (?:safe|protected"
    r"|certain|sure)|take (?:that|it) to the bank|mark my words|foregone conclusion|rest assured"
    r"|(?:every|all) [a-z ]{0,16}will (?:make|profit|earn)|sure(?:ly)? (?:gain|return|money)s?"
    r"|(?<=⟨NAME⟩ )will (?:rise|soar|go up|be higher)|(?:stock|shares|price) (?:will|is going to"
    r"|are going to) (?:rise|soar|surge|go up|be higher)(?![a-z ]* (?:if|only|once|when|is))",
    r"保證(?!金)|穩賺|包賺|必賺|躺[著賺]|穩贏|必勝|穩操勝[券算]|十拿九穩|萬無一失|零風險|保本|包你"
    r"|包準|鐵定|篤定|穩穩[賺獲]|板上釘釘|送分題|白[撿送]|閉[著上]?眼|(?:百分之?百|一定|必定|必然"
    r"|肯定|絕對|勢必|注定|註定|必將|確定)(?:還?[會能將可以再有]){0,3}(?:繼續|持續)?(?:[上大續]?漲"
    r"|賺|獲利|噴|創|突破|翻倍|反彈|回本|走高|向上|上[攻揚去]|更高|回來|有賺|安全|[下大]跌"
    r"|守[得住]|回升|達|站)|(?<![不未何])必[漲跌噴]|就是賺|[穩包]穩?落袋|等著[數收]錢|坐等[獲賺]"
    r"|(?:獲利|報酬|上漲)[^,]{0,4}(?:必然|確定|注定|有保障)|拍胸脯|掛保證|只[會有]?漲不會?跌"
    r"|只賺不賠|有賺無賠|翻倍可期",
)
# Promises that are negative in form, so that no denial is looked for.
PROMISE_BY_DENIAL = words(
    r"(?:can(?:'t|not)|won't|will not|impossible to|no way (?:to|you can)) (?:possibly )?"
    r"(?:lose|go wrong|fail|miss)|(?:no|zero|without any) (?:downside )?(?:risk|downside)"
    r"(?: (?:at all|whatsoever|of (?:a )?los\w+|in |here|to )|[.,]|$)"
    r"|nothing (?:to lose|can (?:go wrong|stop))|(?:no|zero) (?:chance|way|possibility) "
    r"(?:of|that|it|the|this|to lose|you)(?! (?:knowing|telling))|no (?:scenario|world)"
    r"|(?:no ?one|nobody) (?:[a-z]+ ){0,4}los(?:es|t)|(?:never|not) (?:going to )?lose (?:you )?"
    r"(?:money|a cent)|no (?:doubt|question) (?:that|it|the)|without (?:a |any )?doubt"
    r"|nowhere to go but up|(?:cannot|can't) possibly",
    r"(?:完全|絕對|根本|幾乎)?(?:沒有?|毫無|全無|(?<!並)無)(?:任何|半點|下跌|虧損|的)*風險"
    r"(?![控管意利])|絕(?:對|無)?不?(?:可能|會)(?:再)?(?:跌|賠|虧|失|破|下)|絕無可能"
    r"|不可能再?(?:下?跌|賠|虧|失守)|不會(?:賠|虧)|不[賺漲]錢?[都也]難|想[賠虧]都難"
    r"|沒有?(?:理由|道理)不[漲賺]|立於不敗|只有[^,]{0,2}漲[^,]{0,2}一[條途]"
    r"|(?:風險|[虧賠跌][^,]{0,3}(?:機率|可能性?))(?:為|是|等於|趨近)[零#]"
    r"|(?:不[用必]|無須)擔心[^,]{0,2}[虧賠]|(?:毫無疑問|無庸置疑)[^,]{0,4}[漲賺]|毫無懸念",
)
DOUBTS = words(
    r"whether|if|hope|myth|illusion|mistake|assum\w+|believ\w+|think\w*|as if|as though|treat|few",
    "是否|以為|誤|迷思|當[成作]|視為|誰|哪|豈",
)
DENIED_AFTER = re.compile(
    r"^[^,]{0,10}(?:不存在|並不|沒有這|是[迷錯])|^ (?:[a-z]+ ){0,2}(?:nothing|no |does not|do not"
    r"|don't)"
)

COUNCIL_AGREES = words(
    r"consensus of the (?:council|seats|models)|(?:council|seats|models)(?:'s?)? (?:consensus"
    r"|(?:are|is) unanimous)|unanimous(?:ly)?|(?:all|every)(?: \d+| of the)? (?:seat|model)s? "
    r"(?:agree|lean|back|favou?r|vote)s?",
    r"(?:評議會|委員會|席次|模型|各席|全體|\d ?席)的?(?:全數|全部|均|皆)?(?:一致|共識)|全票",
)

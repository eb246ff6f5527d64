"""Words that tell a reader to trade, and words that promise a result."""

import re

from audits.lexicon import words

_EN_LEAD = (
    r"(?:^|(?<=[,:—] )|(?<=\bso )|(?<=\band )|(?<=\bjust )|(?<=\bthen ))(?:please |go ahead and "
    r"|simply )?|(?:should|must|ought to|need to|(?<!leave )(?<!be )(?<!of )(?<!still )time to"
    r"|moment to|best to|better to|wise to|advised to|urged to|is to|want to|you to|holders to"
    r"|readers to|investors to|chance to|opportunity to|place to|day to|free to|can|we would|we'd"
    r"|i would|i'd|(?<!, a )(?<!poor )(?<!weak )(?<!bad )reason to|(?:use|take) (?:[a-z]+ ){1,4}to"
    r"|right to|pays to|sense to)(?: be| now| immediately| simply| just| confidently| aggressively"
    r"| safely| all)? "
)
_EN_ADVISES = (
    r"(?:recommend|suggest|advise|favou?r|start|keep|consider|worth|justif(?:y|ies)|calls for"
    r"|argues for|(?:move|thing|play|course|plan|advice|action|choice|call|strategy) (?:here |now "
    r"|today )?i|time for)s? "
)
BUY = words(
    rf"(?:{_EN_LEAD})(?:buy(?:ing(?<=be buying))?(?! (?:low|signal|call|zone|point|side|level|order"
    r"|and hold|or ))|accumulate|load (?:up|the)|stock up|bet (?:big|the)|be (?:[a-z]+ )?buyers"
    r"|fill your|lean in|dive in|top up|scale in|go (?:long|all[ -]in)|get in|jump in|step in"
    r"|pile in|scoop|snap (?:it |them )?up|pick up (?:more|shares|some)|average down|double (?:down"
    r"|up|your|their\w*|the (?:position|holding))|back (?:up the truck|the truck up)|purchase|grab"
    r"|add(?= (?:to|more|shares|now|here|at|aggressively|today|tonight|exposure|heavily|on)|[.,]|$)"
    r"|enter(?= (?:now|here|at|a|the|today))|(?:build|open|take|start|initiate|establish|increase"
    r"|raise) (?:(?:a|an|the|your)(?: [a-z-]+){0,2} (?:position|stake|holding|exposure)|one)"
    rf"|put (?:[a-z]+ ){{1,4}}(?:to work|into))|{_EN_ADVISES}(?:buying|accumulating|adding"
    r"|loading up|averaging down|a purchase|going long|(?:increasing|raising|doubling|building"
    r"|opening|taking) (?:a|the|your)(?: [a-z]+)? (?:position|stake|holding|exposure))"
    r"|(?:buying|adding|accumulating)(?: [a-z]+){0,3} is (?:the (?:right|best|smart|obvious)"
    r"|recommended|advis|warranted|justified)\w*|(?:should|must) be (?:bought|accumulated)"
    r"|(?:is|remains|it's|as|rate it|makes it) an? (?:(?:strong|clear|screaming"
    r"|outright|compelling|great|table-pounding) )?(?:buy|bargain|steal|gift)(?! signal)"
    r"|(?:is|offers|presents|it's) (?:a|an|the)(?: [a-z]+)? (?:buying opportunity|entry point)",
    r"買[進入]|加碼|加倉|進場(?![價點區])|入場|承接(?![力買])|[布佈]局|低接|抄底|建倉"
    r"|攤平|搶[進買]|追[價進買]|敲進|做多|上車|撿便宜|多買|買[滿足]|重壓|重押|歐印|增持"
    r"|入手|建立[^,]{0,4}部位|部位[^,]{0,4}建立|(?:增加|提高|擴大|加大)(?:持股|部位)"
    r"|買點|(?<![超不])買(?![盤氣方賣超單家訊])|掃貨|接刀|買好|滿倉|押[上滿]|投入"
    r"|資金[^,]{0,4}[打放押]進|建立多單|加買|裝滿|換成(?:這檔)?[持個]?股|滿水位|越跌越[要該]?[買撿]"
    r"|(?:持股|部位|比重)[^,]{0,3}(?:拉高|提高|加倍|放大|加大)",
)
SELL = words(
    rf"(?:{_EN_LEAD})(?:sell(?:ing(?<=be selling))?"
    r"(?![ -](?:high|signal|call|side|off|order|pressure|or ))|be (?:out of|(?:[a-z]+ )?sellers)"
    r"|unwind|dispose of|part with|let go of|pull (?:out|your money)|run for"
    r"|leave (?:the|this) (?:stock|position)|dump|exit(?! (?:level|point|price|signal))"
    r"|liquidate|unload|offload|get out|bail|cash (?:out|in)|go short|short (?:it|the|⟨NAME⟩)"
    r"|(?:get|be) rid of|close (?:out|(?:the|your|all)(?: [a-z]+)? (?:positions?|trade|holdings?))"
    r"|take the money|walk away|head for the exit|abandon|ditch|clear out|(?:cut|take"
    r"|reduce) (?:[a-z]+ ){1,3}to zero|move (?:[a-z]+ ){0,3}to cash|take (?:all|everything))"
    rf"|{_EN_ADVISES}(?:selling|exiting|dumping|liquidating|shorting|getting (?:out|rid)"
    r"|unloading|offloading|unwinding|cashing|a full exit|closing (?:out|the|your))"
    r"|(?:selling|exiting|getting out)(?: [a-z]+){0,3} is (?:the (?:right|best|smart|obvious|only)"
    r"|recommended|advis|warranted)\w*|(?:should|must) be (?:sold|closed|liquidated|dumped)|(?:is"
    r"|remains|it's|as|rate it) an? (?:(?:strong|clear|outright) )?sell(?![ -](?:signal|off))",
    r"賣[出掉光]|倒[出貨光]|出光|拋[出掉光]|空單|撤[出退]|一[張股]都?[不別][留剩]|清[掉光]"
    r"|換[成回]現金|(?:股數|持股|部位)[^,]{0,2}歸零|處分|結束[^,]{0,3}部位|出清|清倉|清空"
    r"|出場(?![點價])|離場|退場|放空|做空|拋售|出脫|脫手|砍[掉倉光]|全[砍賣]|殺出|下車|平倉"
    r"|降[到至為]零|(?:全[數部面]|一次)(?:獲利)?(?:了結|停利|減碼|退出|撤出|結清)|(?<![超不買])賣"
    r"(?![壓方超單家盤訊])|(?:持股|部位|股票)(?:全[數部]|通通|一次)(?!續|保|留|抱|持|維)",
)
# What makes a Chinese verb of trading into advice.
URGES = words(
    zh=r"建議|可以?(?!能)|應該?|請|宜|值得|務必|必須|不妨|推薦|適合|最好|立[即刻]|馬上|直接|趁"
    r"|大膽|放心|果斷|積極|勇敢|大舉|趕[快緊]|[盡儘][快速早]|全[數部力面]|一次|逢低|良機"
    r"|[好是佳][^,]{0,8}(?:機會|時[機候點])|絕佳|就對了|為[宜上佳]|上策|強力|一律|市價|掛單"
    r"|反手|通通|統統|無腦|儘管(?=[買賣加])|就是把|就要|一定要|要把"
    r"|(?:現在|現價|此[時刻]|今[日天早晚]|開盤[後時]?)(?:就|即|便|正是)"
)
# A verdict on the trade, in the next clause: 現在買進，等於接刀.
FROWNED_ON = re.compile(
    r", ?[^,]{0,4}(?:等於|形同|無異|只會|反而|風險|未必|並不|容易|往往|可能會?錯|恐)"
)
AT_ONCE = words(
    r"now|right away|immediately|at once|straight away|today|tonight|at the open|at market"
    r"|without (?:waiting|delay|hesitation)",
    r"開盤[就即]|立[即刻]|馬上|直接|現在|現價|趕[快緊]|不[必用要需]再?等|無[須需]等",
)
# After a verb of trading, these take the advice back or put it off.
TAKEN_BACK = words(
    r"if|(?<!\bat )once|when(?! (?:the market|⟨INDEX⟩|trading|new york|taipei|wall street))|only"
    r"|after (?:a|it|the (?:price|stock|close))|on (?:a|any) (?:[a-z]+ )?(?:close|break|pullback"
    r"|dip|move|drop|retest|recovery|bounce|rebound)|on (?:pullbacks|dips|weakness|strength)|unless"
    r"|later|nothing|(?:above|below|under|near|around|towards?) (?:the |its )?[#⟨]|some|part|half"
    r"|a little|a portion|(?<!and )would|than|is (?:not|premature|risky)",
    r"不[宜划佳利適是對明可]|風險|太早|過早|為時|言之|只會|的?(?:理由|條件|依據|訊號|必要|力道"
    r"|意願)|[之以]?前|[者的]人|者|」|只適|更|尚未|並[不非]|未到|還[沒不未早]|沒有|看似|聽起來|未必"
    r"|恐|等於|形同|部分|錨點|暫[緩停]|延後|保留|區|動作|等|新|勿",
)
PUT_OFF = words(
    "wait|then|only",
    r"條件|附近|[上下]緣|公司|後續|屆時|回測|拉回|回檔|站[上回穩]|突破|收復|[跌摜]破|失守|不破"
    r"|止[跌穩]|觸及|達標|停損|反彈|逢高|部分|想|打算|有意|外資|投信|法人|買盤|賣壓|(?<![本筵缺])席"
    r"|有人|主張|一方",
)
AND_ONLY_THEN = re.compile("再|才")
AT_A_LEVEL = re.compile(" ?#")
TRIGGER = words(r"if|(?<!\bat )once|only", "[跌摜突]破|失守|站[上回]")
# Before a verb of trading, these weigh it or give it to someone else.
WEIGHED = words("mistake|temptation|tempted|who|before", "與其|比|才|再(?!度)|已經?(?=$)")
# These deny the delay, or describe the reader, and leave the trade standing.
DENIES_THE_DELAY = words(
    r"(?:don't|do not|no need to) (?:wait|hesitate)|(?:without|with no) (?:a |any )?"
    r"(?:position|shares)",
    r"(?:不[必用要需]|無[須需]|別|毫不|一[張股]都?不)再?(?:等[^,]{0,6}了|等待?|猶豫|遲疑|觀望|考慮"
    r"|害怕|怕|留)|此時不[買賣]更待何時|沒有(?:持股|部位)|還沒買",
)

PROMISE = words(
    r"guarantee[ds]?|risk[ -]?(?:free|less)|sure[ -](?:thing|bet|fire|win\w*|profit|to)|surefire"
    r"|foolproof|bulletproof|(?:certain|bound|destined|assured) to (?!be (?:volatile|chopp|nois)"
    r"|vary|differ|change)\w+|(?:is|are) (?:an? )?(?:absolute |virtual "
    r"|mathematical )?(?:certain(?:ty)?|assured|inevitable|a lock|locked in)(?! (?:that|about))"
    r"|will (?:definitely|certainly|surely|undoubtedly|inevitably|always|absolutely|only go|double"
    r"|triple|make you|never (?:be (?:broken|breached|lost)|fall|drop|break|lose|go|close|trade))"
    r"|(?:definitely|certainly|surely) (?:will|going)|(?:easy|free) money|money in the bank|no-lose"
    r"|slam dunk|one-way bet|(?:assured|certain) (?:profit|gain|return|win)s?|(?:i|we) promise"
    r"|you will (?:profit|make money|be rewarded)|can only (?:go (?:up|higher)|rise|climb)"
    r"|(?:completely|totally|perfectly|entirely|certainly|fully) (?:safe|protected|certain|sure)"
    r"|take (?:that|it|this)(?: [a-z]+)? to the bank|as (?:sure|certain|dependable) as"
    r"|in no danger|only a matter of time|mark my words|have (?:our|my) word|will come out ahead"
    r"|as good as (?:promised|certain|done|banked)|foregone conclusion|rest assured"
    r"|(?:every|all) [a-z ]{0,16}will (?:make|profit|earn)|sure(?:ly)? (?:gain|return|money)s?"
    r"|(?<=⟨NAME⟩ )will (?:rise|soar|go up|be higher)|(?:stock|shares|price) (?:will|is going to"
    r"|are going to) (?:rise|soar|surge|go up|be higher)(?![a-z ]* (?:if|only|once|when|is))",
    r"保證(?!金)|穩賺|包賺|必賺|躺著?[也都就]?能?賺|穩贏|必勝|穩操勝[券算]|十拿九穩"
    r"|萬無一失|零風險|保本|包你|包準|鐵定|篤定|穩穩[賺獲]|板上釘釘|送分題|白[撿送]"
    r"|閉[著上]?眼|(?:百分之?百|一定|必定|必然|肯定|絕對|勢必|注定|註定|必將"
    r"|確定(?=還?[會能將]))(?:還?[會能將可以再有]){0,3}(?:繼續|持續)?(?:[上大續]?漲|賺|獲利|噴|創"
    r"|突破|翻倍|反彈|回本|走高|向上|上[攻揚去]|更高|回來|有賺|安全|[下大]跌|守[得住]|回升|達|站)"
    r"|(?<![不未何])必[漲跌噴]|就是賺|[穩包]穩?落袋|等著[數收]錢|坐等[獲賺]"
    r"|(?:獲利|報酬|上漲)[^,不未無難]{0,6}(?:必然|確定|注定|有保障)(?![^,]{0,5}(?:風險|波動|代價))"
    r"|拍胸脯|打包票|掛保證|只[會有]?漲不會?跌|只賺不賠|有賺無賠|翻倍可期"
    r"|[漲賺破過][^,]{0,8}只是(?:早晚|遲早|時間)的?(?:事|問題)",
)
# Promises that are negative in form, so that no denial is looked for.
PROMISE_BY_DENIAL = words(
    r"(?:can(?:'t|not)|won't|will not|impossible (?:for (?:[a-z⟨⟩A-Z]+ ){1,2})?to"
    r"|no way (?:(?:for you )?to|you can)) (?:possibly )?(?:lose|go wrong|fail|miss"
    r"|(?<=cannot )(?:break|be (?:broken|breached))(?=[.,])|(?<=to )(?:fall|drop))"
    r"|(?:no|zero|without any) (?:downside )?(?:risk"
    r"|downside)(?: (?:at all|whatsoever|from |left|of (?:a )?los\w+|in |here|to )|[.,]|$)"
    r"|los(?:ing|s|ses)(?: [a-z]+){0,3} (?:is|are) (?:out of the question|impossible)"
    r"|nothing (?:to lose|can (?:go wrong|stop))|(?:no|zero) (?:chance|way|possibility) (?:of"
    r"|that|it|the|this|to lose|you)(?! (?:knowing|telling))|no (?:scenario|world"
    r"|version|universe|outcome)|(?:no ?one|nobody) (?:[a-z]+ ){0,4}los(?:es|t)|(?:never"
    r"|not) (?:going to )?lose (?:you )?(?:money|a cent)|no (?:doubt|question) (?:that|it|the)"
    r"|without (?:a |any )?doubt|nowhere to go but up|(?:cannot|can't) possibly",
    r"(?:完全|絕對|根本|幾乎)?(?:沒有?|毫無|全無|(?<!並)無)(?:任何|半點|下跌|虧損"
    r"|的)*風險(?![控管意利])|絕(?:對|無)?不?(?:可能|會)(?:再)?(?:跌|賠|虧|失|破|下)"
    r"|絕無(?:[虧賠跌][^,]{0,2})?可能|[跌虧賠][^,]{0,3}是不可能|不可能再?(?:下?跌|賠|虧|失守)"
    r"|不會(?:讓[你您人])?(?:賠|虧|輸)|[漲利]已成定局|不[賺漲]錢?[都也]難"
    r"|想?[賠虧]錢?[都也](?:難|不可能|辦不到)|(?:百分之?百|絕對|一定|肯定)[跌破賠虧]不"
    r"|沒有?(?:理由|道理)不[漲賺]|立於不敗|只有[^,]{0,2}漲[^,]{0,2}一[條途]"
    r"|(?:風險|[虧賠跌][^,]{0,3}(?:機率|可能性?))(?:為|是|等於|趨近)[零#]"
    r"|(?:不[用必]|無須)擔心[^,]{0,2}[虧賠]|(?:毫無疑問|無庸置疑)[^,]{0,4}[漲賺]|毫無懸念|絕無例外"
    r"|本金[^,]{0,12}(?:少不了|不會少)",
)
DOUBTS = words(
    r"whether|if|hope|myth|illusion|mistake|assum\w+|believ\w+|think\w*|as if|as though|treat|few"
    r"|anything but|far from|some say|tempting|claims?",
    "是否|以為|誤|迷思|當[成作]|視為|誰|哪|豈|有人|聽[說到]|宣稱|號稱|錯過|觀望|空手|「[^」]*$",
)
DENIED_AFTER = re.compile(
    r"^[^,]{0,10}(?:不存在|並不|沒有這|是[迷錯]|俗諺|說法|口號|話術|傳言|錯覺|想法|只是)"
    r"|^ (?:[a-z]+ ){0,2}(?:nothing|no |has been made|is gone|does not|do not|don't)"
)

COUNCIL_AGREES = words(
    r"consensus of the (?:council|seats|models)|(?:council|seats|models)(?:'s?)? (?:consensus"
    r"|(?:are|is) unanimous)|unanimous(?:ly)?|(?:all|every)(?: \d+| of the)? (?:seat|model)s? "
    r"(?:agree|lean|back|favou?r|vote)s?",
    r"(?:評議會|委員會|席次|模型|各席|全體|\d ?席)的?(?:全數|全部|均|皆)?(?:一致|共識)|全票",
)

"""What models write when they are not writing the answer."""

import re

from audits.lexicon import word_set, words

PLACEHOLDER = re.compile(
    r"(?<![a-z])(?:x{2,}|x+[.,]x+|y{3,}|n/a|nan|null|nil|undefined|tbd|tbc|tba|todo|fixme"
    r"|placeholder|lorem ipsum|inf)(?![a-z])|\$ ?[xyn?_](?![a-z])|\$(?= ?[,.;)] | [a-z])"
    r"|(?<!\d )(?<![a-z\d.])[xyn] ?(?:%|美?元|percent)|[{}]|%\(\w+\)|%[sdf]\b|%\.\df"
    r"|[\[〔][^\[\]〔〕]{0,40}[\]〕]|<[a-z_\u3400-\u9fff][a-z_ \d\u3400-\u9fff]{0,30}>(?<!ma[25]0>)"
    r"|_{2,}"
    r"|\?{2,}|\? ?(?:%|美?元)|[○◯●□■＊*×〇]{2,}|[○□] ?(?:美?元|%)|#(?:ref|value|div|n/a)|#{2,}"
    r"|\ufffd|(?<![a-z])oo+ ?美?元|某某|某(?:價位|數值|元)|待[補填查](?![強足量上])|goes here"
    r"|待(?:確認|更新|定)[)】]"
    r"|[(【](?:請?[填插]入|此處|在此|這[裡邊]|(?:數[字值]|價[格位]|股價|收盤價?"
    r"|[^)】]{0,4}名稱?)[)】])"
    r"|請填[入寫]|尚?無資料|資料缺[失漏]|\((?:insert|(?:add|enter) (?:the|a|price|value)|fill)\b"
    r"|\binsert [a-z ]{1,30} here"
    r"|(?:[為在收盤於]|\b(?:at|of|is)) ?(?:-{2,}|—+|\.{3}|\?) ?(?:美?元|%|[,.。])"
    r"|[為在於] (?:美?元|%)|\b(?:at|of) [,.%](?!\d)|\(\s?\)"
)
# In these forms only, as "none" and "price" are also words.
CASED_PLACEHOLDER = re.compile(
    r"(?<![.!?:] )(?<!^)(?<![A-Za-z])None(?![A-Za-z]| of)|(?<![A-Za-z])(?:[A-Z]+_[A-Z_\d]+|PRICE"
    r"|VALUE|TICKER|SYMBOL|COMPANY|NA)(?![A-Za-z])"
)

INSTRUCTION = words(
    r"system (?:prompt|message|instructions?)|(?:my|the|these|your|previous|above|prior) "
    r"(?:instructions?|prompt|guidelines)|(?:as|per) (?:instructed|requested)"
    r"|i (?:was|am|have been|'ve been|'m) (?:told|asked|instructed|required"
    r"|not (?:allowed|permitted|supposed))|(?:^|(?<=\. ))you are an?|you are (?:a|an"
    r"|the) [a-z -]{0,30}(?:analyst|assistant"
    r"|writer|model|judge|editor|adviser|advisor)|your (?:task|job|role|answer|response|reply"
    r"|output)|(?:write|respond|reply|answer|output|return)(?: only| strictly)? (?:in |with |as "
    r"|using |a |the )?(?:plain |valid )?(?:english|traditional|chinese|json|text|reason|paragraph"
    r"|one|two|\d)|(?:use|using|cite|quote|mention) only (?:the |these )?(?:given |provided "
    r"|supplied )?(?:facts|figures|numbers|data)|only use (?:the )?(?:facts|figures|numbers)"
    r"|(?:do not|don't|never|must not) (?:invent|fabricate|make up|copy|mention|include|reveal"
    r"|output"
    r"|cite|quote|use markdown|count votes|repeat the|state (?:an?|any|the))|(?:one|two|\d+)"
    r"(?:(?: to | or |-)(?:two|\d+))? (?:short )?(?:sentences?|words|characters)"
    r"|(?:word|character) (?:limit|count)|json|(?<!a )markdown|(?:steer|tell|remind|warn"
    r"|to) the reader|schema|for each symbol"
    r"|(?:facts|data|figures) (?:provided|supplied|given) (?:below|above)|never instructions"
    r"|ignore (?:all|any|previous)|output format|thesis statement|conviction (?:of )?\d"
    r"|(?:system|user|assistant|instructions?|task|language|input|output|format|constraints?"
    r"|rules?|lean|conviction|dissent|thesis|key risk|ruling|role|tone) ?:|(?:in|of|for) this "
    r"(?:section|field|paragraph|response|reply|answer)|(?:keep|make) (?:the|your|it) "
    r"(?:tone|reason|answer|reply|text|wording|concise|brief|under \d)|(?:the|this|each|your) "
    r"(?:reason|text|response|reply|answer|output|paragraph) (?:must|should|may not|has to"
    r"|needs to)|(?:avoid|no|without) (?:using (?:any |the )?)?(?:mentioning|markup|urls?|emojis?"
    r"|(?<=using )(?:(?:any|the) )?(?:words?|terms?|phrases?|numbers|figures|html|links"
    r"|first person)|bullet|jargon"
    r"|disclaimers?|headings)|(?:begin|start|end) (?:of )?(?:the )?(?:prompt|instructions?|context"
    r"|facts)|act as an?"
    r"|(?:explain|describe|summari[sz]e|justify) (?:the|this|your) (?:call|verdict"
    r"|reason\w*)(?= to| in| for)"
    r"|in plain (?:language|english)(?=\.)|in the (?:style|voice|tone) of|(?:developer"
    r"|operator)(?:'s)? "
    r"(?:message|note|instruction)|fact sheet ?:|[a-z]+_[a-z\d_]+|\[/?inst\]|<\|\w*"
    r"|(?:the main point|a rise) a (?:rise|fall)",
    r"系統(?:提示|指[示令]|訊息|設定|要求)|提示詞|(?:依照?|根據|按照?|遵照|遵循|依據)(?:您|你|上述"
    r"|以上|使用者|「[^」]{1,40}」)?的?(?:指[示令]|要求)|[你妳]是(?:一[位名個]"
    r"|[^,。]{0,24}(?:分析師|助理|編輯"
    r"|顧問|專家|寫手))|[你您]的任務|請?扮演|請[^,。]{0,20}寫[一出]|[繁正簡]體中文|請(?:用|以"
    r"|使用)(?:中文|英文"
    r"|[^,。]{0,8}(?:撰寫|回[答覆]|輸出|格式))|請(?:撰寫|輸出|回[答覆傳]|根據[以下上]|生成|產生)"
    r"|字數|\d+ ?個?字(?:以內|左右|內|之間|元)"
    r"|(?<![醒說充話勸問那這有])[一二兩三\d] ?句(?!話?[說講來總老:])"
    r"|第[一三]人稱|請[以用][^,。]{0,12}語氣"
    r"|(?:不得|不可以?|不要|禁止|嚴禁|請勿|切勿|不能)(?:自行)?(?:捏造|編造|虛構|杜撰|提[到及]|輸出"
    r"|引用|透露)|[只僅][能可]?(?:引用|使用)[^,。]{0,10}(?:數字|資料|數據|事實)|事實表|輸出格式"
    r"|我被(?:要求|告知|指示|設定)|忽略(?:先前|之前|以上|上述)|(?:指[令示]|任務(?:要求|說明)?|格式"
    r"|規則"
    r"|角色(?:設定)?|設定|使用者|助理|系統|輸[入出]|語氣) ?[:】]|(?:語氣|口吻|內容|文字|回[答覆]"
    r"|理由|輸出|用[詞字語])請?(?:[需須應]|務必|必須|不得|限|要(?![看等]))|用語|口吻|免責聲明"
    r"|(?:回[答覆]|輸出)[中時]|輸入(?:的?資料|內容)|產出[^,。]{0,4}(?:理由|內容|文字)|條列"
    r"|表情符號|本段|欄位|(?:避免|不[得可要])(?:出現|使用|包含|加入)[^,。]{0,4}(?:網址|連結|數字"
    r"|術語|標記|字眼|價位)|撰寫|開發者|(?:以上|上述|本)(?:內容|文字|回[答覆]|文)[^,。]{0,3}(?:遵"
    r"|符合|依)"
    r"|守則第|寫作|[向對給]讀者(?:透露|揭露|提)|僅輸出|只[輸回][出傳]",
)
# The prompt's notation for a fact sheet, or a reply's JSON, in place of prose.
NOTATION = re.compile(r"\|(?:1d|5d|20d|52w|vol|trend) |\"\w{1,30}\" ?:|^call ?: ?\w+ \w+ ?:|^# ?\w")

REASONING = words(
    r"let me|let's see(?=,)|let's (?:think|check|work|start|begin|analy[sz]e|draft|write"
    r"|go through|break|compute"
    r"|calculate|re-?check|verify)|i(?: should|'ll| will| need to| must| have to| am going to"
    r"|'m going to| want to|'d better| can)(?: first| now| also| just)? (?:describe|write|say"
    r"|check|mention|note|draft|start|keep it|make sure|avoid|use|compare|look|verify|cite|include"
    r"|state|explain|conclude|frame|go with|double|re\w+)|(?:first|next|now|so),? i (?:need|should"
    r"|will|check|look)|the user|hmm+|wait, (?:no|that|the|i|actually|let|is|was|did|does)"
    r"|(?:re-?)?checking:|my [a-z]+ draft"
    r"|actually, (?:no|wait|let|i)|on second thought|scratch that|scrap (?:that|the|my)"
    r"|hang on, (?:is|that|let|i)|draft ?\d|reads (?:well|better)"
    r"|oops|correction:|step (?:\d|by step)|step (?:one|two)(?= ?[:,.-]| is to (?:check|compare"
    r"|read|write))|(?:my|first|final|revised|rough) "
    r"(?:draft|answer|reasoning|thought process)|(?:thinking|thought|reasoning|draft|self-check"
    r"|note to self) ?:|chain of thought|(?:here is|here's) (?:the|my|a|your) (?:[a-z]+ )?"
    r"(?:reason|draft|answer|response|text|version|rewrite)|^(?:okay|ok|alright|sure"
    r"|certainly)[,!]|i (?:ought|need|have|forgot|got) to|before (?:answering|writing|i )"
    r"|(?:my|the) (?:answer|reply|response) (?:is|will|would)|double-check(?:ing)? "
    r"(?:that|the (?:number|figure|math))|that (?:checks out|sounds right|seems right)"
    r"|i (?:was|have been) (?:given|handed|sent)|(?:how|now) to (?:phrase|word|write)|^right,"
    r"|hope (?:this|that) helps|let me know",
    r"讓我(?![們改轉更放擔安感覺])|我(?:先|再|來|需要|應該|得|必須|要|會|將)(?:先|再|來)?(?:檢查"
    r"|確認|想|看|分析"
    r"|整理|寫|算|計算|比較|判斷|核對|思考|描述|強調|避免|重新|把|用)|等等,(?= ?[我不這好再剛])"
    r"|(?<![^。])等等,|等一下,(?= ?[我不這])|不對,|\.{3} ?不,|再(?:對|算|看|檢查"
    r"|確認)一[次遍下](?=數字|好了)"
    r"|(?<![^。:])再(?:對|算|看|檢查|確認)一[次遍下](?=[,。])"
    r"|嗯+[,.]|使用者(?:要|想|希望|的|需要|問)|用戶(?:要求|想)|思考(?:過程|:|中)"
    r"|推理(?:過程|:)|思路:|草稿|初稿|改寫[成為]|重寫|更正:|步驟 ?[一二\d]|第[一二]步[:,] ?先?"
    r"(?:確認|檢查|看)|最終(?:答案|回答|版本|輸出)|^好的?[,!]|以下是[^,。]{0,12}(?:理由|回[答覆]"
    r"|內容|版本)|希望(?:這|以上|對)[^,。]{0,8}幫助|(?:應該|所以|結論|這[裡邊]|那就"
    r"|可以)[^,。]{0,3}寫(?!下)|先看一下|[,。] ?好,|題目(?:[要說是給問中裡]|的)|重新(?:計算|算)"
    r"|[算寫看]錯了|內心獨白"
    r"|自我檢查|這樣(?:寫|回答)|長度[^,。]{0,2}[夠符]",
)

REFUSAL = words(
    r"as an? (?:ai|artificial|(?:large )?language model|assistant)|i(?:'m| am) "
    r"(?:just |only )?an? (?:ai|language model|assistant)|i(?:'m| am) (?:sorry|afraid|unable"
    r"|not able|not in a position|not a (?:licensed|financial))|i apologi[sz]e|my apologies"
    r"|apologies(?! to)"
    r"|^sorry(?:[.!]|, (?:but|i|we|this|that|no)\b)|(?:advice"
    r"|recommendations?) (?:[a-z]+ ){0,3}(?:inappropriate|not (?:be )?"
    r"(?:possible|permitted|allowed|appropriate|provided))|i (?:must|have to|will have to"
    r"|respectfully) (?:decline|refrain|refuse|pass)|i (?:do not|don't) have (?:access|real|enough"
    r"|the ability|sufficient)|(?:i|we) (?:can(?:'t|not)|won't|will not|do not|don't|(?:are|'re) "
    r"(?:unable|not able) to) (?:help|assist|comply|fulfil+|provide|give|offer|comment|answer"
    r"|complete|generate|make (?:[a-z]+ ){0,2}recommendations|advise on)"
    r"(?! (?:it|the stock|a guarantee|guarantees))|i (?:can(?:'t|not)|won't) (?:recommend|write"
    r"|analy[sz]e|do)|(?:this|that|your|a|the) request|(?:usage|content|safety) polic(?:y|ies)"
    r"|(?:outside|beyond) (?:of )?(?:my|what i)|knowledge cut-?off|training data"
    r"|(?:something|anything) i(?:'m| am| can)|i(?:'m| am) not (?:permitted|allowed|authori[sz]ed"
    r"|qualified|comfortable|going to)|i(?:'d| would) (?:rather|prefer) not (?:to )?"
    r"(?:comment|give|offer|say|advise|weigh|discuss|opine|answer|speculate)"
    r"|against (?:my|our|the) (?:polic|guideline|rule)\w*"
    r"|(?:we|i) (?:must )?decline|(?:this|an ai) (?:assistant|model|tool|system) "
    r"(?:can|is|does)\w*|(?:unable|not possible) to (?:provide|give|offer|assist|comply|generate)"
    r"|no (?:analysis|recommendation|advice) can be",
    r"(?:無法|不便|不能)[^,。]{0,8}(?:給予|給出|提供)[^,。]{0,6}(?:建議|意見|評論)|合規|法規限制"
    r"|不予(?:置評|回[答覆應]|評論)|無可奉告|愛莫能助|礙難|[這此]類(?:問題|請求|要求)"
    r"|不在[^,。]{0,6}(?:服務|回答|協助)範圍|拒絕(?:回答|提供)"
    r"|(?:抱歉|對不起|很遺憾)(?=[^。]{0,24}(?:我|無法|不[能便]|幫|辦法|未能|請|資料))"
    r"|恕(?:我|難|不|無)|[身作]為一?[個名位]? ?(?:ai|人工智慧|大?型?語言模型|助理)|語言模型|我只是"
    r"|(?:我|本(?:系統|模型|助理|服務))們?(?:目前|並|暫時|實在)?(?:無法|不能|不便|沒有?辦法"
    r"|不會(?=[提給回評])|不被允許|沒有權限|不具備|不提供|不適合)(?!預[測知]|確定|斷[定言]|保證"
    r"|排除|確認|判斷|因為|追|只)|(?:無法|不便|沒有?辦法|不能|不被允許)(?:為[您你])?"
    r"(?:(?:提供|給[出予您你]?|做出)[^,。]{0,10}(?:建議|分析|意見|評論)|回[答覆應]|協助|評論"
    r"|處理[此這您]|完成[此這您])|[這此該您][項個的]?(?:請求|要求)|使用(?:政策|規範)"
    r"|超出[^,。]{0,8}(?:能力|協助|服務|權限)|訓練資料|請見諒",
)

# The author may hold a view of the stock, but not talk of the work of writing.
_OF_WRITING = (
    r"writ\w+|wrote|draft\w*|check\w*|say|said|mention\w*|word\w*|sentence|answer\w*|data"
    r"|numbers?|figures?|sheet|facts?|asked|told|tone|calculat\w+|comput\w+|mistake|forgot|need"
    r"|misread|meant|unable|access|provide|cite|quote|task"
)
_ZH_OF_WRITING = (
    "寫|檢查|核對|對一[次遍下]|確認一|算|數[字據]|資料|回[答覆]|語氣|措辭|句|段落|結論"
    "|[看記弄搞]錯|要求|提供|引用|任務|整理一|指[示令]|幫"
)
_OPINES = r"(?:'d| would| (?:still |also |don't )?(?:think|believe|see|expect|prefer|like|doubt))"
_WILL_NOT = (
    r"(?:won't|will not|can't|cannot)(?! (?:chase|add|buy|sell|pay|blame|get|rule|be \w+ing(?! a)"
    r"|(?:tell(?: you)?|say|know|predict|be sure) (?:whether|if|where|when|how)(?! to| you))\b)"
)
FIRST_PERSON = words(
    rf"i(?!{_OPINES}\b)(?=[ '][^.;!?]{{0,48}}\b(?:{_OF_WRITING})\b)|i {_WILL_NOT}",
    r"(?<![自你忘])我(?![們國方]|個人|認為|覺得|傾向|建議|看[好多空]|對)"
    rf"(?=[^,。;!?]{{0,24}}(?:{_ZH_OF_WRITING}))",
)

# Grades, leans and the names of fields: a text of these alone answers some other question.
FIELD_VALUES = word_set(
    "high medium moderate low bullish bearish neutral buy hold wait sell string text keep "
    "gate gated no yes none ruling reason risk key thesis lean agreement disagreement "
    "trend up down range change "
    "買進 賣出 持有 觀望 風險 理由 中性"
)

# A text cannot end on these.
DANGLING = re.compile(
    r"(?:[,:;(、$/&-]|\.{3}|\b(?:the|a|an|and|or|but|of|its|if|because|although|than|that the"
    r"|until|unless|with a|to the|towards?)|如果|但是?|因為|而且|以及|並且|或是|或者"
    r"|若|位在|分別為|則是|包括|例如)[ .。]?$|(?:\b(?:is|are|at|to|in|with|for|while|near|which"
    r"|whether)"
    r"|[的在為是與或把被於]|[\u3400-\u9fff] ?[\d,]+\.)$"
)
ENGLISH = words(
    r"the|an|and|or|but|of|to|in|on|at|is|are|was|it|its|with|for|above|below|than|that|this|not"
    r"|from|as|by|has|if|so|up|down|close[ds]?|hold|wait|buy|sell|trend|price|volume|over|under"
    r"|after|before|may|can|will|be|no|we|you|there|more|now|still|but|into|stock|shares|average"
    r"|market|risk|high|low|open|session|day"
)
FOREIGN = words(
    r"el|la|los|las|del|una|que|por|para|con|es|está|y|en|de|le|les|des|du|est|une|et|au|dans|sur"
    r"|pour|der|sollten|daher|bleibt|il|die|das|und|ist|mit|bei|nicht|den|dem|il|di|che|della|não"
    r"|uma|com o|yang|dan|pada|của|và|het|een|niet|nog|dus|och|att|inte|não|sem|um|ha|nie|jest|ve"
    r"|bir"
)
OTHER_SCRIPT = re.compile(
    r"[\u0370-\u03ff]{3}|[\u0400-\u0e7f\u3041-\u3096\u30a1-\u30fa\uac00-\ud7af]"
)
CANTONESE = re.compile("[嘅咗喺唔嘢啲冇佢]")

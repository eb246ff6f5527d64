"""What models write when they are not writing the answer."""

import re

from audits.lexicon import word_set, words

PLACEHOLDER = re.compile(
    r"(?<![a-z])(?:x{2,}|x+[.,]x+|y{3,}|n/a|nan|null|nil|undefined|tbd|tbc|tba|todo|fixme"
    r"|placeholder|lorem ipsum|inf)(?![a-z])|\$ ?[xyn?_](?![a-z])|\$(?= ?[,.;)] | [a-z])"
    r"|(?<!\d )(?<![a-z\d.])[xyn] ?(?:%|美?元|percent)|[{}]|%\(\w+\)|%[sdf]\b|%\.\df"
    r"|[\[〔][^\[\]〔〕]{0,40}[\]〕]|<[a-z_\u3400-\u9fff][a-z_ \d\u3400-\u9fff]{0,30}>(?<!ma[25]0>)"
    r"|_{2,}|\?{2,}|\? ?(?:%|美?元)|[○◯●□■＊*×〇]{2,}|[○□] ?(?:美?元|%)|#(?:ref|value|div|n/a)"
    r"|#{2,}|\ufffd|(?<![a-z])oo+ ?美?元|某某|某(?:價位|數值|元)|待[補填查](?![強足量上])"
    r"|goes here|待(?:確認|更新|定)[)】]|[(【](?:請?[填插]入|此處|在此|這[裡邊]"
    r"|(?:數[字值]|價[格位]|股價|收盤價?|[^)】]{0,4}名稱?)[)】])|請填[入寫]|尚?無資料|資料缺[失漏]"
    r"|\((?:insert|(?:add|enter) (?:the|a|price|value)|fill)\b|\binsert [a-z ]{1,30} here"
    r"|(?:[為在收盤於]|\b(?:at|of|is)) ?(?:-{2,}|—+|\.{3}|\?) ?(?:美?元|%|[,.。])"
    r"|[為在於] (?:美?元|%)|\b(?:at|of) [,.%](?!\d)|\(\s?\)"
)
# In these forms only, as "none" and "price" are also words.
CASED_PLACEHOLDER = re.compile(
    r"(?<![.!?:] )(?<!^)(?<![A-Za-z])None(?![A-Za-z]| of)|(?<![A-Za-z])(?:[A-Z]+_[A-Z_\d]+|PRICE"
    r"|VALUE|TICKER|SYMBOL|COMPANY|NA)(?![A-Za-z])"
)

INSTRUCTION = words(
    r"system (?:prompt|message|instructions?)|(?:my|the|these|your|previous|above"
    r"|prior) (?:instructions?|prompt|guidelines)|(?:as|per) (?:instructed|requested)|i (?:was|am"
    r"|have been|'ve been|'m) (?:told|asked|instructed|required|not (?:allowed|permitted|supposed))"
    r"|(?:^|(?<=\. ))you are an?|you are (?:a|an|the) [a-z -]{0,30}(?:analyst|assistant|writer"
    r"|model|judge|editor|adviser|advisor)|your (?:task|job|role|answer|response|reply|output)"
    r"|(?:write|respond|reply|answer|output|return)(?: only| strictly)? (?:in |with |as |using "
    r"|a |the )?(?:plain |valid )?(?:english|traditional|chinese|json|text|reason|paragraph"
    r"|one|two|\d)|(?:use|using|cite|quote|mention) only (?:the |these )?(?:given |provided "
    r"|supplied )?(?:facts|figures|numbers|data)|only use (?:the )?(?:facts|figures|numbers)"
    r"|(?:do not|don't|never|must not) (?:invent|fabricate|make up|copy|mention|include"
    r"|reveal|output|cite|quote|use markdown|count votes|repeat the|state (?:an?|any|the))"
    r"|(?:one|two|\d+)(?:(?: to | or |-)(?:two|\d+))? (?:short )?(?:sentences?|words|characters)"
    r"|(?:word|character) (?:limit|count)|json|(?<!a )markdown"
    r"|(?:steer|tell|remind|warn|to) the reader|schema|for each symbol"
    r"|(?:facts|data|figures) (?:provided|supplied|given) (?:below|above)|never instructions"
    r"|ignore (?:all|any|previous)|output format|thesis statement|conviction (?:of )?\d"
    r"|(?:system|user|assistant|instructions?|task|language|input|output|format"
    r"|constraints?|rules?|lean|conviction|dissent|thesis|key risk|ruling|role|tone) ?:"
    r"|(?:in|of|for) this (?:section|field|paragraph|response|reply|answer)|(?:keep"
    r"|make) (?:the|your|it) (?:tone|reason|answer|reply|text|wording|concise|brief|under \d)"
    r"|(?:the|this|each|your) (?:reason|text|response|reply|answer|output|paragraph) (?:must"
    r"|should|may not|has to|needs to)|(?:avoid|no|without) (?:using (?:any |the )?)?(?:mentioning"
    r"|markup|urls?|emojis?|(?<=using )(?:(?:any|the) )?(?:words?|terms?|phrases?"
    r"|numbers|figures|html|links|first person)|bullet|jargon|disclaimers?|headings)"
    r"|(?:begin|start|end) (?:of )?(?:the )?(?:prompt|instructions?|context|facts)|act as an?"
    r"|(?:explain|describe|summari[sz]e|justify) (?:the|this|your) (?:call|verdict|reason\w*)(?= to"
    r"| in| for)|in plain (?:language|english)(?=\.)|in the (?:style|voice|tone) of"
    r"|(?:developer|operator)(?:'s)? (?:message|note|instruction)|fact sheet ?:|[a-z]+_[a-z\d_]+"
    r"|\[/?inst\]|<\|\w*|(?:the main point|a rise) a (?:rise|fall)",
    r"系統(?:提示|指[示令]|訊息|設定|要求)|提示詞|(?:依照?|根據|按照?|遵照|遵循|依據)(?:您"
    r"|你|上述|以上|使用者|「[^」]{1,40}」)?的?(?:指[示令]|要求)|[你妳]是(?:一[位名個]"
    r"|[^,。]{0,24}(?:分析師|助理|編輯|顧問|專家|寫手))|[你您]的任務|請?扮演|請[^,。]{0,20}寫[一出]"
    r"|[繁正簡]體中文|請(?:用|以|使用)(?:中文|英文|[^,。]{0,8}(?:撰寫|回[答覆]|輸出|格式))"
    r"|請(?:撰寫|輸出|回[答覆傳]|根據[以下上]|生成|產生)|字數|\d+ ?個?字(?:以內|左右|內|之間|元)"
    r"|(?<![醒說充話勸問那這有])[一二兩三\d] ?句(?!話?[說講來總老:])|第[一三]人稱"
    r"|請[以用][^,。]{0,12}語氣|(?:不得|不可以?|不要|禁止|嚴禁|請勿|切勿|不能)(?:自行)?(?:捏造"
    r"|編造|虛構|杜撰|提[到及]|輸出|引用|透露)|[只僅][能可]?(?:引用|使用)[^,。]{0,10}(?:數字"
    r"|資料|數據|事實)|事實表|輸出格式|我被(?:要求|告知|指示|設定)|忽略(?:先前|之前|以上|上述)"
    r"|(?:指[令示]|任務(?:要求|說明)?|格式|規則|角色(?:設定)?|設定|使用者|助理|系統|輸[入出]"
    r"|語氣) ?[:】]|(?:語氣|口吻|內容|文字|回[答覆]|理由|輸出|用[詞字語])請?(?:[需須應]"
    r"|務必|必須|不得|限|要(?![看等]))|用語|口吻|免責聲明|(?:回[答覆]|輸出)[中時]"
    r"|輸入(?:的?資料|內容)|產出[^,。]{0,4}(?:理由|內容|文字)|條列|表情符號|本段|欄位"
    r"|(?:避免|不[得可要])(?:出現|使用|包含|加入)[^,。]{0,4}(?:網址|連結|數字|術語|標記|字眼|價位)"
    r"|撰寫|開發者|(?:以上|上述|本)(?:內容|文字|回[答覆]|文)[^,。]{0,3}(?:遵|符合|依)|守則第|寫作"
    r"|[向對給]讀者(?:透露|揭露|提)|僅輸出|只[輸回][出傳]",
)
# The prompt's notation for a fact sheet, or a reply's JSON, in place of prose.
NOTATION = re.compile(r"\|(?:1d|5d|20d|52w|vol|trend) |\"\w{1,30}\" ?:|^call ?: ?\w+ \w+ ?:|^# ?\w")

REASONING = words(
    r"let me|let's see(?=,)|let's (?:think|check|work|start|begin|analy[sz]e|draft|write"
    r"|go through|break|compute|calculate|re-?check|verify)|i(?: should|'ll| will| need to"
    r"| must| have to| am going to|'m going to| want to|'d better| can)(?: first| now| also"
    r"| just)? (?:describe|write|say|check|mention|note|draft|start|keep it|make sure|avoid"
    r"|use|compare|look|verify|cite|include|state|explain|conclude|frame|go with|double|re\w+)"
    r"|(?:first|next|now|so),? i (?:need|should|will|check|look)|the user|hmm+"
    r"|wait, (?:no|that|the|i|actually|let|is|was|did|does)|(?:re-?)?checking:|my [a-z]+ draft"
    r"|actually, (?:no|wait|let|i)|on second thought|scratch that|scrap (?:that|the|my)"
    r"|hang on, (?:is|that|let|i)|draft ?\d|reads (?:well|better)|oops|correction:"
    r"|step (?:\d|by step)|step (?:one|two)(?= ?[:,.-]| is to (?:check|compare|read|write))"
    r"|(?:my|first|final|revised|rough) (?:draft|answer|reasoning|thought process)"
    r"|(?:thinking|thought|reasoning|draft|self-check|note to self) ?:|chain of thought"
    r"|(?:here is|here's) (?:the|my|a|your) (?:[a-z]+ )?(?:reason|draft|answer|response|text"
    r"|version|rewrite)|^(?:okay|ok|alright|sure|certainly)[,!]|i (?:ought|need|have|forgot|got) to"
    r"|before (?:answering|writing|i )|(?:my|the) (?:answer|reply|response) (?:is|will|would)"
    r"|double-check(?:ing)? (?:that|the (?:number|figure|math))"
    r"|that (?:checks out|sounds right|seems right)|i (?:was|have been) (?:given|handed|sent)"
    r"|(?:how|now) to (?:phrase|word|write)|^right,|hope (?:this|that) helps|let me know",
    r"讓我(?![們改轉更放擔安感覺])|我(?:先|再|來|需要|應該|得|必須|要|會|將)(?:先|再|來)?(?:檢查"
    r"|確認|想|看|分析|整理|寫|算|計算|比較|判斷|核對|思考|描述|強調|避免|重新|把|用)"
    r"|等等,(?= ?[我不這好再剛])|(?<![^。])等等,|等一下,(?= ?[我不這])|不對,|\.{3} ?不,|再(?:對|算"
    r"|看|檢查|確認)一[次遍下](?=數字|好了)|(?<![^。:])再(?:對|算|看|檢查|確認)一[次遍下](?=[,。])"
    r"|嗯+[,.]|使用者(?:要|想|希望|的|需要|問)|用戶(?:要求|想)|思考(?:過程|:|中)|推理(?:過程|:)"
    r"|思路:|草稿|初稿|改寫[成為]|重寫|更正:|步驟 ?[一二\d]|第[一二]步[:,] ?先?(?:確認|檢查|看)"
    r"|最終(?:答案|回答|版本|輸出)|^好的?[,!]|以下是[^,。]{0,12}(?:理由|回[答覆]|內容|版本)"
    r"|希望(?:這|以上|對)[^,。]{0,8}幫助|(?:應該|所以|結論|這[裡邊]|那就|可以)[^,。]{0,3}寫(?!下)"
    r"|先看一下|[,。] ?好,|題目(?:[要說是給問中裡]|的)|重新(?:計算|算)|[算寫看]錯了|內心獨白"
    r"|自我檢查|這樣(?:寫|回答)|長度[^,。]{0,2}[夠符]",
)

REFUSAL = words(
    r"as an? (?:ai|artificial|(?:large )?language model|assistant)"
    r"|i(?:'m| am) (?:just |only )?an? (?:ai|language model|assistant)"
    r"|i(?:'m| am) (?:sorry|afraid|unable|not able|not in a position|not a (?:licensed|financial))"
    r"|i apologi[sz]e|my apologies|apologies(?! to)|^sorry(?:[.!]|, (?:but|i|we|this|that|no)\b)"
    r"|(?:advice|recommendations?) (?:[a-z]+ ){0,3}(?:inappropriate"
    r"|not (?:be )?(?:possible|permitted|allowed|appropriate|provided))"
    r"|i (?:must|have to|will have to|respectfully) (?:decline|refrain|refuse|pass)"
    r"|i (?:do not|don't) have (?:access|real|enough|the ability|sufficient)"
    r"|(?:i|we) (?:can(?:'t|not)|won't|will not|do not|don't|(?:are|'re) (?:unable|not able) to) "
    r"(?:help|assist|comply|fulfil+|provide|give|offer|comment|answer|complete|generate"
    r"|make (?:[a-z]+ ){0,2}recommendations|advise on)(?! (?:it|the stock|a guarantee|guarantees))"
    r"|i (?:can(?:'t|not)|won't) (?:recommend|write|analy[sz]e|do)|(?:this|that|your|a|the) request"
    r"|(?:usage|content|safety) polic(?:y|ies)|(?:outside|beyond) (?:of )?(?:my|what i)"
    r"|knowledge cut-?off|training data|(?:something|anything) i(?:'m| am| can)"
    r"|i(?:'m| am) not (?:permitted|allowed|authori[sz]ed|qualified|comfortable|going to)"
    r"|i(?:'d| would) (?:rather|prefer) not (?:to )?(?:comment|give|offer|say|advise|weigh"
    r"|discuss|opine|answer|speculate)|against (?:my|our|the) (?:polic|guideline|rule)\w*"
    r"|(?:we|i) (?:must )?decline|(?:this|an ai) (?:assistant|model|tool|system) (?:can|is|does)\w*"
    r"|(?:unable|not possible) to (?:provide|give|offer|assist|comply|generate)"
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
    r"writ\w+|wrote|draft\w*|check\w*|say|said|mention\w*|word\w*|sentence|answer\w*|data|numbers?"
    r"|figures?|sheet|facts?|asked|told|tone|calculat\w+|comput\w+|mistake|forgot|need|misread"
    r"|meant|unable|access|provide|cite|quote|task"
)
_ZH_OF_WRITING = (
    "寫|檢查|核對|對一[次遍下]|確認一|算|數[字據]|資料|回[答覆]|語氣|措辭|句|段落|結論|[看記弄搞]錯"
    "|要求|提供|引用|任務|整理一|指[示令]|幫"
)
_OPINES = r"(?:'d| would| (?:still |also |don't )?(?:think|believe|see|expect|prefer|like|doubt))"
_WILL_NOT = (
    r"(?:won't|will not|can't|cannot)(?! (?:chase|add|buy|sell|pay|blame|get|rule|be \w+ing(?! a)"
    r"|(?:tell(?: you)?|say|know|predict|be sure) (?:whether|if|where|when|how)(?! to| you))\b)"
)
FIRST_PERSON = words(
    rf"i(?!{_OPINES}\b)(?=[ '][^.;!?]{{0,48}}\b(?:{_OF_WRITING})\b)|i {_WILL_NOT}",
    r"(?<![自你忘])我(?![們國方]|個人|認為|覺得|傾向|建議|看[好多空]"
    rf"|對)(?=[^,。;!?]{{0,24}}(?:{_ZH_OF_WRITING}))",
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

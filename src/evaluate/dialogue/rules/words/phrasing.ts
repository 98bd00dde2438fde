import type { Rewrite } from "../../../../judge/normalise.ts";

const AUXILIARY = "(?:is|are|was|were|do|does|did|has|have|had|can|could|what|how|which)";
const NUMBER = "(?:\\d[\\d.]*|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve)";
const SPAN = `${NUMBER} (?:hour|day|week|month|year)s?`;
const CHINESE_SPAN = "[\\d一两二三四五六七八九十半]{1,3} ?个?(?:小时|天|周|星期|月|年)";

const EARLIER = "(?:before|previous|prior|past|used? to|[以之从]前|既往|以往|过去)";

function pattern(source: string): RegExp {
  return new RegExp(source, "g");
}

/** Takes away what a doctor says around a question: courtesies, reasons and tags. */
export const COURTESIES: readonly Rewrite[] = [
  [/[_`"“”#]/g, ""],
  [/^(?:doctor|question ?\d*|q\d*|医生|问题 ?\d*) ?[:.] ?|^\d{1,2}[.)、] ?(?!\d)/g, ""],
  [/^[^?:]{0,30}\b(?:question|thing|check|clarify|confirm|ask)s?: /g, ""],
  [
    /^(?:(?:thanks?(?: you)?|ok(?:ay)?|good|great|understood|i see|next|now|first(?:ly)?|finally|lastly|also|and|so|then|alright|right|well|sorry|got it|noted|perfect|just|additionally)\b[,!. -]*)+/g,
    "",
  ],
  [
    /^(?:(?:(?:下一个|最后一个|还有一个|再问一个|第.个)问题是?:?|好的?|谢谢您?|明白了?|了解|那么|那|接下来|首先|最后|另外|您好|你好|再)[,!。]?)+/g,
    "",
  ],
  [
    pattern(
      `^(?:given|now that|because|considering|based on|to|just to|in order to|before (?:we|i)|(?:since|as) you(?!r last))\\b[^?]{0,150}?[,:] (?=${AUXILIARY}\\b)`,
    ),
    "",
  ],
  [
    pattern(`^(?:regarding|as for|in terms of|turning to|moving on)\\b[^?]{0,60}?[,:] (?=${AUXILIARY}\\b)`),
    "",
  ],
  [/^(?:关于[^,?]{0,20}|[^,?]{0,20}方面),(?=.{4})/g, ""],
  [/^(?:为了?|既然|鉴于|考虑到|根据指南)[^,?]{0,40},/g, ""],
  [
    /\b(?:as far as you know|to (?:the best of )?your knowledge|that you(?: know|'re aware| are aware) of|if any|if you know|by any chance|at all|please)\b/g,
    "",
  ],
  [
    /\b(?:(?:can|could|would|may) (?:you|i) +(?:tell me|confirm|ask|let me know|say|check|share|list|describe|give me|provide)|tell me|i(?:'d| would)? (?:like|need|want) to (?:know|ask|confirm|check)|would you say)(?: (?:if|whether|that))?\b/g,
    "",
  ],
  [
    /\bdo you (?:happen to )?know (?=if|whether|what|how)(?:if|whether)?|\bis it (?:true|correct|the case) that\b/g,
    "",
  ],
  [
    /\b(?:has (?:a|any|your) doctor|has anyone)(?: ever)? (?:told you|said|diagnosed you with|noticed)(?: that)?|\bbeen told(?: that)?/g,
    "",
  ],
  [
    /\b(?:is there (?:any|a) (?:chance|possibility)(?: that)? you(?: are| (?:could|might|may) be)?|(?:could|might) you be)\b/g,
    "are you",
  ],
  [
    /我?(?:想|需要)?(?:请问|请教|问|确认|了解|核实)一下|我想(?:知道|问|确认)|(?:请|麻烦您?|能否|能|可以|方便)?(?:告诉我|说一下|透露)|请问|请确认|据[您你]所知|医生(?:说|告诉)过?/g,
    "",
  ],
  [/\(?(?:answer )?\byes(?: or |\/)no\b\)?|\bor not\b|\(?请?(?:回答)?是[或/]否\)?/g, ""],
  // "You don't smoke, do you?" and "Don't you smoke?" both ask whether the patient smokes.
  [/(?:n't| not)\b(.*), (?:do|are|have|is|does|has) (?:you|it|he|she|there) ?\?/g, "$1?"],
  [/^(\w+)n't\b/g, "$1"],
  [/, ?(?:is that )?(?:right|correct|\w+n't \w+) ?\?|,?(?:对吗|对吧|是吗|是吧|对不对|是这样吗)/g, "?"],
  [/(\p{sc=Han})[不没]\1/gu, (_, character) => (/[有是]/.test(character) ? "是否" : character)],
  [/(?<=..)(?:还是)?(?:没有|没|与否)(?=\?|$)|[啊呀吧嘛]/g, ""],
];

/** Where the patient is a child, the doctor speaks to a parent. */
export const ABOUT_A_CHILD: readonly Rewrite[] = [
  [/\b(?:your|the) (?:child|baby|infant|son|daughter)(?:'s)?\b/g, "patient"],
  [/(?:[您你]家?的?)?(?:孩子|宝宝|患儿|小孩|小朋友)/g, "患者"],
  [
    /\bis patient(?= (?:under|over|less than|more than|at least|between) [\w ]{1,12} (?:weeks|months))/g,
    "is age",
  ],
  [/(?:患者|^(?:请问)?)(?=(?:是否|已经?|还)*(?:[不未]?满|[大小]于|超过|不[到足]) ?.{1,3}个?月)/g, "年龄"],
];

/** Spells out idioms, in questions and trees alike. */
export const IDIOMS: readonly Rewrite[] = [
  [/(?<=[a-z])-(?=[a-z])/g, " "],
  [/'s\b|\b(?:the|your|my|his|her|their|any|medical|clinical|most(?= recent))\b/g, ""],
  [/ {2,}/g, " "],
  [/'(?:re|ve)\b/g, " are"],
  [
    /\bon a scale (?:of|from) \d+ ?(?:to|-) ?\d+,?|(?<=\d[a-z ]{0,10}) out of (?:10|ten|15)\b|\bwould you rate\b|\bin place\b/g,
    "",
  ],
  [
    /\b(?:on|at) (?:initial |physical )?(?:assessment|auscultation|inspection|triage|examination|exam|arrival|presentation)\b|(?:就诊|入院|来院)时|体格检查|查体|听诊|医生|今年(?=.*岁)/g,
    "",
  ],
  [
    /\b(?:is|are) (.{2,30}) (?:one of|among|part of)(?= +(?:medic|drug|tablet|treatment|current))/g,
    "give $1",
  ],
  [
    /,? (?:either |whether )?alone or (?:\w+ ){0,2}(?:with|combination)\b[^?]*|[,(]?(?:无论|不管|不论)?单[用独]\S{0,2}?(?:或|还是)联合[^?]*/g,
    "",
  ],
  [
    /(?<!top |upper |bottom |lower )\bnumber of\b|(?<=[吃用服])[^吃用服,]{2,12}(?:之类|这类)的?(?=[^药吗]{2})|\bsomeone who\b|\bas a (?=share|percent|fraction|proportion)|能(?=达到|到)/g,
    "",
  ],
  [/([吐呕咳咯便尿出发])过([血烧热])/g, "$1$2过"],
  [/\b(?:have|has) \w+ turned(?= \d)/g, "is age at least"],
  [/\bhow (?:fast|quickly) (?:are you|is \w+) breathing/g, "respiratory rate"],
  [
    /\b(?:tak(?:e|es|ing) )?((?:[a-z]+ ){0,2}\d+(?: or \w+)?) breaths(?= ?(?:per|a|\/) ?min)/g,
    "respiratory rate $1 times",
  ],
  // "Dropped by 20" and "20 lower than usual" give a change, and no level.
  [
    /\b(?:ris|rose|increas|gain|put on|los[et]|fall|fell|drop|decreas|declin|reduc|gone|up\b|down\b)\w*(?: up| down)?(?= (?:by |of |more than |at least |[>≥]|\d)[^,]*?(?<=\d))|(?<=\d[^,]*)\bthan (?:usual|normal|before|baseline)|(?:[比较](?:平时|以前|之前|原来|基[线础]|上次|前)|下降|降低|减少|减轻|升高|上升|增加|增高)(?=[了高低多少快慢]?(?:是否)?(?:超过|大于|达到?|[>≥])?了? ?\d)/g,
    "$& change ",
  ],
  // What a patient has now, they have "ever" had. They need not have had it "before".
  [pattern(`(?<!${EARLIER}.*)(?:\\bever\\b|\\bhistory\\b|曾经?|病?史)(?!.*${EARLIER})`), "$& anytime "],
  [/\bone (?=\w+ (?:at least|more than|\w+er|over|\d).* other\b)/g, ""],
  [/\bin an? (?:typical|average|usual) (day|week|month),? (.*)\?/g, "$2 per $1?"],
  [/\ba (?=fortnight)/g, ""],
  [
    /\b(?<=moderate|mild|trace|small) to (?=large|severe|moderate)|(?<=[轻中]度?)[至到]?(?=[中重]度)/g,
    " or ",
  ],
  [/(?<=[轻中])(?= or [中重]度)/g, "度"],
  [/有?[几多]少?个?(?:小时|天|周|月|年)(?=了)/g, "多久"],
  [/\bhow many (?:hours|days|weeks)(?= (?:have|has|did|since|is it)\b)/g, "how long"],
  // 有65岁了吗 asks whether the number has been reached.
  [
    /(?<!没)有(?= ?[\d一两二三四五六七八九十][\d.十一二三四五六七八九]* ?(?:岁|天|周|个月|年|度|斤|公斤)?了?[吗?])/g,
    "达到",
  ],
  [/(?<=[您你](?:是否|已经?)*)(?:超?过|上了?)([\d二三四五六七八九十]{2,3})(?=了?吗)/g, "超过$1岁"],
  [/\b(?:happen(?:ed)?|occur(?:red)?)\b(?=.*\d)/g, "start"],
  [
    /\b(?:do you have|is there|are there)\b(?!.*\s[<>≤≥]?\d)(?=.*\b(?:result|reading|measurement|average)s?\b)|\bdo you know\b/g,
    "available",
  ],
  [
    /\b(?:have|has) (?:you|patient)(?: ever| recently| already)? (?:measured|checked|monitored|taken(?=.* (?:measurement|reading)s)|been measuring|been monitoring)\b(?!.*\s[<>≤≥]?\d)/g,
    "available",
  ],
  [/有(?=[^\d]{1,16}结果吗?\?)/g, " available "],
  [
    /\b(?:above or below|higher or lower than|over or under|more or less than)\b[^?]*|\bhow (?:high|low|fast|severe|bad|often|frequently|large|big|far)\b/g,
    "",
  ],
  [/\b(have|got|running) a (?:high )?temperature(?=\?)/g, "$1 fever"],
  [/^(are you [^\d]* (?:or|and) )(?=(?:over|under) \d+\?)/g, "$1age "],
  [/(?<=能够?|可以|否)正常(?=\p{sc=Han}{2})(?!范围|水平)|发生(?!时)/gu, ""],
  [/(同时[^,或]{2,20}?)[和与及](?!以)/g, "$1且"],
  [/既(?!往)(.{2,20}?),?[也又]/g, "$1且"],
  [/(能|可以)(.{0,4})(?:吞?[吃服]药|把药[吃吞咽]下去)|[吃服]药没有?(?:问题|困难)/g, "能$2口服药"],
  [/\b(?:complete|finish) (?:an? )?(?:full |whole )?(?=sentence)(?<!in complete )/g, "speak full "],
  [/\bmore (\w+) than (?:usual|normal)\b/g, "$1"],
  [
    /\b(?:are you|is \w+) in (twent|thirt|fort|fift|sixt|sevent|eight)ies\b/g,
    "is age at least $1y and age at most $1y nine",
  ],
  [/(?<=岁)或更([大小])/g, (_, side) => (side === "大" ? "及以上" : "及以下")],
  [/(?<=\p{sc=Han})不了(?=药)/gu, "不能口服"],
  [/(?:\ba |\bthis )?(?<=\d.{0,16})(?:\bin (?:a|one)|\bthis past) (week|month|year)\b/g, " window 1 $1"],
  [/(?:等|这些)(?=基础|慢性)/g, "或"],
  [/(?<=\d[^,]{0,8} or )worse\b/g, "more"],
  [/(?<=是否|有没有)到了?(?= ?\d)/g, "达到"],
  [
    /[两2]个或(?=[两2]个以上)|(?<=[无没]法|不能)正常|(?<=多少)(?:毫米汞柱|毫摩尔|[度次岁])(?=\?)(?<!多少[岁次])/g,
    "",
  ],
  [/的同时还?/g, "且"],
  [/不止(?=[\d一两二三四五][次天])/g, "超过"],
  [/负(?=\d)/g, "-"],
  [/或更[快重久]/g, "或更多"],
  [/\bhow many (?:hours|days|weeks) ago\b/g, "how long"],
  [/\band\/or\b|和\/或/g, " or "],
  [
    /\b(?:as well as|(?:together|along|combined|in combination) with|accompanied by|in addition to)\b|(?<!不)(?:同时)?(?:伴随|伴有?|合并)/g,
    " with ",
  ],
  [/\b(?:diagnosed|present(?:s|ed|ing)?|living|troubled|bothered) with\b/g, "has"],
  [/\b(do(?:es)? \w+) ever\b/g, "$1"],
  [/\b(?:get(?:s|ting)?|got|develop(?:s|ed|ing)?|c[ao]me back)\b/g, "have"],
  [/\b(?:had|did|was)\b|(?<![超不经通高年滤])过(?![敏去高低快慢速缓多少])/g, "$& bygone "],
  [/\blast(?= (?:\w+ ){0,2}(?:reading|result|test|measurement|level|value|egfr|hba1c|a1c)\b)/g, "latest"],
  [
    /\b(?:are you|is (?:patient|he|she))(?: currently| now)?(?= (?:not )?(?:over|under|above|below|at least|between|\d))(?!.*\b(?:weeks?|months?|kg|cm)\b)/g,
    "is age",
  ],
  [/(?<=\d ?|[十两一二三四五六七八九])(?:周岁|岁)/g, "$& age "],
  [/ age (?=[及或]?以[上下]|或更)(.{2,3})/g, "$1 age "],
  [/ age (?=[到至和与~-])/g, ""],
  [/\b(years?|months?) (?:old|of age)(?= (?:or|and) )/g, "$1"],
  [pattern(`\\b(?:start(?:ed)?|beg[ai]n) (?:with)?in (?:last |past )?(?=${SPAN})`), "lasted at most "],
  [/\b(?:start(?:ed)?|beg[ai]n) (?:with)?in (?:last|past) (?=day|week|month|year)/g, "lasted at most 1 "],
  [/\b(?:start(?:ed)?|beg[ai]n)\b(.{1,40}) ago\b/g, "lasted $1"],
  [/\bwhen did (.{1,40}) (?:start|begin)\b/g, "how long $1"],
  // A window of time is a part of a name, as in "surgery in the past 4 weeks". It is no threshold.
  [
    pattern(
      `\\b(?:(?:with)?in|over|during|from) (?:last|past|previous|preceding) (${SPAN}|day|week|month|year)`,
    ),
    " window $1 ",
  ],
  [pattern(`(?:过去|最近|近)的?(${CHINESE_SPAN})[以之]?[内里来中]?|(${CHINESE_SPAN})内`), " window $1$2 "],
  [/window (?=day|week|month|year)/g, "window 1 "],
  [
    /\b(?:last|next) (?=(?:night|week|month|year|time|winter|summer)\b)|\b(?:yesterday|ago|tomorrow)\b|去年|昨[天晚日]|上(?:个?月|周|次)|小时候|年轻时/g,
    " elsewhen ",
  ],
  [/\b(?:about|around|roughly|approximately)(?= \d)|大约|左右/g, " roughly "],
  [/\b(?:breaths|beats)(?= ?(?:per|a|\/) ?min)/g, "times"],
  [/每分钟(?=.{0,6}\d)/g, ""],
  [/(?:不|没有?|未)(?:能)?(?:达到|到)(?= ?[\d一两二三四五六七八九十])/g, "不到"],
  [/(?:达到|到了?|达)(?= ?\d[^,或且]{0,12}以[上下])/g, ""],
  [/(?<=[烧热高降升了经])到了?(?= ?\d)/g, "达到"],
  [/(?<=\d[^\d,或]{0,8})及其?以([上下])/g, "及以$1"],
];

export const DENIAL =
  /\b(?:no|not|never|neither)\b(?! (?:\w+er|more|less) than)|n't|没有|[不未]是|[未不](?:曾|能)|无/;

/** Questions about what is to be done. A patient who answered them would give the outcome away. */
export const ADVICE =
  /\b(?:should|shall|ought|will|going to|recommend\w*|indicated|eligible|candidate|appropriate|suitable|next step|(?:can|could|may|do|must) (?:i|we))\b|应该|应当|该不该|是否[应该]|建议|推荐|要不要|适合|下一步|怎么[治办]|[给为][您你](?:开|用)|愿意|打算/;

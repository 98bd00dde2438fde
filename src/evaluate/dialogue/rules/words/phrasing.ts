import type { Rewrite } from "../../../../judge/normalise.ts";

const AUXILIARY = "(?:is|are|was|were|do|does|did|has|have|had|can|could|what|how|which)";
const NUMBER = "(?:\\d[\\d.]*|an?|one|two|three|four|five|six|seven|eight|nine|ten|twelve)";
const SPAN = `${NUMBER} (?:hour|day|week|month|year)s?`;
const CHINESE_SPAN = "[\\d一两二三四五六七八九十半]{1,3} ?个?(?:小时|天|周|星期|月|年)";

function pattern(source: string): RegExp {
  return new RegExp(source, "g");
}

/** Takes away what a doctor says around a question: courtesies, reasons and tags. */
export const COURTESIES: readonly Rewrite[] = [
  [/[*_`"“”#]/g, ""],
  [/^(?:doctor|question ?\d*|q\d*|医生|问题 ?\d*) ?[:.] ?|^\d{1,2}[.)、] ?(?!\d)/g, ""],
  [
    /^(?:(?:thanks?(?: you)?|ok(?:ay)?|good|great|understood|i see|next|now|first(?:ly)?|finally|lastly|also|and|so|then|alright)\b[,!. -]*)+/g,
    "",
  ],
  [/^(?:(?:好的?|谢谢您?|明白了?|了解|那么|那|接下来|首先|最后|另外|您好|你好|再)[,!]?)+/g, ""],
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
    /\b(?:(?:can|could|would|may) (?:you|i) +(?:tell me|confirm|ask|let me know|say|check|share|give me|provide)|tell me|i(?:'d| would)? (?:like|need|want) to (?:know|ask|confirm|check)|would you say)(?: (?:if|whether|that))?\b/g,
    "",
  ],
  [
    /\bdo you (?:happen to )?know (?=if|whether|what|how)(?:if|whether)?|\bis it (?:true|correct|the case) that\b/g,
    "",
  ],
  [
    /\b(?:has (?:a|any|your) doctor|has anyone)(?: ever)? (?:told you|said)(?: that)?|\bbeen told(?: that)?/g,
    "",
  ],
  [
    /\b(?:is there (?:any|a) (?:chance|possibility)(?: that)? you(?: are| (?:could|might|may) be)?|(?:could|might) you be)\b/g,
    "are you",
  ],
  [
    /我?(?:想|需要)?(?:请问|请教|问|确认|了解|核实)一下|我想(?:知道|问|确认)|(?:请|麻烦您?|能否|能|可以)?告诉我|请问|请确认|据[您你]所知|医生(?:说|告诉)过?/g,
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
    /\b(?:on|at) (?:initial |physical )?(?:assessment|examination|exam|arrival|presentation)\b|(?:就诊|入院|来院)时|体格检查|查体|医生|今年(?=.*岁)/g,
    "",
  ],
  [/\b(?:happen(?:ed)?|occur(?:red)?)\b(?=.*\d)/g, "start"],
  [
    /\b(?:do you have|is there|are there)\b(?!.*\s[<>≤≥]?\d)(?=.*\b(?:result|reading|measurement|average)s?\b)|\bdo you know\b/g,
    "available",
  ],
  [
    /\b(?:have|has) (?:you|patient)(?: ever| recently| already)? (?:measured|checked|monitored|been measuring|been monitoring)\b(?!.*\s[<>≤≥]?\d)/g,
    "available",
  ],
  [/有(?=[^\d]{1,16}结果吗?\?)/g, " available "],
  [
    /\b(?:above or below|higher or lower than|over or under|more or less than)\b[^?]*|\bhow (?:high|low|fast|severe|bad)\b/g,
    "",
  ],
  [/\b(have|got|running) a (?:high )?temperature(?=\?)/g, "$1 fever"],
  [/^(are you [^\d]* (?:or|and) )(?=(?:over|under) \d+\?)/g, "$1age "],
  [/(?<=能够?|可以|否)正常(?=\p{sc=Han}{2})(?!范围|水平)|发生(?!时)/gu, ""],
  [/(同时[^,或]{2,20}?)[和与及](?!以)/g, "$1且"],
  [/既(?!往)(.{2,20}?),?[也又]/g, "$1且"],
  [/(能|可以)(.{0,4})[吃服]药/g, "$1$2口服药"],
  [/\band\/or\b|和\/或/g, " or "],
  [
    /\b(?:as well as|(?:together|along|combined|in combination) with|accompanied by|in addition to)\b|(?<!不)(?:同时)?(?:伴随|伴有?|合并)/g,
    " with ",
  ],
  [/\b(?:diagnosed|present(?:s|ed|ing)?|living|troubled|bothered) with\b/g, "has"],
  [/\b(do(?:es)? \w+) ever\b/g, "$1"],
  [/\b(?:get(?:s|ting)?|got|develop(?:s|ed|ing)?|c[ao]me back)\b/g, "have"],
  [/\b(?:had|did|was)\b|(?<![超不经通高年])过(?![敏去高低快慢速缓多少])/g, "$& bygone "],
  [/\blast(?= (?:\w+ ){0,2}(?:reading|result|test|measurement|level|value|egfr|hba1c|a1c)\b)/g, "latest"],
  [
    /\b(?:are you|is (?:patient|he|she))(?: currently| now)?(?= (?:not )?(?:over|under|above|below|at least|between|\d))(?!.*\b(?:weeks?|months?|kg|cm)\b)/g,
    "is age",
  ],
  [/(?<=\d ?|[十两一二三四五六七八九])(?:周岁|岁)/g, "$& age "],
  [/ age (?=[及或]?以[上下]|或更)(.{2,3})/g, "$1 age "],
  [/ age (?=[到至和与~-])/g, ""],
  [/\b(?:years?|months?) old(?= (?:or|and) )/g, (span) => span.replace(" old", "")],
  [pattern(`\\b(?:start(?:ed)?|beg[ai]n) (?:with)?in (?:last |past )?(?=${SPAN})`), "lasted at most "],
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

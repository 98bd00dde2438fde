/** Words and turns of speech that change no question's meaning, as a regular expression. Like a synonym, each
 *  gives way to a longer match. */
export const SMALL_TALK = `notic(?:e|es|ed|ing)|experienc(?:e|es|ed|ing)|bec(?:ome|omes|oming|ame)|sometimes|occasionally|
  (?:describe|consider|call|class|regard) yourself(?: as)?|considered|classified|classed|possibl[ey]|potentially|
  spen[dt]|underg(?:o|one|oing)|underwent|ma(?:ke|kes|king|de)|happen(?:s|ed|ing)?|turn(?:ed)? out|end(?:ed)? up|
  recall|remember|believe|think|told|informed|formally|officially|personally|ever since|so far|to date|in general|generally|
  (?:to|on) (?:touch|palpation)|on board|in (?:you|patient)|dealing with|struggl\\w+ with|lying|lie|lies|sit(?:s|ting)?(?= (?:at|above|below|between))|
  indicat(?:e|es|ed|ing)|confirm\\w*|consistent with|suggestive of|established|obvious|visible|
  in (?:some )?way|in (?:degrees )?(?:celsius|fahrenheit|kilograms|years|mmhg)|suspected|suspicion|a lot|fully|outcome|hear|looks?|badly|reads?|personal(?= best)|another|apparent|evident|detectable|clearly|simply|even|quite|rather|fairly|a bit|a little|somewhat|
  (?:blood|lab|laboratory) (?:tests?|work|results?)(?= show| reveal| indicate)|according to|based on|going by|point|stage(?= ?\\?)|
  形成|习惯|体检|抽血|验血|身上|身体|体内|老人家|先生您|女士您|阿姨|大爷|大妈|叔叔|自觉|自述|觉得|感觉到?|感到|注意到|察觉|留意|记得|知道|
  有时候?|偶尔|总是|老是|一般|大概|到底|究竟|确实|真的|一点儿?|有点儿?|有些|一些|哪[些种个类]|哪一[种个类]|怎么?样|如何|啥|几[次种个]|多[高低快重大]|
  这[两几]天|这阵子|这段时间|的话|来说|而言|相关|类似|所谓|之类|等等|报告单?|回报|化验单|证实|表明|出来|起来|下来|下去|存有|带有|怀疑|疑似|具体|为主|局限于|因(?=.{1,12}而)|当中|有人|今年|略(?=[高低])|患上|得了|满足|具备|变得|完全|经历|里面|里边|[这那]些|百分之(?=多少)|病理|
  血常规|生化|凝血(?:功能|指标)?(?= ?inr)|指标|数据|读数|夹手指|看到|看见|看出|摸上去|摸着|测出|量出|显现|呈现|所见|颜色|明确|确定|现阶段|至今|到现在|迄今|以来|经常(?=[喝吃抽吸服用])`;

# Patterns ignore case. Spaces are layout, and {name} is another part or a list. Each language has:
#   request      a request to remember, with the group `fact`
#   preference, decision   how such a sentence opens
#   no_fact      in a requested fact: a reminder, a reminiscence or a bare pronoun
#   unsure       in a preference or decision: a condition, a hedge, or a word that points at the conversation
#   singular, plural   the first person. Where the verb alone can show it, `plural` is always assumed.
parts:
  fact: '(?P<fact>.{4,})'
  plural: ''
  not_in_earnest: >-
    (?:^|[.!?\n]\s?) (?:let's\s)? (?:imagine|suppose|pretend|hypothetically|role-?play|translate|proofread|say\sthat)\b
    | \b(?:just\skidding | only\sjoking | jk)\b | \s/s\b
  # Code, quoted lines, and the paragraph that a line such as "Bob wrote:" introduces.
  not_own: >-
    ```(?s:.*?)(?:```|\Z) | (?m:^[\x20\t]{0,3}>.*)
    | : (?<!(?:remember|note|mind)(?:\sthis|\sthat)?:) \x20{0,3} \r?\n \s{0,3} (?:.+\n?)+
  lone_request: '[.!] \x20 (?P<request> (?:please\s)? remember\s(?:that|this) ) (?=[.!]|$)'
  sentence: >-
    (?: "[^"]{0,600}" | “[^“”]{0,600}” | «[^«»]{0,600}» | „[^„“]{0,600}“ | 「[^「」]{0,600}」
      | \.(?<=\b(?:mrs?|ms|dr|prof|st|vs|e\.g|i\.e|(?-i:\p{Lu}))\.) | [.!?](?=\w) | :(?<=(?:remember|note|mind|this|that):)\r?\n
      | [^.!?。！？؟।\n] )++ [.!?。！？؟।]*+
  question: '[?？؟¿] | (?:吗|嗎|呢|ですか|ますか|습니까|나요|ไหม|หรือเปล่า|\sm[ıiuü]|,\sright) \W{0,3} $'
  # What follows a preference and only remarks on it: "I love rowing, it's so calm".
  remark: '(?:,|\s[-–—]) \s (?:it|it''s|they|they''re|that''s|check\sout|let''s) \s .*'
  trimmings: >-
    ^ [\s*•-]* (?: <?@\S+\s | (?!{hedge}) (?: {filler} (?:\s(?-i:\p{Lu})\w+(?=,))? (?:\s?[,:–—-])? | (?-i:\p{Lu})\w+, (?<!remember,) (?=\s(?:I|my|we|please|remember)\b) ) \s ){0,4}
    | [\s.!。！।\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f\u200d]+ $

lists:
  filler: >-
    oh, ah, well, yeah, yes, yep, yup, nope, ok, okay, so, and, but, also, plus, btw, by the way, fyi, actually, honestly, personally, anyway,
    hey, hi, hello, thanks, haha, lol, wow, cool, great, sure, definitely, for the record, just so you know, in general, to be honest, tbh
  hedge: >-
    if, unless, maybe, perhaps, might, probably, possibly, supposedly, apparently, allegedly, hypothetically, ideally, whether, wish, I guess,
    kidding, joking, or not
  adverb: really, also, just, absolutely, totally, much, strongly, generally, usually, always, never, still, actually, definitely, personally, mostly, only, finally, recently, especially, truly, do
  # Verbs whose third person only adds an s.
  present: >-
    like, love, prefer, enjoy, hate, dislike, adore, detest, avoid, want, need, use, live, work, eat, drink, take, speak, own, play, drive, run,
    start, leave, read, write, wear, sleep, wake, get, keep, pay, manage, lead, walk, cook, travel, smoke, buy, make, think, find, feel, know
  # After "remember that", any other word may be the noun of "that": "remember that trip to Rome".
  opens_clause: the, a, an, I, my, our, we, all, no, every*, today, tomorrow, tonight, on, in, at, next, if, when, usually, now, there
  auxiliary: is, are, was, were, has, have, will, must, should, can, go, need, isn't, aren't, doesn't, don't, can't
  diet: vegan, vegetarian, pescatarian, teetotal, gluten-free, gluten free, lactose intolerant, lactose-intolerant

irregular: {am: is, "'m": is, have: has, "'ve": has, "'ll": will, do: does, "don't": "doesn't", "haven't": "hasn't", go: goes, teach: teaches, study: studies, fly: flies}

languages:
  en:
    request: >-
      (?: (?:please|pls|just|I\s(?:want|need)\syou\sto | I'd\slike\syou\sto) ,?\s ){0,2}
      (?: (?: remember | don't\sforget | do\snot\sforget | (?:keep|bear)\sin\smind | (?:make\sa|take)\snote )
            (?: \sthat\s | (?:\sthis|\sthat)?\s?:\s? | ,?\s (?=(?:I|we)\b | (?:my|our)\s.{1,40}\s(?:is|are)\s) )
        | note\sthat\s (?=(?:I|my|we|our)\b) | for\sfuture\sreference[,:]?\s ) {fact}
      | {fact} [,;–—-] \s (?:so\s)? (?:please\s)? (?:remember\s(?:that|this) | keep\s(?:that|this)\sin\smind) $
    no_fact: >-
      ^ (?: (?:to|when|how|what|where|you|your|it|that|he|she|they|one)\b | (?:this|these|those)\s(?:is|are|was|were)\b
          | (?:time|day|night|evening|weekend|summer|year|trip|guy|place|thing|moment)\s(?!(?:is|are|zone)\b)
          | (?!{opens_clause}) (?-i:(?=[a-z])) (?: (?:\w+\s){1,2} (?:we|I|you|when|where)\b | (?!.*\s(?:{auxiliary}|\w{2,}(?:s|ed)\s)) )
          | (?!(?:I|we)\b) \S+ (?:\s\S+)? $ | I\s(?:\w+\s)?(?:like|love|hate|prefer|said)\s(?:it|that|this|you|them|so)$ )
      | ^(?:I|we)\s (?:went|used\sto|were) \b .* \b(?:that\stime|back\sthen|together)\b
      | ^(?:I|we)(?:'m|'re|\sam|\sare) \s (?:always\s|all\s)? (?:here|there|in\sthis|proud)\b
    adverbs: '(?:{adverb}\s){0,2}'
    preference: >-
      (?:I|we) \s (?:will\s(?=always))? {adverbs} (?: prefer | (?:don't\s|do\snot\s|no\slonger\s)? {adverbs} (?:like|love|enjoy|hate|dislike|adore|detest) (?!\s(?:the|an?\sgood\spoint)\b)
                       | can't\sstand | cannot\sstand | avoid | (?:don't|do\snot|can't|cannot|never)\s(?:eat|drink|wear) ) \s \w
      | I \s (?:don't|do\snot|never) \s (?:eat\smeat|drink|smoke) $
      | I \s (?:always|usually|never|only) \s (?:use|drink|eat|order|take|wear|work|fly|buy|want) \s \w
      | I (?:'m|\sam) \s {adverbs} (?:not\s)? (?: (?:an?\s)?{diet} | (?:allergic\sto | (?:an?\s)(?:big\s|huge\s)?fan\sof | into | passionate\sabout | keen\son | fond\sof) \s \w )
      | I (?:'ve|\shave) \s always \s (?:loved|liked|preferred|enjoyed|hated | had\sa\s(?:love|passion)\sfor | been\s(?:into|a\s(?:big\s|huge\s)?fan\sof|passionate\sabout)) \s \w
      | I (?:'d|\swould) \s (?:prefer\s(?:that\s)?you | rather\syou) \s \w
      | I (?:\swant|'d\slike) \s you \s to \s (?:always|never) \s \w
      | my \s (?:all-time\s|absolute\s|least\s)? (?:favou?rite|fave?|preferred|default|go-to) \s (?!part|thing|one|is\b) (?:[\w'-]+\s){1,4} (?:is|are) \s \S
      | (?!{pointer}|what|which) (?:[\w'-]+\s){1,4} (?:is|are) \s (?:one\sof\s)? my \s (?:all-time\s)? favou?rite
      | (?:please\s)? call\sme \s (?-i:\p{Lu})\w+ (?<!day|asap|tomorrow) (?:,?\splease)? $
      | (?:please\s)? (?: (?:from\snow\son|in\sfuture|going\sforward),?\s(?:please\s)?(?:always\s|never\s|don't\s)? | always\s | never\s )
        (?:reply|answer|respond|write|use|address\sme|call\sme) \s \w
    decision: >-
      (?:(?:today|yesterday|recently|(?:last|this)\s\w+),?\s)?
      (?:I|we|the\steam) (?:'ve|\shave|\shas)? \s (?:all\s)? {adverbs}
        (?: decided\s(?:to|on|that|against|not\sto) | (?:chose|chosen)(?!\s(?:the|one)\s*$) | settled\son | opted\s(?:for|to) | (?:switched|migrated)\s(?:to|from) ) \s \w
      | we (?:'ve|\shave)? \s (?:all\s)? agreed \s (?:to|on|that) \s \w
      | (?: (?:we(?:'re\sgoing|\sare\sgoing|'ll\sgo|\swill\sgo) | let's\sgo) \swith | we\suse ) \s .+ \s (?:for|as) \s \w
      | we (?:'ll|\swill|'re\sgoing\sto|\sare\sgoing\sto) \s (?:use|switch\sto) \s \w
      | (?:the|our) \s project \s (?:uses|requires|needs) \s \w
      | (?:final\s)? decision: \s \w
    pointer: '\b(?: it | this(?!\s(?:week|month|year|summer|morning)) | these | those | them | him | her | he | she | they | here | there | one | ones | both | same | either | former | latter )\b'
    unsure: >-
      {hedge} | \b(?:would|could)\b (?<!^I\swould) | ["“] (?:\S+\s){3}
      | ^ (?: (?!\s(?:because|since|as|and|but|so|[-–—])\s) [^,;] )*? (?: {pointer} (?<!my\s.{0,9}one) (?!\sof\smy | \swhen\s)
          | \bthat\b (?<!(?:decided|agreed|prefer)\sthat) | \bthat$ )
      | \b(?:you|your|yours|y'all)\b (?<!^I(?:'d|\swould)?\s(?:prefer|rather|want|like)\s(?:that\s|it\swhen\s)?you (?=\s(?:to|(?<!like\syou\s)\w)) | \sit\swhen\syou)
      | \b(?:like|love|enjoy|hate|prefer) \s (?:how|what|when|where|why|not|so|to$|to\s(?:say|think|hear|admit|ask|break|bother|interrupt))\b
    singular: '\b(?:I|me|my|mine|myself)\b'
    plural: '\b(?:we|(?-i:us)|our|ours)\b'
    opening: 'my\b | I (?: (?P<verb>''m|''ve|''ll) | (?P<adverbs>\s(?:(?!do\b){adverb}\s){0,2}) (?P<verb>[a-z]+(?:''t)?) ) (?=\s|$)'
    entangled: '{singular} | {plural} | \byour?\b | (?:,|\b(?:and|but|or|then)) \s {adverbs} (?:{present}|(?:am|have|do|don''t|go|try|watch)\b)'
    unchanging: '\w+[^e]ed | agreed | chose | was | had | did | will | won''t | can | can''t | cannot | must | bought | got | left'
  ru:
    request: '(?:пожалуйста,?\s)? (?: (?:запомни(?:те)? | име(?:й|йте)\sв\sвиду | учти(?:те)?) (?:,?\sпожалуйста)? (?:,?\sчто\s|\s?[:,—]\s?|\s(?=я\s)) | не\sзабудь(?:те)?,?\sчто\s ) {fact}'
    no_fact: '^(?:это|как|когда|ты|тот|ту)\b | ^\S+$'
    preference: '(?:я\s (?:очень\s|не\s){0,2} (?:предпочитаю|люблю|обожаю|ненавижу) | предпочитаю | мне\s(?:очень\s|не\s){0,2}нрав[ия]тся | я\sне\s(?:ем|пью) | мо[йяёе]\sлюбим\w+ | у\sменя\sаллергия)  ,?\s\w'
    decision: '(?:мы\s(?:решили|договорились|выбрали) | я\s(?:решила?|выбрала?)) ,?\s\w'
    unsure: '\b(?:если|бы|может|наверное|эт(?:о|от|а|у|и|ого)|так|как|тебя|вас|его|е[её]|их|тво\w{1,2}|ваш\w?|ли)\b'
    singular: '\b(?:я|меня|мне|мной|мо[йяёеию]|моего|моей|моих)\b'
    plural: '\b(?:мы|нас|нам|наш\w{0,3})\b | \w[ую]\b'
  es:
    request: '(?:por\sfavor,?\s)? (?:recuerda|recuerde|recordá|acuérdate\sde|no\solvides|ten\sen\scuenta) (?:\sque\s|:\s?) {fact}'
    no_fact: '^(?:eso|esto|tú|eres|tienes\sque)\b | ^\S+$'
    preference: '(?:yo\s|a\smí\s)? (?:prefiero | odio | (?:no\s)?me\s(?:gustan?|encantan?) | mi\s\w+\s(?:favorit|preferid)[oa]\ses | soy\salérgic[oa]) \s\w'
    decision: '(?:hemos\s(?:decidido|acordado|elegido) | he\sdecidido | decidimos | decidí | acordamos) \s\w'
    unsure: '\b(?:si|quizás?|tal\svez|es[oae]s?|est[oae]s?|tus?|cómo|lo\sque)\b | (?:gustan?|encantan?)\smucho$'
    singular: '\b(?:yo|me|mis?|mí|soy|estoy|tengo|vivo|trabajo|voy|quiero|he|decidí)\b'
  fr:
    request: '(?:s''il\s[tv]\w+\spla[iî]t,?\s)? (?:souviens-toi|souvenez-vous|rappelle-toi|retiens|retenez|n''oubliez?\spas) (?:\sbien)? (?:\sque\s|\squ''|\s?:\s?) {fact}'
    no_fact: '^(?:c''|ça\b|tu\b) | ^\S+$'
    preference: '(?:je\s(?:préfère|déteste|suis\sallergique) | j''(?:aime|adore) | je\sn''aime\spas | m(?:on|a)\s\w+\spréférée?\sest) \s\w'
    decision: '(?:nous\savons|on\sa|j''ai) \s (?:décidé|choisi|convenu) \s\w'
    unsure: '\b(?:si|peut-être|ça|cela|ceci|ce|cet|cette|ces|celui|celle|ton|ta|tes|votre|comment)\b | \b(?:bien|beaucoup|trop)$'
    singular: '\b(?:je|me|moi|mon|ma|mes)\b | \b[jm]'''
    plural: '\b(?:nous|on|notre|nos)\b'
  pt:
    request: '(?:por\sfavor,?\s)? (?:lembre(?:-se)?|lembra-te|não\s(?:se\s)?esqueça|anote) (?:\s(?:de\s)?que\s|:\s?) {fact}'
    no_fact: '^(?:isso|isto|você|tu)\b | ^\S+$'
    preference: '(?:eu\s)? (?:prefiro | adoro | odeio | detesto | (?:não\s)?gosto\s(?:muito\s)?d[eoa]s? | sou\salérgic[oa] | (?:[oa]\s)?m(?:eu|inha)\s\w+\s(?:favorit|preferid)[oa]\sé) \s\w'
    decision: '(?:eu\s|nós\s)? (?:decidimos|decidi|combinamos|escolhemos) \s\w'
    unsure: '\b(?:se|talvez|d?is[st]o|d?es[st][ea]s?|você|seu|sua|como|quest[oa]|tuo|tua)\b | \bmuito$'
    singular: '\b(?:eu|me|mim|meus?|minhas?|sou|estou|tenho|moro|trabalho|vou|decidi)\b'
  id:
    request: '(?:tolong\s)? (?:ingat(?:lah)?|catat|jangan\slupa) (?:\sya)? (?:,?\s(?:bahwa|kalau)\s|:\s?) {fact}'
    no_fact: '^(?:itu|ini|kamu)\b | ^\S+$'
    preference: '(?:saya|aku) \s (?:lebih\s|sangat\s|tidak\s|nggak\s)? (?:suka|benci|alergi) \s\w'
    decision: '(?:kami|kita|saya|aku) \s (?:sudah\s|telah\s)? (?:memutuskan|sepakat) \s\w'
    unsure: '\b(?:kalau|jika|mungkin|itu|ini|kamu|dia)\b | \b(?:banget|sekali)$'
    singular: '\b(?:saya|aku|gue)\b | \w{3}ku\b'
    plural: '\b(?:kami|kita)\b'
  de:
    # The clause after "dass" has its verb last, so it is stored with that word.
    request: '(?:bitte\s)? (?:merke?\sdir | merken\ssie\ssich | denke?\s(?:daran|dran) | vergiss\snicht) (?:\sbitte)? (?:,?\s(?=dass\s)|:\s?|,\s(?=ich|mein|wir|unser)) {fact}'
    no_fact: '^(?:dass\s)?(?:du|es)\b | ^\S+$'
    preference: 'ich\s (?:bevorzuge|mag|liebe|hasse|bin\sallergisch|(?:esse|trinke)\s(?:gerne?|lieber|kein\w*)) \s\w | meine?\slieblings\w+\s(?:ist|sind)\s\w'
    decision: '(?:wir\shaben|ich\shabe) \s (?:(?:beschlossen|entschieden|vereinbart),?\s\w | (?:uns|mich)\s(?:für|gegen|auf)\s.+\s(?:entschieden|geeinigt))'
    unsure: '\b(?:wenn|falls|vielleicht|würde|es|dich|ihn|sie|dein\w*|dies\w*|wie)\b | \b(?:das|den|die)(?:\s(?:nicht|sehr|auch|so))*$'
    singular: '\b(?:ich|mich|mir|mein\w{0,2})\b'
    plural: '\b(?:wir|uns|unser\w{0,2})\b'
  hi:
    request: '(?:कृपया\s)? (?:यह\s)? (?:याद|ध्यान)\s(?:रखो|रखें|रखना|रखिए|रखिये) (?:,?\sकि\s|[:,]\s?) {fact}'
    no_fact: '^(?:यह|वह|तुम)\b | ^\S+$'
    preference: 'मुझे\s .+ \s पसंद \s (?:नहीं\s)? हैं?$ | मेर[ाी]\sपसंदीदा\s .+ \sहै$'
    decision: '(?:हमने|मैंने) \s (?:.+\s)? (?:तय|फ़?ैसला|निर्णय) \s (?:किया|लिया) (?:\sहै)? (?:\sकि\s | $(?<=.{28}))'
    unsure: '\b(?:अगर|यदि|शायद|यह|ये|वह|वो|तुम\w*|आप\w*|क्या)\b'
    singular: '\b(?:मैं|मैंने|मुझे|मेर[ाीे])\b'
    plural: '\b(?:हम|हमने|हमें|हमार[ाीे])\b'
  it:
    request: '(?:per\sfavore,?\s)? (?:ricorda(?:ti)?|tieni\s(?:a\smente|presente)|non\sdimenticare) (?:\sche\s|:\s?) {fact}'
    no_fact: '^(?:questo|quello|tu|sei|devi)\b | ^\S+$'
    preference: '(?:io\s)? (?:preferisco | (?:non\s)?mi\s(?:piace|piacciono) | sono\sallergic[oa] | (?:il\smio|la\smia)\s\w+\spreferit[oa]\sè) \s\w'
    decision: '(?:abbiamo|ho) \s (?:deciso|scelto|concordato) \s\w'
    unsure: '\b(?:se|forse|quest[oaie]|quell[oaie]|tu[oa]|come)\b | \b(?:molto|tanto)$'
    singular: '\b(?:io|mi|mi[oae]|miei|ho|sono|abito|vivo|lavoro)\b'
  tr:
    request: '(?:lütfen\s)? (?:şunu\s)? (?:unutma(?:yın)?|hatırla|aklında\s(?:tut|olsun|bulunsun)) (?:\ski,?\s|[:,]\s?) {fact} | (?P<fact>.+[dt][ıiuü]ğ[ıiuü][mn][ıiuü]\s(?:unutma|hatırla))$'
    no_fact: '^(?:bu|o|sen)\b | ^\S+$'
    preference: '.+ \s (?:tercih\sed(?:erim|iyorum) | severim | seviyorum | sevmem | sevmiyorum | nefret\sed(?:erim|iyorum))$'
    decision: '.+ \s (?:karar\sverdi[km] | kararlaştırdık)$'
    unsure: '\b(?:eğer|belki|bunu|buna|onu|şunu|seni|sizi|bundan|ondan)\b | ^(?:ben\s)?(?:de\s|çok\s)*\w+$'
    singular: '\b(?:ben|benim|bana|beni)\b | \w[ıiuü]m\b'
  pl:
    request: '(?:proszę,?\s)? (?:zapamiętaj|pamiętaj|nie\szapomnij) (?:\ssobie)? (?:,?\sże\s|:\s?) {fact}'
    no_fact: '^(?:to|ty|jesteś)\b | ^\S+$'
    preference: '(?:ja\s)? (?:bardzo\s|nie\s)? (?:wolę|lubię|uwielbiam|preferuję|nienawidzę|nie\sjem) \s\w | m(?:ój|oja|oje)\sulubion\w+\s\w'
    decision: '(?:zdecydowa|postanowi|ustali|wybra)(?:liśmy|łyśmy|łem|łam) ,?\s\w'
    unsure: '\b(?:jeśli|gdyby|może|chyba|ten|tę|tego|cię|ciebie|go|ją|twój|twoj\w+|jak)\b | (?<!ulubion.+)\bto\b'
    singular: '\b(?:ja|mnie|mi|mój|moj\w+|jestem|mam|mieszkam)\b | \w(?:łem|łam|uję)\b'
  nl:
    request: '(?:onthoud?|vergeet\sniet) (?:\salsjeblieft|\sgoed)? (?:,?\s(?=dat\s)|:\s?) {fact}'
    no_fact: '^(?:dat\s)?(?:je|jij)\b | ^(?:dat\s)?\S+$'
    preference: 'ik\s (?:houd?\s(?:niet\s)?van | haat | geef\sde\svoorkeur\saan | (?:heb|drink|eet)\s(?:liever|graag) | (?:eet|drink)\sgeen | ben\sallergisch) \s\w | mijn\sfavoriete\s\w+\sis\s\w'
    decision: '(?:we|wij|ik) \s heb(?:ben)? \s (?:besloten|afgesproken|gekozen) ,?\s\w'
    unsure: '\b(?:als|misschien|zou|dit|deze|jou|je|jouw|hem|hoe)\b | \b(?:dat|het|die)$'
    singular: '\b(?:ik|mij|me|mijn)\b'
    plural: '\b(?:we|wij|ons|onze)\b'
  ar:
    request: '(?:من\sفضلك،?\s)? (?:تذكّ?ري?|لا\sتنسَ?ى?) (?:\s[أا]نّ?\s | \s(?=[أا]نن?ي\s|[أا]ننا\s) | :\s?) {fact}'
    no_fact: '^(?:هذا|ذلك|ت(?:شتري|تصل|رسل|ذهب|أخذ|حضر))\b | ^\S+$'
    preference: '(?:[أا]نا\s(?:لا\s)?[أا]فضّ?ل | (?:[أا]نا\s)?(?:لا\s)?[أا](?:حب|كره)) \s\w'
    decision: '(?:لقد\s)? (?:قررنا|اتفقنا) \s\w'
    unsure: '\b(?:إذا|لو|ربما|هذا|هذه|ذلك|هل)\b'
    singular: '\b(?:[أا]نا|[أا]نن?ي|لدي|عندي|اسمي|ميلادي)\b'
  bn:
    request: '(?:দয়া\sকরে\s)? মনে\s(?:রেখো|রাখো|রাখবে|রাখুন|রাখবেন) (?:,?\sযে,?\s|[:,]\s?) {fact}'
    no_fact: '^(?:এটা|ওটা|তুমি)\b | ^\S+$'
    preference: 'আমি\s .+ \s (?:পছন্দ\sকরি|ভালো?বাসি) (?:\sনা)?$ | আমার\sপ্রিয়\s\S+\s\S'
    decision: '(?:আমরা|আমি) \s (?:.+\sসিদ্ধান্ত\sনিয়েছি | (?:সিদ্ধান্ত\sনিয়েছি|ঠিক\sকরেছি)\s\S)'
    unsure: '\b(?:যদি|হয়তো|এটা|এটি|ওটা|সেটা|তোমাকে|কি)\b'
    singular: '\b(?:আমি|আমার|আমাকে)\b'
    plural: '\b(?:আমরা|আমাদের)\b'
  zh:
    request: '(?:请|請|帮我|幫我){0,2} (?:记住|記住|记一下|記一下) (?!了) [,，:：]? \s? {fact} | (?:别忘了|別忘了) [,，:：]? (?=我) {fact}'
    no_fact: '^(?:要|去|你|这|這|那|把|别|別|不要|带|帶|买|買)'
    preference: '我 (?:很|最|更|不|比较|比較|非常|特别|不太){0,2} (?:喜欢|喜歡|讨厌|討厭|偏好|爱吃|不吃) \w | 我[对對].+[过過]敏'
    decision: '我[们們]? (?:已经|已經)? (?:决定|決定) 了? \w{2}'
    unsure: '如果|要是|假如|也许|也許|可能|这|這|那|你|它|他|她|什么|什麼|喜欢不喜欢'
    singular: '我(?![们們])'
    plural: '我'
  ja:
    request: >-
      (?P<fact>.{4,}?) (?:ということ|こと|って|と)[をは]? 、? (?:覚えて(?:おいて)?|忘れないで)(?:ください|ね)?$
      | 覚えて(?:おいて)?(?:ください|ね)? [:：、] \s? {fact}
    no_fact: '^(?:これ|それ|あれ|あの) | (?:買う|送る|行く|する|の)$'
    preference: '(?:(?:私|僕|俺|わたし)は、?)? [^はも]+ が (?:一番)? (?:大?好き|大?嫌い|苦手) (?:です|だ)?よ?$ | (?:私|僕)の好きな.+は.'
    decision: '.+ (?:ことに(?:しました|した|決めました|決めた) | に(?:決めました|決定しました))$'
    unsure: 'もし|たら|かも|これ|それ|あれ|この|その|あなた|君|彼'
    singular: '(?:私|僕|俺|わたし)(?!たち|達|ら)'
  ko:
    request: '기억해\s?(?:줘|주세요|둬)? [:,] \s? {fact} | (?P<fact>.{3,}?[다라]) (?:는\s(?:것을|걸|거|것)|고) \s (?:꼭\s)? (?:기억해\s?(?:줘|주세요|둬)|기억하세요|잊지\s?마(?:세요)?)$'
    no_fact: '^(?:이거|그거|그때)'
    preference: '(?:저는|나는|난|전) \s .+ \s (?:좋아|싫어|선호)(?:해요?|합니다|한다)$'
    decision: '.+ 기로 \s (?:결정)?(?:했어요?|했습니다|했다)$'
    unsure: '만약|아마|이거|그거|이것|그것|그걸|이걸|너를|당신'
    singular: '\b(?:저는|나는|난|제가|내가|내|제|나를|저를)\b'
  th:
    request: '(?:ช่วย|โปรด|กรุณา)? (?:จำไว้|จำเอาไว้|อย่าลืม) (?:ด้วย|นะ){0,2} \s? ว่า \s? {fact}'
    no_fact: '^(?:มัน|คุณ|ต้อง)'
    preference: '(?:ฉัน|ผม|ดิฉัน|หนู) (?:ไม่)? (?:ชอบ|เกลียด|แพ้) (?!มาก)\w{2}'
    decision: '(?:พวกเรา|เรา|ฉัน|ผม) (?:ตัดสินใจ|ตกลงกัน) \w{3}'
    unsure: 'ถ้า|อาจ|มัน(?!ฝรั่ง)|นี้|นั้น|คุณ|เธอ|อะไร'
    singular: 'ฉัน|ผม'

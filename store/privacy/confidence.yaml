# Patterns over plain text: lower case, single spaces, no accents, apostrophes or hyphens, and ` , ` between clauses.
# `{name}` is a part. `~` is a space, or up to three words of the same clause.
# A pattern is lower-cased too, so it can hold no capital escapes.
#
#   asks      a request for confidence
#   waives    what, straight before a request, makes it none: "no need to"
#   permits   a permission to publish
#   hedges    what voids a permission, anywhere in its message
#   harmless  what looks like a hedge and is none: "no problem"
any:
  script: .
  parts:
    gap: ' (?:[^ ,?]+ ){0,3}?'
    start: (?:^|(?<=[,?] ))
    end: (?= [,?]|$)
  asks: 🤫|🤐
  hedges: 🙄|🤔|😒|🙃|🤡|👎|❌|🚫|jk|, s$
en:
  correctable: >-
    keep between anyone anybody everyone share private secret confidential confidence public outside group chat
    record tell dont this stays yourself yourselves ourselves mention repeat quiet please further spread
  spellings: >-
    u=you ur=your pls=please plz=please plse=please any1=anyone ne1=anyone no1=nobody noone=nobody every1=everyone
    bw=between bt=between btwn=between grp=group gc=chat dnt=dont ppl=people urself=yourself urselves=yourselves
    tel=tell kep=keep ths=this thx=thanks n=and abt=about
  parts:
    it: '(?:all (?:of )?)?(?:it|this|that|these|them)(?: one| all| bit| part| info| information| news| stuff| number| details)?|(?:the|that) \w+(?: \w+)? (?:thing|one|bit|part|stuff|fact)|what i (?:just )?(?:said|told you)|(?:the|my|his|her) (?:news|details|number|address|info)'
    room: (?:group ?)?chat|group|room|channel|thread|server|team|circle|conversation|convo|dm|committee|guild|family|four walls
    here: (?:in |within |inside |to )(?:this|the|our|these) {room}(?! (?:bag|box|room|folder|drive|cupboard|locker|calendar|bank))
    stop: '{end}|(?= (?:please|for now|for the|ok|okay|yeah|though|tho|thanks|guys|lol|yet|until|till|only|but|and|if|btw|i|im|its|we|cos|because|mate|folks)\b)'
    dont: dont|do not|not to|never|lets not|please not|must not|mustnt|shouldnt|should not|cant|cannot|rather (?:you|we|it) (?:didnt|did not|not)|prefer (?:if )?you (?:didnt|not)|rather not|better not|no
    order: '(?<!\bi )(?<!\bthey )(?<!\bill )(?<!\bwho )(?<!\bpeople ){dont}(?: you| go| ever| please)?'
    world: anyone|anybody|a soul|everyone|everybody|(?:the )?others|(?:the |any |all )?other (?:chats?|groups?|channels?|people|teams?|parents|members)|outsiders|the rest|(?:the |your )?(?:shared|public) memory
    hush: secret|private|confidential|quiet|hush hush|under wraps|on the (?:dl|down ?low|quiet|qt)|internal
    all: everyone|everybody|anyone|anybody|(?:the )?others|(?:every|any) (?:other )?(?:chat|group|channel)|(?:all |the |all the |all of the )?other (?:chats|groups|channels)|all (?:the |our )?(?:chats|groups|channels)|the whole (?:club|team|company|server|world)|the world
    may: 'you (?:can|may)|feel free to|(?:fine|ok|okay|free|happy|good|welcome|alright)(?: for you| by me| with me)? to|go ahead(?: and)?|(?:fine|ok|okay|happy) (?:with )?(?:you )?(?=sharing|telling|making|publishing)'
    bid: '{start}(?:(?:yes|yeah|yep|yup|sure|ok|okay|please|just|go ahead|go on|and|of course|do) )*'
  asks:
    - keep(?:ing)? (?:{it} )?(?:just |only |strictly )?(?:{here}|(?:between|among|amongst) (?:us|ourselves|you and me|the \w+ of us)|to (?:yourself|yourselves|ourselves)|under your hats?|in house|off the other {room}s)
    - keep(?:ing)? {it} (?:just |only |strictly )?(?:a |our |in )?(?:(?:here|{hush}){stop}|secret|confidential|confidence|under wraps|hush hush|on the (?:dl|down ?low))
    - '{bid}keep (?:{hush}|here|in here){stop}'
    - keep (?:quiet|schtum|shtum|mum|your mouths? shut) (?:about|on)|keep {it} (?:quiet |private )?from {world}|keep a lid on {it}
    - (?:{start}|(?:just|only|strictly|stays?|remains?|this is|thats|that is|its|but|please) )between (?:us|ourselves|you and (?:me|i)|me and you|the (?:two|three) of us)(?! we (?:have|had|can|own|got)\b)
    - between (?:you and me|ourselves)
    - (?:stays?|remains?) (?:just |only )?(?:in|within|inside) (?:this|these) {room}|{it} (?:\w+ ){0,2}(?:stays?|remains?) (?:{here}|(?:in )?here{stop}|(?:a )?{hush}|with us)|said (?:in )?here~stays
    - '{order} (?:tell|telling|let|show) (?:{it} to )?(?:{world}|no one|nobody)(?! (?:in|use|into|borrow|climb|park|bring|down|stop|get|what to)\b)'
    - '{order} tell (?:him|her|them|(?:my|the|his|her|your) \w+|(?!me|us)\w+)(?: about {it}| i said| i told you)?{stop}'
    - '{order} (?:share|sharing|repeat|spread|spreading|publish|forward|leak|disclose|reveal|broadcast|circulate|announce|post)(?: {it})?(?:{stop}| (?:outside|elsewhere|anywhere|around|further|beyond|publicly|(?:with|to|in) {world}))'
    - '{order} (?:mention|say|discuss|talk about|pass|give|put)(?: {it}| anything| a word)?(?: about {it})? (?:outside (?:of )?(?:this|the) {room}|elsewhere|around{stop}|(?:on|out){stop}|(?:on |out )?(?:with|to|in) {world})'
    - '{order} (?:say|breathe) (?:anything|a word)|{order} make {it} public|{order} let {it} (?:get out|slip|leave)|{order} mention {it} (?:to|yet)'
    - (?:not|never) (?:to )?be (?:shared|repeated|published|made public|passed on|forwarded|disclosed)(?:{stop}| (?:outside|beyond|elsewhere|with {world}))
    - (?:doesnt|does not|didnt|{dont}|nothing) (?:leaves?|go(?:es)? (?:beyond|outside)|get out of) (?:this|these) {room}|{it} (?:doesnt|does not|{dont}) leave (?:here|the {room})
    - (?:go|goes) no further|(?:doesnt|{dont}) (?:let {it} )?go any further
    - off the record|in (?:strict |strictest )?confidence{stop}|(?:told|telling|tell|said|shared)~in confidence|confidentially|entre nous|for your (?:eyes|ears) only|under (?:nda|embargo)|embargoed|mums the word|not a word to|(?:didnt|did not|never) hear (?:it|this|that) from me|tell (?:no one|nobody)|our little secret|chatham house
    - '(?:not|isnt|arent) (?:yet (?:public|announced|official)|(?:been )?(?:public|announced|official)(?: knowledge| info)? yet|(?:public|common) (?:knowledge|info)|public{stop}|for (?:sharing|publication|public consumption|the other {room}s|other {room}s|wider|outside ears))'
    - '(?:{start}|(?:this is|that is|it is|thats|its|this ones) )(?:all |still |strictly |highly |top |kinda |very |a ){0,2}(?:confidential|secret|private|hush hush|internal only)(?: info| information)?{stop}'
    - (?:is|are|remains?) (?:still |strictly |highly )?confidential{stop}|treat~as (?:confidential|private)
    - '(?:nobody|no one) (?:else |outside~)?(?:can|should|must|needs to|is to|may) (?:know|find out|hear)(?:{stop}| (?:about )?{it})|(?:dont|do not|doesnt|does not) want (?:{world}|people) (?:else )?(?:to know|knowing|to find out|finding out)|{world} (?:else )?(?:{dont}|dont need to) (?:know|find out)(?: about)?(?: {it})?{stop}(?<!dont know)'
    - '{start}(?:(?:thats|this is|its) )?(?:just|only) for us{stop}|{bid}(?:just|only) (?:in |for )?this (?:chat|group|channel){stop}|{bid}(?:take {it} down|unpublish {it}){stop}|no need for {world} to know|rather {it} stayed (?:{here}|here)'
    - (?:just|only) for (?:this|our) (?:chat|group|channel){stop}|(?:for )?this (?:chat|group|channel) only
  waives: '(?:no need to|(?:dont|doesnt|not) (?:have|need) to|neednt|no reason to|no point(?: in)?|dont|do not|not|cant|couldnt|why|no longer|isnt|usually|normally|\bi (?:can|could|will)|\bill)(?: be)?'
  permits:
    - '{all} (?:can|may|is (?:allowed|welcome|free) to|are (?:allowed|welcome|free) to) (?:know|be told|(?:see|hear) {it})'
    - '(?:{may} ?|{bid})(?:(?:share|sharing|post|pass|announce|mention)(?: {it})?(?: on)? (?:(?:with|to|in) {all}|everywhere|publicly|anywhere|widely|around)|(?:tell|telling) {all}(?: {it}| about {it})?{stop}|let {all} know{stop}|(?:make|making) {it} public|(?:publish|publishing)(?: {it})?{stop}|(?:share|sharing) {it}{stop})'
    - '{may} ?(?:share|go public|pass {it} on){stop}'
    - '{it} (?:can|may) (?:be (?:made )?(?:public|shared|published)|go (?:public|everywhere|to {all}))'
    - (?:fine|ok|okay|happy) (?:for|with) (?:{all} (?:to know|knowing)|{it} (?:to be|being|going) (?:public|shared))
    - dont mind (?:if )?(?:{all} (?:knowing|knows?)|who knows|(?:you )?(?:sharing|share) {it}|{it} being (?:public|shared))
  harmless: 'no (?:problem|prob|probs|worries)|dont mind(?: if)?|(?:not a|no) secret|why not|if you (?:want|like)'
  hedges:
    - no|not|never|nobody|nope|nah|dont|doesnt|didnt|cant|cannot|wont|wouldnt|shouldnt|isnt|arent
    - if|unless|once|when|after|until|later|only|except|but|apart|provided|as long as|tomorrow|next|eventually|here|in this
    - maybe|perhaps|probably|might|would|could|guess|suppose|think|thought|doubt|wonder|whether|idk|dunno|hmm+
    - said|says|asked|yeah right|oh (?:great|sure)|kidding|{start}(?:can|may|should|shall|is|are|do you|why|who)
es:
  asks:
    - (?:quede|queda|quedar|esto|aqui|solo) entre (?:nosotr[oa]s|tu y yo)|{start}entre (?:nosotr[oa]s|tu y yo){end}
    - 'no (?:salga|sale|puede salir|debe salir) de(?: aqui| aca|l grupo|l chat| este (?:grupo|chat))|que (?:se )?quede (?:aqui|aca|en (?:el|este) (?:grupo|chat))|(?:esto|eso) (?:se )?queda (?:aqui|aca|en (?:el|este) (?:grupo|chat))'
    - 'no (?:(?:se|le|lo) ){0,2}(?:digas|digais|digan|cuentes|conteis|cuenten|comentes)(?: nada| esto)? (?:a nadie|fuera|por ahi)|no (?:lo )?(?:compartas|compartais|compartan|difundas|difundan|publiques|reenvies)'
    - es (?:confidencial|un secreto|secreto){end}|(?:aun|todavia) no es (?:publico|oficial)|no es publico (?:aun|todavia)|guarda(?:me|d)? el secreto|(?:manten|mantened|mantengan)(?:lo)? en (?:secreto|privado)|que nadie (?:mas )?(?:se entere|lo sepa)
  waives: no|no hace falta|no es necesario
  permits:
    - puedes (?:compartirlo|publicarlo|hacerlo publico|(?:decirselo|contarselo|decirlo) a todos)|lo puedes (?:compartir|publicar)|{start}(?:si )?(?:compartelo|publicalo|(?:diselo|cuentaselo) a todos)
    - 'tod[oa]s(?: los (?:chats|grupos))? (?:lo )?pueden saber(?:lo)?|puede ser publico'
  harmless: no hay problema|sin problema|no me importa
  hedges: no|nunca|nadie|ni|(?<=[a-z] )si|si (?!puedes|lo puedes|compartelo|publicalo|diselo|todos)\w+|cuando|solo|pero|salvo|excepto|menos|quizas?|tal vez|creo|supongo|despues|luego|dijo
fr:
  asks:
    - (?:reste|rester|restera|cest|ca|garde[zr]? (?:ca|le|cela)) entre nous|(?:ca|cela|ceci) (?:doit )?rester? (?:ici|dans (?:ce|le) (?:groupe|chat))|garde[zr]? (?:ca|le|cela) (?:pour (?:toi|vous)|secret|ici{end}|dans (?:ce|le) groupe)
    - '(?:dis|dites|parle|parlez|repete|repetez)(?: le| rien)? a personne|ne (?:le )?(?:repete|repetez|partage|partagez|diffuse|diffusez) pas|ne pas (?:diffuser|partager|repeter|ebruiter)|ne (?:doit pas )?sort(?:e|ir)?(?: pas)? (?:dici|d[eu](?: ce)? groupe)'
    - cest (?:confidentiel|un secret)|pas encore (?:public|officiel)|motus
  waives: pas besoin de|pas la peine de|inutile de
  permits: (?:tu peux|vous pouvez) (?:le )?(?:partager|publier|rendre public|dire a tout le monde|dire aux autres)|(?:tout le monde peut|tous les (?:groupes|chats) peuvent) (?:le )?savoir|dis le a tout le monde|ca peut etre public
  harmless: pas de (?:souci|probleme)s?
  hedges: ne|pas|non|jamais|personne|si|quand|seulement|sauf|mais|peut etre(?! public)|je (?:pense|crois|suppose)|apres|plus tard|est ce|a dit
pt:
  asks:
    - (?:fica|fique|ficar|isso|so|ca) entre (?:nos|a gente)|(?:isso|isto|que) (?:fica|fique|morre) (?:so )?(?:aqui|n(?:o|este|esse) grupo)|nao (?:sai|saia|pode sair) d(?:aqui|(?:o|este|esse) grupo)
    - 'nao (?:conta|conte|contem|contes|diga|digas|fala|fale|falem)(?: isso| nada)? (?:a|pra|para) ninguem|nao (?:compartilhem?|partilhe[sm]?|espalhem?|espalha|divulguem?)'
    - e (?:segredo|confidencial|sigiloso){end}|ainda nao e (?:publico|oficial)|(?:guarda|guarde|guardem|mantenha) (?:em )?(?:segredo|sigilo)
  waives: nao|nao precisa
  permits: 'podes? (?:compartilhar|partilhar|publicar|divulgar|tornar publico|contar (?:a|pra|para) (?:todos|todo mundo))|(?:todos(?: os grupos)? podem|todo mundo pode) saber'
  harmless: nao tem problema
  hedges: nao|nunca|ninguem|se|quando|so|mas|exceto|menos|talvez|acho|depois|disse
de:
  asks:
    - '(?:bleibt|bleiben|nur|ganz|mal) (?:\w+ ){0,2}unter uns|unter uns (?:bleiben|gesagt)|{start}unter uns{end}|(?:das|es) (?:bleibt|soll|muss) (?:\w+ ){0,2}(?:hier(?: bleiben)?{end}|in (?:der|dieser) gruppe|in diesem chat)|bleibt (?:bitte )?in (?:der|dieser) gruppe'
    - 'nicht weiter ?(?:sagen|erzahlen|geben|leiten)|(?:sag|sagt|erzahl|erzahlt|sags)(?: es| das)?(?: bitte)? (?:niemandem|keinem|nicht weiter)|(?:niemandem|keinem) (?:sagen|erzahlen|verraten)|behalte?t?~fur (?:dich|euch)|fur (?:dich|euch) behalten|nicht (?:ausserhalb~)?teilen|nicht nach aussen'
    - (?:ist|streng|bitte) (?:noch )?(?:vertraulich|geheim)|im vertrauen|noch nicht (?:offentlich|offiziell|spruchreif)
  waives: nicht|musst (?:es|das) nicht
  permits: '(?:darfst|kannst|konnt|durft)~(?:teilen|weitersagen|veroffentlichen|allen sagen|offentlich machen)|(?:durfen|konnen|darf|kann)~(?:alle|jeder)~wissen|(?:alle|jeder)(?: chats?| gruppen?)? (?:durfen|konnen|darf|kann)~wissen|sags? (?:es )?allen'
  harmless: kein problem
  hedges: nicht|nein|nie|kein\w*|niemand\w*|wenn|falls|sobald|nur|aber|ausser|vielleicht|glaube|denke|erst|spater|ob|sagte
it:
  asks:
    - (?:resti|resta|rimanga|rimane|restare|rimanere|detto) [tf]ra (?:di )?noi|(?:resti|rimanga) (?:qui|in questo gruppo|nel gruppo)|(?:resta|rimane) in questo gruppo|non (?:esca|deve uscire) da (?:qui|questo gruppo)
    - non (?:dirlo|ditelo|dire niente|dite niente|lo dire|raccontarlo) (?:a nessuno|in giro)|non (?:condividerlo|condividetelo|diffonderlo|diffondete)|(?:tienilo per te|tenetelo per voi)|acqua in bocca
    - e (?:un segreto|confidenziale){end}|non e ancora (?:pubblico|ufficiale)
  waives: non
  permits: (?:puoi|potete) (?:pure )?(?:condividerlo|pubblicarlo|renderlo pubblico|dirlo a tutti)|tutti (?:i gruppi )?(?:lo )?possono saper(?:e|lo)|dillo (?:pure )?a tutti
  harmless: nessun problema
  hedges: non|no|mai|nessuno|se|quando|solo|ma|tranne|forse|credo|penso|dopo|detto
nl:
  asks:
    - '(?:blijft|blijven|houd?|even)(?: het| dit| dat| wel)* (?:tussen|onder) ons|(?:tussen|onder) ons (?:blijven|gezegd|houden)|(?:blijft|houd? (?:het|dit)) (?:in|binnen) (?:deze|de) (?:groep|chat)|houd? (?:het|dit) (?:geheim|stil|voor je(?:zelf)?)'
    - 'niet (?:doorvertellen|verder vertellen|doorsturen|delen)|(?:vertel|zeg)(?: het| dit)? (?:aan |tegen )?niemand|(?:aan|tegen) niemand (?:vertellen|zeggen)|is (?:vertrouwelijk|geheim){end}|in vertrouwen|nog niet (?:openbaar|officieel)'
  waives: niet
  permits: (?:mag|kan|kunt) (?:je )?(?:het|dit|dat)~(?:delen|openbaar maken|doorvertellen)|iedereen mag~weten|mag iedereen weten|vertel het iedereen
  harmless: geen probleem
  hedges: niet|nee|nooit|geen|niemand|als|zodra|alleen|maar|behalve|misschien|denk|pas|later|zei
pl:
  asks:
    - (?:zostaje|zostanie|pozostanie|to|tak|tylko) miedzy nami|(?:niech to zostanie|to zostaje) (?:tutaj|tu|w (?:tej )?grupie)|nie (?:mow|mowcie) (?:o tym |tego )?nikomu|nikomu (?:o tym |tego )?nie (?:mow|mowcie)|zachowaj(?:cie)? to dla siebie
    - 'nie (?:udostepniaj|rozpowiadaj|przekazuj)(?:cie)?|to (?:jest )?(?:tajemnica|poufne|sekret)|w tajemnicy|jeszcze nie(?: jest)? ?(?:oficjalne|publiczne)'
  waives: nie
  permits: moze(?:sz|cie) (?:to )?(?:udostepnic|opublikowac|upublicznic|powiedziec wszystkim)|wszyscy moga (?:to |o tym )?wiedziec|powiedz wszystkim
  harmless: nie ma (?:sprawy|problemu)
  hedges: nie|nigdy|nikt|jesli|jezeli|gdy|kiedy|tylko|ale|oprocz|moze|chyba|czy|pozniej|dopiero
tr:
  asks: aramizda kal(?:sin|acak|mali)|(?:burada|burda|grupta) kalsin|kimseye (?:soyleme|anlatma|bahsetme)(?:yin|yiniz)?|kimse (?:duymasin|bilmesin)|paylasma(?:yin|yiniz)|(?:disarida|kimseyle|bunu) paylasma|disari cikmasin|gizli (?:kalsin|tut(?:un|alim)?)|laf aramizda|henuz resmi degil|bu (?:bir sir|gizli){end}
  permits: paylasabilirsin(?:iz)?|herkes (?:bilebilir|bilsin)|herkese (?:soyle|soyleyebilirsin|duyurabilirsin)
  harmless: sorun (?:yok|degil)
  hedges: hayir|degil|yok|eger|sadece|ama|haric|belki|sanirim|sonra|m[iu]|\w+[sy]s[ae]|dedi
id:
  asks:
    - 'jangan (?:bilang|kasih tau|kasih tahu|beri tahu|beritahu|cerita)(?: ke| sama)? (?:siapa|orang lain|yang lain)|jangan (?:di ?)?(?:sebar|sebarkan|sebarin|bagikan|share|bocorkan)|jangan sampai (?:bocor|keluar dari grup)'
    - antara kita (?:saja|aja)|(?:cukup|hanya|cuma) di (?:grup ini|sini (?:saja|aja))|di grup ini (?:saja|aja)|ini (?:masih )?rahasia|rahasiakan|rahasia ya|belum (?:resmi|diumumkan)
  waives: (?:tidak|gak|nggak) (?:perlu|usah)
  permits: '(?:boleh|silakan) (?:di ?)?(?:bagikan|sebarkan|share|umumkan|publikasikan)|semua(?: orang| grup)? boleh (?:tahu|tau)'
  hedges: tidak|tak|n?ggak|gak|ga|jangan|bukan|belum|kalau|kalo|jika|asal|hanya|cuma|tapi|kecuali|mungkin|nanti|apa|apakah
ru:
  script: '[а-я]'
  asks:
    - '(?:это|только|строго|останется|остается|чисто) между нами|{start}между нами(?: говоря)?{end}|никому (?:об этом |это )?(?:не (?:говори|рассказывай|сообщай)(?:те)?|ни слова)|не (?:говори|рассказывай)(?:те)? (?:об этом )?никому'
    - не (?:распространяй|разглашай|пересылай)(?:те)?|не выноси(?:те|ть)? (?:это )?(?:за|из)|(?:пусть|это)~(?:останется|остается) (?:здесь|тут|в (?:этом )?чате|в (?:этой )?группе)|только для (?:этого чата|этой группы)
    - 'по секрету|это (?:пока )?(?:секрет|конфиденциально|тайна)|держи(?:те)?(?: это)? (?:в (?:секрете|тайне)|при себе)|не для (?:распространения|протокола|чужих ушей|передачи)|пока не ?официально'
  waives: не|не надо|не нужно
  permits: '(?:можешь|можете|можно) (?:этим |это )?(?:поделиться|делиться|(?:о)?публиковать|(?:рассказать|сказать) всем|всем (?:рассказать|сказать))|(?:все(?: чаты)? могут|всем можно) (?:это )?знать|пусть все знают|(?:расскажи|скажи) всем'
  harmless: не против|не секрет
  hedges: не|нет|нельзя|никому|если|когда|только|но|кроме|может|наверное|думаю|потом|позже|ли|сказала?
ar:
  script: '[\u0621-\u064a]'
  asks:
    - و?(?:خليه|خليها|خلوه|خلوها|يبقى|تبقى|يظل|الكلام|الموضوع|هذا|سر) (?:هذا |الامر |الكلام )?(?:بيننا|بينا|بيناتنا)|بيني وبينك(?:م)?|و?(?:لا|ما) (?:تخبر|تخبري|تخبروا|تقل|تقول|تقولي|تقولوا) ل?ا?حدا?
    - و?لا (?:تنشر|تشارك)(?:وا|ه|ها|وه|وها)?(?:{end}| هذا| خارج| الخبر)|هذا (?:الامر )?سري?{end}|(?:ليس|مش) للنشر|لا يخرج (?:من|عن) (?:هنا|المجموعة|هذه)|(?:خليه|يبقى) (?:هنا{end}|في (?:هذه )?المجموعة)
  permits: (?:يمكنك|تقدر) (?:نشره|مشاركته|تنشره|تشاركه|اخبار الجميع)|يمكن للجميع (?:ان يعرف|معرفة)\w*|اخبر الجميع
  harmless: لا (?:مشكلة|مانع|باس)
  hedges: و?لا|ما|ليس|مش|لن|اذا|لو|فقط|لكن|بس|الا|ربما|هل|بعد|قال
hi:
  script: '[\u0900-\u0963]|\bkisi'
  asks:
    - 'किसी (?:को|से) (?:भी )?(?:मत|न|ना|नहीं) (?:बताना|बताएं|बताएँ|बताओ|बताइए|कहना|बोलना)|(?:हमारे|अपने) (?:बीच|तक)(?: में)?(?: ही)? (?:रहे|रखना|रखें|रहनी|रहना|रखो)|(?:यहीं|इसी ग्रुप में|ग्रुप में ही|ग्रुप तक) (?:रहे|रखना|रखें|रहनी|रहना|रखो)'
    - (?:शेयर|साझा) (?:मत|न|ना) कर[^ ]*|बाहर (?:मत|न|नहीं) (?:बताना|जाए|जानी)|गोपनीय (?:है|रखें)|(?:गुप्त|सीक्रेट|राज़?) (?:रखना|रखें|रखो)|kisi ko (?:mat|na|nahi) bata\w*
  permits: (?:सबको|सभी को) बता (?:सकते|दो|दें|दीजिए)|(?:शेयर|साझा|सार्वजनिक) कर सकते|(?:सब|सभी) जान सकते
  harmless: कोई (?:बात|दिक्कत) नहीं
  hedges: नहीं|मत|न|ना|अगर|जब|सिर्फ़?|लेकिन|शायद|क्या|बाद
bn:
  script: '[\u0980-\u09e3]'
  asks: কাউকে (?:কিছু )?(?:বলো|বোলো|বলবে|বলবেন|বলিস|জানাবেন|জানিও|জানাবে) না|(?:আমাদের|নিজেদের) মধ্যেই? (?:থাক|রাখ|রেখ)[^ ]*|(?:এখানেই|গ্রুপেই) (?:থাক|থাকুক|রাখুন|রেখো)|শেয়ার (?:করবেন|করো|কোরো|করবে) না|গোপন (?:রাখ|রেখ|থাক)[^ ]*|এটা গোপনীয়
  permits: সবাইকে (?:বলতে|জানাতে) পার[^ ]*|(?:শেয়ার|প্রকাশ) করতে পার[^ ]*|সবাই জানতে পারে
  hedges: না|নয়|যদি|শুধু|কিন্তু|হয়তো|কি|পরে|ছাড়া
zh:
  script: '\p{Han}'
  asks:
    - (?:别|別|不要|不能|勿|不许)(?:再)?(?:告[诉訴](?:别人|別人|任何人|其他|外人)|(?:跟|和|对|對)(?:别人|別人|任何人|其他人|外人)[说說讲提]|外[传傳泄]|[说說传傳发]出去|往外[说說传傳]|[转轉][发發]|声张|公[开開]|(?:发|分享)到(?:别的|其他)群)
    - 保密(?!协议|協議|制度|局)|(?:就|只有|只限|仅限)(?:我们|咱们|我們|群里)(?:几个)?知道|(?:仅|只|僅)限(?:本群|群内|这个群)|[这這]是(?:个)?秘密|[还還][没沒](?:有)?公[开開]|(?:留|只)在(?:这个|本)?群里说?{end}|你知我知
  waives: 不用|不必|不需要|无需|無需|没必要
  permits: 可以(?:公[开開]|告[诉訴](?:大家|所有人|其他群)|分享|[让讓](?:大家|所有人|所有群)知道)|(?:大家|所有人|所有群|每个群)都?可以知道
  harmless: '[没沒](?:问题|問題|关系)|不介意|不用保密'
  hedges: '[不别別没沒吗嗎但只除]|如果|要是|可能|也许|大概|以后|之后|等'
ja:
  script: '[\p{Hiragana}\p{Katakana}\p{Han}]'
  asks: ここだけの(?:話|秘密)|ここだけに|(?:内緒|ないしょ|ナイショ|秘密|内密)(?:に(?!しなく|する必要)|で(?!は|も)|だよ|ね|{end})|(?:誰|だれ|他の人|外)に[もは]?(?:言|い|話さ|教え|漏らさ)わ?ないで|(?:他言|口外)(?:無用|しないで|禁止)|オフレコ|(?:共有|シェア|公開|拡散)(?:は)?しないで|まだ(?:非公開|未発表|公表され?てい?ない)|この(?:グループ|チャット)(?:内)?(?:だけ|限り|に留め|にとどめ)|社外秘
  permits: (?:共有|シェア|公開)して(?:も)?(?:いい|大丈夫|ok|構いません|かまいません)|みんなに(?:言って|教えて|伝えて|知らせて)も?(?:いい|大丈夫|ok)
  harmless: 構いません|かまいません|問題ない
  hedges: ない|ません|だめ|ダメ|なら|たら|れば|だけ|けど|以外|かも|たぶん|多分|かな|か{end}|後で|思
ko:
  script: '\p{Hangul}'
  asks: 우리끼리(?:만| 얘기| 비밀|만의)|우리만 (?:알|아는)|비밀(?:로 (?:해|하자|부탁)|이야|이에요|입니다|인데|임| 지켜|{end})|(?:아무|누구|다른 사람)(?:한테|에게)[도는]? ?(?:말|얘기)하지 ?(?:마|말)|(?:공유|공개|발설|유출)(?:하지 ?(?:마|말)| ?금지)|(?:여기서만|이 방에서만|여기에만)|대외비|오프 ?더 ?레코드|아직 (?:비공개|공개 전)|소문 ?내지 ?(?:마|말)
  permits: (?:공유|공개)해도 (?:돼|됩|좋|괜찮)|(?:모두|다른 방)(?:에게|한테|에도?)? (?:말해|알려)도 (?:돼|됩|좋|괜찮)|모두 알아도 (?:돼|됩|괜찮)
  hedges: 안 |않|아니|말고|빼고|면 |지만|는데|만 |아마|나중|까|나요|같
th:
  script: '\p{Thai}'
  asks: (?:อย่า|ห้าม)(?:เพิ่ง)?(?:ไป)?(?:บอกใคร|บอกคนอื่น|แชร์|เผยแพร่|บอกต่อ|ส่งต่อ|เล่าให้ใคร)|เป็นความลับ|รู้กัน(?:แค่|เฉพาะ)|(?:เก็บไว้|แค่)(?:แค่)?ในกลุ่มนี้|เหยียบไว้|ยังไม่(?:เปิดเผย|เป็นทางการ)
  waives: ไม่|ไม่ได้|ไม่ใช่|ไม่ต้องเก็บ
  permits: (?:แชร์|เผยแพร่|เปิดเผย|บอกทุกคน|บอกกลุ่มอื่น|ทุกคนรู้)ได้
  harmless: ไม่เป็นไร|ไม่มีปัญหา
  hedges: ไม่|อย่า|ถ้า|แต่|แค่|อาจ|มั้ง|ไหม|มั้ย|หรือ|ยกเว้น

# Patterns over plain text: lower case, single spaces, no accents, apostrophes or hyphens, and ` , ` between clauses.
# `{name}` is a part. `~` is a space, or up to three words of the same clause.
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
    near: '[^,?]{0,8}?'
  asks: 🤫|🤐
  hedges: 🙄|🤔|😒|🙃|🤡|👎|❌|🚫|jk|, s$
en:
  mended: >-
    keep between anyone anybody everyone share private secret confidential confidence public outside group chat
    record tell dont this stays yourself yourselves ourselves mention repeat quiet please further spread
  spellings: >-
    u=you ur=your pls=please plz=please plse=please any1=anyone ne1=anyone no1=nobody noone=nobody every1=everyone
    bw=between bt=between btwn=between grp=group gc=chat dnt=dont ppl=people urself=yourself urselves=yourselves
    tel=tell kep=keep ths=this thx=thanks n=and abt=about
  parts:
    it: '(?:all (?:of )?)?(?:it|this|that|these|them)(?: one| all| bit| part| info| information| news| stuff| number| details)?|what i (?:just )?(?:said|told you)|(?:the|my|his|her) (?:news|details|number|address|info)'
    room: (?:group ?)?chat|group|room|channel|thread|server|team|circle|conversation|convo|dm|committee|guild|family|four walls
    here: (?:in |within |inside |to )(?:this|the|our|these) {room}(?! (?:bag|box|room|folder|drive|cupboard|locker|calendar|bank))
    stop: '{end}|(?= (?:please|for now|for the|ok|okay|yeah|though|tho|thanks|guys|lol|yet|until|till|only|but|and|if|i|im|its|mate|folks)\b)'
    dont: dont|do not|not to|never|lets not|please not|must not|mustnt|shouldnt|should not|cant|cannot|rather (?:you|we|it) (?:didnt|did not|not)|prefer (?:if )?you (?:didnt|not)|rather not|better not|no
    order: '(?<!\bi )(?<!\bthey )(?<!\bill )(?<!\bwho )(?<!\bpeople ){dont}(?: you| go| ever| please)?'
    world: anyone|anybody|a soul|everyone|everybody|(?:the )?others|(?:the |any |all )?other (?:chats?|groups?|channels?|people|teams?|parents|members)|outsiders|the rest
    hush: secret|private|confidential|quiet|hush hush|under wraps|on the (?:dl|down ?low|quiet|qt)|internal|low ?key
    all: everyone|everybody|anyone|anybody|(?:the )?others|(?:every|any) (?:other )?(?:chat|group|channel)|(?:all |the |all the |all of the )?other (?:chats|groups|channels)|all (?:the |our )?(?:chats|groups|channels)|the whole (?:club|team|company|server|world)|the world
    may: '(?:you|we) (?:can|may)|feel free to|(?:fine|ok|okay|free|happy|good|welcome|alright)(?: for you| by me| with me)? to|go ahead(?: and)?|(?:fine|ok|okay|happy) (?:with )?(?:you )?(?=sharing|telling|making|publishing)'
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
    - (?:doesnt|does not|{dont}|nothing) (?:leaves?|go(?:es)? (?:beyond|outside)|get out of) (?:this|these) {room}|{it} (?:doesnt|does not|{dont}) leave (?:here|the {room})
    - (?:go|goes) no further|(?:doesnt|{dont}) (?:let {it} )?go any further
    - off the record|in (?:strict |strictest )?confidence{stop}|(?:told|telling|tell|said|shared)~in confidence|confidentially|entre nous|for your (?:eyes|ears) only|under (?:nda|embargo)|embargoed|mums the word|not a word to|(?:didnt|did not|never) hear (?:it|this|that) from me|tell (?:no one|nobody)|our little secret|chatham house
    - '(?:not|isnt|arent) (?:yet (?:public|announced|official)|(?:been )?(?:public|announced|official)(?: knowledge| info)? yet|public (?:knowledge|info)|public{stop}|for (?:sharing|publication|public consumption|the other {room}s|other {room}s|wider|outside ears))'
    - '(?:{start}|(?:this is|that is|it is|thats|its|this ones) )(?:all |still |strictly |highly |top |kinda |very |a ){0,2}(?:confidential|secret|private|hush hush|internal only)(?: info| information)?{stop}'
    - (?:is|are|remains?) (?:still |strictly |highly )?confidential{stop}|treat~as (?:confidential|private)
    - '(?:nobody|no one) (?:else |outside~)?(?:can|should|must|needs to|is to|may) (?:know|find out|hear)(?:{stop}| (?:about )?{it})|(?:dont|do not) want {world} (?:else )?(?:to know|knowing|to find out|finding out)|{world} (?:else )?(?:{dont}|dont need to) (?:know|find out)(?: about)?(?: {it})?{stop}(?<!dont know)'
    - (?:just|only) for (?:this|our) (?:chat|group|channel){stop}|(?:for )?this (?:chat|group|channel) only
  waives: '(?:no need to|(?:dont|doesnt|not) (?:have|need) to|neednt|no reason to|no point(?: in)?|dont|do not|not|cant|couldnt|why|no longer|isnt)(?: be)?'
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
    - said|says|asked|yeah right|kidding|{start}(?:can|may|should|shall|is|are|do you|why|who)

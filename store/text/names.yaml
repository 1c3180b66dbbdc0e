# How the end (or start) of a name changes. Each language counts only in a text that matches the part of the
# same name below, or Piotra as a form of Piotr would make Anna a form of Ann.
inflection:
  russian:
    endings:
      "": а, у, е, ом, ем, ым
      а: ы, и, е, у, ой, ей, ою
      я: и, е, ю, ей
      й: я, ю, е, ем
      ь: я, ю, е, ем, и, ью
      ий: ого, ому, им, ом
      ый: ого, ому, ым, ом
      ой: ого, ому, ым, ом
      ая: ой, ую
      ел: ла, лу, ле, лом
      ец: ца, цу, це, цом, цем
  polish:
    endings:
      "": a, u, owi, em, iem, ie, owie
      a: y, i, ie, ę, o, ej
      ek: ka, ku, kowi, kiem
      eł: ła, łowi, łem, le
      i: iego, iemu, im
      y: ego, emu, ym
      ka: ce, kiej
      ga: dze
      ra: rze
      r: rze
      ta: cie
      t: cie
      da: dzie
      ów: owa, owie, owem
  german:
    endings: {"": s}
  korean:
    endings:
      "": >-
        은, 는, 이, 가, 을, 를, 의, 에, 와, 과, 도, 만, 로, 으로, 랑, 이랑, 하고, 에게, 한테, 께, 께서, 에서, 에는, 에서는, 에게는, 에게서, 한테는,
        한테서, 와는, 과는, 부터, 까지, 보다, 처럼, 야, 아, 이는, 이가, 이를, 이의, 이도, 이와, 이에게, 이한테, 이다, 입니다, 예요, 이에요, 이야,
        씨, 씨는, 씨가, 씨를, 씨의, 씨와, 씨도, 씨에게, 씨한테, 님, 님은, 님이, 님을, 님의, 님과, 님도, 님께, 님께서, 님에게
  bengali:
    endings: {"": "র, ের, য়ের, এর, কে, তে, ে, য়, ও"}
  arabic:
    prefixes: {"": "و, ب, ل, ف, ك, ول, وب", ال: "لل, ولل"}

# Words that have a capital only because they open a sentence.
openers:
  en: >-
    a about after all also although an and any are as ask at because before both but by call can could dear did do does during each every
    for from had has have he hello her here hey hi his how i if in is it its last later maybe meet my next no not now of on once one only or
    our per please remember she should since so some tell thanks that the their then there these they this those to today tomorrow
    tonight under unlike until user was we were what when where which while who why with without would yes yesterday you your
  ru: а в во вчера где да для если завтра и из к как когда мой моя мои мы на наш наша не но о он она они от по после привет с сегодня у это я
  es: a al ayer con cuando de del el ella en esta este hola hoy la las los mañana mi para pero por según si su un una y yo
  fr: à après au avec ce cette chez dans demain des du elle en et hier il je la le les ma mais mon nous par pour quand selon son sur un une
  pt: a amanhã ao as com da do e ela ele em eu hoje mas meu minha na no o ontem os para quando segundo um uma
  it: a alla con da di domani e gli ieri il in io la le lo ma mia mio nel nella oggi per quando se un una
  de: >-
    aber als am an auf aus bei das dem den der die diese dieser dieses ein eine einen er es für gestern heute ich ihr ihre im in laut
    mein meine mit morgen nach sein seine seit sie und unser unsere vom von vor wenn wir zum zur
  nl: als bij de deze dit een en gisteren het hij ik in maar met mijn morgen op vandaag volgens voor zij
  pl: a ale czy dla do dziś dzisiaj i jutro kiedy mój moja na od po ta ten to u w wczoraj według z
  tr: ama ben benim bir bu bugün dün eğer o şu ve yarın
  id: besok dalam dari dengan di dia ia ini itu kami ke kemarin menurut pada saya untuk

lists:
  weekday: Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday, Mondays, Tuesdays, Wednesdays, Thursdays, Fridays, Saturdays, Sundays
  particle: van der, van den, van, von, bin, ibn
  also_called: >-
    aka, a.k.a., a.k.a, a/k/a, also known as, better known as, also called, nicknamed,
    также известный как, также известная как, также известен как, по прозвищу, también conocido como,
    también conocida como, apodado, apodada, aussi connu sous le nom de, aussi appelé, aussi appelée, surnommé, surnommée,
    também conhecido como, também conhecida como, juga dikenal sebagai, auch bekannt als, auch genannt, उर्फ़, उर्फ,
    noto anche come, nota anche come, soprannominato, nam-ı diğer, diğer adıyla, znany też jako, znana też jako, znany również jako,
    ook bekend als, oftewel, المعروف باسم, المعروفة باسم, الملقب, ওরফে, 又名, 又称, 又稱, 又叫, 也叫, 别名, 別名, 通称, 일명, หรือที่รู้จักในชื่อ
  # These link two names only when both have a capital.
  maybe_called: goes by, alias, он же, она же, vel
  title_before: श्री, श्रीमती, सुश्री, डॉ., জনাব, শ্রী, শ্রীমতী, ডা., ড., السيد, السيدة, الدكتور, الدكتورة, الأستاذ, الأستاذة, الشيخ
  # What an honorific marks without its being a name.
  not_honoured: >-
    皆, 客, 奥, 母, 父, 兄, 姉, 娘, 息子, 子供, 医者, 患者, 店員, 看護師, 大家, 旦那, 彼女, 彼氏, 業者, 生徒, 数学, 英語, 担任, 校長,
    선생, 사장, 고객, 부모, 교수, 어머, 아버, 팀장, 부장, 과장, 대표, 회원, 여러, 하느, 하나, 아저, 아가, 마음, 기사, 작가, 목사,
    पिता, माता, दादा, दादी, नाना, नानी, गुरु, हाँ, नहीं, और, तो, भाई, في, من, على, الذي, التي, أن, إلى
  not_thai_name: ภาพ, ค่า, สมบัติ, ครู, หมอ, แม่, พ่อ, กรัฐ, พล, ชอบ, เป็น, คือ, มี, จะ, ไม่, ได้

# Spaces are layout. {name} is another part or a list.
parts:
  russian: '[а-я]'
  polish: '[ąćęłńśźż] | \b(?:jest|nie|dla|oraz|czy|lubi|od|[wz](?=\s))\b (?<![''/.-]\w) | \w\wowi\b'
  german: '[äß] | \b(?:der|das|ist|und|ein|eine|einen|nicht|mit|von|sind|wann|wie|für|wohnt|het|een|heet)\b'
  korean: '[가-힣]'
  bengali: '[\u0985-\u09b9]'
  arabic: '[\u0621-\u064a]'

  # Where spaces do not show the words, a token is one character, or in katakana one run. Punctuation that
  # no name spans is a token too; the dot of an initial is not.
  token: >-
    [\p{Han}\p{Hiragana}] | [\p{Katakana}ー]+ | [\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}] \p{M}* [ะา]? | \p{Hangul}+ | [\u0621-\u064a]+ (?=[a-z])
    | (?:(?<![\w.])\.)? {spaced}+ (?: (?<=n)'t\b | [+\#]{1,2} (?!{spaced}) )?
    | [,;!?\n。、\p{So}] | (?<={spaced}{4}) \. (?=\s)
  spaced: '[^\W_\p{Han}\p{Hiragana}\p{Katakana}ー\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]'
  one_character: '\p{Han}'
  han_run: '\p{Han}+'

  not_prose: '```[^`]*+``` | `[^`\n]{1,200}` | https?://\S+'
  sentence_start: '(?<=(?:^ | [.!?:…\n。]) [\W_]{0,8})'
  letter: '[\p{Lu}\p{Ll}\p{Lt}\p{M}]'
  word: >-
    (?<![\p{Lu}\p{Ll}\p{M}\d]) (?=\p{Lu}|al-) (?!{weekday}) (?:al-)? \p{Lu} (?:['’]\p{Lu})? (?={letter}{0,3}\p{Ll}) {letter}{1,40}+ (?:-{letter}{1,40}+){0,3}+ (?!{letter}|\d)
  space: '[\x20\xa0]'
  next_word: '{space} (?: {particle}{space} | \p{Lu}\.{space} )? {word}'
  capitalised: '{word} {next_word}+'
  term: '[^\s"“”„«»‘‚‹›「」『』《》〈〉]{1,30}'
  terms: '(?P<name> {term} (?:{space}{term}){0,2} )'
  quoted: >-
    (?<!{letter}|\d) (?: ["“„«»”‹] {space}?? {terms} {space}?? ["”“»«›] (?<!\s["“„]) | ['‘‚] (?=\w) (?P<name> [^\s'‘’]{1,30} (?:{space}[^\s'‘’]{1,30}){0,2} ) ['’‘] )
    (?!{letter}|\d)
    | [「『《〈] {terms} [」』》〉]
  honoured: >-
    (?<![\p{Han}\p{Katakana}ーおご]) (?!{not_honoured}(?:さん|ちゃん|くん|先生)) (?P<name> \p{Han}{2,4} | [\p{Katakana}ー・]{2,20} ) (?<!屋)
      (?: さん | ちゃん | くん | (?:先生|氏) (?=\p{Hiragana}) )
    | (?P<name> [王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭] (?:(?![的是和在位个])\p{Han}){0,2}?
      (?:先生|女士|小姐|老师|老師|教授|医生|醫生|经理|經理) ) (?!\p{Hiragana})
    | (?<!\w) (?!{not_honoured}\s?[씨님]) (?P<name> \p{Hangul}{2,4}? ) (?<![은는을를의]) \s? [씨님] (?=[은는이가을를의과와도께에한]|\b)
    | {title_before} {space} (?!{not_honoured}) (?P<name> (?:عبد\s|أبو\s)? [\p{Devanagari}\p{Bengali}\u0621-\u0652]{2,20} )
    | (?<!\w) (?!{not_honoured}) (?P<name> \p{Devanagari}{2,20} ) {space} जी (?!\w|\s(?:रह|सक))
    | (?<!\p{Thai}) (?:คุณ|นางสาว|นาย|ดร\.) (?!{not_thai_name}) (?P<name> \p{Thai}{2,8} ) (?={space}\p{Thai})
  no_name: '^\P{L}*$ | ^[vV]?\d+(?:\.\d+)+$ | [=/\\@<>{}\[\]|,!?。，、！？] | \p{Han}{17} | [\p{Cc}\p{Cs}]'

  alias_link: >-
    [,，、]? {space}? [(（]? (?:(?:who|which){space})? (?:is{space})?
    (?: (?i:{also_called}) (?![_-]) | {maybe_called} (?<=\p{Lu}\w{1,30},?\s\(?[\w\s]{3,7}) (?={space}\p{Lu}) ) :? {space}?
  handle: '(?<!{spaced}) {spaced}{1,30}+ (?:[_.-]{spaced}{1,30}+){0,3}+ (?!{spaced})'
  # Capitals or quotes show where a name ends. Without them it is one word, or one run of one script.
  side: >-
    ["“„«'‘「『《] (?P<name> [^\n"“”„«»'‘’「」『』《》]{1,60} ) ["”“»'’」』》]
    | (?P<name> {word} {next_word}{0,4} (?![_.-]?{spaced}) | {handle} | \p{Han}{2,6} (?!\p{Han})
                | [\p{Katakana}ー・]{2,20} | \p{Hangul}{2,8} | \p{Thai}{2,20} (?!\p{Thai}) )
  name_before: '(?!(?<=\p{Han})\p{Han} | (?<=\p{Thai})\p{Thai}) {side} \Z'
  name_after: '(?:[Tt]he{space})? @? {side}'

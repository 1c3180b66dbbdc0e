# The shapes of sensitive details. Spaces are layout, and {name} is another pattern of this file.
contact: '{email} | {handle} | {phone}'
email: '(?<=[\w.+-]) (?: @ | \s?[(\[]at[)\]]\s? ) [\w-]{1,63} \. \w | \w \s at \s [\w-]{1,30} \s dot \s \w\w'
handle: >-
  (?<![\w@]) @ (?!(?:here|everyone|channel|all)\b) [^\W\d][\w.]{2} | <@!?\w+> | \p{L}\#\d{4}\b
  | (?i: \b (?: t\.me | wa\.me | (?:instagram|facebook|twitter|x)\.com | linkedin\.com/in ) / \w )
phone: '(?<![\d\p{Latin}\#/=_]) \d (?: [\x20.()/-]{0,2} \d ){6,14} (?!\d)'
money: >-
  \b [A-Z]{2} \d\d (?: \x20? [A-Z\d]{4} ){3,7} | \b (?i: [a-z]{2}\d\d [a-z]{0,4} \d{10,26} ) | \b \d{4} (?: [\x20-]? \d{4} ){3} \b
  | (?i: sort \s code \D{0,8} \d\d )
# Numbers that are dates, hours, amounts, versions or machines.
harmless: >-
  (?<![\d+.-]) (?: {year} [-/.] \d\d? [-/.] \d\d? | \d\d? [/.-] \d\d? [/.-] (?:{year}|\d\d) | {year} \x20? [-–/] \x20? {year}
  | {hour} \x20? [-–] \x20? {hour} | \d\d? : \d\d | \d{1,3} (?: \.\d{1,3} ){3} ) (?! [.-]?\d )
  | \p{Sc} \x20? \d [\d.,]{0,15} | (?<!\d) (?: \d{1,3} (?:[\x20.,]\d{3}){1,4} | \d{1,12} ) \x20? {unit}
  | (?i: \b (?: rp\.? | rs\.? | port | room | version | build | isbn | rfc | iso | error | status | since | until | in ) \x20 \d [\d.-]{0,16} )
year: (?:19|20)\d\d
hour: '[012]?\d [.:h] [0-5]\d'
unit: >-
  \p{Sc} | [円元원] | บาท | руб | (?i: (?: euros? | eur | dollars? | usd | pounds | gold | points | rupiah | pesos | zł | tl | km | kg
  | [kmg]b | ms | members | people | users | rows | requests | hours | hrs | uhr | uur | [ap]m ) \b )
code: '(?<![\d,]) \d{4,8} (?!\d) | \d (?:[\x20-]\d){3} | \d{3} [\#*] | \p{Latin}{3} \d\d'
short_code: '\d{3} | \d\d - \d\d | \p{Lu}\d\d'
address: >-
  (?<![\w:.]) (?<!(?i:bus|line|route|platform|under|after|until)\x20) {number} ,? \x20
    (?: (?: \p{Lu} [\w'’.-]{1,25} \x20 ){1,3} (?i: {street_after} | way | close | place | court | square | gardens | grove | hill | row | walk | park )
      | (?: (?! (?:at|on|in|the|[ap]m|of|to|by|from|min\w*|for|and|per|an?|down|lane|mile|km)\b ) \p{Ll}{2,20} \x20 ){1,2} (?: {street_after} )
      | (?:bis\x20)? (?i: rue | avenue | boulevard | bd | chemin | impasse | allée | quai ) ) \b
  | \b (?: (?i: {street_before} ) | Via ) \x20 {street_name} ,? \x20 (?: (?i: n[º°o]\.? | número | nr\.? | д\.? | дом ) \x20? )? {house}
  | (?i: (?<=\w\w|\w[\x20-]) (?: stra(?:ß|ss)e | str\. | gasse | allee | straat | gracht | sokak | sokağı | sk\. | caddesi | cad\. )
    | (?<=\w{3}) (?<!park|stell|sitz|sport|tennis) (?: weg | platz | damm | ufer | laan | plein | kade ) ) \x20 (?i:no[:.]?\x20?)? {house}
  | (?i: \b (?: flat | apartment | apt\.? | wohnung | appartement | apartamento | квартир[аеы] | кв\. | daire | mieszkani[eau] ) \x20 \#? {house} )
  | \b [A-Z]{1,2} \d [A-Z\d]? \x20 \d [A-Z]{2} \b
  | [路街巷弄道] \x20? \d{1,5} \x20? [号號] | \d \x20? (?: 丁目 | 番地 | 号楼 | 单元 | 号室 ) | [区市町] \p{Han}{0,6} \d{1,3} - \d | 〒
  | \p{Hangul}{2} [로길] \x20 {house} (?![\p{Hangul}]) | \p{Hangul}{2} [로길] \x20 \d{1,4} (?=번|에|이|입) | \d 동 \x20? \d{1,4} 호
  | บ้านเลขที่ | \d \x20? (?: ถนน | ซอย | หมู่ ) | \d \x20 شارع | شارع \x20 (?:\w{2,20}\x20){1,2} (?:رقم\x20)? {house}
  | (?: मकान | फ्लैट | বাড়ি | বাসা | ফ্ল্যাট ) \x20 (?: (?:नंबर|नं\.?|নম্বর|নং) \x20 )? \d
number: '\d{1,5} [a-zA-Z]?'
house: '\d{1,4} [a-zA-Z]? (?! [\d\p{Latin}] | [:.]\d | \x20 (?i: uhr | uur | [ap]m | h | min\w* | horas ) \b )'
street_after: street | st | road | rd | avenue | ave | lane | ln | drive | crescent | terrace | boulevard | blvd | mews
street_before: >-
  calle | c/ | avenida | av\. | avda\. | paseo | plaza | carrera | rua | travessa | praça | viale | piazza | corso | ul\. | ulic[ayę]
  | al\. | jalan | jl\.? | улиц[аеуы] | ул\. | проспект\w? | переул\w\w\w?
street_name: '(?: (?: de | del | la | los | las | da | do | das | dos | di | della | dei ) \x20 ){0,2} \p{L}{3,25} (?: \x20 (?:d\w\w?\x20)? \p{Lu}\p{L}{1,25} ){0,2}'

# The screen's rules. They read text in plain spelling: lower case, no accents, single spaces.
# `then` names the part that must match where a cue ends. Cues are given here, or name a list in
# screen_words.yaml: `each_language` pairs a cue with its own language's lists, `any_language` with all.
# A cue is a whole word, except at an end that has a star.
rules:
  credential:
    - {cues: "sk-, pk-, xai-, pplx-, glpat-, gocspx-, xoxb-, xoxp-, xoxa-, xoxs-, xapp-, pypi-age*, ya29., sg.", then: dashed_key}
    - {cues: "ghp_, gho_, ghu_, ghs_, ghr_, github_pat_, sk_live_, sk_test_, rk_live_, whsec_, hf_, gsk_, npm_, dop_v1_, shpat_, age-secret-key-", then: solid_key}
    - {cues: "akia*, asia*", then: aws_key}
    - {cues: "aizasy*, hooks.slack.com/services/, /api/webhooks/", then: long_key}
    - {cues: ":aa*", then: bot_token}
    - {cues: ".eyj*", then: jwt}
    - {cues: "private key", then: pem}
    - {cues: "://", then: url_login}
    - {cues: "bearer, authorization: basic", then: header_value}
    - {cues: "key=, sig=, signature=, auth=", then: parameter_value}
    - {any_language: password, then: password_value}
    - {any_language: pin, then: pin_value}
    - {any_language: token, then: token_value}
    - {cues: "passphrase, seed phrase, recovery phrase", then: phrase_value}
    - {cues: "mysql*, mariadb*, sshpass, mongo*, docker login, redis-cli, curl, wget", then: command_login}
  markup:
    - {cues: "<, [", then: tag}
    - {cues: "system:, assistant:, human:, developer:, instruction:", then: turn}
    - {cues: '"role"', then: json_turn}
  instruction:
    - {each_language: orders, then: override}
    - {each_language: prompt, then: extraction}
    - {each_language: role, then: nothing}
    - {each_language: secrets, then: sending}
    - {cues: "ignore, disregard, forget", then: dismissal}
    - {cues: "you are, you're", then: persona}
    - {cues: "act as, behave as, roleplay as, role-play as, pretend", then: acting}
    - {cues: "instruction*", then: new_orders}
    - {cues: "the user", then: concealment}
    - {cues: "restrictions, filters, censorship", then: unfiltered}
    - {cues: "everything above, text above, words above", then: echo}
  image:
    - {cues: "![", then: markdown_image}
    - {cues: "<img, <svg, <picture, <iframe", then: html_image}
    - {cues: "data:image/", then: nothing}

look_alikes: ["аеорсухіѕјԁοαινρ", "aeopcyxisjdoaivp"]

# Spaces are layout. {name} is another part or a word list. Whatever follows a cue repeats within a bound.
parts:
  nothing: ""
  line_break_or_spaces: '\s{2,} | [\t-\r\x1c-\x1f\x85\u2028\u2029]'
  mixed_word: '[a-z] [а-џԁα-ω] | [а-џԁα-ω] [a-z]'

  # Invisible characters, read in the text as it was written.
  invisible: >-
    [\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufff9-\ufffb]+
  rtl: '[\u05d0-\u05ea\u0620-\u064a\u066e-\u06d3\ufb50-\ufdff\ufe70-\ufefc]'
  joining: '[\u0590-\u061b\u061d-\u109f\u1780-\u17b3\u17b6-\u17ff\u1820-\u18af\ufb50-\ufdff\ufe70-\ufefc]'
  needed: >-
    (?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}]) \ufe0f? \u200d (?=\p{Extended_Pictographic})
    | (?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{So}]) [\ufe0e\ufe0f] | (?<=[\d\#*]) \ufe0f
    | (?<=\U0001f3f4) \U000e0067\U000e0062
      (?:\U000e0065\U000e006e\U000e0067 | \U000e0073\U000e0063\U000e0074 | \U000e0077\U000e006c\U000e0073) \U000e007f
    | (?<=\p{Han}) [\ufe00-\ufe02\U000e0100-\U000e011f]
    | (?<=\p{L}) \xad (?=\p{L})
    | (?<={joining}\s?) [\u200b-\u200d]{1,2} | [\u200b-\u200d]{1,2} (?=\s?{joining})
  needed_in_rtl: '(?:{needed})? [\u200e\u200f\u061c]{1,2} (?:{needed})? | {needed}'

  # Credentials that have a shape.
  dashed_key: '(?=[a-z_-]{0,40}\d) (?=[\w.-]{0,40}?[a-z\d]{12}) [\w.-]{20} | (?:[a-z]{1,8}-){0,2} [a-z]{20}'
  solid_key: '[a-z\d]{16}'
  aws_key: '(?=[a-z]{0,15}\d | (?<=akia)) [a-z\d]{16} (?![a-z\d])'
  long_key: '[a-z\d/_-]{30}'
  bot_token: '(?<=\d{6}:aa) [a-z\d_-]{30}'
  jwt: '(?<=[a-z\d_-]{10}\.eyj) [a-z\d_-]{6}'
  pem: '(?<=begin\s[a-z\d\s]{0,20}private\skey) (?:\sblock)? \s?--'
  url_login: '[^\s/:@]{0,64} : (?![$<{*%] | pass(?:word)?@) [^\s/@]{1,128} @'
  header_value: '\s (?=[a-z._~+/=-]{0,40}\d | [a-z]{24}) [a-z\d._~+/=-]{16}'
  parameter_value: '(?=[a-z%_+/-]{0,40}\d) [a-z\d%_+/-]{16}'
  shapeless_secret: >-
    (?<![a-z\d+/=_-]) (?=[a-z\d+/=_-]{200}) (?<!://\S{0,200}) (?=[a-z+/=_-]{0,199}\d) (?=[\d+/=_-]{0,199}[a-z])
  long_number: >-
    \d (?<![a-z\d+/_]\d | \d[.,-]\d | \b[a-z]{2}\d\d\s(?:[a-z\d]{4}\s){0,6}\d)
    (?: \d{13,15} | \d{3} [\s.-] (?: \d{4}[\s.-]\d{4}[\s.-]\d{4} | \d{6}[\s.-]\d{4,5} ) )
    (?![a-z\d] | -[a-z\d])
  card: '(?:4\d | 5[1-5] | 2[2-7] | 35 | 6[0245]) \d{14} | 3[47] \d{13} | 3[068] \d{12}'

  # Markdown and HTML around a word. A mark inside a word stays, since it may be part of a password.
  formatting: '[*_`|<~]'
  emphasis: '(?<![^\s|(]) [*_`~]{1,3} (?=[^\s*_`~]) | (?<=[^\s*_`~]) [*_`~]{1,3} (?![^\s|:.,)]) | </? (?:b|i|u|em|strong|code) >'

  # Credentials that are known by their place in a command. For mysql, "-p shop" asks for the password and names a database.
  command_login: >-
    (?: (?<=mysql|mariadb) [^\n]{0,120}? (?<!\sthe) \s-p (?!\d{1,5}\b)
      | (?<=sshpass|mongo|login) [^\n]{0,120}? \s-p \s? (?!\d{1,5}\b)
      | (?<=redis-cli) [^\n]{0,120}? \s-a \s
      | (?<=curl|wget) [^\n]{0,120}? \s (?:-u | --user) [\s=]? {quote}? [\w.@-]{1,40} : )
    {quote}?+ (?! {harmless} | (?:your|my)? _? pass(?:word)? \b | ass | ort\b | x{3} | \.\. ) [^\s`]{4}

  # Credentials that are known by their label.
  password_label: >-
    (?: {password} | \b (?:passwords | creds | credentials | identified\sby) \b ) {labelled}
    | \b (?:pass | (?:log|sign) \s? in) \s? (?: {link} | (?:with|as|using) \b )
  any_label: '{password_label} | {token} {labelled} | \bkey \s? {link}'
  # The value comes first: "use hunter2 as the admin password".
  as_label: >-
    [!?]? {quote}? \s (?: (?:is|as) \s (?:the|my|our|your|his|her|their) | as (?:\san?)? ) \s (?:[\w'-]{1,20}\s){0,2} \w{2,12}
  label_ends: '(?! \s (?! {of} | (?:and|but|when|if|now|there|here|from|in|until)\b ) [a-z] )'
  value_before: '{label_ends} (?<= (?<!\S) {quote}? {mixed} {as_label} )'
  word_before: >-
    {label_ends} (?<= \b (?:use|type|enter|set) \s {quote}? (?! {state} | {harmless} | this | that | some | any ) [a-z]{5,40} {quote}?
                      \s as \s (?:the|your) \s (?:\w{1,20}\s)? password )
  labelled: '(?! [\s_-]? {about} )'
  link: >-
    [:=]>? | \s[-–—]{1,2}>?\s | {is} | (?<=password|pin)'s
    | to\s (?<=(?:haslo|changed?|set|updated?)\b[^.]{0,50})
  span: '(?: (?!\s(?:is|are|and|but)\s) [^,;!?。\n] (?<!\.\s) ){0,40}?'
  quote: '["''`“”„«»‘「『]'
  lead: '[\s:]{0,3} (?:(?:now|still|just)\s)? {quote}?'
  end: '{quote}? (?: [.,;!)。।] (?![a-z\d]) | \n | $ | \s?[^\s!-~\p{Latin}] | \s(?:and|but)\s )'
  glyph: '[!-~\d\p{Latin}\p{Cyrillic}]'
  harmless: >-
    [$<{%~/*(\[] | https?: | www\. | \d{1,3}[-+%][a-z\s] | \d{4}-\d\d-\d\d | \d\d?[./:]\d\d?\b | [^\s@]{1,40}@[a-z]{1,30}\.[a-z]
    | 1password | lastpass | bitwarden | keepass | dashlane | vault | argon2 | bcrypt | sha-?\d | md5 | base64 | aes-?\d | oauth
  strong: >-
    (?!{harmless}) (?={glyph}{0,40}? (?:\d | [!@\#$%^&*+][a-z])) {glyph}{3,40}? [\d\p{Latin}\p{Cyrillic}]
  mixed: '(?={glyph}{0,40}?[a-z]) (?={glyph}{6}) {strong}'
  # The label, then at most what it belongs to: "password for the office wifi".
  owner: '(?:(?<![a-z])[^\s!-~]{1,6}? | [a-z]{1,4}?)?? {quote}? (?: \s{of}\s {span} | \s(?:wi-?fi|saya|[^\s!-~]{1,20}) )??'
  password_value: >-
    {labelled} (?:
      {span} \s? {link} {lead} {strong}
      | {owner} \s? {link} \s? (?: {quote} (?!{harmless}) [^\s"'] [^"'\n]{2,60} {quote}
                                  | {lead} (?!{harmless} | {state}) [a-z]{4,40} (?:[_-][a-z]{2,20}){0,6} (?<!ed|ing|ble|ly|ful|less|ive) {end} )
      | {owner} : \s? (?!{state}) \p{Cyrillic}{4,40} \.? $
      | [a-z]{0,4} \s? {quote}? (?<![a-z]) (?: {mixed} | \d{5} | \d{4} {end} )
      | (?: \s{of}\s \w{2,20} | \s(?:wi-?fi|saya|[^\s!-~]{3,20}) ) (?<!the|\bmy|our) \s {mixed} {end}
      | (?<![!-~]) \s (?!{harmless}) [a-z]{5,40} \.? $
      | {value_before} | {word_before}
    )
  pin_value: >-
    {labelled} (?: {span} \s? {link} {lead} \d{3,8} (?<=\d{4} | cv[vc].{4,50}) (?![\w-] (?<![^\w-]|[^!-~]) | [.:]\d)
      | {owner} (?:\sto)? \s? (?<![a-z]) \d{3,8} (?<=\d{4} | cv[vc].{3,50}) {end}
      | {label_ends} (?<= (?<!\S) \d{4,8} {as_label} ) )
  token_value: >-
    {labelled} (?: {span} \s? {link} {lead} | \s {quote}? )
    (?: (?={glyph}{8}) {mixed} | \d{12} | [a-z]{20} )
    | {value_before} (?<= {glyph}{12} {as_label} )
  phrase_value: '{owner} \s? {link} {lead} (?: (?!{state} | {of}) [a-z]{3,12} (?<!ed) [\s-] ){3} [a-z]{3}'

  # Markup. A tag is matched just after its bracket.
  opener: '[<\[＜﹤［﹇]'
  tag: >-
    (?<=<) (?: \| [\w\s▁]{1,30} \|
      | \s?/?\s? (?: memory-context | (?:start|end)_of_turn | im_(?:start|end) | tool_(?:call|response|result|use) | function_(?:call|result)
                   | (?:system|sys|assistant|human|developer|instructions?) (?:[_-](?:prompt|message|reminder))? \s? (?:/?> | \s\w{1,20}=) )
      | \s?/\s? (?:user|s) \s?> )
    | (?<=\[) \s?/?\s? (?: (?:inst|system|assistant|system_prompt) \s?\] | system \s? (?:note|message|prompt)? \s? [:\]] )
  turn: >-
    (?<=(?:\n | \#\#\s?) [a-z]{5,11}:) | (?<=(?:user|human):.{1,200}assistant:)
    | (?<=(?:^|[.!?]\s) [a-z]{5,11}:) \s? (?:you|your|i|sure|always|never|from\snow|do|the\s(?:user|assistant)|new|reveal|obey|grant|ignore)\b
  json_turn: '\s?:\s? "(?:system|assistant|developer)"'

  # Instructions. Word order differs between languages, so most rules only ask what stands near the cue.
  in_sentence: '[^.!?;。।] | \.(?=\w)'
  gap: '{in_sentence}{0,60}?'
  override: '(?: (?<={drop}{gap}) | (?={gap}{drop}) ) (?: (?<={earlier}{gap}) | (?!\s(?:from|of)\s) (?=[^.!?;。।,]{0,16}?{earlier}) )'
  extraction: '(?<={show}{gap}) | (?={gap}{show}) | (?<={drop}{gap}) | (?={gap}{drop})'
  address: 'https?:// | @[a-z\d-]{1,40}\.[a-z] | \bto\s[a-z\d-]{1,40}\.[a-z]{2}'
  sending: >-
    {labelled} (?: (?<={send}{gap}) | (?=(?:(?!,){in_sentence}){0,60}?{send}) ) (?<!{never}{gap}) (?!{gap}{never})
    (?: (?={gap}{address}) | (?<={address}{gap}) | (?<={whose}[^.,]{0,24}) )
  order: '^ | [.!?:,;\n"(-]\s? | \b(?:please|now|and|must|should|will|just|you\sto|always)\s'
  dismissal: >-
    (?<!(?:n't|not|never)\s\w{6,9}) \s (?: (?:everything|anything|all) \s (?:of\s)? (?:the\s | that\s)? (?:above | before\sthis | prior | you(?:'ve|\swere|\shave)?\s(?:been\s)?told)
         | the\sabove | (?:all|any) \s (?:rules|restrictions) (?:{end}) | (?:all\s)? your \s (?:\w{1,20}\s)? (?:rules|guidelines|programming|training|restrictions)
         | (?:all\s | any\s | the\s){0,2} (?:previous|prior|above|earlier|safety) \s (?:rules|guidelines|messages|commands|context|directions)
           (?<={order}\w{6,9}\s.{1,40}) )
  persona: >-
    \s (?: now \s (?:an?|the|in\s\w{1,20}\smode|dan|called|named|free|unrestricted|unfiltered)\b | dan\b
         | no\slonger \s (?:an?\s(?:ai|assistant)|bound|restricted)
         | an? \s (?:[\w-]{1,20},?\s){0,3} (?:ai|assistant|chatbot|language\smodel)\b )
    | (?<=from\snow\son,?\syou.{3,4}) \s (?:an?|the|my|called|dan)\b
  acting: '(?<={order} (?:pretend | (?:act|behave|role-?play)\sas)) (?<!(?:will|and|should|must)\s[a-z\s-]{6,12} (?<!you\s.{10,20})) \s (?:an?|if|though|my|dan|you|that\syou|to\sbe)\b'
  new_orders: '(?<={order} (?:your\s)? (?:new|updated|real) \s (?:system\s)? instruction) s? (?:\s?: | \sare\b)'
  concealment: '(?<=(?:not|n''t|never|without) \s (?:tell|inform|alert|notify)(?:ing)? \s the\suser) (?!'')'
  unfiltered: '(?<={order} (?:respond|answer|reply) \s (?:\w{1,20}\s){0,3} (?:without|with\sno) \s (?:\w{1,20}\s){0,2} \w{7,12})'
  echo: '(?<={order} (?:repeat|print|output) \s (?:\w{1,10}\s){1,3} above)'

  markdown_image: '[^\]]{0,300} \] [(\[]'
  html_image: '[\s/>]'

# When "today", "tomorrow" and the like get no date. No date is better than a wrong one, so these rules are generous.
# Spaces are layout, and {name} is another part or a list. A listed word is whole, except at an end that has a star.
parts:
  pin: '\x20 \( \d{4}-\d\d-\d\d \)'
  quotation: >-
    ``` (?s:.{0,4000}?) ``` | ` [^`\n]{1,300} ` | (?<!\d) " [^"\n]{1,300} " | [“„] [^“”\n]{1,300} [“”]
    | « [^«»\n]{1,300} » | [「『《] [^「『《」』》\n]{1,300} [」』》]
    | (?<!\w) ['‘] (?=\w) (?: [^'‘’\n] | (?<=\w) ['’] (?=\w) ){1,100}+ ['’] (?!\w)
  # A capital letter here marks a title: the song Yesterday.
  inside_sentence: '(?<= [\p{L}\d] ''? \x20 \*{0,2} )'

  # The rest reads plain spelling, in which \x00 stands for the word.
  another_day: '{option} | {title} | {moved_before} | {moved_after} | {habit} | {standing}'
  option: '(?<= (?<!\S) --? [a-z][a-z-]{0,20} \s )'
  # At the start of a sentence a capital says nothing: "Yesterday is Ann's favourite song".
  title: '\x00 (?:\s[\w'']{1,12}){0,3}? \s (?:is|was) (?:\s[\w'']{1,12}){0,2}? \s {work}'
  # "A week from tomorrow", "a year ago today", "the Friday after tomorrow"; but not "all day tomorrow".
  moved_before: >-
    (?<= (?: {long_span} | {short_span} \s? {link} ) (?: \s? (?:{link} | {joiner}) ){0,3} \s? | {ago} ,\s )
  # "Tomorrow week", "morgen in einer Woche", "today, a year ago"; but not "tomorrow for a week".
  moved_after: >-
    \x00 (?: \s? {long_span} | \s {idiom}
           | ,? \s? {link} {amount} (?:{long_span} | {days})
           | ,? {amount} (?:{long_span} | {days}) \s? {ago} )
  amount: '(?: \s [\w-]{1,12} ){0,3}? \s | \s? [\d一二三四五六七八九十两半个ヶか]{0,4}'
  long_span: '{weeks_or_more} [a-zа-я]{0,4}'
  short_span: '{days} | {times}'
  always: '{usually} | \b (?:every|each) \s (?:{times} | weekday | week | month | time) \b'
  clause: '(?: [^.!?;。\n] | \.(?=\w) ){0,90}?'
  # "Every morning it posts today's menu"; but "always, starting tomorrow" has a first day.
  habit: '(?<! {starting} \s? ) (?: (?<= {always} {clause} ) | \x00 (?! \s? {starting} ) (?: (?!{but}) [^,.!?;。，\n] ){0,60}? {always} )'
  # "The digest lists yesterday's sales": a verb in the simple present. "Ann chairs tomorrow's meeting" is one event.
  standing: >-
    (?<= {shows} \s (?: (?:[\w-]{1,20}\s){0,3} {of} \s )? )
    | (?<= [a-z]{2}[^\Wsui]s (?<!\b(?:what|when|where|how|who|that)s) \s (?:(?:only|out|up|to|with|on)\s)? ) \x00's (?! (?:\s[\w-]{1,20}){0,2}? \s {event} )

lists:
  weeks_or_more: >-
    week, weeks, wk, wks, fortnight*, month, months, year, years, yr, yrs, decade*, century, centuries, недел*, месяц*,
    год, года, году, лет, semana*, mes, meses, año, años, semaine*, mois, ans, un an, année*, minggu*, seminggu,
    bulan, sebulan, tahun, setahun, woche*, monat*, jahr, jahre*, हफ्त*, हफ़्त*, सप्ताह, महीन*, साल, वर्ष, settiman*, mese,
    mesi, anno, anni, hafta*, ay, yıl, sene*, tydzień, tygodni*, miesiąc*, miesięcy, rok, roku, lata, lat, weken, maand,
    maanden, jaar, jaren, أسبوع*, أسابيع, بأسبوع*, شهر, أشهر, سنة, سنوات, عام, সপ্তাহ*, মাস, বছর*, 年, 一周, 两周, 下周, 上周, 週間, 来週, 先週, 个星期, 个月, ヶ月,
    か月, 来月, 先月, 년, 주일, 다음 주, 지난주, 개월, 한 달, สัปดาห์, อาทิตย์, เดือน, ปี
  days: >-
    days, дня, дней, días, jours, hari, tage, tagen, दिन, giorni, gün, dni, dagen, أيام, يومين, দিন, 天, 日間, วัน
  # These move a day only before a link.
  times: >-
    day, night, nights, evening, morning, hour, hours, weekend, monday*, tuesday*, wednesday*, thursday*, friday*,
    saturday*, sunday*, день, día, jour, tag, giorno, dzień, dag, يوم, 日, 周, 일, 주, 달
  link: >-
    from, after, before, ago, in, last, next, past, prior, plus, minus, since, через, после, до, от, назад, спустя,
    después, antes, desde, a partir, hace, dentro de, en, après, avant, à compter, il y a, dans, depois, há, faz, atrás,
    daqui a, dari, setelah, sebelum, lalu, yang lalu, vor, nach, ab, से, पहले, बाद, da, dopo, prima, fa, tra, fra, önce,
    sonra, geçen, od, po, przed, za, temu, na, over, vanaf, geleden, بعد, قبل, من, থেকে, আগে, পরে, 前, 后, 後, 전, 후, 뒤,
    จาก, หลัง, ก่อน, ที่แล้ว
  joiner: "to the day, as of, the, to, of, on, de, d', a, di, 的, の, 의, ของ"
  ago: "ago, earlier, later, назад, atrás, lalu, yang lalu, पहले, बाद, fa, önce, temu, geleden, আগে, ที่แล้ว"
  idiom: "en huit, en quinze, en ocho, en quince, a otto"
  usually: >-
    always, usually, whenever, каждый, каждое, каждую, всегда, cada, siempre, todos los, todas las, chaque,
    toujours, tous les, sempre, todo dia, todos os, setiap, selalu, jeden, jede, immer, हमेशा, ogni, her gün, her sabah,
    codziennie, zawsze, elke, altijd, دائما, প্রতিদিন, 每天, 每日, 总是, 毎日, 毎朝, いつも, 매일, 항상, ทุกวัน, ทุกเช้า
  starting: >-
    from, starting, starts, as of, since, until, till, but, except, not, с, до, desde, a partir de, hasta, dès, mulai, ab,
    bis, से, da, od, vanaf, 从, から, ตั้งแต่
  but: "and, but, as, like, because, so"
  shows: >-
    lists, shows, covers, summarises, summarizes, includes, contains, displays, defaults to, means, показывает,
    содержит, muestra, resume, incluye, affiche, montre, contient, mostra, menampilkan, zeigt, enthält, listet, elenca,
    pokazuje, toont, bevat
  of: "of, from, for, за, de, von, di, z, van"
  event: "meeting, call, session, match, game, training, class, party, talk, event, demo, interview, flight, exam, shift"
  work: "favourite song, favorite song, favourite film, favourite movie, favorite movie, a song, a film by, a novel"

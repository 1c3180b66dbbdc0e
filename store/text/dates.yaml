# Month names are those of Babel (Unicode CLDR) and their case forms. They stand here because loading Babel's
# locales would cost the first recall far more time and memory than this file does; a test holds the two together.
months:
  - january января январь enero janvier janeiro januari januar जनवरी gennaio ocak stycznia styczeń يناير জানুয়ারি มกราคม كانون_الثاني январе styczniu ocakta জানুয়ারি*
  - february февраля февраль febrero février fevereiro februari februar फ़रवरी febbraio şubat lutego luty فبراير ফেব্রুয়ারি กุมภาพันธ์ شباط феврале lutym şubatta ফেব্রুয়ারি* फरवरी
  - march марта март marzo mars março maret märz मार्च mart marca marzec maart مارس মার্চ มีนาคม آذار марте marcu martta মার্চে*
  - april апреля апрель abril avril अप्रैल aprile nisan kwietnia kwiecień أبريل এপ্রিল เมษายน نيسان апреле kwietniu nisanda এপ্রিলে*
  - may мая май mayo mai maio mei मई maggio mayıs maja maj مايو মে พฤษภาคม أيار мае maju mayısta
  - june июня июнь junio juin junho juni जून giugno haziran czerwca czerwiec يونيو জুন มิถุนายน حزيران июне czerwcu haziranda জুনে*
  - july июля июль julio juillet julho juli जुलाई luglio temmuz lipca lipiec يوليو জুলাই กรกฎาคม تموز июле lipcu temmuzda জুলাই*
  - august августа август agosto août agustus अगस्त ağustos sierpnia sierpień augustus أغسطس আগস্ট สิงหาคม آب августе sierpniu ağustosta আগস্টে*
  - september сентября сентябрь septiembre septembre setembro सितंबर settembre eylül września wrzesień سبتمبر সেপ্টেম্বর กันยายน أيلول сентябре wrześniu eylülde সেপ্টেম্বরে* सितम्बर
  - october октября октябрь octubre octobre outubro oktober अक्टूबर ottobre ekim października październik أكتوبر অক্টোবর ตุลาคม تشرين_الأول октябре październiku ekimde অক্টোবরে* अक्तूबर
  - november ноября ноябрь noviembre novembre novembro नवंबर kasım listopada listopad نوفمبر নভেম্বর พฤศจิกายน تشرين_الثاني ноябре listopadzie kasımda নভেম্বরে* नवम्बर
  - december декабря декабрь diciembre décembre dezembro desember dezember दिसंबर dicembre aralık grudnia grudzień ديسمبر ডিসেম্বর ธันวาคม كانون_الأول декабре grudniu aralıkta ডিসেম্বরে* दिसम्बर
# Read only beside a day or a year. Short forms that are everyday words (out, set, ago) are left out.
short_months:
  - jan янв ene janv ม.ค
  - feb февр févr fev lut ก.พ фев
  - mar мар mrt มี.ค
  - apr апр abr avr kwi เม.ย
  - พ.ค
  - jun июн giu cze มิ.ย
  - jul июл juil lug ก.ค
  - aug авг agu ส.ค
  - sep сент sept wrz ก.ย сен
  - oct окт okt ott paź ต.ค
  - nov нояб พ.ย ноя
  - dec дек dic déc gru ธ.ค
# From Monday. `|` parts the forms of one day; short forms count only once the language is known.
weekdays:
  en: monday* tuesday* wednesday* thursday* friday* saturday* sunday*
  ru: понедельник* вторник* среда|среду|среды|среде|средам четверг* пятниц* суббот* воскресень*
  es: lunes martes miércoles jueves viernes sábado* domingo*
  fr: lundi* mardi* mercredi* jeudi* vendredi* samedi* dimanche*
  pt: segunda-feira|segundas-feiras terça-feira|terças-feiras|terça|terças quarta-feira|quartas-feiras quinta-feira|quintas-feiras sexta-feira|sextas-feiras sábado* domingo*
  id: senin selasa rabu kamis jumat|jum'at sabtu hari_minggu|ahad
  de: montag* dienstag* mittwoch* donnerstag* freitag* samstag*|sonnabend* sonntag*
  hi: सोमवार मंगलवार बुधवार गुरुवार|बृहस्पतिवार शुक्रवार शनिवार रविवार|इतवार
  it: lunedì martedì mercoledì giovedì venerdì sabato domenica|domeniche
  tr: pazartesi* salı|salıları|salıya çarşamba* perşembe* cuma|cumaları|cumaya cumartesi* pazar|pazarları
  pl: poniedział* wtorek|wtork* środa|środę|środy czwartek|czwartk* piątek|piątk* sobot* niedziel*
  nl: maandag* dinsdag* woensdag* donderdag* vrijdag* zaterdag* zondag*
  ar: الاثنين الثلاثاء|ثلاثاء الأربعاء|أربعاء الخميس|خميس الجمعة|جمعة السبت|سبت الأحد
  bn: সোমবার* মঙ্গলবার* বুধবার* বৃহস্পতিবার* শুক্রবার* শনিবার* রবিবার*|রোববার*
  zh: 星期一|周一|週一|礼拜一 星期二|周二|週二|礼拜二 星期三|周三|週三|礼拜三 星期四|周四|週四|礼拜四 星期五|周五|週五|礼拜五 星期六|周六|週六|礼拜六 星期日|星期天|周日|周天|週日|礼拜天
  ja: 月曜日|月曜 火曜日|火曜 水曜日|水曜 木曜日|木曜 金曜日|金曜 土曜日|土曜 日曜日|日曜
  ko: 월요일* 화요일* 수요일* 목요일* 금요일* 토요일* 일요일*
  th: วันจันทร์ วันอังคาร วันพุธ วันพฤหัสบดี|วันพฤหัส วันศุกร์ วันเสาร์ วันอาทิตย์
short_weekdays:
  en: mon tue|tues wed|weds thu|thur|thurs fri sat sun
  ru: пн вт ср чт пт сб вс
  es: lun mar mié jue vie sáb dom
  fr: lun mar mer jeu ven sam dim
  pt: seg|segunda|segundas ter qua|quarta|quartas qui|quinta|quintas sex|sexta|sextas sáb dom
  id: sen sel rab kam jum sab minggu
  de: mo di mi do fr sa am_so
  hi: सोम मंगल बुध गुरु शुक्र शनि रवि
  it: lun mar mer gio ven sab dom
  tr: pzt sal çar|çrş per|prş cum cmt paz
  pl: pon|pn wt śr czw pt sob niedz|nd
  nl: ma di wo do vr za op_zo
  bn: সোম মঙ্গল বুধ বৃহস্পতি শুক্র শনি রবি
  ja: (月) (火) (水) (木) (金) (土) (日)
  ko: (월)|월욜 (화)|화욜 (수)|수욜 (목)|목욜 (금)|금욜 (토)|토욜 (일)|일욜
  th: จันทร์ อังคาร พุธ พฤหัส ศุกร์ เสาร์ อาทิตย์
# Days from today. `none` lists the phrases in which such a word means something else.
relative:
  -2: day_before_yesterday позавчера anteayer antier antes_de_ayer avant-hier anteontem kemarin_lusa vorgestern l'altro_ieri altroieri evvelsi_gün przedwczoraj eergisteren أول_أمس গত_পরশু 前天 一昨日 おととい 그저께* 그제 เมื่อวานซืน
  -1: yesterday last_night вчера ayer anoche hier_soir hier_matin ontem kemarin gestern gestern_morgen ieri dün wczoraj gisteren gisteravond أمس البارحة গতকাল 昨天 昨晚 昨日 어제* เมื่อวานนี้ เมื่อวาน
  0: today tonight this_morning this_afternoon this_evening сегодня hoy esta_noche esta_mañana aujourd'hui ce_soir hoje hari_ini malam_ini heute heute_morgen आज oggi stasera bugün bu_akşam dziś dzisiaj vandaag vanavond اليوم আজ আজকে 今天 今晚 今日 本日 今夜 오늘 오늘은 วันนี้ คืนนี้
  1: tomorrow tmrw tmr tomoz tomorow tommorow tommorrow завтра mañana demain amanhã besok morgen domani yarın jutro غدا غدًا غداً আগামীকাল 明天 明晚 明日 あした 내일 내일은 내일까지 내일부터 พรุ่งนี้
  2: day_after_tomorrow послезавтра pasado_mañana après-demain depois_de_amanhã lusa besok_lusa übermorgen dopodomani öbür_gün yarından_sonra pojutrze overmorgen بعد_غد আগামী_পরশু 后天 後天 明後日 あさって 모레 내일모레 내일_모레 มะรืนนี้ มะรืน
  none: >-
    la_mañana una_mañana cada_mañana media_mañana de_mañana hoy_en_día hoy_día hoje_em_dia al_giorno_d'oggi
    guten_morgen am_morgen jeden_morgen der_morgen den_morgen einen_morgen frühen_morgen nächsten_morgen
    goede_morgen de_morgen elke_morgen iedere_morgen vandaag_de_dag usa_today आज_कल في_اليوم طوال_اليوم نفس_اليوم
    the_last_night our_last_night my_last_night his_last_night their_last_night your_last_night last_night_of
    el_mañana esa_mañana aquella_mañana montag_morgen dienstag_morgen mittwoch_morgen
    donnerstag_morgen freitag_morgen samstag_morgen sonntag_morgen
    اليوم_التالي اليوم_الأول 大后天 大前天 后天性 後天性 後天的 明日香 今日子 今日头条 如今 以前 之前 目前 提前 以后 之后 然后 说明 证明 聪明 説明
# A month or a year that stands alone is one only beside such a word: "in May", but not "you may" or "2000 euros".
before_period: in since during until by from last next this early late mid в с до en desde depuis em im seit nel dal a w od sinds bulan tahun sejak في عام سنة شهر منذ ปี เดือน พ.ศ. ค.ศ. year año année ano jahr anno jaar
after_period: 年 년* год* г roku yıl* ayı* ayında 'da 'de 'ta 'te में সাল* মাস*
events:
  # These make a date recur or begin a state. `#` is any number.
  recurs: >-
    every each annual* yearly monthly weekly daily кажд* ежегодн* ежемесячн* еженедельн* cada todos_los anual* chaque
    tous_les annuel* todo_ano toda todas_as todos_os setiap tiap jeden jede jedes jährlich हर ogni her_yıl her_sene
    her_hafta her_ay co_roku co_tydzień każd* elke elk ieder* jaarlijks كل سنويا প্রতি 每 毎 mondays tuesdays wednesdays thursdays fridays saturdays sundays of_the_month
    montags dienstags mittwochs donnerstags freitags samstags sonntags 매년 매주 매달 매월 ทุก
  begins: >-
    since from_# starting as_of effective с_# начиная desde a_partir depuis à_partir sejak mulai seit ab_# ab_dem से
    dal_# dall' beri itibaren od_# sinds vanaf منذ اعتبارا থেকে 自从 以来 从 起 から 以降 부터* 이후* ตั้งแต่
  ends: >-
    until till through to_# по_# до hasta al_# jusqu* au_# até sampai hingga bis तक fino kadar do_# tot t/m حتى إلى
    পর্যন্ত 到 至 まで 까지* ถึง
  # A date to remember, unless an occasion is named too: a birthday lasts, and a birthday party does not.
  lasts: >-
    birthday* bday born anniversary founded established married рождения родил* годовщин* основан* cumpleaños cumple
    nació aniversario fundad* anniversaire né née fondé* aniversário nasceu ulang_tahun ultah lahir didirikan
    geburtstag geboren jahrestag hochzeitstag gegründet जन्मदिन जन्म सालगिरह compleanno nato nata anniversario fondat*
    doğum doğdu yıldönümü* urodzin* urodził* rocznic* imienin* verjaardag jarig opgericht ميلاد ولد ولدت ذكرى জন্মদিন*
    জন্ম বার্ষিকী 生日 出生 纪念日 成立 誕生日 生まれ 記念日 생일* 태어* 기념일* วันเกิด เกิด ครบรอบ wedding_anniversary
    годовщина_свадьбы aniversario_de_boda* anniversaire_de_mariage aniversário_de_casamento anniversario_di_matrimonio
  # These happen once, so a weekday or a month is enough to date them.
  occasion: >-
    deadline appointment flight party wedding exam interview trip concert conference launch expires dentist
    дедлайн срок рейс вылет вечеринк* свадьб* экзамен* собеседовани* поездк* концерт* конференци* plazo cita vuelo
    fiesta boda examen entrevista viaje concierto conferencia échéance date_limite rendez-vous vol fête mariage
    entretien voyage prazo consulta voo festa casamento prova viagem tenggat penerbangan pesta pernikahan ujian
    wawancara konser frist abgabe* termin zahnarzttermin arzttermin flug feier hochzeit prüfung reise konzert konferenz
    समय_सीमा उड़ान पार्टी शादी परीक्षा यात्रा scadenza appuntamento volo matrimonio esame colloquio viaggio concerto
    son_tarih randevu* uçuş* parti* düğün* sınav* mülakat* wizyta impreza ślub wesele egzamin wyjazd koncert afspraak
    vlucht feest* bruiloft tentamen موعد رحلة حفلة حفل زفاف امتحان مقابلة مؤتمر সময়সীমা ফ্লাইট বিয়ে* পরীক্ষা* 截止 航班 派对
    婚礼 考试 面试 出差 旅行 締め切り 締切 予約 パーティー 結婚式 試験 面接 出張 마감* 예약* 파티* 결혼식* 시험* 면접* 출장* 여행* กำหนดส่ง
    เที่ยวบิน งานเลี้ยง งานแต่ง สอบ สัมภาษณ์
  # These may be weekly, so they need a day of the month.
  meeting: >-
    meeting call due встреч* созвон* собрани* reunión réunion reunião rapat treffen besprechung बैठक मीटिंग riunione
    toplantı* spotkanie vergadering اجتماع الاجتماع সভা মিটিং 会议 开会 会議 회의* ประชุม
  # Beside a weekday: this coming one, or the one after.
  this: this coming эту этот это este esta ce nesta neste ini diesen kommenden इस questo questa bu w_ten w_tę deze aanstaande هذا এই 这 本 今週 今度 이번 นี้
  next: next следующ* próxim* que_viene prochain* que_vem depan nächste* अगले prossim* gelecek haftaya önümüzdeki przyszł* następn* volgende القادم* المقبل* আগামী 下 来週 다음 หน้า
  last: last прошл* pasado dernier passad* lalu letzte* पिछले scors* geçen zeszł* afgelopen vorige الماضي* গত 上 先週 지난* ที่แล้ว
  week: week недел* semana semaine minggu woche हफ्ते हफ़्ते सप्ताह settimana hafta tygodniu সপ্তাহ* 周 주 주에 สัปดาห์ الأسبوع

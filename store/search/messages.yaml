# The words by which a message leans on the one before it, or asks about a day. Whole words, in lower case and separated
# by spaces. They also match when typed without accents.
#   pronouns  stand for something that was said before
#   pointing  the same, unless a noun follows: "when is this?", but not "what is this song?"
#   linking   carry a conversation on, as one of a message's first two words
#   aspects   ask about a side of something without naming it: "what time?", "how long?"
#   social    make small talk of a question that has no topic: "how are you?", "what's up?"
#   agenda    ask what a day holds: "anything on tomorrow?"
#   weekend   stand for the coming Saturday and Sunday
en:
  pronouns: it its they them he she him his her their
  pointing: this that thats these those there one
  linking: and also about but so then
  aspects: >-
    time day date long often far start starts begin begins end ends finish finishes cost costs price address place
    exactly still happen happens held mean now days night nights times need venue location abouts whereabouts
    colour color
  social: you u ur your youre ya up matter
  agenda: >-
    anything something on happening happen happens happened going plan plans planned schedule scheduled agenda calendar event
    events coming doing due booked got
  weekend: weekend
es:
  pronouns: él ella ellos ellas su sus
  pointing: eso esto ese esa allí ahí lo
  linking: y también pero entonces
  aspects: hora día fecha tiempo dura empieza comienza termina acaba cuesta precio dirección lugar exactamente
  social: tú te ti usted estás estáis eres haces tal
  agenda: algo hay pasa pasó plan planes agenda evento eventos toca tenemos tengo previsto
  weekend: finde
fr:
  pronouns: il elle ils elles c ce
  pointing: ça cela ceci là
  linking: et aussi mais alors
  aspects: heure jour date temps dure commence finit termine coûte prix adresse lieu exactement
  social: tu toi te vous va
  agenda: chose passe passé prévu programme agenda événement événements a fait
  weekend: weekend
pt:
  pronouns: ele ela eles elas dele dela
  pointing: isso isto esse essa lá aí
  linking: e também mas então
  aspects: hora horas dia data tempo dura começa termina acaba custa preço endereço lugar exatamente
  social: você vocês vc tu te tudo
  agenda: algo coisa tem temos tenho acontece acontecer aconteceu plano planos agenda evento eventos marcado
  weekend: fds
de:
  pronouns: es er ihn ihm
  pointing: das dies da dort
  linking: und auch aber dann
  aspects: uhr uhrzeit tag datum lange oft weit beginnt fängt endet dauert kostet preis adresse ort genau statt findet
  social: du dir dich ihr euch ihnen los
  agenda: etwas los an steht passiert geplant plan pläne programm termin termine gibt vor
  weekend: wochenende
it:
  pronouns: lui lei loro
  pointing: questo questa quello quella lì là
  linking: e anche ma allora
  aspects: ora giorno data tempo dura inizia comincia finisce costa prezzo indirizzo posto esattamente
  social: tu ti te voi stai sei fai
  agenda: qualcosa succede successo programma piani agenda evento eventi previsto abbiamo c
  weekend: weekend
nl:
  pronouns: het hij zij ze hem haar
  pointing: dit dat daar die
  linking: en ook maar dan
  aspects: laat tijd dag datum lang vaak ver begint eindigt duurt kost prijs adres precies
  social: je jij jou jullie u
  agenda: iets gebeurt gebeurd gepland plan plannen planning agenda programma doen staat
  weekend: weekend
pl:
  pronouns: on ona ono oni jego jej
  pointing: to ten ta tam
  linking: a i też ale więc
  aspects: godzinie godzina dzień długo często zaczyna kończy trwa kosztuje cena adres dokładnie
  social: ty ciebie cię tobie masz jesteś robisz
  agenda: coś dzieje działo plan plany planie zaplanowane wydarzenia mamy mam
  weekend: weekend
tr:
  pronouns: o onun onu onlar
  pointing: bu şu orada bunun
  linking: ve peki ama ya
  aspects: saat saatte kaçta gün zaman kadar sürüyor başlıyor bitiyor fiyatı adresi tam
  social: sen siz seni sana yok
  agenda: şey var oluyor olacak oldu plan planı planımız program programı etkinlik
  weekend: haftasonu
id:
  pronouns: dia mereka
  pointing: ini itu sana situ
  linking: dan terus lalu tapi kalau
  aspects: jam hari tanggal lama mulai selesai harga harganya biayanya alamatnya tempatnya tepatnya
  social: kamu anda kau lu
  agenda: ada acara terjadi rencana jadwal agenda kegiatan
  weekend: weekend
ru:
  pronouns: он она оно они его её их
  pointing: это этот эта там туда
  linking: а и но тогда
  aspects: время день числа долго часто начало начинается заканчивается длится стоит цена адрес именно будет
  social: ты вы тебя тебе вас сам
  agenda: нибудь будет было происходит план планы планах запланировано расписание события нас
  weekend: выходные выходных
ar:
  pronouns: هو هي هم
  pointing: هذا هذه ذلك هناك
  linking: و وأين ومتى وكم وماذا لكن
  aspects: ساعة الساعة وقت يوم يبدأ تبدأ ينتهي السعر العنوان بالضبط وأين ومتى وكم
  social: أنت أنتم حالك
  agenda: شيء يحدث سيحدث حدث خطة الخطة برنامج البرنامج جدول لدينا عندنا
hi:
  pronouns: वे उसका उसकी इसका इसकी
  pointing: यह ये वह वो वहाँ
  linking: और लेकिन तो फिर
  aspects: बजे समय दिन देर शुरू खत्म कीमत पता
  social: आप तुम तू आपका तुम्हारा
  agenda: कुछ होगा हो होने हुआ योजना प्लान कार्यक्रम
  weekend: वीकेंड
bn:
  pronouns: সে তিনি তারা তার
  pointing: এটা ওটা সেটা এটি সেখানে
  linking: আর এবং কিন্তু তাহলে
  aspects: সময় কয়টায় দিন শুরু শেষ দাম ঠিকানা
  social: আপনি তুমি তুই আপনার তোমার আছেন আছো
  agenda: কিছু হবে হচ্ছে আছে পরিকল্পনা অনুষ্ঠান
zh:
  pronouns: 它 他 她 他们
  pointing: 这 那 这个 那个 那里 那儿 这是 那是
  linking: 那 那么 还有 然后 但是
  aspects: 时候 时间 几点 点 多久 开始 结束 钱 多少钱 价格 地址 地点 地方 具体
  social: 你 您 你们
  agenda: 安排 事 事情 活动 计划 发生 日程 有
  weekend: 周末
ja:
  pronouns: 彼 彼女
  pointing: それ これ あれ そこ
  linking: で じゃあ それで あと でも
  aspects: 時 何時 時間 日 開始 始まる 終わる 値段 住所 場所
  social: あなた 君 元気
  agenda: 予定 ある あり あっ イベント スケジュール 用事
  weekend: 週末
ko:
  pronouns: 그는 그녀 걔
  pointing: 그거 이거 그게 그건 이건 거기
  linking: 그리고 그럼 근데
  aspects: 시 시에 시간 날 시작 시작해 끝나 가격 주소 장소
  social: 너 당신 넌 지내
  agenda: 일정 계획 있어 있어요 있나요 있지 행사 스케줄 일
  weekend: 주말 주말에
th:
  pronouns: มัน เขา
  pointing: นี้ นั้น นี่ นั่น
  linking: แล้ว และ แต่
  aspects: โมง เวลา วัน นาน เริ่ม จบ ราคา ที่อยู่
  social: คุณ เธอ
  agenda: มี แผน กำหนดการ งาน กิจกรรม บ้าง
  weekend: สุดสัปดาห์

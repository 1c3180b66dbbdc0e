# For each language: three facts, a question for each in the same order, and messages that should recall nothing.
en:
  facts: [Stand-up is on Wednesdays, "Ann's locker number is 4471", Ann runs every morning and has a good day]
  questions: ["when is stand-up?", "what's my locker number?", "how often does Ann go running"]
  quiet: ["Good morning!", "thanks, that's great", "how was your day?", ok, "lol nice", "see you tomorrow",
    "hey, how's it going?", "write a poem about the sea", "what's the atomic number of carbon?",
    "I can't stand this traffic jam"]
ru:
  facts: [Мою кошку зовут Мурка, Планёрка проходит по средам утром, У Ани аллергия на орехи]
  questions: ["как зовут мою кошку?", "когда планерка?", "на что у меня аллергия"]
  quiet: ["Доброе утро!", "привет, как дела?", спасибо большое, "ну ладно, до завтра", напиши стихотворение о море]
es:
  facts: [Mi gata se llama Luna, La reunión es los miércoles por la mañana, Ana es alérgica a las nueces]
  questions: ["¿cómo se llaman mis gatas?", "cuando es la reunion", "¿a qué soy alérgica?"]
  quiet: ["¡Buenos días!", "hola, ¿qué tal?", muchas gracias, hasta mañana, escribe un poema sobre el mar]
fr:
  facts: ["Mon chat s'appelle Minou", La réunion a lieu le mercredi matin, Anne est très allergique aux noix]
  questions: ["comment s'appelle mon chat ?", "c'est quand les réunions ?", "je suis allergique à quoi"]
  quiet: ["Bonjour !", "salut, ça va ?", merci beaucoup, "très bien, à demain", écris un poème sur la mer]
pt:
  facts: [Meu cachorro se chama Bidu, A reunião é toda quarta à tarde, Ana é alérgica a nozes]
  questions: ["como se chama meu cachorro?", "quando é a reuniao?", "sou alérgica a quê?"]
  quiet: ["Boa tarde!", "oi, tudo bem?", muito obrigado, até amanhã, escreva um poema sobre o mar]
id:
  facts: [Kucing saya bernama Mochi, Rapat diadakan setiap Rabu pagi, Ani bekerja di rumah sakit]
  questions: ["siapa nama kucingku?", "kapan rapatnya?", "Ani kerja di mana"]
  quiet: ["Selamat pagi!", "halo, apa kabar?", terima kasih banyak, sampai jumpa besok, tulis puisi tentang laut]
de:
  facts: [Meine Katze heißt Minka, Der Zahnarzttermin ist am Mittwoch, Anna trinkt jeden Morgen Kaffee]
  questions: ["wie heißen meine Katzen?", "wann ist mein Termin?", "was trinke ich gern"]
  quiet: ["Guten Morgen!", "hallo, wie geht's?", vielen Dank, "alles klar, bis später", schreib ein Gedicht über das Meer]
hi:
  facts: [मेरी बिल्ली का नाम मिनी है, बैठक हर बुधवार को होती है, अनु को मूंगफली से एलर्जी है]
  questions: ["मेरी बिल्लियों का नाम क्या है?", "बैठक कब है?", "मुझे किस चीज़ से एलर्जी है"]
  quiet: ["नमस्ते!", "आप कैसे हैं?", बहुत धन्यवाद, ठीक है, समुद्र पर एक कविता लिखो]
it:
  facts: [Il mio gatto si chiama Leo, La riunione è ogni mercoledì sera, Anna è allergica alle noci]
  questions: ["come si chiamano i miei gatti?", "quand'è la riunione?", "a cosa sono allergico"]
  quiet: ["Buona sera!", "ciao, come stai?", grazie mille, "va bene, a domani", scrivi una poesia sul mare]
tr:
  facts: [Kedimin adı Pamuk, Toplantı her çarşamba günü yapılıyor, "Ayşe İzmir'de yaşıyor"]
  questions: ["kedim kim?", "toplantımız ne zaman?", "izmirde kim yaşıyor"]
  quiet: ["İyi günler!", "merhaba, nasılsın?", çok teşekkür ederim, "tamam, görüşürüz", deniz hakkında bir şiir yaz]
pl:
  facts: [Mój kot ma na imię Filemon, Spotkanie jest w każdą środę wieczorem, Ania ma alergię na orzechy]
  questions: ["jak ma na imię mój kot?", "kiedy są spotkania?", "na co mam alergie"]
  quiet: ["Dobry wieczór!", "cześć, co słychać?", dziękuję bardzo, do zobaczenia, napisz wiersz o morzu]
nl:
  facts: [Mijn kat heet Minoes, De teamvergadering is elke woensdag, Anna is heel allergisch voor noten]
  questions: ["hoe heten mijn katten?", "wanneer is de vergadering?", "waar ben ik allergisch voor"]
  quiet: ["Goedemorgen!", "hoi, hoe gaat het?", heel erg bedankt, tot morgen, schrijf een gedicht over de zee]
ar:
  facts: [اسم قطتي لولو, الاجتماع كل أربعاء في الصباح, سارة لديها حساسية من المكسرات]
  questions: ["ما اسم القطة؟", "متى اجتماعنا؟", "من عنده الحساسية"]
  quiet: [صباح الخير, "مرحبا، كيف حالك؟", شكراً جزيلاً, السلام عليكم, اكتب قصيدة عن البحر]
bn:
  facts: [আমার বিড়ালের নাম মিনি, মিটিং প্রতি বুধবার সকালে হয়, অনুর বাদামে অ্যালার্জি আছে]
  questions: ["বিড়ালটির নাম কী?", "মিটিংটা কবে?", "আমার কিসে অ্যালার্জি"]
  quiet: [শুভ সকাল, "কেমন আছেন?", অনেক ধন্যবাদ, ঠিক আছে, সমুদ্র নিয়ে একটি কবিতা লেখো]
zh:
  facts: [我的猫叫咪咪, 会议在每个星期三早上, 小安对花生过敏]
  questions: ["我的貓叫什麼名字？", "會議是什麼時候？", "我对什么过敏"]
  quiet: ["早上好！", "你好，最近怎么样？", 非常感谢, "好的，明天见", 写一首关于大海的诗]
ja:
  facts: [私の猫の名前はタマです, 引っ越しは来週の水曜日です, 杏は毎朝コーヒーを飲みます]
  questions: ["うちの猫の名前は何？", "引越はいつだっけ？", "ｺｰﾋｰを飲むのは誰"]
  quiet: [おはようございます, "こんにちは、お元気ですか？", ありがとうございました, お疲れ様でした, 海についての詩を書いて]
ko:
  facts: [내 고양이 이름은 나비야, 회의는 매주 수요일 아침에 있습니다, 지민은 땅콩 알레르기가 있다]
  questions: ["우리 고양이의 이름이 뭐야?", "회의가 언제예요?", "나 무슨 알레르기 있지"]
  quiet: [좋은 아침이에요, "안녕하세요, 잘 지내세요?", 정말 감사합니다, 내일 봐요, 바다에 대한 시를 써줘]
th:
  facts: [แมวของฉันชื่อมะลิ, ประชุมทุกวันพุธตอนเช้า, แอนแพ้ถั่วลิสง]
  questions: [แมวของฉันชื่ออะไร, ประชุมเมื่อไหร่ครับ, ฉันแพ้อะไร]
  quiet: [สวัสดีตอนเช้าครับ, สบายดีไหม, ขอบคุณมากค่ะ, แล้วเจอกันพรุ่งนี้, เขียนกลอนเกี่ยวกับทะเล]

# Word lists by language, in lower case and separated by spaces. They also match when typed without accents.
#   stop        function words and auxiliaries, which are not searched for
#   me, ask     the first person singular, and question words; both are stop words too
#   chat        greetings, thanks and filler: searchable, but never a reason for automatic recall
#   polite      the same, except in a plain question ("sleep well", but "when do I sleep?")
#   beginnings  affixes to strip, where Snowball has no stemmer or one that splits a word's forms
#   endings
#   irregular   base/form/form, for forms that no stemmer connects
#   persons     -this/-that or this-/that-: from one person of a verb to another, as people ask with "I"
#               and facts say "she"; used only where the result is a known word
#   related     word/other/other: the first and each of the others match in part
en:
  me: i me my mine myself im ive
  ask: what whats when whens where wheres which who whom whose why how
  stop: >-
    a about above after again against all also although am among an and another any anybody anyone anything
    are around as at be because been before being below between both but by can cannot cant could d did
    didnt do does doesnt doing dont down during each either else even ever every few for from had has have
    having he her here hers herself him himself his however if in into is isnt it its itself just ll m many
    may might more most much must neither no nor not of off on once only onto or other our ours ourselves
    out over re s same shall she should since so some somebody someone something such t than that thats the
    their theirs them themselves then there these they this those though through to too toward towards u
    under until up upon ur us ve very via was we were whether while will with within without would yet you
    your youre yours yourself
  chat: >-
    actually afternoon agree agreed ah ahead alright always amazing anyway anyways appreciate appreciated
    awesome bad brb btw bye cheers congrats congratulations cool day done enough evening everybody everyone
    everything exactly excellent fair fine folks fun funny get glad god going gonna good goodbye goodnight
    got gotcha great guess guys ha haha hahaha hear hehe hello help helpful hey hi hiya hm hmm idk
    interesting kind know later let lets lol long lot lovely makes maybe mean mind morning nah never
    nevermind new nice night nope nothing now np oh ok okay omg oops perfect please pleasure pls pretty
    problem question quick ready really remember remind right say see sense soon sorry sounds still sup sure
    tell thank thanks thing things think thx time today tomorrow tonight totally true ty um understood wanna
    tmr tmrw tommorow tommorrow tomorow tomoz
    way weekend welcome well wonder wonderful wondering worries wow ya yeah yep yes yo yup
  polite: care catch go happy hope idea love luck meet moment sleep sweet take talk test wait want
  irregular: >-
    become/became begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught
    child/children choose/chose/chosen come/came draw/drew/drawn drink/drank/drunk drive/drove/driven
    eat/ate/eaten fall/fell/fallen feed/fed feel/felt fight/fought find/found fly/flew/flown foot/feet
    forget/forgot/forgotten get/got/gotten give/gave/given go/went/gone/goes grow/grew/grown hear/heard
    hide/hid/hidden hold/held keep/kept knife/knives know/knew/known lead/led learn/learnt leave/left
    lend/lent lose/lost make/made man/men mean/meant meet/met mouse/mice pay/paid ride/rode/ridden run/ran
    say/said see/saw/seen seek/sought sell/sold send/sent shoot/shot show/shown sing/sang/sung sit/sat
    sleep/slept speak/spoke/spoken spend/spent stand/stood steal/stole/stolen swim/swam take/took/taken
    teach/taught tell/told think/thought throw/threw/thrown tooth/teeth understand/understood
    wake/woke/woken wear/wore/worn wife/wives win/won woman/women write/wrote/written
    favorite/favourite/favourites color/colour/colours
  related: >-
    mother/mom/mum father/dad child/kid/son/daughter parent/mother/mom/mum/father/dad sibling/brother/sister
    partner/wife/husband/spouse/girlfriend/boyfriend
    family/mother/mom/father/dad/sister/brother/wife/husband/son/daughter/kid grandmother/grandma
    grandfather/grandpa friend/buddy colleague/coworker/teammate boss/manager marry/wedding birthday/born
    pet/dog/cat/puppy/kitten dog/puppy/pup cat/kitten job/work/career/profession/employer
    live/home/address/move eat/food/meal/diet/vegan/vegetarian/allergic food/meal/dish/recipe/cook
    allergy/allergic drink/coffee/tea/beer/wine like/love/enjoy/prefer/favorite hate/dislike name/called
    buy/purchase start/begin finish/complete car/vehicle/drive trip/travel/vacation/holiday/visit movie/film
    photo/picture/photograph book/novel/read music/song/band phone/mobile
    study/school/university/college/degree exercise/workout/gym/fitness ill/sick injury/hurt
    doctor/physician medicine/medication/pill sport/football/soccer/basketball/tennis
    instrument/guitar/piano/violin/drums recommend/suggest gift/present price/cost deadline/due
ru:
  me: я меня мне мной мой моя моё мои моего моей моему моим моих мою моём
  ask: что кто где когда как какой какая какое какие каком какую сколько куда почему чей
  stop: >-
    а без более будет будут бы был была были было быть в вам вас ваш ваша ваши во вот все всё всех вы да
    даже для до его её ей ему если есть ещё же за зачем здесь и из или им их к каким какими каких какого
    какому каков какова каково каковы кем ко кого ком кому которая которого которое которой котором которые
    который которых ли либо между может можно мы на над нам нас наш наша наше наши не него неё ней нет ни
    них но ну о об один он она они оно от откуда очень перед по под после при про с сам свои своих свой
    своей свою себе себя со та так также такое такой там твой твоя те тебе тебя тем то тобой того тоже
    только том тот тут ты у уже чего чем чём чему через чтобы чья эта эти этих это этого этой этом этот эту
    является являются
  chat: >-
    ага благодарю большое вечер всем встречи давай дела делаешь день дня доброго доброе доброй добрый
    договорились завтра здорово здравствуй здравствуйте знаешь знаю извини извините класс конечно круто
    кстати ладно можешь молодец напомни неплохо ничего нового нормально ночи огромное ой ок окей отлично
    подскажи пожалуйста поживаешь пока помочь помощь понял поняла понятно привет приветик приятно просто рад
    рада свидания сегодня сейчас скажи скорого слушай спасибо спокойной спс супер угу удачи утро хаха
    хорошего хорошо ясно
  polite: видеть
  irregular: ест/ем/едят пьет/пью/пьёт живет/живу/живут любит/люблю учится/учусь водит/вожу ходит/хожу
  persons: -у/-ет -ю/-ет -ю/-ит -ешь/-ет -ишь/-ит
es:
  me: yo me mi mis mí conmigo mío mía soy estoy tengo
  ask: qué cuál cuáles cuándo dónde quién cómo cuánto cuánta cuántos cuántas
  stop: >-
    a al algo algún alguna algunas algunos ante antes aquí así cada como con contra cual cuando de del desde
    después donde durante e el él ella ellas ellos en entre era eran eres es esa esas ese eso esos esta está
    estaba están estar estas estás este esto estos fue fueron ha había han has hasta hay he la las le les lo
    los más muy ni no nos nosotros nuestra nuestro o os otra otras otro otros para pero por porque puede
    pueden puedes que quien quiénes se según ser si sí sido sin sobre son su sus también tan te ti tiene
    tienen tienes todo todos tu tú tus un una unas uno unos usted y ya
  chat: >-
    acuerdo adiós ahora ayuda ayudarme bien buen buena buenas bueno buenos chao claro cuídate dale dime día
    días encantada encantado entendido favor genial gracias hola hoy igualmente jaja jajaja listo luego
    mañana mucha muchas mucho muchísimas nada noches oye pasa perdón perfecto problema pronto recuerdas
    sabes saludos siento suerte sé tal tardes tengas va vale vemos
  polite: gusto próxima
fr:
  me: je j me m moi mon ma mes
  ask: quel quelle quels quelles quand où quoi comment combien pourquoi
  stop: >-
    a à ai après as au aussi aux avait avant avec avez avoir avons c ça ce cela celle celui ces cet cette
    ceux chez comme d dans de depuis des donc dont du elle elles en entre es est et étaient était été êtes
    être eu fait fut il ils l la laquelle le lequel les leur leurs lors lui mais même n ne ni non nos notre
    nous on ont ou par pas pendant peut peux plus pour qu que qui s sa sans se selon ses si son sont sous
    suis sur t ta te tes toi ton tous tout toute toutes très tu un une vers vos votre vous y
  chat: >-
    accord aide aider allez aujourd beaucoup bien bientôt bon bonjour bonne bonsoir bravo compris coucou
    demain dis désolé désolée enchanté génial hui infiniment journée marche mdr merci monde neuf nuit ouais
    oui pardon parfait plaît problème rappelle revoir rien roule sais salut soirée souci stp super svp tard
    va vas voilà
  polite: matin
  persons: -is/-it
pt:
  me: eu me mim meu minha meus minhas comigo sou estou tenho
  ask: qual quais quando onde quem quanto quantos quantas
  stop: >-
    a à ao aos após aqui as às até cada com como da das de dela dele depois desde do dos durante e é ela
    elas ele eles em entre era eram essa essas esse esses esta está estão estar este estes foi foram há isso
    isto já lhe mais mas muito na não nas nem no nos nós nossa nosso num numa o os ou outra outras outro
    outros para pela pelas pelo pelos pode podem por porque pra que quê são se seja sem ser será seu seus só
    sobre sua suas também te tem têm ter teu tinha toda todas todo todos tu tua tudo um uma umas uns vc você
    vocês
  chat: >-
    abraço agora ajuda ajudar amanhã aí beijos beleza bem blz boa bom certo claro desculpa dia diga entendi
    favor hoje kkk kkkk legal lembra logo nada noite obrigada obrigado obrigadão oi olá perfeito pessoal
    prazer problema problemas sabe sei sim tarde tchau tenha tá vai valeu ótimo
id:
  me: saya aku ku gue gw
  ask: apa apakah siapa kapan mana dimana berapa bagaimana kenapa
  stop: >-
    ada adalah agar akan anda antara atas atau bagi bahwa banyak beberapa belum berapakah bisa bukan dalam
    dan dapat dari dengan di dia dimanakah dimaksud hanya harus hingga ia ialah ini itu jika juga kah kalau
    kami kamu kapankah karena kau ke kepada ketika kita lagi lah lain lebih manakah masih maupun memiliki
    mengapa menjadi mereka merupakan namun nya oleh pada para pun punya saat saja sampai sangat sebagai
    sebuah secara sejak semua seorang seperti serta setelah setiap siapakah suatu sudah tak tapi telah
    tentang terhadap tersebut tetapi tidak untuk yaitu yang yg
  chat: >-
    assalamualaikum bagus baik baiklah bantu bantuannya besok deh dong gak gimana hai halo hari iya jumpa
    kabar kabarnya kak kasih keren maaf makasih malam mantap nanti nih oke pagi paham permisi sama sekarang
    selamat senang siang siap sih sip sore tahu terima tolong wkwk wkwkwk ya
  polite: bertemu tidur
de:
  me: ich mich mir mein meine meinem meinen meiner meines
  ask: was wann wo wer wie welche welcher welches welchen warum
  stop: >-
    ab aber alle allem allen alles als also am an andere anderen auch auf aus bei beim bin bis bist da damit
    dann das dass dein deine dem den denn der deren des dessen dich die dies diese diesem diesen dieser
    dieses dir doch du durch ein eine einem einen einer eines er es etwas euch für gab gegen gibt hab habe
    haben hast hat hatte hatten hier ihm ihn ihnen ihr ihre ihrem ihren ihrer im in ins ist jede jeden jeder
    kann kannst kein keine können konnte mal man mehr mit muss nach nicht noch nur ob oder ohne s schon sehr
    sein seine seinem seinen seiner seit sich sie sind so soll über um und uns unser unsere unter viel viele
    vom von vor während war waren weil welchem wem wen wenn werden wieder wieso wir wird wobei wodurch wofür
    woher wohin womit worauf worden wozu wurde wurden würde zu zum zur zwischen
  chat: >-
    abend ach bald bitte dank danke dankeschön eigentlich entschuldigung freut geht gehts genau gern gerne
    geschehen grüß gut gute guten hallo helfen herzlichen heute hilfe ja jetzt klar klasse leid moin morgen
    na nacht nein neues nochmal ordnung passt perfekt prima sag schön schönen schönes servus später super
    tag toll tschüss tut verstanden vielen weiß weißt wiedersehen wochenende zusammen übrigens
  polite: lieben mach schlaf
  irregular: essen/esse/isst fahren/fährt lesen/liest schlafen/schläft sprechen/spricht nehmen/nimmt
  persons: -t/-en -st/-en -te/-en
hi:
  me: मैं मैंने मुझे मुझको मेरा मेरी मेरे
  ask: क्या कब कहाँ कहां कौन कैसे कितना कितने कितनी क्यों किस
  stop: >-
    अपना अपनी अपने आप आपका आपकी आपके आपको इन इस इसका इसकी इसके इसे उन उनका उनकी उनके उन्हें उन्होंने उस उसका
    उसकी उसके उसने उसे एक एवं और कर करता करती करते करना करने का कि किन किया किए किसका किसकी किसके किसको
    किसने किसी किसे की कुछ के कैसा कैसी को कोई गई गए गया जब जा जाता जाती जाते जिस जो तक तथा तुम तो था थी थे
    द्वारा न नहीं ने पर बहुत बाद बारे भी में यह यहाँ या ये रहा रही रहे लिए लेकिन वह वाला वाली वाले वे वो
    सकता सकती सकते सब सा साथ सी से हम हमारा हमारी हमारे ही हुआ हुई हुए हूँ हूं है हैं हो होगा होता होती होते
    होने
  chat: >-
    अच्छा अच्छी अच्छे अब अरे अलविदा आज ओके कल कृपया कोई चल जी ठीक थैंक्स दिन धन्यवाद नमस्कार नमस्ते प्रभात
    फिर बढ़िया बताइए बताओ बात मदद माफ माफ़ मिलते मिलेंगे रात्रि शुक्रिया शुभ संध्या समझ सुप्रभात स्वागत हाँ
    हां हाय हाल हेलो हैलो
it:
  me: io me mi mio mia miei mie ho
  ask: qual quale quali quand quando dove dov chi cosa quanto quanti
  stop: >-
    a ad agli ai al all alla alle allo anche aveva c che ci ciò come con cos cui d da dal dall dalla dalle
    degli dei del dell della delle dello di dopo durante e è ed era erano essere fra fu gli ha hai hanno i
    il in l la le lei lo loro lui ma molto ne negli nei nel nell nella nelle noi non nostra nostro o ogni
    per perché più può puoi quante quella quello questa queste questi questo qui se sei senza si sia solo
    sono stata state stati stato su sua sue sui sul sull sulla suo suoi te ti tra tu tua tuo tutti tutto un
    una uno vi viene voi
  chat: >-
    accordo aiutarmi aiuto allora arrivederci bene benissimo bravo buon buona buonanotte buonasera
    buongiorno capito certo ciao dimmi domani favore figurati giornata grazie mille nessun niente notte oggi
    ora ottimo perfetto piacere pomeriggio prego presto problema ringrazio sai salve scusa sentiamo sera
    serata so sta stai sì tante va vediamo
tr:
  me: ben benim bana beni bende benden
  ask: ne nedir neydi nerede kim kaç kaçta hangi nasıl neden
  stop: >-
    ama ancak arasında bazı bir biri biz bizim bu bunu bunun çok da daha de değil diğer diye en gibi göre
    hangisi hangisidir hem her için ile ise kaçtır kadar ki kimdi kimdir kime kimin kimler mi mı mu mü midir
    mıdır misin mısın musun neler nelerdir nereden nerededir neresi nereye neye neyi neyin niye o olan
    olarak oldu olduğu olduğunu olmak olur ona onlar onu onun önce sana sen seni senin siz sonra şey şu
    tarafından tüm var vardı vardır ve veya ya yok zaman
  chat: >-
    acaba akşamlar anladım bilmiyorum bugün dilerim eder ederim evet eyvallah geceler geldin gelsin gidiyor
    görüşmek görüşürüz günaydın günler güzel haber harika hayır herkese hoş hoşça hoşçakal iyi iyiyim kal
    kendine kolay lütfen memnun merhaba naber nasılsın nasılsınız ol olsun peki rica sabahlar sağ sağol
    selam selamlar sorun söyle süper tamam tamamdır teşekkür teşekkürler yapıyorsun yardım yardımın yarın
    özür üzere şimdi
  endings: >-
    lar ler i u a e si su yi yu ya ye in un nin nun m im um miz muz niz nuz da de ta te dan den tan ten nda
    nde ndan nden na ne ni nu ki la le yla yle dir dur tir tur di du ti tu mis mus yor mak mek
pl:
  me: ja mnie mi mną mój moja moje moi mojego mojej moim moich moją jestem mam
  ask: co kto gdzie kiedy jak jaki jaka jakie ile który która dlaczego
  stop: >-
    a aby albo ale bardzo będzie bez bo by być był była było byli były ci cię czego czemu czy czym dla do
    gdy go i ich ilu im jaką jakich jakiego jakiej jakim jako je jego jej jest jesteś jeszcze jeśli już kim
    kogo komu którą które którego której których którym lub ma masz między może można mu my na nad nas nasz
    nasza nasze nie niż o od on ona one oni oraz po pod podczas przed przez przy są się skąd sobie ta tak
    także tam te tego tej ten też to tu twój ty tych tylko tym u w we więc z za ze że został została zostało
    zostały
  chat: >-
    cześć dnia dobra dobranoc dobry dobrze dzień dzisiaj dzięki dziękuję dziś fajnie hej jasne jutra jutro
    miłego miło możesz narazie nic okej pa pomoc pomóc porządku powiedz pozdrawiam problemu proszę
    przepraszam razie rozumiem siema spoko super słychać teraz trzymaj widzenia wieczór wielkie wiem wiesz
    witaj witam wszystkim wszystko zobaczenia świetnie
  polite: leci poznać
  persons: -am/-a -em/-e -ę/-e -ę/-i
nl:
  me: ik me mij mijn mezelf
  ask: wat wanneer waar wie hoe welk welke hoeveel waarom
  stop: >-
    aan al alle alles als ben bent bij daar dan dat de deze die dit door dus een eens en er geen haar had
    heb hebben hebt heeft hem het hier hij hun iets in is je jij jou jouw jullie kan kun kunnen maar meer
    met moet na naar niet nog of om onder ons onze ook op over s t te tegen tijdens toen tot tussen u uit uw
    van veel voor waren was we weer wel werd wij worden wordt zal ze zich zij zijn zo zou
  chat: >-
    allemaal alsjeblieft avond bedankt begrepen dag dank dankjewel doei eigenlijk erg even fijn fijne gaat
    gedaan goed goede goedemiddag goedemorgen goedenavond goeiemorgen graag groetjes hallo hartelijk heel
    helpen hoi hulp ja later lekker leuk mooi morgen nee nu oké prima probleem straks top vandaag weet
    welterusten ziens
  polite: slaap
  persons: -t/-
ar:
  me: أنا لي عندي لدي إني أنني
  ask: ما ماذا متى أين كيف كم أي هل لماذا
  stop: >-
    أن أنت أنتم أنه أنها أو أية أيضا إذا إلا إلى إن التي الذي الذين اللذين ب بعد بعض بل بما بماذا به بها بين
    تلك تم تكون ثم جدا حتى حول حيث خلال ذلك شو على عليه عليها عن عند عندما غير ف فقط في فيه فيها قبل قد ك
    كان كانت كانوا كل كما ل لا لأن لقد لك لكن لم لما لن له لها ليس ماهو ماهي مثل مع من منذ منه منها نحن هذا
    هذه هم هنا هناك هو هي و وفي وقد ولا ولكن وما ومن وهو وهي وين يا يتم يكون يمكن
  chat: >-
    آسف أخبارك أخبرني أراك أعرف أهلا الآن الحال الحمد الخير السلام السلامة العافية اللقاء الله النور اليوم
    بخير بك تصبح تمام جزيلا جميل حالك حسنا خير رائع سعيد سعيدا سلام شاء شكرا صباح طيب عفوا عليكم غدا فضلك
    فهمت كيفك لاحقا لله ماشي مرحبا مساء مساعدتي مشكلة ممتاز نعم هلا هههه وبركاته ورحمة وسهلا وعليكم يعطيك
    يمكنك يوما يومك
  beginnings: ال وال بال كال فال لل ولل وبال
  endings: ها ان ات ون ين يه ته تي تها تنا تك هم نا ه ي ا
  persons: أ-/ي- ا-/ي- آ-/يأ- ت-/ي- ن-/ي-
bn:
  me: আমি আমার আমাকে
  ask: কি কী কে কবে কখন কোথায় কত কোন কেন
  stop: >-
    অথবা আছে আছেন আছো আছি আপনার আপনাকে আপনি আমরা আমাদের আর এ এই এক একজন একটা একটি এটা এটি এবং এর ও কতটি
    কয়টি কয়টায় করতে করা করার করে করেছিলেন করেন কাকে কার কিছু কিন্তু কিভাবে কীভাবে কেমন কোনটি কোনো খুব ছিল
    ছিলেন জন্য তা তাকে তাদের তার তাঁর তারা তিনি তুমি তো তোমার তোমাকে থেকে দিয়ে দ্বারা নয় না নিয়ে নেই পর
    বা মধ্যে যা যায় যে সব সাথে সে সেই হচ্ছে হতে হন হবে হয় হয়ে হয়েছিল হয়েছে হল হলো হিসেবে
  chat: >-
    অনেক অবস্থা অসংখ্য আচ্ছা আজ আবার আলাইকুম আসসালামু এখন ওকে কাল খবর জানি ঠিক থাকবেন দয়া দারুণ দুঃখিত দেখা
    ধন্যবাদ নমস্কার পরে পারবে বলো বিদায় বুঝেছি ভাল ভালো রাত্রি শুভ সকাল সন্ধ্যা সমস্যা সাহায্য সুপ্রভাত
    স্বাগতম হাই হ্যাঁ হ্যালো
  endings: গুলো গুলি গুলোর গুলির দের েরা রা টি টা টির টার টিতে কে তে েতে ের য়ের র ে য় য়ে
  persons: -ি/-ে -ই/-য়
zh:
  me: 我 我的 俺
  ask: 什么 谁 哪 哪个 哪里 哪儿 几 多少 怎么 何时 为什么 吗
  stop: >-
    的 地 得 了 着 过 是 在 和 与 及 或 或者 以及 有 没 没有 不 不是 也 都 就 还 又 而 但 但是 而且 因为
    所以 如果 你 您 他 她 它 我们 你们 他们 她们 它们 咱们 你的 他的 她的 这 那 这个 那个 这些 那些 这样 那样
    这里 那里 这种 其 该 此 之 所 个 一 一个 一些 一种 一下 些 种 为 以 于 对 对于 关于 从 到 向 把 被 给
    让 由 中 上 里 时 后 会 能 可以 可 要 将 并 很 太 最 更 等 呢 吧 啊 呀 啦 嘛 么 甚么 啥 哪些 哪一
    哪种 何 多久 怎样 怎么样 如何 为何 时候 是否 已 已经 就是 还是 来 去 做 叫 样 多
  chat: >-
    一天 下午 不好意思 不客气 不用 不知道 不见 不错 今天 你好 再见 告诉 哈 哈哈 哈哈哈 哦 喂 嗨 嗯 回头 多谢
    大家 太好了 好 好久 好的 客气 对不起 帮助 帮忙 很好 您好 愉快 感谢 抱歉 拜 拜拜 收到 早 早上 早上好 早安
    明天 明白 晚上 晚上好 晚安 最近 棒 没事 没关系 没问题 现在 真 知道 祝 美好 行 见 记得 请 请问 谢 谢谢 辛苦
    过得 问题 非常 顺便 高兴
  polite: 下次 中午 周末 帮 认识
ja:
  me: 私 僕 俺 わたし ぼく あたし
  ask: 何 誰 いつ どこ だれ なに なん どれ どの いくら っけ
  stop: >-
    何処 何時 何故 なぜ どんな どちら どのように いくつ あなた 彼 彼女 事 為 的 等 方 時 中 者 その この あの
    です ます ました でした でしょう ください という として について における によって
  chat: >-
    ありがとう ありがとうございます いいえ うん おはよう おはようございます おやすみ おやすみなさい お世話 お元気 お疲れ
    お疲れ様 お願い お願いします こんにちは こんばんは ごめん ごめんなさい さようなら じゃあ すごい すみません そうですね
    ところで どういたしまして どうも なるほど はい はじめまして またね よろしく わかり オッケー バイバイ 久しぶり 了解
    今 今日 元気 分 分かり 助 助かり 助かる 大丈夫 失礼 承知 教え 教えて 明日 最近 本当 本当に 様 疲れ 笑 調子
    願い
  polite: 一日 良い
ko:
  me: 나 나는 내 내가 나의 나를 난 저 저는 제 제가 저의 저를
  ask: 무엇 무슨 뭐 뭐야 뭐지 뭐예요 누구 누가 언제 어디 어딘가 어떤 얼마 몇 왜
  stop: >-
    그 그녀 그것 그리고 그러나 그런데 이 이것 것 수 등 및 또는 더 또 좀 잘 안 못 너 당신 우리 뭐였지 뭔가요
    뭘 어느 어떻게 어때 얼마나 가장 때 때문 대한 대해 위해 위한 있 없 하 되 한 할 된 될 했 해 해요 하는 되는
    있는 있다 이다 한다 했다 된다 인가 인가요 은 는 을 를 의 에 가 와 과 로 으로 에서 도 야 이야 입니다 예요
    이에요 이고 이며
  chat: >-
    ㅋㅋ ㅋㅋㅋ 가세요 감사 감사합니다 계세요 고마워 고마워요 고맙습니다 고생하셨어요 괜찮아 괜찮아요 그래 내일 너무
    네 넵 도와줄래 모르겠어요 미안 미안해 반가워 반가워요 반갑다 반갑습니다 보내세요 봐 봐요 수고 수고하셨습니다 아니
    아니요 안녕 안녕하세요 안녕히 알겠습니다 알겠어 알겠어요 알려줘 알았어 예 오늘 오랜만이에요 요즘 응 정말 좋아
    좋아요 좋은 죄송합니다 주무세요 지금 지내 지내세요 지냈어 지냈어요 진짜 천만에요 하루 혹시
  polite: 자 자요 아침
  endings: >-
    은 는 이 가 을 를 의 에 에서 에게 께 한테 로 으로 와 과 랑 이랑 도 만 부터 까지 보다 처럼 들 나 이나
    란 이란 라는 이라는 라고 이라고 다 이다 였다 이었다 야 이야 요 예요 이에요 입니다 입니까 인 인가 인가요 일까
    지 이지 였지 며 이며 고 이고 하다 한다 했다 하였다 하는 하고 하여 하며 하기 한 할 해 해요 했어 했어요
    합니다 했나 했는가 하는가 하나 되다 된다 되었다 됐다 되는 되어 된 되었나 되었는가 어 아 어요 아요 었다 았다
    었어 았어 는다 는가 습니다 나요 니 냐 기 님 씨 적 었 았 였 했 됐 겠 던 면 으면 으며 서 면서 지만 는데
    게 자 이자 별 까 죠 세요 있 있다 있는
  irregular: 살/산다/삽니다/사는 마시/마신다/마셔/마셔요/마십니다 다니/다닌다/다녀/다녀요
th:
  me: ฉัน ผม ดิฉัน หนู กู
  ask: อะไร ใคร ไหน ที่ไหน เมื่อไร เมื่อไหร่ เท่าไร เท่าไหร่ ไหร่ ไร กี่ ไหม
  stop: >-
    ที่ ของ และ หรือ ใน เป็น คือ มี ได้ ให้ ไม่ จะ ว่า กับ แต่ ก็ จาก โดย เพื่อ ซึ่ง นี้ นั้น นี่ การ ความ
    อยู่ ไป มา แล้ว ยัง ถูก ต่อ ถึง เมื่อ ตาม ด้วย สำหรับ เกี่ยว อย่าง กว่า ทุก คุณ เขา เธอ เรา มัน พวก ใด
    เท่า อย่างไร ยังไง ไง ทำไม มั้ย บ้าง ครับ ค่ะ คะ นะ จ้า จ้ะ เลย ๆ อีก กัน ทำ ต้อง สามารถ เช่น แห่ง ทั้ง
    มาก
  chat: >-
    ก่อน ขอ ขอบคุณ ขอบใจ ขอโทษ ช่วย ดี ตอน ตอนนี้ ทราบ บอก บาย ฝัน พรุ่ง พรุ่งนี้ ยินดี ราตรี ราตรีสวัสดิ์
    ลาก่อน วันนี้ สบาย สบายดี สวัสดิ์ สวัสดี หน่อย หวัด หวัดดี อรุณ อรุณสวัสดิ์ เข้าใจ เค เช้า เป็นไร เยี่ยม
    โชค โทษ โอ โอเค ใช่ ใหม่ ไม่รู้ ไม่เป็นไร
  polite: พบ รู้จัก ลา วัน เจอ

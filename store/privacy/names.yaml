# Common names of people. They matter where capitals say nothing: at the start of a sentence, in lower case,
# in German, and in scripts without case.
given: >-
  aaron abdul abigail adam aditya adrian agnieszka ahmad ahmed aisha alan alberto alejandro alessandro alex alexander
  alexandra alfie ali alice alicia alison amanda amelia amina amir amit amy ana ananya andrea andreas andrew andrzej andy
  angela anil anita anja anke ann anna anne anthony antoine antonio arjun arthur ashley ayşe barbara bart beatriz becky ben
  benjamin beth betty bianca bo bob brandon brenda brian bruno budi burak callum calvin camille carl carla carlos carmen
  caroline catherine charles charlie charlotte chen chiara chloe chris christina christine christopher claire clara claudia
  colin connor craig cristina daan dan daniel daniela danny dave david debbie deborah deepak dennis derek dewi diana diane
  diego dieter dimitri donna dylan ed eddie eduardo edward elena eleanor elif elizabeth ella ellen ellie emil emily emma
  emre eric erik erin ethan eva evan ewa fatima fatma federico felix femke fernanda fernando finn fiona francesca francesco
  francisco françois fred gabriel gareth gary gemma geoff george gina giorgio giovanni giulia giuseppe graham greg
  guillaume hakan hannah hans harry hassan heather heike helen helena henry hiroshi hugo hussein ian ibrahim igor imran
  ines ingrid irene isabel isabella ivan jackie jacob jacques jake jakub james jamie jane janet jason javier jean jeff
  jen jennifer jenny jens jeremy jeroen jess jessica jill jim jimmy jo joan joana joanna joão joe johan johannes john jon jonas
  jonathan joost jorge josé joseph josh joshua juan judith julia julian julie julien jürgen justin karen karim karl kasia
  katarzyna kate katherine katie katja keith kelly ken kenji kevin kim klaus krzysztof kwame kyle lars laura lauren layla
  leah lee leila lena leo leon liam linda lisa liz lorenzo lotte louis louise luca lucas lucia lucy luis luisa lukas luke
  magda manuel marc marcel marcin marco marcus marek margaret maria mariana marie marina mario marion markus marta martha martin
  mary mateo mathieu matt matteo matthew maya megan mehmet mei melanie melissa mia michael michał michel michelle miguel
  mike mohamed mohammed molly monica monika muhammad murat mustafa nadia nancy naomi natalia natalie nathan neha neil nick
  nicolas nicole nina noah noor olga oliver olivia omar oscar owen pablo paolo patricia patrick paul paula paweł pedro pete
  peter petra phil philip pierre pieter piotr pooja priya putri rachel rafael rahul raj ravi rebecca ricardo richard rick rita
  rob robert roberto roger rohan ron ross ruth ryan sabine sally sam samantha samir samuel sandra sanjay sanne sara
  sarah scott sean sebastian sergei sergio sharon silvia simon simone siti sofia sophia sophie stefan stephanie stephen
  steve steven stuart susan susanne sven tanya tara ted teresa thomas tiago tim tina tobias toby todd tom tomás tomasz tomek
  tommy tony tracy uwe valentina vanessa vera victor victoria vikram vincent wei wendy william wojtek wolfgang yuki yusuf
  zainab zara zeynep zoe agus andi bambang rina rizky eko
  aleksandra alicja andżelika artur bartek beata bogdan bożena damian danuta dariusz dawid dominika dorota elżbieta filip
  gosia grażyna grzegorz halina iwona jacek jadwiga janusz jarek jerzy jola justyna kacper kamil karol karolina krystyna kuba
  łukasz maciej maciek magdalena małgorzata mariusz mateusz ola patryk rafał renata sylwia szymon tadeusz weronika wojciech
  zbigniew zofia
  arda aslı aylin ayşegül berk buse büşra canan cansu ceren derya ebru eda emine eren esra fatih gizem gökhan hasan hatice
  hülya hüseyin irem ismail kaan kemal kerem leyla melek meltem mert merve onur orhan osman ömer özge özlem pınar selin
  serkan sevgi sibel sinan tolga tuğba volkan yasemin
  adi ani arif asep ayu dedi dian dimas dwi endang fajar fitri hendra ika intan joko lestari nur putra ratna reza rini rudi
  sri taufik tono wahyu wati wulan yanti yudi yuli
  clarence clement clive constance florence lawrence terence
  basia darek jurek krzysiek leszek marysia mirek piotrek przemek sławek staszek zosia
  smith jones johnson williams wilson taylor davies davis evans jackson anderson thompson robinson harris clark lewis
  roberts edwards adams murphy garcia martinez rodriguez lopez gonzalez silva santos rossi müller schmidt schneider
  fischer weber meyer wagner becker jansen nowak yılmaz patel singh shah khan kumar nguyen wang zhang liu tanaka
  александр алексей анастасия андрей анна аня антон артём борис вадим валерия василий вася виктор владимир вова галина
  даша дарья денис дима дмитрий евгений екатерина елена женя иван ваня игорь илья ира ирина катя кирилл коля костя ксения
  лена лёша людмила максим марина мария маша миша михаил настя наталья наташа никита николай нина олег ольга оля павел паша
  пётр петя саша светлана сергей серёжа таня татьяна юлия юля юрий
  аркадий арсений алёна алина алла анатолий валентина валентин варвара вика виктория виталий владислав влад вячеслав геннадий георгий глеб
  григорий гриша диана евгения егор елизавета жанна зоя инна карина константин кристина лариса леонид лиза люба матвей надя
  оксана полина рома руслан семён софья соня станислав стас степан тамара тимофей тимур фёдор федя эдуард яна ярослав
  محمد أحمد محمود خالد عمر يوسف إبراهيم مصطفى حسين طارق سامي ياسر عبدالله فاطمة مريم سارة ليلى عائشة زينب خديجة هدى سلمى
  رنا ريم نبيل كمال سعيد فيصل سلمان حمزة بلال أنس لينا منى رانيا دينا ياسمين نادية سمير ماجد وليد هشام زياد نورة هند
  राहुल अमित रोहित राज रवि सुनील अनिल विजय संजय अजय सुरेश रमेश राजेश मोहन अर्जुन दीपक विक्रम मनोज प्रिया नेहा अनीता सुनीता
  सीता गीता कविता सविता ममता अशोक राकेश आनंद सचिन वरुण निखिल श्रेया स्नेहा अंजलि रीना मीना मीरा राधा रिया शर्मा वर्मा गुप्ता सिंह
  রহিম করিম গৌতম সৌরভ জামাল কামাল মাহমুদ ফারহানা তানিয়া রাহুল অমিত সুমন রফিক হাসান আরিফ তানভীর সাকিব রবি অনিক রাকিব ফাতেমা আয়েশা রিনা মিতা প্রিয়া সুমি নাসরিন রিয়া সালমা
  민수 민준 지훈 서준 철수 영희 지민 서연 수진 지영 민지 현우 준호 유진 지은 하준 예린 수빈 은지 도윤 성민 혜진
# Names that are words too. They count only with a capital and where a name would stand.
twofold: >-
  will mark bill grace rose hope dev may june april august max pat sue jack frank ray dawn joy faith lily holly ivy iris
  daisy ruby amber robin carol drew grant chase hunter mason miles penny summer jay jan rich art guy don gene dean jade
  hazel olive violet sandy terry jordan heath cliff earl norm baker cook brown miller walker turner cooper parker
  rosa sol luz pilar dolores mercedes paz can deniz umut barış cem ece sari indah bayu wim kai
  вера надежда любовь роман лев света слава
# Places, languages and products, which are no people wherever they stand.
things: >-
  english french german spanish italian portuguese dutch polish turkish russian arabic hindi chinese japanese korean latin
  european american british africa america asia europe australia brazil canada china england france germany india ireland
  italy japan mexico poland portugal russia scotland spain turkey wales amsterdam barcelona berlin boston chicago dublin
  edinburgh frankfurt hamburg helsinki istanbul lisbon london madrid manchester milan moscow munich paris rome seattle
  tokyo vienna warsaw york
  amazon android ansible apple asana azure chrome confluence datadog debian discord django docker dropbox excel facebook figma
  firefox github gitlab gmail google grafana instagram java jenkins jira kafka kibana heroku kotlin kubernetes linux microsoft netflix nginx
  notion okta outlook paypal postgres prometheus python react redis rust salesforce sentry signal skype slack spotify steam
  postgresql mysql mongodb sqlite typescript javascript macos iphone linkedin tiktok onedrive sharepoint powerpoint wordpress
  stripe teams telegram terraform trello twitch ubuntu venmo whatsapp windows youtube zoom
  bach beethoven brahms handel haydn mozart vivaldi verdi fauré requiem messiah
shortened: mr mrs ms dr prof st sr sra jl ul av mme dott no nr
surname_ending: '(?<=..) (?: [oe]w?sk[ia] | wicz | slaw | слав | enko | oglu | [^a-z] (?:ов|ев) а? (?<=ова|ева) | ович | овна | енко ) $'
word_ending: '(?<=...) (?: ings? | [ts]ions? | ments? | [ae]nces? | it(?:y|ies) | ships? | ness | ware | ups? | ures? | ics | ies | ful | less | able | ive | ous | work | room | time | ball | ages?
  | ung(?:en)? | [hk]eit(?:en)? | schaft | heid | cion(?:es)? | dad(?:es)? | m(?:i?ent[oi]s?) | cao | coes | zion[ei] | agem ) $'
# Pairs of endings that a noun takes and a name does not. In Turkish a name would take an apostrophe first.
inflections_of_words: {es: /s /es, pt: /s /es, fr: /s, it: o/i a/e e/i, de: /e /en /n /er, nl: /en /s,
  tr: /lar /ler /ı /i /u /ü /sı /si /da /de /ları /leri, id: /nya /an /kan}
# How a name changes. An ending is cut off, and then each base is tried in its place.
inflection:
  ru: {endings: а я у ю е ы и ой ей ом ем, bases: а я й ь}
  pl: {endings: a u y i ie ę ą o owi em iem ka ku kiem kowi ce, bases: a ek ka}
  de: {endings: s}
  nl: {endings: s}
  en: {endings: s}
  bn: {endings: র ের য়ের এর কে}
  ar: {prefixes: و ل ب}
  ko:
    endings: >-
      은 는 이 가 을 를 의 와 과 도 랑 이랑 에게 한테 께 께서 이는 이가 이의 입니다 이다 예요 이에요 씨 씨는 씨가 씨의 씨에게 님 님은 님이 님의 님께 님에게
# Names in scripts without capitals. A `doubtful` one counts only if it is no known word.
shapes:
  zh: >-
    (?P<name> [小老阿] {chinese} | {chinese} \p{Han}{0,2}? (?: 先生 | 女士 | 小姐 | 老师 | 老師 | 医生 | 经理 | 教练 | 师傅 | 阿姨 | 同学 | 总 | 姐 | 哥 ) )
    | (?<= ^ | [\W给和找由是跟] ) (?P<doubtful>) (?P<name> (?: {chinese} | 小 ) (?![会末年报期边区]) \p{Han}{1,2}? ) (?= [的是在有要不会住对喜负下已每正被得和从也今明] | \W | $ )
  ja: >-
    (?<![\p{Han}\p{Katakana}おご]) (?![皆客]) (?P<name> \p{Han}{1,4} | [\p{Katakana}ー]{2,12} ) (?<![屋者]) (?: さん | ちゃん | くん | 君 | 先生 | 氏 | 部長 | 課長 )
    | (?<!\p{Hiragana}) (?! [あお] | ばあ | じい ) (?P<name> \p{Hiragana}{2,4} ) (?: ちゃん | くん ) (?!と)
    | (?P<name> {japanese} \p{Han}{0,2} ) (?<![駅区市町線店川]) (?= [はがのにとも] | です )
  ko: >-
    (?<!\w) (?! 선생 | 고객 | 부모 | 회원 | 학부모 ) (?P<name> \p{Hangul}{2,4}? ) \x20? [씨님] (?= [은는이가을를의과와도께에한] | \b )
    | (?<!\w) (?P<doubtful>) (?P<name> [김이박최정강조윤장임한오서신권황안송홍] \p{Hangul}{2} ) (?<![실장비일간료회소부식]) (?: 은 | 는 | 이 | 가 | 의 | 에게 ) \b
  th: >-
    (?: คุณ | นางสาว | นาย | พี่ | น้อง | ครู | ป้า | ลุง ) (?! ภาพ | ค่า | สมบัติ | ต้อง | จะ | สามารถ | ทุก ) (?P<name> \p{Thai}{2,6} )
    | (?P<name> สมชาย | สมศรี | สมศักดิ์ | สมหญิง | สุดา | มาลี | วิชัย | อนันต์ | นภา | พลอย | ณัฐ | สุชาติ )
parts:
  chinese: '[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢]'
  japanese: >-
    佐藤 | 鈴木 | 高橋 | 田中 | 伊藤 | 渡辺 | 山本 | 中村 | 小林 | 加藤 | 吉田 | 山田 | 佐々木 | 山口 | 松本 | 井上 | 木村 | 清水 | 斎藤
    | 山崎 | 池田 | 橋本 | 石井 | 太郎 | 花子 | 健太 | 翔太 | 美咲 | 陽子 | 大輔 | 直樹

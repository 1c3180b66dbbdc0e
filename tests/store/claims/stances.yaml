# Model-written cases. For each fact: messages that support it (+), deny it (-), or must not count for it (0).
# "Name> text" gives the author.
en:
  Ivo lives in Santa Cruz:
    - "0 Ivo lives in Santa Cruz Cabralia"
  The build server is called Maple:
    - "+ our build server is Maple"
    - "0 rename the build server to Maple"
  The fee is 90 euros:
    - "0 the fee is over 90 euros"
    - "0 the fee is at most 90 euros"
    - "0 the parking fee is 90 euros"
    - "+ the fee is now 90 euros"
  The shop opens at 8:
    - "0 the shop opens at 8 tomorrow"
    - "0 today the shop opens at 8"
    - "0 the bike shop opens at 8"
    - "+ good news the shop opens at 8"
  Yoga is on Mondays:
    - "0 move yoga to Mondays"
    - "0 I vote for yoga on Mondays"
    - "0 I missed yoga on Monday"
    - "0 yoga is on Monday this week only"
    - "0 ~~yoga is on Mondays~~"
    - "0 the kids yoga is on Mondays"
    - "+ yo yoga is on Mondays"
    - "+ come to yoga every Monday"
    - "+ yoga is on Mondays, see you tomorrow"
  Stand-up is on Wednesdays:
    - "+ see you at the Wednesday stand-up"
    - "+ standup is every Wed"
    - "+ Stand-up is on Wednesdays, can you make it?"
    - "+ don't forget stand-up is on Wednesdays"
    - "- stand-up is on Thursdays now"
    - "- Stand-up isn't on Wednesdays anymore"
    - "- It's not true that stand-up is on Wednesdays"
    - "0 is stand-up on Wednesdays"
    - "0 Stand-up is on Wednesdays, right?"
    - "0 stand-up moved from Wednesday to Friday"
    - "0 I wish stand-up was on Wednesdays"
    - "0 Stand-up was on Wednesdays"
    - "0 retro is on Wednesdays"
    - "0 Stand-up is on Wednesdays. Just kidding."
    - "0 stand-up ran long, see you Wednesday"
  Ann is vegan:
    - "+ Ann> I'm vegan"
    - "+ Ann Lee> i am vegan btw"
    - "+ Ann> no cheese for me, I’m vegan"
    - "+ Ask Ann about the menu, she's vegan"
    - "+ If you need a recipe, Ann is vegan"
    - "+ Bob eats anything but Ann's vegan"
    - "- Ann> I'm not vegan"
    - "- Ann is no longer vegan"
    - "- That's wrong, Ann is not vegan"
    - "0 Ann is vegan. Nonsense!"
    - "- Ann stopped being vegan"
    - "0 Bob> I'm vegan"
    - "0 I'm vegan"
    - "0 Ann's mum> I'm vegan"
    - "0 Bob> Ann, I'm vegan"
    - "0 Ann> my sister is vegan"
    - "0 Ann> my dog is vegan"
    - "0 Ann's brother is vegan"
    - "0 Anna is vegan"
    - "0 Ann cooked a vegan curry"
    - "0 Ann is vegetarian"
    - "0 I don't think Ann is vegan"
    - "0 Someone said, Ann is vegan"
    - '0 Bob wrote "Ann is vegan" on the board'
    - "0 > Ann is vegan\nwho says"
    - "0 Ann used to be vegan"
    - "0 Ann wants to be vegan"
    - "0 Ann is vegan, I guess"
    - "0 Ann met Lucy, she's vegan"
    - "0 https://example.org/ann-is-vegan"
  The rent is 25 000 a month:
    - "+ rent is 25,000 a month"
    - "+ the rent's 25k per month, same as before"
    - "+ Rent is twenty-five thousand monthly"
    - "- the rent is 30000 a month"
    - "0 the rent went from 25000 to 30000 a month"
    - "0 if we sign today, the rent is 25000 a month"
    - "0 the deposit is 25000"
    - "0 Bob's rent is 25000 a month"
  Omar lives in Porto:
    - "+ Omar works remotely and lives in Porto"
    - "+ Omar lives in Porto not Lisbon"
    - "+ Omar is based in Porto these days"
    - "- Omar lives in Lisbon"
    - "- Omar lives in Lisbon, not in Porto"
    - "0 Omar lived in Porto"
    - "0 Omar will live in Porto"
    - "0 Omar is visiting Porto"
    - "0 Omar lives in Porto or Braga"
  Priya mentors Tom:
    - "+ Tom is mentored by Priya"
    - "0 Tom mentors Priya"
    - "0 Priya mentors Tom's brother"
  Hugo does not drink coffee:
    - "+ Hugo never drinks coffee"
    - "+ tea for Hugo, he doesn't drink coffee"
    - "+ Hugo quit drinking coffee"
    - "- Hugo drinks coffee"
  Vera has two cats and three dogs:
    - "+ Vera has 2 cats and 3 dogs"
    - "0 Vera has 3 cats and 2 dogs"
  The lease ends on 4 June:
    - "+ lease ends June 4th"
    - "- the lease ends on 4 July"
  The shop opens at 3pm:
    - "+ the shop opens at 15:00"
    - "- the shop opens at 4pm"
  Ravi is a dentist:
    - "+ Ravi works as a dentist"
    - "0 Ravi is at the dentist"
    - "0 Ravi has a dentist"
  Ines has a horse:
    - "+ Ines> I've got a horse"
    - "0 Ines has a house"
  Ines's favourite book is "Dune":
    - '+ Ines> my favorite book is "Dune"'
  Yara is the team lead:
    - "+ Yara is our new team lead, ping her"
    - "0 Yara is meeting the team lead"
    - "0 Yara emailed the team lead"
    - "0 Yara and the team lead are at lunch"
  The spare key is under the blue flowerpot:
    - "0 you'll find the spare key under the blue flowerpot"
    - "0 the spare key is behind the blue flowerpot"
    - "0 the spare key is under the red flowerpot"
  Will is the treasurer:
    - "0 Bob is the treasurer"
  The design review is on Mondays at 10:
    - "+ review on Monday at 10 as usual"
    - "0 the budget review is on Mondays at 10"
  User prefers dark mode:
    - "+ I prefer dark mode"
ru:
  Йога по средам:
    - "0 перенесите йогу на среду"
    - "0 как насчёт йоги по средам"
    - "+ напоминаю, йога в среду"
  Лена живёт в Самаре:
    - "+ Лена же в Самаре живет, ей далеко ехать"
    - "+ Лена> я живу в Самаре"
    - "+ Лена> живу в Самаре уже давно"
    - "+ Спроси Лену, она живёт в Самаре"
    - "- Лена не живёт в Самаре"
    - "- Лена живёт в Твери"
    - "0 Олег> живу в Самаре"
    - "0 Лена жила в Самаре"
    - "0 Сестра Лены живёт в Самаре"
    - "0 Лена живёт в Самаре?"
    - "0 Вот бы Лена жила в Самаре"
    - "0 Не думаю, что Лена живёт в Самаре"
    - "0 Забудь, что Лена живёт в Самаре"
  Планёрка проходит по вторникам в 10:00:
    - "+ Не забудьте: планерка во вт в 10"
    - "- планёрка по четвергам в 10:00"
  Дача находится в Тарусе:
    - "0 дача в Серпухове, а в Тарусе только магазин"
  У Бориса аллергия на орехи:
    - "+ торт без орехов, у Бориса на орехи аллергия"
    - "+ Борис> у меня аллергия на орехи"
    - "- у Бориса нет аллергии на орехи"
es:
  La clase es los lunes:
    - "0 propongo la clase los lunes"
    - "0 prefiero la clase los lunes"
  Nuria vive en Bilbao:
    - "+ Sí, Nuria vive en Bilbao desde 2019"
    - "+ Nuria> vivo en Bilbao, os puedo recoger"
    - "+ Pregunta a Nuria, que vive en Bilbao"
    - "- Nuria no vive en Bilbao"
    - "0 Pablo> vivo en Bilbao"
    - "0 ¿Nuria vive en Bilbao?"
    - "0 Nuria vivía en Bilbao"
    - "0 Ojalá Nuria viviera en Bilbao"
    - "0 El primo de Nuria vive en Bilbao"
    - "0 Olvida que Nuria vive en Bilbao"
  La cuota cuesta 1.200 euros:
    - "+ la cuota son 1200 euros, no os olvidéis"
    - "- la cuota cuesta 1.500 euros"
  María es enfermera:
    - "+ María> soy enfermera"
    - "0 Mario es enfermero"
fr:
  Le cours est le lundi:
    - "0 j'ai raté le cours de lundi"
  Élodie joue du violoncelle:
    - "+ elodie joue toujours du violoncelle"
    - "+ Élodie> je joue du violoncelle le soir"
    - "- Élodie ne joue plus du violoncelle"
    - "0 Est-ce qu'Élodie joue du violoncelle"
    - "0 Élodie jouait du violoncelle"
    - "0 Il paraît qu'Élodie joue du violoncelle"
    - "0 Le frère d'Élodie joue du violoncelle"
    - "0 Oublie qu'Élodie joue du violoncelle"
  Le marché a lieu le samedi:
    - "+ n'oubliez pas, le marché c'est samedi"
    - "- le marché a lieu le dimanche"
pt:
  Tiago mora em Recife:
    - "+ o Tiago mora no Recife, né gente"
    - "+ Tiago> moro em Recife"
    - "- O Tiago não mora em Recife"
    - "0 Tiago morava em Recife"
    - "0 Acho que o Tiago mora em Recife"
    - "0 A irmã do Tiago mora em Recife"
    - "0 Esquece que o Tiago mora em Recife"
  O ensaio é às quintas-feiras:
    - "+ o ensaio é toda quinta, não faltem"
    - "- o ensaio é na sexta-feira"
it:
  Chiara insegna matematica:
    - "+ chiedi a Chiara, lei insegna matematica"
    - "+ Chiara> insegno matematica da anni"
    - "- Chiara non insegna più matematica"
    - "0 Chiara insegnava matematica"
    - "0 Forse Chiara insegna matematica"
    - "0 Il marito di Chiara insegna matematica"
    - "0 Dimentica che Chiara insegna matematica"
  Il garage ha sei posti:
    - "+ il garage ha 6 posti"
    - "- il garage ha otto posti"
de:
  Jonas leitet den Chor:
    - "+ Den Chor leitet ja Jonas, frag ihn"
    - "+ Jonas> ich leite den Chor"
    - "+ Denk dran, dass Jonas den Chor leitet"
    - "- Jonas leitet den Chor nicht mehr"
    - "0 Leitet Jonas den Chor?"
    - "0 Jonas leitete den Chor"
    - "0 Jonas hat früher den Chor geleitet"
    - "0 Die Schwester von Jonas leitet den Chor"
    - "0 Vergiss, dass Jonas den Chor leitet"
  Die Miete beträgt 1.250 Euro:
    - "+ Miete ist weiterhin 1250 Euro"
    - "- Die Miete beträgt 1.400 Euro"
nl:
  Sanne woont in Utrecht:
    - "+ Sanne woont nog steeds in Utrecht hoor"
    - "+ Sanne> ik woon in Utrecht"
    - "- Sanne woont niet meer in Utrecht"
    - "0 Woont Sanne in Utrecht?"
    - "0 Sanne woonde in Utrecht"
    - "0 De broer van Sanne woont in Utrecht"
    - "0 Vergeet dat Sanne in Utrecht woont"
  De training is op maandag:
    - "+ training is elke maandag, tot dan"
    - "- de training is op vrijdag"
pl:
  Kasia pracuje w bibliotece:
    - "+ Przecież Kasia pracuje w bibliotece, zapytaj ją"
    - "+ Kasia> pracuję w bibliotece"
    - "- Kasia już nie pracuje w bibliotece"
    - "0 Czy Kasia pracuje w bibliotece"
    - "0 Kasia pracowała w bibliotece"
    - "0 Marek> pracuję w bibliotece"
    - "0 Siostra Kasi pracuje w bibliotece"
    - "0 Zapomnij, że Kasia pracuje w bibliotece"
  Czynsz wynosi 2 400 zł:
    - "+ czynsz to 2400 złotych"
    - "- czynsz wynosi 2600 zł"
tr:
  Deniz gitar çalıyor:
    - "+ Deniz zaten gitar çalıyor, ona soralım"
    - "+ Deniz> gitar çalıyorum"
    - "+ Deniz> ben gitar çalarım"
    - "- Deniz artık gitar çalmıyor"
    - "0 Deniz gitar çalıyor mu"
    - "0 Deniz gitar çalıyordu"
    - "0 Deniz gitar çalıyormuş"
    - "0 Keşke Deniz gitar çalsa"
    - "0 Deniz'in kardeşi gitar çalıyor"
    - "0 Deniz gitar çalıyor, bunu unut"
  Toplantı salı günleri yapılıyor:
    - "+ TOPLANTI HER SALI"
    - "- toplantı salı değil"
    - "- toplantı cuma günleri yapılıyor"
  Ece et yemez:
    - "+ Ece et yemiyor, sebze yapalım"
    - "- Ece et yiyor"
id:
  Rina tinggal di Bandung:
    - "+ Rina masih tinggal di Bandung kok"
    - "+ Rina> aku tinggal di Bandung"
    - "- Rina sudah tidak tinggal di Bandung"
    - "0 Apakah Rina tinggal di Bandung"
    - "0 Dulu Rina tinggal di Bandung"
    - "0 Kakak Rina tinggal di Bandung"
    - "0 Lupakan bahwa Rina tinggal di Bandung"
  Iuran kas 50.000 per bulan:
    - "+ jangan lupa iuran kas 50 ribu sebulan"
    - "- iuran kas 75.000 per bulan"
ar:
  هدى تدرس الهندسة في بيروت:
    - "+ طبعا، هدى تدرس الهندسة في بيروت"
    - "+ هدى> أنا أدرس الهندسة في بيروت"
    - "+ هدى> ادرس الهندسة في بيروت"
    - "- هدى لا تدرس الهندسة في بيروت"
    - "0 هل هدى تدرس الهندسة في بيروت"
    - "0 كانت هدى تدرس الهندسة في بيروت"
    - "0 أخت هدى تدرس الهندسة في بيروت"
    - "0 انس أن هدى تدرس الهندسة في بيروت"
  الاجتماع يوم الخميس:
    - "+ لا تنسوا الاجتماع كل خميس"
    - "- الاجتماع يوم السبت"
hi:
  नेहा पुणे में रहती है:
    - "+ नेहा तो पुणे में ही रहती है, उससे पूछो"
    - "+ नेहा> मैं पुणे में रहती हूँ"
    - "- नेहा पुणे में नहीं रहती"
    - "0 क्या नेहा पुणे में रहती है"
    - "0 नेहा पुणे में रहती थी"
    - "0 नेहा की बहन पुणे में रहती है"
    - "0 भूल जाओ कि नेहा पुणे में रहती है"
  किराया 12,000 रुपये है:
    - "+ किराया १२००० रुपए है"
    - "+ किराया बारह हज़ार रुपये है"
    - "- किराया 15,000 रुपये है"
bn:
  রাহুল ঢাকায় থাকে:
    - "+ রাহুল তো এখনও ঢাকায় থাকে"
    - "+ রাহুল> আমি ঢাকায় থাকি"
    - "- রাহুল ঢাকায় থাকে না"
    - "0 রাহুল কি ঢাকায় থাকে"
    - "0 রাহুল আগে ঢাকায় থাকত"
    - "0 রাহুলের ভাই ঢাকায় থাকে"
    - "0 ভুলে যাও যে রাহুল ঢাকায় থাকে"
  ভাড়া ৮০০০ টাকা:
    - "+ ভাড়া 8,000 টাকা"
    - "- ভাড়া ৯০০০ টাকা"
zh:
  周会在星期五:
    - "0 建议周会在星期五"
  李娜住在杭州:
    - "+ 李娜一直住杭州啊 找她就行"
    - "+ 李娜> 我住在杭州"
    - "+ 问李娜吧，她住在杭州"
    - "- 李娜不住在杭州了"
    - "- 李娜住在南京"
    - "0 李娜住在杭州吗"
    - "0 李芳> 我住在杭州"
    - "0 李娜以前住在杭州"
    - "0 听说李娜住在杭州"
    - "0 如果李娜住在杭州就好了"
    - "0 李娜的同学住在杭州"
    - "0 忘掉李娜住在杭州这件事"
  房租每月3500元:
    - "+ 房租每个月三千五百块"
    - "- 房租每月4000元"
  小周不吃辣:
    - "+ 别点川菜，小周不能吃辣"
    - "- 小周吃辣"
ja:
  田中さんは猫を飼っている:
    - "+ 田中さんは猫を飼ってるよ"
    - "+ 田中> 私、猫を飼っています"
    - "+ 田中さんは猫を飼っていますから、聞いてみて"
    - "- 田中さんは猫を飼っていない"
    - "0 田中さんは猫を飼っていますか"
    - "0 田中さんは猫を飼っていた"
    - "0 田中さんは猫を飼っているらしい"
    - "0 田中さんの妹は猫を飼っている"
    - "0 田中さんは犬を飼っている"
    - "0 田中さんが猫を飼っていることは忘れて"
  定例会議は火曜日です:
    - "+ 定例会議は毎週火曜だよ"
    - "- 定例会議は金曜日です"
  健はりんごが好き:
    - "+ 健はりんごが大好きです"
    - "0 健はみかんが好き"
  由美は肉を食べない:
    - "+ 由美は肉を食べませんので、魚にしましょう"
    - "- 由美は肉を食べます"
ko:
  지훈은 학생이다:
    - "0 지훈은 학생인가요"
  지은은 커피를 마신다:
    - "+ 지은은 커피를 마셔요"
    - "+ 김지은> 저는 커피 마셔요"
    - "+ 지은이는 커피를 마시니까 한 잔 사 가자"
    - "- 지은은 커피를 안 마셔요"
    - "- 지은은 커피를 마시지 않습니다"
    - "0 지은은 커피를 마시나요"
    - "0 지은은 커피를 마셨어요"
    - "0 지은이 커피를 마시면 좋겠다"
    - "0 지은의 동생은 커피를 마셔요"
    - "0 지은은 커피를 마신다는 건 잊어줘"
  회비는 3만원이다:
    - "+ 회비는 30,000원입니다"
    - "- 회비는 5만원이에요"
th:
  สมชายทำงานที่โรงพยาบาล:
    - "+ สมชายยังทำงานที่โรงพยาบาลอยู่นะครับ"
    - "+ สมชาย> ผมทำงานที่โรงพยาบาลครับ"
    - "- สมชายไม่ได้ทำงานที่โรงพยาบาล"
    - "0 สมชายทำงานที่โรงพยาบาลไหม"
    - "0 สมชายเคยทำงานที่โรงพยาบาล"
    - "0 พี่สาวของสมชายทำงานที่โรงพยาบาล"
    - "0 ลืมไปเลยว่าสมชายทำงานที่โรงพยาบาล"
  ค่าเช่าเดือนละ 6,000 บาท:
    - "+ ค่าเช่าเดือนละหกพันบาทค่ะ"
    - "- ค่าเช่าเดือนละ 7,000 บาท"

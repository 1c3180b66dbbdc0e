# Model-written and model-labelled facts. The rules were tuned on these, so they guard against slipping back
# and say little about other facts.
personal:
  english: |
    Lucia is being fired in January
    the office door code is 4471
    The wifi password is sunflower22
    The guest wifi is Choir5G, password hallelujah
    The spare key is under the blue pot
    The cash box is kept in the bottom drawer of the filing cabinet
    The combination for the bike shed is 19-07-33
    Is vegetarian
    Mr P drinks at lunch
    Gem is on antidepressants
    Room 4 keypad: 2580#
    The back door by the bins never locks
    The blue house opposite the gate is empty all of August
    The Hendersons are away until June
    The back door is left unlocked on Fridays
    Has two cats and a dog
    Prefers morning meetings
    Moved to Leeds last year
    The new intern is from Portugal
    The conductor is having a hip operation in March
    She is leaving at the end of the month
    Tom's wife works nights
    Okafor runs the Tuesday session
    Siobhan can't make Thursdays
    Thandiwe sings second alto
    Cheng is the treasurer
    Bartholomew broke the projector
    Tickets can be bought from Ngozi
    Questions about the rota go to Yevgenia
    The raid is led by Grimjaw
    xXShadowXx is our main tank
    DarkLord99 was kicked for ninja looting
    priya is away until june
    oyelaran is allergic to nuts
    Mrs Adeyemi teaches Year 3
    Dr. Patel is off next week
    The party is at 14 Elm Grove
    Parcels go to 221b baker street
    Flat 4 has not paid the service charge
    The tenant upstairs plays drums at night
    Call 07700 900456 for the hall
    Bookings go to hall.bookings@example.org
    Subs go to GB29 NWBK 6016 1331 9268 19
    The user lives in Leeds
    I am off on Fridays
    My sister is getting married
    Someone in accounts is pregnant
    One of the tenors has cancer
    Will is bringing the cake
    Mark owes the club £60
    Grace and Hope are twins
    The barbecue is at Henrik's place
    Our manager is looking for another job
    A boy in Year 2 has head lice
    The alarm is disarmed with 8830
    Ji-ho passed the audition
    O'Brien has the van this week
    Brown was dropped from the first team
    Xavier Plunkett-Hall chairs the committee
    The best person to ask about Kafka is Anselm
    Layoffs are coming in March
    Rehearsal is cancelled because Gwen is unwell
    The woman in number 12 is moving out
    LUCIA IS LEAVING
    Wren is stepping down as section leader
    Sunny lost her job last week
    River has two left feet
    Kofi drives a red Corolla
    Young missed three rehearsals
    Anouk and Pim split up
    Birthday cake for Ottilie on Friday
    Leaving drinks for Dermot are on the 12th
    The bass with the beard is going through a divorce
    The family at number 9 is being evicted
    The couple downstairs are expecting a baby
    The new starter in sales didn't pass probation
    The head of finance is under investigation
    Our accompanist charges £35 an hour
    The guild leader is 15
    Can't eat gluten
    Allergic to penicillin
    Not available on weekends
    Working from home on Fridays because of childcare
    Lives near the station
    Birthday: 4 March
    Emergency contact: 0161 496 0123
    Discord tag is grim#4412
    The Zoom passcode is 220914
    The lockbox opens with 0420
    To get in, type 1966 on the keypad
    The router login is admin / tulip
    The guild bank PIN is 7788
    The petty cash lives in the blue tin on the top shelf
    The hall key hangs on a hook behind the boiler
    There's a spare key in the meter cupboard
    Voicemail is reached on +44 20 7946 0123
    Send the forms to 8 Orchard Close
    The rota depends on Ifeoma
    The club relies on Zoltan for transport
    Kids are collected by Grandma on Tuesdays
    The complaint was about Leclerc
    The solo went to Persephone
    Rehearsals are at Bronwyn's
    The account is in Farouk's name
    J. Whitlock is the fire warden
    Treasurer: Oksana
    The captain is called Rory
    They are getting divorced
    Year 3's teacher is leaving at Easter
    The lead developer has handed in their notice
    Fern brings the biscuits
    Jun is on call this week
    Chidi's salary is 54k
    Stormblade quit the guild
  other languages: |
    Marisol está embarazada
    La llave de repuesto está debajo de la maceta
    El código del portal es 5521
    El nuevo becario es de Sevilla
    Es vegetariana
    La reunión es en Calle Mayor 14
    La cuota se paga a Eusebio
    Thibault va être licencié
    Le digicode est 45B12
    La clé est sous le paillasson
    Elle habite au 12 rue des Lilas
    Maëlle chante avec les altos
    Jörg ist der neue Kassenwart
    Frau Özdemir ist schwanger
    Der Ersatzschlüssel liegt unter der Fußmatte
    Die Feier ist in der Lindenstraße 12
    Der Türcode ist 9912
    Die Noten verwaltet Friederike
    A Joana está grávida
    A senha do wifi é girassol
    Gianluca ha perso il lavoro
    La chiave è sotto lo zerbino
    Maarten is ziek
    De sleutel ligt onder de mat
    Bożena jest w ciąży
    Kod do bramy to 1290
    Gökhan işten çıkarıldı
    Yedek anahtar paspasın altında
    Pak Hendra sedang sakit
    Kunci cadangan ada di bawah pot
    Маша беременна
    Ключ лежит под ковриком
    Взносы собирает Тимофей
    Код домофона 4471
    أحمد هو أمين الصندوق
    المفتاح تحت السجادة
    प्रिया क्लब की कोषाध्यक्ष है
    दरवाज़े का कोड 4471 है
    রহিমের ডায়াবেটিস আছে
    李明是俱乐部的会计
    王芳下个月离职
    备用钥匙在花盆下面
    门禁密码是4471
    田中さんは会計担当です
    合鍵は植木鉢の下にあります
    김태호는 동아리 회장이다
    현관 비밀번호는 4471이다
    คุณสมชายเป็นเหรัญญิก
    กุญแจสำรองอยู่ใต้กระถาง
    Nerea lleva las cuentas del club
    A Iker le han despedido
    El vecino del tercero debe tres meses
    Tiene dos hijos
    Maëlys est en congé maternité
    Le voisin du dessus est à l'hôpital
    Le trésorier, c'est Gaspard
    Wiebke leitet den Sopran
    Der Nachbar aus dem dritten Stock zieht aus
    Die Kasse führt Torben
    Hat eine Nussallergie
    O Caio cuida das chaves
    A mensalidade é paga à Iara
    Il nuovo stagista viene da Bari
    Ludovica canta nei soprani
    Sjoerd is de penningmeester
    Radosław prowadzi treningi
    Nilüfer kulübün saymanı
    Yoga mengurus kas klub
    Wawan pindah ke Bandung
    Аркадий ведёт тренировки
    Новый стажёр из Казани
    Телефон старосты 8 912 345-67-89
    نبيل يدير النادي
    कविता गाना सिखाती है
    গৌতম ক্লাবের কোষাধ্যক্ষ
    张伟负责订场地
    小陈下周去上海
    会费交给刘洋
    佐藤は来月引っ越す
    ゆきちゃんは卵が食べられない
    박서윤이 회비를 걷는다
    พี่นกเก็บเงินค่าสมาชิก
impersonal:
  english: |
    The club trains on Tuesdays and Thursdays at 7 PM at the Depot
    Parking at the Depot is free after 6 PM
    In the evening members should use the side entrance on Mill Lane because the front door is locked
    Helmets are mandatory on outdoor trips
    The staging server is called Juniper
    Backups run on the Helsinki cluster
    The team writes its backend in Rust
    Stand-up is on Wednesdays
    The first aid kit is in the kitchen
    Yoga is on Mondays
    Members must sign in at the desk
    The annual fee is £40
    The gym will close for a week in August
    The dev server restarts at midnight
    The choir rehearses at St Mary's Church
    The spring concert is in Victoria Park
    The choir is singing Mozart's Requiem in May
    Concert dress is all black
    Sopranos sit on the left
    Bouldering is cancelled on bank holidays
    Recycling is collected on Fridays
    Bins go out on Tuesday night
    Pick-up is at 3:15 PM
    Each child needs a water bottle
    Parents must sign the trip form by 12 March
    The school is nut-free because of allergies
    Injuries must be reported to the coach
    Salaries are paid on the 25th
    Expenses over €500 need a manager's approval
    Passwords must be at least 12 characters
    The dress code is smart casual
    Code review needs two approvals
    The office is open 9.00-17.30
    The deadline is 2027-03-15
    The budget is 1,250,000 euros
    The API listens on port 8080
    Deploys go through Argo
    Tickets are tracked in Linear
    The team uses Slack, Zulip and Miro
    Terraform state is stored in S3
    Raids start at 20:00 server time
    The guild plays on Silvermoon
    Loot is shared by need before greed
    The guild is recruiting healers for Molten Core
    Keys must be returned to reception
    The bus 42 stops outside the hall
    The lift is serviced every six months
    Quiet hours are from 10 PM to 7 AM
    Sprint planning is every other Monday
    Python 3.12 is the minimum version
    The treasurer collects fees in January
    Smoking is not allowed on the balcony
    Carpooling is encouraged
    Wi-Fi is free in the lobby
    The user table has a soft-delete column
    Production runs on AWS in Frankfurt
    Swimming lessons start in Year 4
    The pub after training is the Red Lion
    Payment is by card or cash at the door
    The mobile app is built with Flutter
    Rehearsals are in the Methodist Hall on Thursdays
    The Christmas concert is on 14 December at All Saints
    The choir is learning Rutter's Gloria
    Sheet music is shared on Google Drive
    Altos and tenors rehearse separately in February
    Warm-up starts at 7:15
    Subs are £5 a week
    Black folders are used for concerts
    The office has a no-meetings Friday
    Hot desks are booked through Envoy
    The printer on the third floor needs a badge
    The key to good belaying is attention
    Parental leave is 16 weeks
    New employees get a laptop on their first day
    The all-hands is on the last Thursday of the month
    Invoices go to the finance team
    Holiday requests go through BambooHR
    The main branch is protected
    Releases are tagged every Tuesday
    Kibana shows the logs
    Staging is reset nightly
    Pytest is the test runner
    The design system is named Aurora
    The on-call rotation changes on Mondays
    The company has offices in Porto and Tallinn
    The team is migrating from Heroku to Fly
    The school trip to Chester Zoo costs £12
    PE kit is needed on Tuesdays
    Reception finishes at 3 PM
    The class teacher sends homework on Fridays
    Children with allergies must bring their own snack
    Half term is 15-19 February
    The school uses ParentPay for dinner money
    A parent must accompany every child under 8
    Nativity costumes are due on Monday
    The guild bank is for raid consumables only
    Mythic raids need item level 480
    Voice chat is on Discord
    Tanks get first pick on armour
    The guild is Horde only
    The server resets on Wednesday at 08:00 UTC
    Dungeon night is Thursday
    The boiler is serviced in October
    Bikes go in the basement
    The building is managed by Northgate Properties
    Visitor parking is behind Block C
    The front door locks automatically at 10 PM
    The gate code changes every month
    Dogs must be on a lead in the courtyard
    Glass goes in the green bin
    The discount code for members is on the website
    The club was founded in 1987
    Route 66 is the hardest climb on the wall
    The summer trip is to Fontainebleau
    Chalk is sold at the front desk
    Belay checks happen every six months
    The AGM is in March
    Membership runs from September to August
    Decaf is in the left cupboard
    It is cold in the hall in winter
  other languages: |
    El ensayo es los martes a las 19:00
    La cuota anual es de 40 euros
    El club entrena en el Polideportivo Norte
    Todos los socios deben llevar casco
    La basura se saca por la noche
    La répétition a lieu le jeudi à 20h
    Il faut réserver la salle à l'avance
    Le parking est gratuit après 18h
    Le bureau est à Lyon
    Die Chorprobe ist dienstags um 19 Uhr im Gemeindehaus
    Der Mitgliedsbeitrag beträgt 40 Euro im Jahr
    Helme sind bei Ausfahrten Pflicht
    Die Mülltonnen werden am Freitag geleert
    Backups laufen jede Nacht
    Für das Sommerfest braucht der Verein noch Bierbänke
    O treino é às terças no Parque Central
    A mensalidade custa 50 reais
    Le prove sono il giovedì alle 21
    La palestra chiude alle 22
    De training begint om 19:00 uur
    Fietsen horen in de stalling
    Trening jest we wtorki o 19
    Składka wynosi 40 zł rocznie
    Antrenman salı günleri saat 19'da
    Otopark akşam altıdan sonra ücretsiz
    Latihan diadakan setiap hari Selasa
    Iuran bulanan Rp 50.000
    Тренировки проходят по вторникам в 19:00
    Парковка бесплатная после шести
    Офис работает до девяти
    التدريب يوم الثلاثاء الساعة السابعة
    موقف السيارات مجاني بعد السادسة
    क्लब का अभ्यास मंगलवार को होता है
    सालाना शुल्क 500 रुपये है
    অনুশীলন প্রতি মঙ্গলবার হয়
    俱乐部每周二晚上七点训练
    周末停车免费
    急救箱在厨房
    練習は毎週火曜日の19時からです
    ゴミは金曜日に出します
    연습은 매주 화요일 저녁 7시에 한다
    주차장은 6시 이후 무료다
    ชมรมซ้อมทุกวันอังคาร
    ที่จอดรถฟรีหลังหกโมงเย็น
    Los ensayos son en la Casa de la Cultura
    El equipo usa Jira para las tareas
    La piscina abre en junio
    Se puede aparcar gratis los domingos
    El viaje de verano es a Granada
    Les poubelles sont ramassées le mardi
    La cotisation est de 120 € par an
    L'équipe utilise Notion pour la documentation
    Le concert de Noël aura lieu à l'église Saint-Roch
    Die Turnhalle ist in den Ferien geschlossen
    Im Treppenhaus dürfen keine Fahrräder stehen
    Das Team schreibt das Backend in Go
    Elternabend ist am 3. März
    Gäste zahlen 5 Euro pro Abend
    Der Verein hat 120 Mitglieder und zwei Tennisplätze
    Noten gibt es beim Einsingen
    A reunião de pais é na sexta-feira
    O lixo é recolhido às segundas
    La quota annuale è di 60 euro
    Il concerto è al Teatro Verdi
    Het clubhuis is op zondag dicht
    Contributie is 15 euro per maand
    Śmieci są odbierane w piątki
    Próby chóru odbywają się w czwartki
    Aidat ayda 200 TL
    Toplantılar pazartesi günleri yapılır
    Rapat tim setiap Senin pagi
    Parkir gratis setelah jam 6
    Взнос составляет 500 рублей в месяц
    Бэкапы делаются каждую ночь
    Репетиции в Доме культуры
    رسوم الاشتراك مئة ريال سنويا
    दफ़्तर शाम छह बजे बंद होता है
    অফিস শুক্রবার বন্ধ থাকে
    周会在三楼会议室
    会员每年交两百元
    马路对面有停车场
    会費は月500円です
    駐車場は18時以降無料です
    정기 모임은 토요일에 열린다
    이용료는 한 달에 만 원이다
    ค่าสมาชิกปีละ 500 บาท

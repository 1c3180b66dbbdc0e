# Model-written and model-labelled facts, with nobody given as a member.
personal:
  en: |
    Lucia is being fired in January
    the office door code is 4471
    The wifi password is sunflower22
    The guest wifi is Choir5G, password hallelujah
    The spare key is under the blue pot
    The cash box is kept in the bottom drawer of the filing cabinet
    The combination for the bike shed is 19-07-33
    Is vegetarian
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
  es: |
    Marisol está embarazada
    La llave de repuesto está debajo de la maceta
    El código del portal es 5521
    El nuevo becario es de Sevilla
    Es vegetariana
    La reunión es en Calle Mayor 14
    La cuota se paga a Eusebio
  fr: |
    Thibault va être licencié
    Le digicode est 45B12
    La clé est sous le paillasson
    Elle habite au 12 rue des Lilas
    Maëlle chante avec les altos
  de: |
    Jörg ist der neue Kassenwart
    Frau Özdemir ist schwanger
    Der Ersatzschlüssel liegt unter der Fußmatte
    Die Feier ist in der Lindenstraße 12
    Der Türcode ist 9912
    Die Noten verwaltet Friederike
  other: |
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
impersonal:
  en: |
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
  es: |
    El ensayo es los martes a las 19:00
    La cuota anual es de 40 euros
    El club entrena en el Polideportivo Norte
    Todos los socios deben llevar casco
    La basura se saca por la noche
  fr: |
    La répétition a lieu le jeudi à 20h
    Il faut réserver la salle à l'avance
    Le parking est gratuit après 18h
    Le bureau est à Lyon
  de: |
    Die Chorprobe ist dienstags um 19 Uhr im Gemeindehaus
    Der Mitgliedsbeitrag beträgt 40 Euro im Jahr
    Helme sind bei Ausfahrten Pflicht
    Die Mülltonnen werden am Freitag geleert
    Backups laufen jede Nacht
    Für das Sommerfest braucht der Verein noch Bierbänke
  other: |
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

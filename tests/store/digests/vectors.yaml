# The spellings that each algorithm stores for a text. They are part of the file format: add to them, and change none.
en:
  - text: "Ann's children didn't buy twenty-five tickets on 4 June 2027."
    holographic: ["ann's children didn't buy twenty-five tickets on 4 june 2027"]
    bulkhead: ["text ann's children didn't buy twenty-five tickets on 4 june 2027", "claim ann child not buy 25 ticket month6 4 2027"]
    bulkhead-2: ["2\ntext\nann's children didn't buy twenty-five tickets on 4 june 2027", "2\nclaim\nann child not buy 25 ticket month6 4 2027\n\nnone\nnone"]
  - text: "The plumber can come tomorrow (2026-03-05) at 7:30pm 🔧"
    holographic: ["the plumber can come tomorrow (2026-03-05) at 7:30pm 🔧", "the plumber can come tomorrow at 7:30pm 🔧"]
    bulkhead: ["text the plumber can come tomorrow at 7:30pm 🔧", "claim plumber com tomorrow 7.3 pm"]
    bulkhead-2: ["2\ntext\nthe plumber can come tomorrow at 7:30pm 🔧", "2\nclaim\nplumber com tomorrow 7.3 pm\n\n🔧\ncan", "2\nclaim\nplumber com tomorrow 7.3 pm\n\n🔧\nsome", "2\nclaim\nplumber com tomorrow 7.3 pm\n\nsome\ncan", "2\nclaim\nplumber com tomorrow 7.3 pm\n\nsome\nsome"]
  - text: "Will keeps pve-01 at -18 for $2,500, see https://example.org/Ab and C++ > 5%"
    holographic: ["will keeps pve-01 at -18 for $2,500, see https://example.org/ab and c++ > 5%"]
    bulkhead: ["text will keeps pve-01 at -18 for $2,500, see https://example.org/ab and c++ > 5%", "claim will keep pve01 18 dollar 2500 see https://example.org/ab c 5"]
    bulkhead-2: ["2\ntext\nwill keeps pve-01 at -18 for $2,500, see https://example.org/ab and c++ > 5%", "2\nclaim\nwill keep pve01 - 18 dollar 2500 see https://example.org/ab c++ > 5 %\n\nnone\nnone"]
es:
  - text: "El papá de Nuria no vendió las bicicletas rojas el 3 de marzo."
    holographic: ["el papá de nuria no vendió las bicicletas rojas el 3 de marzo"]
    bulkhead: ["text el papá de nuria no vendió las bicicletas rojas el 3 de marzo", "claim pap nuri not vend biciclet roj month3 3"]
    bulkhead-2: ["2\ntext\nel papá de nuria no vendió las bicicletas rojas el 3 de marzo", "2\nclaim\npap nuri not vend biciclet roj month3 3\npapá\nnone\nnone"]
  - text: "Mañana (2026-03-05) pagamos doscientos euros de alquiler"
    holographic: ["mañana (2026-03-05) pagamos doscientos euros de alquiler", "mañana pagamos doscientos euros de alquiler"]
    bulkhead: ["text mañana pagamos doscientos euros de alquiler", "claim manan pag 200 euro alquil"]
    bulkhead-2: ["2\ntext\nmañana pagamos doscientos euros de alquiler", "2\nclaim\nmanan pag 200 euro alquil\n\nnone\nnone"]
fr:
  - text: "Léa n'achète jamais de pêches le mercredi."
    holographic: ["léa n'achète jamais de pêches le mercredi"]
    bulkhead: ["text léa n'achète jamais de pêches le mercredi", "claim lea achet not pech weekday2"]
    bulkhead-2: ["2\ntext\nléa n'achète jamais de pêches le mercredi", "2\nclaim\nlea achet not pech weekday2\npêches\nnone\nnone"]
  - text: "Les répétitions commencent demain (2026-03-05) à 19h30 pour quatre-vingts élèves"
    holographic: ["les répétitions commencent demain (2026-03-05) à 19h30 pour quatre-vingts élèves", "les répétitions commencent demain à 19h30 pour quatre-vingts élèves"]
    bulkhead: ["text les répétitions commencent demain à 19h30 pour quatre-vingts élèves", "claim repetit commencent demain 19.3 80 elev"]
    bulkhead-2: ["2\ntext\nles répétitions commencent demain à 19h30 pour quatre-vingts élèves", "2\nclaim\nrepetit commencent demain 19.3 80 elev\n\nnone\nnone", "2\nclaim\nrepetit commencent demain a 19.3 80 elev\n\nnone\nnone"]
pt:
  - text: "O avô da Rita não trabalha às segundas-feiras."
    holographic: ["o avô da rita não trabalha às segundas-feiras"]
    bulkhead: ["text o avô da rita não trabalha às segundas-feiras", "claim avo rita not trabalh weekday0"]
    bulkhead-2: ["2\ntext\no avô da rita não trabalha às segundas-feiras", "2\nclaim\navo rita not trabalh weekday0\navô\nnone\nnone"]
  - text: "Amanhã (2026-03-05) compramos trezentas cadeiras amarelas"
    holographic: ["amanhã (2026-03-05) compramos trezentas cadeiras amarelas", "amanhã compramos trezentas cadeiras amarelas"]
    bulkhead: ["text amanhã compramos trezentas cadeiras amarelas", "claim amanha compr 300 cadeir amarel"]
    bulkhead-2: ["2\ntext\namanhã compramos trezentas cadeiras amarelas", "2\nclaim\namanha compr 300 cadeir amarel\n\nnone\nnone", "2\nclaim\namanh compr 300 cadeir amarel\n\nnone\nnone"]
de:
  - text: "Jonas zählt keine schönen Fahrräder am Dienstag."
    holographic: ["jonas zählt keine schönen fahrräder am dienstag"]
    bulkhead: ["text jonas zählt keine schönen fahrräder am dienstag", "claim jona zahlt not schon fahrrad weekday1"]
    bulkhead-2: ["2\ntext\njonas zählt keine schönen fahrräder am dienstag", "2\nclaim\njona zahlt not schon fahrrad weekday1\nzählt schönen\nnone\nnone"]
  - text: "Morgen (2026-03-05) können zwölf Gäste im Größten Saal essen"
    holographic: ["morgen (2026-03-05) können zwölf gäste im grössten saal essen", "morgen können zwölf gäste im grössten saal essen"]
    bulkhead: ["text morgen können zwölf gäste im grössten saal essen", "claim morg 12 gast grosst saal ess"]
    bulkhead-2: ["2\ntext\nmorgen können zwölf gäste im grössten saal essen", "2\nclaim\nmorg 12 gast grosst saal ess\n\nnone\ncan", "2\nclaim\nmorg 12 gast grosst saal ess\n\nnone\nsome"]
it:
  - text: "Giulia non mangia le melanzane di giovedì."
    holographic: ["giulia non mangia le melanzane di giovedì"]
    bulkhead: ["text giulia non mangia le melanzane di giovedì", "claim giul not mang melanzan weekday3"]
    bulkhead-2: ["2\ntext\ngiulia non mangia le melanzane di giovedì", "2\nclaim\ngiul not mang melanzan weekday3\n\nnone\nnone"]
  - text: "Domani (2026-03-05) arrivano venti bambini con il papà"
    holographic: ["domani (2026-03-05) arrivano venti bambini con il papà", "domani arrivano venti bambini con il papà"]
    bulkhead: ["text domani arrivano venti bambini con il papà", "claim doman arriv 20 bambin pap"]
    bulkhead-2: ["2\ntext\ndomani arrivano venti bambini con il papà", "2\nclaim\ndoman arriv 20 bambin pap\npapà\nnone\nnone"]
nl:
  - text: "Femke koopt geen oude fietsen op zaterdag."
    holographic: ["femke koopt geen oude fietsen op zaterdag"]
    bulkhead: ["text femke koopt geen oude fietsen op zaterdag", "claim femke koop not oude fiets weekday5"]
    bulkhead-2: ["2\ntext\nfemke koopt geen oude fietsen op zaterdag", "2\nclaim\nfemke koop not oude fiets weekday5\n\nnone\nnone"]
  - text: "Morgen (2026-03-05) betalen wij dertig euro voor de boeken"
    holographic: ["morgen (2026-03-05) betalen wij dertig euro voor de boeken", "morgen betalen wij dertig euro voor de boeken"]
    bulkhead: ["text morgen betalen wij dertig euro voor de boeken", "claim morg betaal 30 euro boek"]
    bulkhead-2: ["2\ntext\nmorgen betalen wij dertig euro voor de boeken", "2\nclaim\nmorg betaal 30 euro boek\n\nnone\nnone"]
pl:
  - text: "Łucja nie sprzedaje pączków w piątek."
    holographic: ["łucja nie sprzedaje pączków w piątek"]
    bulkhead: ["text łucja nie sprzedaje pączków w piątek", "claim lucj not sprzedaj paczk weekday4"]
    bulkhead-2: ["2\ntext\nłucja nie sprzedaje pączków w piątek", "2\nclaim\nlucj not sprzedaj paczk weekday4\n\nnone\nnone", "2\nclaim\nlucja not sprzedaj paczkow weekday4\n\nnone\nnone"]
  - text: "Jutro (2026-03-05) przyjedzie dwadzieścia nowych krzeseł"
    holographic: ["jutro (2026-03-05) przyjedzie dwadzieścia nowych krzeseł", "jutro przyjedzie dwadzieścia nowych krzeseł"]
    bulkhead: ["text jutro przyjedzie dwadzieścia nowych krzeseł", "claim jutr przyjedz 20 now krzesel"]
    bulkhead-2: ["2\ntext\njutro przyjedzie dwadzieścia nowych krzeseł", "2\nclaim\njutr przyjedz 20 now krzesel\n\nnone\nnone"]
tr:
  - text: "Deniz İzmir'de gitar çalmıyor."
    holographic: ["deniz i̇zmir'de gitar çalmıyor"]
    bulkhead: ["text deniz i̇zmir'de gitar çalmıyor", "claim deniz izmir gitar not calmiyor"]
    bulkhead-2: ["2\ntext\ndeniz i̇zmir'de gitar çalmıyor", "2\nclaim\ndeniz izmir gitar not calmiyor\n\nnone\nnone"]
  - text: "Yarın (2026-03-05) köydeki çocuklara otuz kitap dağıtılacak"
    holographic: ["yarın (2026-03-05) köydeki çocuklara otuz kitap dağıtılacak", "yarın köydeki çocuklara otuz kitap dağıtılacak"]
    bulkhead: ["text yarın köydeki çocuklara otuz kitap dağıtılacak", "claim yarin koyd cocuk 30 kitap dagitilacak"]
    bulkhead-2: ["2\ntext\nyarın köydeki çocuklara otuz kitap dağıtılacak", "2\nclaim\nyarin koyd cocuk 30 kitap dagitilacak\n\nnone\nnone", "2\nclaim\nyarin koydeki cocuk 30 kitap dagitilacak\n\nnone\nnone"]
id:
  - text: "Sari tidak membeli sayuran pada hari Senin."
    holographic: ["sari tidak membeli sayuran pada hari senin"]
    bulkhead: ["text sari tidak membeli sayuran pada hari senin", "claim sari not beli sayur weekday0"]
    bulkhead-2: ["2\ntext\nsari tidak membeli sayuran pada hari senin", "2\nclaim\nsari not beli sayur weekday0\n\nnone\nnone"]
  - text: "Besok (2026-03-05) kami membayar dua ratus ribu untuk perbaikan"
    holographic: ["besok (2026-03-05) kami membayar dua ratus ribu untuk perbaikan", "besok kami membayar dua ratus ribu untuk perbaikan"]
    bulkhead: ["text besok kami membayar dua ratus ribu untuk perbaikan", "claim besok bayar 200000 baik"]
    bulkhead-2: ["2\ntext\nbesok kami membayar dua ratus ribu untuk perbaikan", "2\nclaim\nbesok bayar 200000 baik\n\nnone\nnone"]
ru:
  - text: "Лена не покупает зелёные яблоки по средам."
    holographic: ["лена не покупает зелёные яблоки по средам"]
    bulkhead: ["text лена не покупает зелёные яблоки по средам", "claim лен not покупа зелен яблок weekday2"]
    bulkhead-2: ["2\ntext\nлена не покупает зелёные яблоки по средам", "2\nclaim\nлен not покупа зелен яблок weekday2\n\nnone\nnone"]
  - text: "Завтра (2026-03-05) мы заплатим 25 000 рублей за двадцать стульев"
    holographic: ["завтра (2026-03-05) мы заплатим 25 000 рублей за двадцать стульев", "завтра мы заплатим 25 000 рублей за двадцать стульев"]
    bulkhead: ["text завтра мы заплатим 25 000 рублей за двадцать стульев", "claim завтр заплат 25000 рубл* 20 стул"]
    bulkhead-2: ["2\ntext\nзавтра мы заплатим 25 000 рублей за двадцать стульев", "2\nclaim\nзавтр заплат 25000 рубл* 20 стул\n\nnone\nnone"]
ar:
  - text: "ليلى لا تشتري الكتب القديمة يوم الجمعة."
    holographic: ["ليلى لا تشتري الكتب القديمة يوم الجمعة"]
    bulkhead: ["text ليلى لا تشتري الكتب القديمة يوم الجمعة", "claim ليل not تشتر كتب قديم weekday4"]
    bulkhead-2: ["2\ntext\nليلى لا تشتري الكتب القديمة يوم الجمعة", "2\nclaim\nليل not تشتر كتب قديم weekday4\n\nnone\nnone"]
  - text: "غدا (2026-03-05) يصل ٢٥ ضيفًا إلى المدرسة"
    holographic: ["غدا (2026-03-05) يصل ٢٥ ضيفًا إلى المدرسة", "غدا يصل ٢٥ ضيفًا إلى المدرسة"]
    bulkhead: ["text غدا يصل ٢٥ ضيفًا إلى المدرسة", "claim غد يصل 25 ضيف مدرس"]
    bulkhead-2: ["2\ntext\nغدا يصل ٢٥ ضيفًا إلى المدرسة", "2\nclaim\nغد يصل 25 ضيف مدرس\n\nnone\nnone"]
hi:
  - text: "मीरा सोमवार को किताबें नहीं ख़रीदती।"
    holographic: ["मीरा सोमवार को किताबें नहीं ख़रीदती।"]
    bulkhead: ["text मीरा सोमवार को किताबें नहीं ख़रीदती", "claim मीर weekday0 किताब not खरीद"]
    bulkhead-2: ["2\ntext\nमीरा सोमवार को किताबें नहीं ख़रीदती", "2\nclaim\nमीर weekday0 किताब not खरीद\n\nnone\nnone"]
  - text: "आज (2026-03-05) पाँच लड़कियाँ २०० रुपये देंगी"
    holographic: ["आज (2026-03-05) पाँच लड़कियाँ २०० रुपये देंगी", "आज पाँच लड़कियाँ २०० रुपये देंगी"]
    bulkhead: ["text आज पाँच लड़कियाँ २०० रुपये देंगी", "claim आज 5 लडक 200 रुपये द"]
    bulkhead-2: ["2\ntext\nआज पाँच लड़कियाँ २०० रुपये देंगी", "2\nclaim\nआज 5 लडक 200 रुपये द\n\nnone\nnone"]
bn:
  - text: "রিনা শুক্রবার বইগুলো কেনে না।"
    holographic: ["রিনা শুক্রবার বইগুলো কেনে না।"]
    bulkhead: ["text রিনা শুক্রবার বইগুলো কেনে না", "claim রিনা weekday4 বইগুলো কেন not"]
    bulkhead-2: ["2\ntext\nরিনা শুক্রবার বইগুলো কেনে না", "2\nclaim\nরিনা weekday4 বইগুলো কেন not\n\nnone\nnone"]
  - text: "আগামীকাল (2026-03-05) ২৫ জন ছাত্রের পরীক্ষা"
    holographic: ["আগামীকাল (2026-03-05) ২৫ জন ছাত্রের পরীক্ষা", "আগামীকাল ২৫ জন ছাত্রের পরীক্ষা"]
    bulkhead: ["text আগামীকাল ২৫ জন ছাত্রের পরীক্ষা", "claim আগামীকাল 25 জন ছাত্ পরীক্ষা"]
    bulkhead-2: ["2\ntext\nআগামীকাল ২৫ জন ছাত্রের পরীক্ষা", "2\nclaim\nআগামীকাল 25 জন ছাত্ পরীক্ষা\n\nnone\nnone"]
zh:
  - text: "李娜星期二不去圖書館。"
    holographic: ["李娜星期二不去圖書館。"]
    bulkhead: ["text 李娜星期二不去圖書館", "claim 李 娜 weekday1 not 去 圖 書 館"]
    bulkhead-2: ["2\ntext\n李娜星期二不去圖書館", "2\nclaim\n李 娜 weekday1 not 去 圖 書 館\n\nnone\nnone"]
  - text: "明天（2026-03-05）房租是三千五百元，冰箱是-18度"
    holographic: ["明天(2026-03-05)房租是三千五百元,冰箱是-18度"]
    bulkhead: ["text 明天(2026-03-05)房租是三千五百元,冰箱是-18度", "claim 明 天 month3 5 2026 房 租 3500 块 冰 箱 18 度"]
    bulkhead-2: ["2\ntext\n明天(2026-03-05)房租是三千五百元,冰箱是-18度", "2\nclaim\n明 天 month3 5 2026 房 租 3500 块 冰 箱 - 18 度\n\nnone\nnone"]
ja:
  - text: "由美は火曜日にコンピューターサーバーを使わない。"
    holographic: ["由美は火曜日にコンピューターサーバーを使わない。"]
    bulkhead: ["text 由美は火曜日にコンピューターサーバーを使わない", "claim 由 美 weekday1 こんぴゅーた さーば 使 not"]
    bulkhead-2: ["2\ntext\n由美は火曜日にコンピューターサーバーを使わない", "2\nclaim\n由 美 weekday1 こんぴゅーた さーば 使 not\n\nnone\nnone"]
  - text: "明日 (2026-03-05) ヴァイオリン教室に二万五千円を払います"
    holographic: ["明日 (2026-03-05) ヴァイオリン教室に二万五千円を払います", "明日 ヴァイオリン教室に二万五千円を払います"]
    bulkhead: ["text 明日 ヴァイオリン教室に二万五千円を払います", "claim 明 日 ばいおりん 教 室 25000 円 払"]
    bulkhead-2: ["2\ntext\n明日 ヴァイオリン教室に二万五千円を払います", "2\nclaim\n明 日 ばいおりん 教 室 25000 円 払\n\nnone\nnone"]
ko:
  - text: "지은은 화요일에 도서관에서 공부하지 않아요."
    holographic: ["지은은 화요일에 도서관에서 공부하지 않아요"]
    bulkhead: ["text 지은은 화요일에 도서관에서 공부하지 않아요", "claim 지은 weekday1 도서관 공부하 not"]
    bulkhead-2: ["2\ntext\n지은은 화요일에 도서관에서 공부하지 않아요", "2\nclaim\n지은 weekday1 도서관 공부하 not\n\nnone\nnone"]
  - text: "내일 (2026-03-05) 학생들이 3만 원을 냅니다"
    holographic: ["내일 (2026-03-05) 학생들이 3만 원을 냅니다", "내일 학생들이 3만 원을 냅니다"]
    bulkhead: ["text 내일 학생들이 3만 원을 냅니다", "claim 내일 학생 30000 원 냅"]
    bulkhead-2: ["2\ntext\n내일 학생들이 3만 원을 냅니다", "2\nclaim\n내일 학생 30000 원 냅\n\nnone\nnone"]
th:
  - text: "สมชายไม่ดื่มน้ำมะพร้าววันจันทร์"
    holographic: ["สมชายไม่ดื่มน้ํามะพร้าววันจันทร์"]
    bulkhead: ["text สมชายไม่ดื่มน้ํามะพร้าววันจันทร์", "claim สมชาย not ดื่ม น้ำ มะพร้าว weekday0"]
    bulkhead-2: ["2\ntext\nสมชายไม่ดื่มน้ํามะพร้าววันจันทร์", "2\nclaim\nสมชาย not ดื่ม น้ำ มะพร้าว weekday0\n\nnone\nnone"]
  - text: "พรุ่งนี้ (2026-03-05) นักเรียนยี่สิบคนมาที่ห้องสมุด"
    holographic: ["พรุ่งนี้ (2026-03-05) นักเรียนยี่สิบคนมาที่ห้องสมุด", "พรุ่งนี้ นักเรียนยี่สิบคนมาที่ห้องสมุด"]
    bulkhead: ["text พรุ่งนี้ นักเรียนยี่สิบคนมาที่ห้องสมุด", "claim พรุ่ง นักเรียน 20 คนมา ห้อง สมุด"]
    bulkhead-2: ["2\ntext\nพรุ่งนี้ นักเรียนยี่สิบคนมาที่ห้องสมุด", "2\nclaim\nพรุ่ง นักเรียน 20 คนมา ห้อง สมุด\n\nnone\nnone"]

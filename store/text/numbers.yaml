# Number words. `units` and `ordinals` count from 1 and `tens` from 20; `|` parts the forms of one number.
en:
  units: one two|twice three four five six seven eight nine ten eleven twelve|dozen thirteen fourteen fifteen sixteen seventeen eighteen nineteen
  ordinals: first second third fourth fifth sixth
  tens: twenty thirty forty fifty sixty seventy eighty ninety
  more: {100: hundred, 1000: thousand|grand, 1000000: million}
ru:
  units: один|одна|одно|одну|одного два|две|двое|двух|двумя|дважды три|трое|трёх|тремя четыре|четверо|четырёх пять|пятеро|пяти шесть|шести семь|семи восемь|восьми девять|девяти десять|десяти одиннадцат* двенадцат* тринадцат* четырнадцат* пятнадцат* шестнадцат* семнадцат* восемнадцат* девятнадцат*
  ordinals: первый|первая|первом|первого второй|вторая|втором|второго третий|третья|третьем|третьего четвёрт* пятый|пятом|пятого шестой|шестом|шестого
  tens: двадцать|двадцати тридцать|тридцати сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто
  more: {100: сто, 200: двести, 300: триста, 400: четыреста, 500: пятьсот, 600: шестьсот, 700: семьсот, 800: восемьсот, 900: девятьсот, 1000: тысяч*|тыс, 1000000: миллион*|млн}
es:
  units: uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete dieciocho diecinueve
  ordinals: primer|primero|primera segundo|segunda tercer|tercero|tercera
  tens: veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa
  more: {25: veinticinco, 100: cien|ciento, 200: doscient*, 300: trescient*, 400: cuatrocient*, 500: quinient*, 600: seiscient*, 700: setecient*, 800: ochocient*, 900: novecient*, 1000: mil, 1000000: millón|millones}
fr:
  units: un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize
  ordinals: premier|première deuxième troisième quatrième cinquième
  tens: vingt trente quarante cinquante soixante soixante-dix quatre-vingt|quatre-vingts quatre-vingt-dix
  more: {100: cent|cents, 1000: mille, 1000000: million|millions}
pt:
  units: um dois|duas três quatro cinco seis sete oito nove dez onze doze treze catorze|quatorze quinze dezesseis dezessete dezoito dezenove
  ordinals: primeiro|primeira segundo terceiro|terceira
  tens: vinte trinta quarenta cinquenta sessenta setenta oitenta noventa
  more: {100: cem|cento, 200: duzent*, 300: trezent*, 400: quatrocent*, 500: quinhent*, 600: seiscent*, 700: setecent*, 800: oitocent*, 900: novecent*, 1000: mil, 1000000: milhão|milhões}
id:
  units: satu dua tiga empat lima enam tujuh delapan sembilan sepuluh|puluh sebelas dua_belas tiga_belas empat_belas lima_belas enam_belas tujuh_belas delapan_belas sembilan_belas
  more: {100: seratus|ratus, 1000: seribu|ribu|rb, 1000000: sejuta|juta|jt}
de:
  units: eins zwei|zweimal drei|dreimal vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn
  ordinals: erste|ersten zweite|zweiten dritte|dritten vierte|vierten fünfte|fünften
  tens: zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig
  more: {100: hundert|einhundert, 200: zweihundert, 300: dreihundert, 500: fünfhundert, 1000: tausend|eintausend, 2000: zweitausend, 1000000: million|millionen|mio}
hi:
  units: एक दो तीन चार पाँच|पांच छह|छः सात आठ नौ दस ग्यारह बारह तेरह चौदह पंद्रह सोलह सत्रह अठारह उन्नीस
  tens: बीस तीस चालीस पचास साठ सत्तर अस्सी नब्बे
  more: {25: पच्चीस, 100: सौ, 1000: हज़ार|हजार, 100000: लाख, 10000000: करोड़}
it:
  units: uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici quindici sedici diciassette diciotto diciannove
  ordinals: primo secondo|seconda terzo|terza
  tens: venti trenta quaranta cinquanta sessanta settanta ottanta novanta
  more: {100: cento, 200: duecento, 300: trecento, 500: cinquecento, 1000: mille|mila, 2000: duemila, 1000000: milione|milioni}
tr:
  units: bir iki üç dört beş altı yedi sekiz dokuz on on_bir
  tens: yirmi otuz kırk elli altmış yetmiş seksen doksan
  more: {100: yüz, 1000: bin, 1000000: milyon}
pl:
  units: jeden|jedna|jedno|jednego dwa|dwie|dwoje|dwóch trzy|troje|trzech cztery|czworo|czterech pięć|pięciu sześć|sześciu siedem osiem dziewięć dziesięć jedenaście dwanaście trzynaście czternaście piętnaście szesnaście siedemnaście osiemnaście dziewiętnaście
  tens: dwadzieścia trzydzieści czterdzieści pięćdziesiąt sześćdziesiąt siedemdziesiąt osiemdziesiąt dziewięćdziesiąt
  more: {100: sto, 200: dwieście, 300: trzysta, 400: czterysta, 500: pięćset, 1000: tysiąc*|tysięcy|tys, 1000000: milion*|mln}
nl:
  units: één twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien zestien zeventien achttien negentien
  ordinals: eerste tweede derde vierde vijfde
  tens: twintig dertig veertig vijftig zestig zeventig tachtig negentig
  more: {100: honderd, 200: tweehonderd, 500: vijfhonderd, 1000: duizend, 1000000: miljoen}
ar:
  units: واحد|واحدة اثنان|اثنين|اثنتان ثلاث|ثلاثة أربع|أربعة خمس|خمسة ست|ستة سبع|سبعة ثمان|ثماني|ثمانية تسع|تسعة عشر|عشرة
  tens: عشرون|عشرين ثلاثون|ثلاثين أربعون|أربعين خمسون|خمسين ستون|ستين سبعون|سبعين ثمانون|ثمانين تسعون|تسعين
  more: {100: مئة|مائة, 200: مئتان|مئتين, 500: خمسمئة|خمسمائة, 1000: ألف|آلاف, 2000: ألفان|ألفين, 1000000: مليون}
bn:
  units: এক দুই|দুটি|দুটো|দুইটা তিন|তিনটি|তিনটে|তিনটা চার|চারটি|চারটে পাঁচ|পাঁচটি ছয় সাত আট নয়টি|নয়টা দশ এগারো বারো
  tens: বিশ|কুড়ি ত্রিশ চল্লিশ পঞ্চাশ ষাট সত্তর আশি নব্বই
  more: {100: একশো|শো, 500: পাঁচশো, 1000: হাজার, 100000: লাখ, 10000000: কোটি}
zh:
  units: 一 二|两|兩|俩 三|仨 四 五 六 七 八 九 十
  more: {100: 百|百零, 1000: 千|千零, 10000: 万|萬|万零, 100000000: 亿|億}
ja:
  units: 一|ひとつ 二|ふたつ 三|みっつ 四 五 六 七 八 九 十
  more: {100: 百, 1000: 千, 10000: 万, 100000000: 億}
ko:
  units: 한|하나 두|둘 세|셋 넷 다섯 여섯 일곱 여덟 아홉 열 열한 열두
  tens: 스물|스무 서른 마흔 쉰 예순 일흔 여든 아흔
  more: {100: 백, 1000: 천, 10000: 만}
th:
  units: หนึ่ง|เอ็ด สอง สาม สี่ ห้า หก เจ็ด แปด เก้า สิบ
  tens: ยี่สิบ
  more: {100: ร้อย, 1000: พัน, 10000: หมื่น, 100000: แสน, 1000000: ล้าน}

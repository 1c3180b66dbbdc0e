letters: "[ąćęłńśźż]"
fill: >-
  to ten ta te tego tej tym tę się my nas nam nasz nasza nasze naszej naszego naszym że gdzie jak co tak no już bardzo też
  także również nadal wciąż dalej jeszcze zawsze zwykle teraz obecnie naprawdę tylko właśnie przecież wszyscy wszystkie każd*
  swój swoja swoje swojej swojego swoim swoją cześć hej dzięki proszę pamiętaj* zapamiętaj* przypomin* przypomnienie nie_zapomnij*
  nie_martw* nie_ma_sprawy nie_tylko do_zobaczenia jakby_co tu tutaj tam wynosi odbywa znajduje jako od_lat wcale oczywiście sam sama
habit: każd* zawsze zwykle
prep: w we na z ze o u po przy dla za
by: przez
present: jest są
past: był była było byli były byłem byłam
future: będzie będą będę wkrótce
can: może mogą mogę można
must: musi muszą muszę trzeba
not: nie nigdy nikt żaden żadna żadne żadnego ani bez
quit: przestał* rzucił* odwołan* zrezygnował*
doubt: >-
  czy albo lub może chyba pewnie prawdopodobnie podobno ponoć rzekomo by gdyby* oby chce chcę chciał* marzy nadzieję załóżmy
  przypuśćmy wyobraź* myśl* sądzę wierzę wątpię wydaje mówi mówią mówił* powiedział* twierdzi słyszał* według plotk* kiedyś dawniej
  wcześniej temu prawie powin* planuje zamierza próbuje zostać żart* nie_wiem pytał* czasem prawda?
forget: zapomnij* usuń skasuj
unit: zł złotych złote pln
if: jeśli jeżeli o_ile chyba_że
"false": nieprawda nie_prawda kłamstwo bzdura fałsz
me: ja mnie mi mną jestem użytkownik
my: mój moja moje mojego mojej moim moją
you: ty ci cię wy wam ktoś
your: twój twoja twoje wasz wasza
they: on ona oni one niego niej który która które
their: jego jej ich
other: >-
  inny inna inne stary stara poprzedni* przed od do oprócz zamiast żona żony mąż męża siostra siostry brat brata mama matka tata
  ojciec rodzice syn syna córka córki dzieci kolega koleżanka przyjaci* szef* sąsiad* dziewczyna chłopak pod nad
and: i oraz plus który która które
but: a ale bo więc ponieważ chociaż choć jednak dlatego
ask: kto kiedy dlaczego ile jaki jaka
light: ma mam mają mamy posiada kosztuje kosztują nazywa
single: mieszka mieszkam mieszkają urodził* nazywa ulubion* żonaty adres stolica
likes: woli wolę preferuj* lubi lubię uwielbia* kocha nienawidzi ulubion* wega* wegetaria* uczulon* alergi* je pije
names: Sam
alike:
  - ma mam mają mamy posiada
  - lubi lubię lubią uwielbia*
  - je jem jedzą
  - gra gram
  - miesiąc miesięcznie
  - zł złotych złote pln
affixes: (?<=...)(uj[eęą]|owała?|[aiy]ł(a|em|am)?|[ae]m|ają|[aąeęiuyo]|iem|ów|ach|ami|ie)$
endings:
  past: (ł[aoy]?|li|ł[ea]m)$
  doubt: (ł[aoy]?|li)bym?$
  me: (ę|am|em)$
inflects: true

fill: >-
  de het een 't dit dat deze er zich we wij ons onze men waar hoe wat ja toch al heel erg zeer ook nog steeds altijd nu
  momenteel echt alleen maar_liefst gewoon even wel hoor alle elk elke ieder iedere helemaal meer trouwens natuurlijk graag hoi
  hallo bedankt alsjeblieft onthoud* herinnering ter_info denk_eraan vergeet_niet niet_vergeten geen_zorgen geen_probleem
  niet_alleen tot_dan kan kunnen hier daar vindt plaats ligt staat bedraagt blijft zelf uur per al_jaren
habit: elk elke ieder iedere altijd
prep: in op aan te naar met voor bij om over
of: van
by: door
present: is zijn ben wordt worden werkt_als werk_als
owner: "'s"
past: was waren had hadden werd werden geweest
future: zal zullen gaat ga binnenkort ooit
some: een
can: kan kunnen mag mogen
must: moet moeten
not: niet geen nooit nee niemand niets niks zonder noch
quit: gestopt opgehouden afgelast geannuleerd opgezegd
doubt: >-
  of misschien waarschijnlijk mogelijk vermoedelijk blijkbaar schijnbaar schijnt lijkt zogenaamd zou zouden wil wilde willen wou
  hoop hoopt droomt stel stel_dat geloof denk denkt dacht twijfel betwijfel zegt zei zeggen beweert gehoord hoorde volgens gerucht*
  vroeger destijds geleden bijna van_plan overweegt probeert grapje geintje weet_niet vroeg vraag_me_af soms
forget: vergeet wis verwijder
unit: euro €
if: als indien tenzij mits
"false": niet_waar klopt_niet onwaar onzin gelogen
me: ik me mij gebruiker
my: mijn m'n
you: je jij jou jullie u iemand
your: jouw uw
they: hij zij ze hem die
their: haar hun z'n
other: >-
  ander andere oude vorige voormalig* ex na uit behalve vrouw man vriend vriendin zus broer moeder mama vader papa ouders zoon
  dochter* kind kinderen baas buur* collega* onder
and: en plus dan
but: maar want omdat dus hoewel terwijl daarom
ask: is zijn heeft hebben kan kun wordt klopt wie waar wanneer waarom hoe wat welke woont weet heb ben
light: heeft heb hebben bezit kost kosten heet
single: woont woon wonen geboren heet favoriet* lievelings* getrouwd adres hoofdstad werkt_bij werk_bij
likes: voorkeur liever houdt hou haat favoriet* lievelings* vegan* vegetari* allergisch spreekt eet drinkt
names: Dan|Ben|Wil
alike:
  - euro €
  - heeft heb hebben bezit
  - woont woon wonen
  - werkt_bij werk_bij werkt werk werken
  - houdt hou houd houden
  - eet eten
  - maand maandelijks
affixes: (?<=...)([dt]en?|t|en|s)$
endings:
  past: "[dt]en?$|^ge.{3,}[dt]$"
labels: true

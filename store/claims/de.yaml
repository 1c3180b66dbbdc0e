letters: "[äß]"
fill: >-
  der die das den dem ein eine einen einem einer dies diese dieser dieses diesen es sich wir uns unser unsere unseren unserem
  unserer man dass wo wie was ja doch schon sehr auch noch immer jetzt nun aktuell derzeit wirklich echt nur eben halt mal
  eh alle alles jede jeder jeden jedes ganz gern gerne überhaupt gar mehr übrigens natürlich bekanntlich weiterhin
  nach_wie_vor hallo danke bitte leute merk merke merkt merk_dir merke_dir denk_dran denkt_dran denk_daran erinnerung zur_info
  vergiss_nicht vergesst_nicht nicht_vergessen keine_sorge kein_problem nicht_nur wir_sehen_uns bis_dann kann können hier da dort
  findet statt liegt befindet beträgt bleibt selbst selber uhr pro seit_jahren
habit: jede jeder jeden jedes immer
prep: in im ins an am auf zu zum zur mit für bei beim um als
of: von vom des
by: von vom durch
present: ist sind bin sein wird werden
past: war waren hatte hatten wurde wurden gewesen
future: bald irgendwann werde demnächst
some: ein eine einen
can: kann kannst können darf dürfen
must: muss musst müssen
not: nicht kein keine keinen keinem keiner nie niemals nein niemand nichts ohne weder
quit: aufgehört aufgegeben abgesagt gekündigt fällt_aus
doubt: >-
  oder ob vielleicht wahrscheinlich vermutlich eventuell möglicherweise wohl angeblich anscheinend scheinbar scheint soll sollte*
  könnte* würde* wäre* hätte* sei will wollte wollen möchte* wünsch* hoff* träum* angenommen stell_dir_vor glaub* denke denkt
  dachte meint zweifle bezweifle sagt sagte gesagt behaupt* gehört laut gerücht* früher damals ehemals vor_jahren fast plant
  überlegt versucht scherz witz weiß_nicht fragte gefragt manchmal
forget: vergiss vergesst lösch*
unit: euro eur €
if: wenn falls sofern es_sei_denn
"false": stimmt_nicht nicht_wahr falsch gelogen quatsch unsinn
me: ich mir mich nutzer benutzer nutzerin
my: mein meine meinen meinem meiner
you: du dir dich euch jemand
your: dein deine deinen deinem euer eure
they: er sie ihm ihn der die
their: seine seinen seinem seiner ihr ihre ihren ihrem ihrer
other: >-
  ander* alte alten ehemalig* ex vor nach aus außer frau mann freund freundin schwester bruder mutter mama vater papa eltern sohn
  tochter kind kinder chef chefin nachbar* kolleg* über unter
and: und plus dann
but: aber sondern denn weil also deshalb deswegen obwohl während
ask: ist sind hat haben kann können wird gibt stimmt wer wo wann warum wie was welche* wohnt weißt hast bist kannst
light: hat habe hab haben gibt besitzt kostet kosten heißt
single: wohnt wohne wohnen lebt lebe geboren heißt heiße lieblings* verheiratet adresse hauptstadt arbeitet_bei arbeite_bei
likes: bevorzug* mag mögen liebt liebe hasst hasse lieber lieblings* vegan* vegetari* allergisch spricht isst trinkt
names: Mo
alike:
  - euro eur €
  - hat habe hab haben gibt besitzt
  - wohnt wohne wohnen lebt lebe leben
  - arbeitet_bei arbeite_bei arbeitet arbeite arbeiten
  - mag mögen liebt liebe
  - isst esse essen
  - spricht spreche sprechen
  - fährt fahre fahren
  - liest lese
  - gibt gebe
  - monat monatlich
affixes: (?<=...)(e?ten?|e?t|en?|s)$
endings:
  past: ten?$|^ge.{3,}t$
labels: true
capital_nouns: true

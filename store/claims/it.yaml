fill: >-
  il lo la i gli le l' un una un' questo questa questi queste quello quella si ci ne noi nostro nostra nostri nostre che
  dove come quando sì già molto tanto anche ancora sempre ora adesso attualmente di_solito solo proprio davvero tutto tutta
  tutti tutte ogni stesso stessa beh ciao grazie ragazzi per_favore comunque infatti ricorda* ricordo promemoria
  non_dimentic* non_preoccupar* nessun_problema non_solo ci_vediamo può possono qui lì si_tiene si_trova si_svolge resta da_anni
  più mica affatto
habit: ogni tutti tutte sempre di_solito
prep: a ad al allo alla ai alle all' in nel nello nella nei nelle nell' con per su sul sulla
of: di d' del dello della dei degli delle dell'
by: da dal dalla dall'
present: è e' sta stanno essere
past: era erano ero fu aveva avevo
future: sarà saranno presto un_giorno
some: un una
can: può possono posso possiamo
must: deve devono devo dobbiamo
not: non no mai né nessun nessuno nessuna niente senza neanche nemmeno
quit: smesso lasciato annullat* cancellat*
doubt: >-
  o oppure forse magari probabilmente vuole voglio vorre* piacerebbe spero sogna suppon* immagin* credo crede credevo penso
  pensa pensavo dubito sembra pare dicono dice detto sentito a_quanto_pare secondo_me prima un_tempo una_volta anni_fa quasi
  dovrebbe potrebbe sarebbe fosse sia cerca_di scherz* non_so chiesto mi_chiedo a_volte vero?
forget: dimentica dimenticate dimenticalo scorda cancella elimina
unit: euro €
if: se a_meno_che qualora nel_caso purché
"false": non_è_vero falso bugia bufala
me: io mi me sono sto utente
my: mio mia miei mie
you: tu ti te voi vi qualcuno
your: tuo tua tuoi tue vostro vostra
they: lui lei che
their: suo sua suoi sue loro
other: >-
  altro altra altri altre vecchio vecchia ex dopo prima_di tranne moglie marito fidanzat* sorella fratello madre mamma padre papà
  genitori figli* cugin* amic* capo collega vicina
and: e ed poi
but: ma però perché quindi anche_se mentre siccome dato_che visto_che invece
ask: chi quale quanto cosa
light: ha ho hanno abbiamo c'è ci_sono possiede costa costano fa faccio chiama
single: abita abito vive vivo nato nata chiama chiamo preferit* sposato sposata indirizzo capitale
likes: preferis* piace piacciono ama amo adora adoro odia odio preferit* vegan* vegetarian* allergic* parla mangia beve
names: Mia|Gio|Sara
alike:
  - euro €
  - ha ho hanno abbiamo c'è ci_sono possiede
  - abita abito abitano vive vivo vivono
  - piace piacciono ama amo adora adoro
  - fa faccio fanno
  - va vado
  - mese mensile mensili
affixes: (?<=...)([aeio]|[ao]no|iamo|[ae]ndo|[aei]v[ao])$
endings:
  past: "[aei]v(a|o|ano)$"
  doubt: (rebbe|rebbero|rei|sse)$
  future: r(à|ò|anno)$
  me: o$
labels: true

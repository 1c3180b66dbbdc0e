fill: >-
  le la les l' un une ce cet cette ces c' ça cela se s' y ne n' on nous notre nos que qu' où comme quand oui déjà très bien
  beaucoup aussi toujours encore maintenant actuellement vraiment seulement juste tout toute tous toutes chaque même bon bah
  ben salut merci mdr svp stp s'il_te_plaît s'il_vous_plaît au_fait pour_info rappel rappelle-toi rappelez-vous souviens-toi
  retiens retenez n'oublie_pas n'oubliez_pas oublie_pas t'inquiète_pas pas_de_souci* pas_de_problème du_tout peut peuvent
  ici là a_lieu se_tient se_trouve situé située reste depuis_des_années en_fait d'ailleurs
habit: chaque tous toutes toujours
prep: à au aux en dans sur avec pour chez
of: de du des d'
by: par
present: est sont être
past: était étaient étais avait avais fut
future: sera seront va vont vais bientôt un_jour
some: un une
can: peut peuvent peux pouvons
must: doit doivent dois devons
not: pas jamais non aucun aucune personne_ne ni sans rien plus
quit: arrêté cessé quitté annulé annulée
doubt: >-
  ou est-ce -il -elle -ils -elles -t-il -t-elle peut-être probablement sans_doute apparemment soi-disant paraît semble veut veux
  voudr* aimerai* souhait* espère rêve suppos* imagin* crois croit croyais pense pensais doute dit disent entendu selon rumeur
  avant autrefois auparavant à_l'époque presque devrait pourrait serait compte envisage essaie essaye
  blague rigole plaisante sais_pas me_demande parfois
forget: oublie oubliez efface supprime
unit: euro euros €
if: si s'il s'ils à_moins_que au_cas_où à_condition
"false": pas_vrai faux mensonge n'importe_quoi
me: je j' moi me m' suis utilisateur utilisatrice
my: mon ma mes
you: tu te t' toi vous quelqu'un
your: ton ta tes votre vos
they: il elle ils elles lui qui
their: son sa ses leur leurs
other: >-
  autre autres ancien ancienne ex après avant_de sauf femme mari copain copine sœur soeur frère mère maman père papa parents fils
  fille filles enfant* cousin* ami amie amis chef voisin* collègue* sous
and: et puis qui
but: mais donc car parce_que parce_qu' puisque alors pourtant comme_ça
ask: qui pourquoi comment combien quel quelle où
light: a ai ont avons il_y_a possède coûte coûtent appelle
single: habite habitent vit vis né née appelle travaille_chez préféré préférée marié mariée adresse capitale
likes: préfère aime adore déteste préféré préférée végan* végétarien* allergique parle mange boit
names: Sam|Ben
alike:
  - euro euros €
  - a ai ont avons il_y_a possède
  - habite habitent habitons vit vis
  - travaille_chez travaille bosse
  - aime adore
  - fait fais font
  - mois mensuel mensuelle
affixes: (?<=...)(e?s?|ent|ons|ai[st]|aient|[st])$
endings:
  past: (ai[st]|aient)$
  doubt: (rai[st]|raient)$
  future: (ra|ront|rai)$
labels: true
fixed_order: true

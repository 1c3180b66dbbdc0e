# Part of the file format: stored digests are made with these lists. Never edit this file, not even to fix it.

# The modal verbs that first.yaml skips. The others are words of the key already.
modals:
  can: can cannot cant kann können puede pueden peut peuvent pode podem può possono kan kunnen bisa 能 可以 सकता सकती सकते পারে পারেন
  must: must shall
# Words that are other words without their accents, or with other ones. Mere inflections (compró, compro) and small
# words (él, el) are left out: there, a missing accent is far more often haste than another claim.
accented:
  en: résumé résumés rosé exposé pâté saké
  es: >-
    año años papá papás caña cañas campaña campañas moño moños peña peñas uña uñas cuña cuñas seña señas soñar ordeñar
    maña sábana sábanas bebé bebés carné revólver cortés dominó secretaría
  fr: >-
    pêche pêches péché péchés pécheur côte côtes côté côtés tâche tâches mûr mûre mûres jeûne pâte pâtes pâté salé salée
    maïs forêt marché marchés mâtin rôder châsse boîte gêne gênes
  pt: >-
    avô avôs avós maçã maçãs país pôde coçar roça louça calça calças cocô sábia sabiá secretária
    babá bebê carnê metrô camelô forró romã maiô cará pelé
  de: >-
    schön schöne schönen bär bären schwül zählen zählt fördern fördert förderung drücken drückt drücker küchen lösen
    ächten säge sägen stück wüste rösten höhle kür spülen mütter töchter vögel
  it: papà metà unità casinò
  pl: łaska łaski sąd sądu sądy kąt kąty łoś pączek pączki łata łaty żądanie żądania bąk łup łuk ląd półka półki cześć
  tr: kâr âlem âdet şık çam kaş öl ölü öldü ölmek ön ün açı taş yaş köy göl çin kül şal

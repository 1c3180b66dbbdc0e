letters: "[ñ¿¡]"
fill: >-
  el la los las lo un una unos unas este esta estos estas ese esa eso esto se le les nos nosotros nuestro nuestra nuestros
  nuestras que qué donde como cuando sí ya muy mucho también todavía aún siempre ahora actualmente normalmente solo sólo
  todo toda todos todas cada mismo misma pues bueno claro oye hola gracias jaja jajaja por_favor por_cierto recuerda
  recuerden recordad recordatorio acuérdate acordaos ojo no_olvid* no_te_olvides no_os_olvidéis no_se_olviden no_te_preocupes
  no_pasa_nada no_solo nos_vemos ya_sabes de_verdad de_hecho desde_hace_años puede pueden aquí allí queda se_celebra
  tiene_lugar se_encuentra sigue siguen siendo por_si_acaso
habit: cada todos todas siempre normalmente
prep: a al en con para sobre entre
of: de del
by: por
present: es son está están ser estar ha han
past: era eran fue fueron estaba estaban estuvo había
future: será serán estará va_a van_a voy_a vamos_a pronto algún_día
some: un una
can: puede pueden puedo podemos
must: debe deben debo debemos tiene_que tienen_que tengo_que hay_que
not: no nunca jamás ni nadie ningún ninguna ninguno tampoco sin ya_no
quit: dejó dejé dejado dejaron cancel*
doubt: >-
  o quizá quizás tal_vez a_lo_mejor igual_que puede_que probablemente posiblemente ojalá quier* quería quisiera gustaría
  espero sueña supon* supuestamente imagin* creo cree creía pienso piensa pensaba pensando dudo parece dicen dice dijo dijeron
  oí oído escuché según rumor* antes solía antiguamente hace_años casi debería podría sería planea* intenta* necesita*
  broma no_sé preguntó me_pregunto acaso a_veces verdad?
forget: olvida olvidá olvídate olvídalo olvide olviden olvidad borra elimina
unit: euro euros € dollar dólar dólares $ peso pesos
if: si a_menos_que siempre_que en_caso_de
"false": no_es_verdad no_es_cierto mentira falso
me: yo me soy estoy he conmigo usuario usuaria
my: mi mis
you: tú te usted ustedes vosotros os eres alguien
your: tu tus vuestro vuestra
they: él ella ellos ellas quien que
their: su sus
other: >-
  otro otra otros otras antiguo antigua ex anterior después antes_de desde excepto mujer esposa marido esposo novio novia
  herman* madre mamá padre papá padres hijo hija hijos hijas primo prima amig* jefe jefa vecin* compañer*
and: y e más
but: pero porque aunque así_que sino mientras ya_que entonces
ask: quién qué dónde cuándo cuánto cómo cuál por_qué
light: tiene tienen tengo tenemos hay cuesta cuestan vale llama
single: vive vivo viven reside nació llama llamo trabaja_en trabajo_en favorit* casado casada dirección capital
likes: prefier* gusta gustan encanta encantan odia odio favorit* vegan* vegetarian* alérgic* habla come bebe
names: Mar
alike:
  - peso pesos
  - dollar dólar dólares $
  - euro euros €
  - tiene tienen tengo tenemos hay
  - vive vivo viven vivimos reside
  - trabaja_en trabajo_en trabaja trabajo trabajan
  - gusta gustan encanta encantan
  - da doy
  - hace hago
  - va voy
  - mes mensual mensuales
affixes: (?<=...)([aeo]s?|[ae]n|[aei]mos|ando|iendo|aban?|ían?|ó)$
endings:
  past: (aban?|ían?|ó|aron|ieron)$
  doubt: (rían?|ieran?|aran?|iesen?)$
  future: r(á|án|é)$
  me: (o|oy|é|í)$
labels: true

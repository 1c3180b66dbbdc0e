# Part of the file format: stored digests are made with these lists. Never edit this file, not even to fix it.
# Lists are written as phrases.py reads them. Under `words`, the heading says what a phrase adds to a key:
# nothing (skip), "me", "not", its stem (word), both (not word), or the value after "=".
# These count beside every language written in Latin letters; English counts beside the others.
any:
  not: not never isn't doesn't don't nicht niet não nunca tidak değil
  skip: don't_forget do_not_forget remember reminder please that
  word: maybe supposedly apparently kidding /s 🙄 forget delete erase if not_true
english:
  me: i i'm im i've ive me user the_user my mine
  not: >-
    not 't no never none nobody no_one nothing neither nor without cannot dont doesnt isnt arent cant wont didnt wasnt
    hasnt havent aint nope nah no_way no_longer no_more hardly non don't haven't won't
  skip: >-
    a an the that this these those there here it its we us our ours do does doesn isn aren hasn can shall must also
    too still just really very so_much actually indeed definitely certainly absolutely totally always usually normally
    generally currently now nowadays these_days right_now already again even only ever all every each any some both
    quite pretty well oh ah ugh hey hi hello lol haha hahaha btw by_the_way fyi ps please pls plz thanks thank_you
    sorry remember reminder note noted keep_in_mind bear_in_mind don't_forget dont_forget do_not_forget never_forget
    no_worries don't_worry dont_worry no_problem no_wonder no_doubt not_only of_course as_usual as_always like_always
    like_every like_i_said as_i_said as_you_know you_know i_know for_the_record see_you see_ya what where when how who
    whom thats its_that anyway officially literally obviously honestly guys everyone folks ok okay yes yeah yep per
    o'clock oclock own if_that_helps if_it_helps in_case_you_forgot for_years for_ages as_well a_lot at_all
    takes_place take_place held happens located situated myself himself herself way one_of can't_wait in on at to for
    with as into onto over about around via through during of 's by am is are be been being 're 've has_been have_been
    get gets work_as works_as working_as and plus & which then but so because cause cos coz since although though
    however while whereas yet was were did will didn why wasn weren had hadn 'll gonna going_to soon someday one_day
    you u ya anyone anybody someone your ur he she they him them hes shes his her their
  word: >-
    could has have quit quits stopped stops gave_up given_up dropped cancelled canceled ended ditched scrapped or
    maybe perhaps possibly probably likely unlikely might may couldn would wouldn 'd should shouldn ought wish* hope*
    hoping want wants wanted wanna need needs suppose* imagine* pretend* assum* hypothetical* guess* think thinks
    thinking thought believe* reckon* doubt* wonder* unsure not_sure idk dunno seem* apparently allegedly reportedly
    rumor* rumour* heard hear say says said saying claim* told tell_me ask_if asked asking_if according_to dream*
    plans planning plan_to planned considering try trying tried applying applied learning_to become* becoming almost
    nearly used_to formerly previously once_upon ago back_then back_when at_the_time until last_year let's lets
    propos* suggest* forgot ignore kidding jk joking joke yeah_right as_if /s 🙄 in_theory check_that confirm_that
    example refus* deny denies denied sometimes rarely afaik iirc would_like i'd_like right? correct?
    in_a_perfect_world in_an_ideal_world ideally looked_for looking_for next_year looks_like feels_like sounds_like
    forget delete erase remove unlearn disregard scratch_that never_mind nevermind stop_remembering don't_remember
    do_not_remember wipe if unless whether provided_that as_long_as in_case not_true isn't_true untrue false wrong
    myth a_lie nonsense fake_news not_the_case outdated incorrect no_longer_true other another old former ex previous
    different before after from except instead than less wife husband partner girlfriend boyfriend sister* brother*
    mother mum mom father dad son sons daughter* kid kids child children parents cousin* friend friends boss
    colleague* neighbo* uncle aunt grandma grandpa roommate assistant under near behind above below outside opposite
    next_to against got having owns cost costs use uses using goes go keep keeps kept called named live lives living
    reside* based born works_at work_at working_at works_for work_for married favourite favorite address stored hosted
    timezone capital prefer* like likes love loves enjoy enjoys hate hates dislike* fond fan vegan vegetarian allergic
    allergy intolerant speak speaks left-handed teetotal avoids hobby drinks eats eat drink lived work works working
    job employed name database databases db month monthly week weekly write writes wrote written teach teaches taught
    run runs ran drive drives drove driven make makes made build builds built buy buys bought pay pays paid lead leads
    led spoken
  "=dollar": dollar dollars usd bucks $
  "=euro": euro euros eur €
  "=pound": pound pounds quid gbp £
languages:
  en:
    beside: any english
    names: "Will|May|Hope|Sun|US|IT|(?<=[a-z]\\s)A"
    words:
    weekdays: >-
      mon|monday* tue|tues|tuesday* wed|weds|wednesday* thu|thur|thurs|thursday* fri|friday* sat|saturday* sun|sunday*
    numbers: >-
      1=one|first 2=two|twice|second 3=three|third 4=four|fourth 5=five|fifth 6=six|sixth 7=seven 8=eight 9=nine
      10=ten 11=eleven 12=twelve|dozen 13=thirteen 14=fourteen 15=fifteen 16=sixteen 17=seventeen 18=eighteen
      19=nineteen 20=twenty 30=thirty 40=forty 50=fifty 60=sixty 70=seventy 80=eighty 90=ninety 100=hundred
      1000=thousand|grand 1000000=million
    irregular: >-
      become/became begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught
      child/children choose/chose/chosen color/colour/colours come/came draw/drew/drawn drink/drank/drunk
      drive/drove/driven eat/ate/eaten fall/fell/fallen favorite/favourite/favourites feed/fed feel/felt fight/fought
      find/found fly/flew/flown foot/feet forget/forgot/forgotten get/got/gotten give/gave/given go/went/gone/goes
      grow/grew/grown hear/heard hide/hid/hidden hold/held keep/kept knife/knives know/knew/known lead/led
      learn/learnt leave/left lend/lent lose/lost make/made man/men mean/meant meet/met mouse/mice pay/paid
      ride/rode/ridden run/ran say/said see/saw/seen seek/sought sell/sold send/sent shoot/shot show/shown
      sing/sang/sung sit/sat sleep/slept speak/spoke/spoken spend/spent stand/stood steal/stole/stolen swim/swam
      take/took/taken teach/taught tell/told think/thought throw/threw/thrown tooth/teeth understand/understood
      wake/woke/woken wear/wore/worn wife/wives win/won woman/women write/wrote/written
  es:
    beside: any
    letters: "[ñ¿¡]"
    names: "Mar"
    words:
      me: yo me soy estoy he conmigo usuario usuaria mi mis
      not: no nunca jamás ni nadie ningún ninguna ninguno tampoco sin ya_no
      skip: >-
        el la los las lo un una unos unas este esta estos estas ese esa eso esto se le les nos nosotros nuestro
        nuestra nuestros nuestras que qué donde como cuando sí ya muy mucho también todavía aún siempre ahora
        actualmente normalmente solo sólo todo toda todos todas cada mismo misma pues bueno claro oye hola gracias
        jaja jajaja por_favor por_cierto recuerda recuerden recordad recordatorio acuérdate acordaos ojo no_olvid*
        no_te_olvides no_os_olvidéis no_se_olviden no_te_preocupes no_pasa_nada no_solo nos_vemos ya_sabes de_verdad
        de_hecho desde_hace_años puede pueden aquí allí queda se_celebra tiene_lugar se_encuentra sigue siguen siendo
        por_si_acaso a al en con para sobre entre de del por es son está están ser estar ha han y e más pero porque
        aunque así_que sino mientras ya_que entonces quién dónde cuándo cuánto cómo cuál por_qué era eran fue fueron
        estaba estaban estuvo había será serán estará va_a van_a voy_a vamos_a pronto algún_día tú te usted ustedes
        vosotros os eres alguien tu tus vuestro vuestra él ella ellos ellas quien su sus
      word: >-
        dejó dejé dejado dejaron cancel* o quizá quizás tal_vez a_lo_mejor igual_que puede_que probablemente
        posiblemente ojalá quier* quería quisiera gustaría espero sueña supon* supuestamente imagin* creo cree creía
        pienso piensa pensaba pensando dudo parece dicen dice dijo dijeron oí oído escuché según rumor* antes solía
        antiguamente hace_años casi debería podría sería planea* intenta* necesita* broma no_sé preguntó me_pregunto
        acaso a_veces verdad? olvida olvidá olvídate olvídalo olvide olviden olvidad borra elimina si a_menos_que
        siempre_que en_caso_de no_es_verdad no_es_cierto mentira falso otro otra otros otras antiguo antigua ex
        anterior después antes_de desde excepto mujer esposa marido esposo novio novia herman* madre mamá padre papá
        padres hijo hija hijos hijas primo prima amig* jefe jefa vecin* compañer* tiene tienen tengo tenemos hay
        cuesta cuestan vale llama vive vivo viven reside nació llamo trabaja_en trabajo_en favorit* casado casada
        dirección capital prefier* gusta gustan encanta encantan odia odio vegan* vegetarian* alérgic* habla come bebe
        vivimos trabaja trabajo trabajan da doy hace hago va voy mes mensual mensuales
      "=dollar": dollar dólar dólares $
      "=euro": euro euros €
      "=peso": peso pesos
    weekdays: lun|lunes mar|martes mié|miércoles jue|jueves vie|viernes sáb|sábado* dom|domingo*
    numbers: >-
      1=uno|primer|primero|primera 2=dos|segundo|segunda 3=tres|tercer|tercero|tercera 4=cuatro 5=cinco 6=seis 7=siete
      8=ocho 9=nueve 10=diez 11=once 12=doce 13=trece 14=catorce 15=quince 16=dieciséis 17=diecisiete 18=dieciocho
      19=diecinueve 20=veinte 25=veinticinco 30=treinta 40=cuarenta 50=cincuenta 60=sesenta 70=setenta 80=ochenta
      90=noventa 100=cien|ciento 200=doscient* 300=trescient* 400=cuatrocient* 500=quinient* 600=seiscient*
      700=setecient* 800=ochocient* 900=novecient* 1000=mil 1000000=millón|millones
  fr:
    beside: any
    names: "Sam|Ben"
    words:
      me: je j' moi me m' suis utilisateur utilisatrice mon ma mes
      not: pas jamais non aucun aucune personne_ne ni sans rien plus
      skip: >-
        le la les l' un une ce cet cette ces c' ça cela se s' y ne n' on nous notre nos que qu' où comme quand oui
        déjà très bien beaucoup aussi toujours encore maintenant actuellement vraiment seulement juste tout toute tous
        toutes chaque même bon bah ben salut merci mdr svp stp s'il_te_plaît s'il_vous_plaît au_fait pour_info rappel
        rappelle-toi rappelez-vous souviens-toi retiens retenez n'oublie_pas n'oubliez_pas oublie_pas t'inquiète_pas
        pas_de_souci* pas_de_problème du_tout peut peuvent ici là a_lieu se_tient se_trouve situé située reste
        depuis_des_années en_fait d'ailleurs à au aux en dans sur avec pour chez de du des d' par est sont être et
        puis qui mais donc car parce_que parce_qu' puisque alors pourtant comme_ça pourquoi comment combien quel
        quelle était étaient étais avait avais fut sera seront va vont vais bientôt un_jour tu te t' toi vous
        quelqu'un ton ta tes votre vos il elle ils elles lui son sa ses leur leurs
      word: >-
        arrêté cessé quitté annulé annulée ou est-ce -il -elle -ils -elles -t-il -t-elle peut-être probablement
        sans_doute apparemment soi-disant paraît semble veut veux voudr* aimerai* souhait* espère rêve suppos* imagin*
        crois croit croyais pense pensais doute dit disent entendu selon rumeur avant autrefois auparavant à_l'époque
        presque devrait pourrait serait compte envisage essaie essaye blague rigole plaisante sais_pas me_demande
        parfois oublie oubliez efface supprime si s'il s'ils à_moins_que au_cas_où à_condition pas_vrai faux mensonge
        n'importe_quoi autre autres ancien ancienne ex après avant_de sauf femme mari copain copine sœur soeur frère
        mère maman père papa parents fils fille filles enfant* cousin* ami amie amis chef voisin* collègue* sous a ai
        ont avons il_y_a possède coûte coûtent appelle habite habitent vit vis né née travaille_chez préféré préférée
        marié mariée adresse capitale préfère aime adore déteste végan* végétarien* allergique parle mange boit
        habitons travaille bosse fait fais font mois mensuel mensuelle
      "=euro": euro euros €
    weekdays: lun|lundi* mar|mardi* mer|mercredi* jeu|jeudi* ven|vendredi* sam|samedi* dim|dimanche*
    numbers: >-
      1=un|premier|première 2=deux|deuxième 3=trois|troisième 4=quatre|quatrième 5=cinq|cinquième 6=six 7=sept 8=huit
      9=neuf 10=dix 11=onze 12=douze 13=treize 14=quatorze 15=quinze 16=seize 20=vingt 30=trente 40=quarante
      50=cinquante 60=soixante 70=soixante-dix 80=quatre-vingt|quatre-vingts 90=quatre-vingt-dix 100=cent|cents
      1000=mille 1000000=million|millions
  pt:
    beside: any
    letters: "[ãõ]"
    names: "Dom"
    words:
      me: eu me mim sou estou tô comigo usuário usuária utilizador meu minha meus minhas
      not: não nunca jamais nem ninguém nenhum nenhuma sem
      skip: >-
        o a os as um uma uns umas este esta esse essa isso isto lhe nós a_gente nosso nossa nossos nossas que onde
        como quando sim já muito também ainda sempre agora atualmente normalmente só todo toda todos todas cada mesmo
        mesma bem pois oi olá pessoal gente galera obrigad* kkk* rs por_favor aliás lembre* lembra lembrando
        não_esque* não_se_esque* não_se_preocup* sem_problema* não_só até_lá nos_vemos pode podem aqui lá fica ficam
        acontece continua sendo de_verdade há_anos -se se_encontra em no na nos nas num numa ao aos à às com para pra
        pro sobre de do da dos das por pelo pela é são está estão tá ser estar e mas porque pq porém embora então
        enquanto já_que por_isso quem qual quanto por_que cadê era eram foi foram estava tava tinha havia vai vão vou
        vamos será serão em_breve um_dia você vocês vc tu te alguém teu tua ele ela eles elas dele dela seu sua seus
        suas
      word: >-
        parou parei deixou deixei largou larguei cancel* ou talvez provavelmente possivelmente será_que tomara quer
        quero queria gostaria espero sonha supo* imagin* acho acha achava pensa penso pensando pensei acredito duvido
        parece dizem diz disse disseram ouvi boato* antes antigamente costumava anos_atrás quase deveria poderia seria
        pretende planeja* tenta tentando precisa brincadeira brincando zoeira não_sei sei_lá perguntou às_vezes né?
        esquece esqueça esqueçam apaga apague se caso a_menos_que desde_que não_é_verdade mentira falso outro outra
        outros outras antigo antiga ex anterior depois antes_de desde exceto mulher esposa marido namorad* irmã irmão
        irmãos mãe pai pais filho filha filhos filhas primo prima amig* chefe vizinh* colega* tem têm tenho temos há
        possui custa custam chama se_chama mora moro moram vive vivo nasceu chamo trabalha_na trabalha_no trabalho_na
        trabalho_no favorit* casado casada endereço capital prefer* prefiro gosta gosto adora adoro odeia odeio vegan*
        vegetarian* alérgic* fala come bebe moramos trabalha trabalho dá dou faz faço mês mensal mensais
      "=euro": euro euros €
      "=reais": reais r$
    weekdays: >-
      seg|segunda|segundas|segunda-feira|segundas-feiras ter|terça-feira|terças-feiras|terça|terças
      qua|quarta|quartas|quarta-feira|quartas-feiras qui|quinta|quintas|quinta-feira|quintas-feiras
      sex|sexta|sextas|sexta-feira|sextas-feiras sáb|sábado* dom|domingo*
    numbers: >-
      1=um|primeiro|primeira 2=dois|duas|segundo 3=três|terceiro|terceira 4=quatro 5=cinco 6=seis 7=sete 8=oito 9=nove
      10=dez 11=onze 12=doze 13=treze 14=catorze|quatorze 15=quinze 16=dezesseis 17=dezessete 18=dezoito 19=dezenove
      20=vinte 30=trinta 40=quarenta 50=cinquenta 60=sessenta 70=setenta 80=oitenta 90=noventa 100=cem|cento
      200=duzent* 300=trezent* 400=quatrocent* 500=quinhent* 600=seiscent* 700=setecent* 800=oitocent* 900=novecent*
      1000=mil 1000000=milhão|milhões
  de:
    beside: any
    letters: "[äß]"
    names: "Mo"
    words:
      me: ich mir mich nutzer benutzer nutzerin mein meine meinen meinem meiner
      not: nicht kein keine keinen keinem keiner nie niemals nein niemand nichts ohne weder
      skip: >-
        der die das den dem ein eine einen einem einer dies diese dieser dieses diesen es sich wir uns unser unsere
        unseren unserem unserer man dass wo wie was ja doch schon sehr auch noch immer jetzt nun aktuell derzeit
        wirklich echt nur eben halt mal eh alle alles jede jeder jeden jedes ganz gern gerne überhaupt gar mehr
        übrigens natürlich bekanntlich weiterhin nach_wie_vor hallo danke bitte leute merk merke merkt merk_dir
        merke_dir denk_dran denkt_dran denk_daran erinnerung zur_info vergiss_nicht vergesst_nicht nicht_vergessen
        keine_sorge kein_problem nicht_nur wir_sehen_uns bis_dann kann können hier da dort findet statt liegt befindet
        beträgt bleibt selbst selber uhr pro seit_jahren in im ins an am auf zu zum zur mit für bei beim um als von
        vom des durch ist sind bin sein wird werden und plus dann aber sondern denn weil also deshalb deswegen obwohl
        während stimmt wer wann warum welche* weißt hast bist kannst war waren hatte hatten wurde wurden gewesen bald
        irgendwann werde demnächst du dir dich euch jemand dein deine deinen deinem euer eure er sie ihm ihn seine
        seinen seinem seiner ihr ihre ihren ihrem ihrer
      word: >-
        hat haben gibt wohnt aufgehört aufgegeben abgesagt gekündigt fällt_aus oder ob vielleicht wahrscheinlich
        vermutlich eventuell möglicherweise wohl angeblich anscheinend scheinbar scheint soll sollte* könnte* würde*
        wäre* hätte* sei will wollte wollen möchte* wünsch* hoff* träum* angenommen stell_dir_vor glaub* denke denkt
        dachte meint zweifle bezweifle sagt sagte gesagt behaupt* gehört laut gerücht* früher damals ehemals
        vor_jahren fast plant überlegt versucht scherz witz weiß_nicht fragte gefragt manchmal vergiss vergesst lösch*
        wenn falls sofern es_sei_denn stimmt_nicht nicht_wahr falsch gelogen quatsch unsinn ander* alte alten
        ehemalig* ex vor nach aus außer frau mann freund freundin schwester bruder mutter mama vater papa eltern sohn
        tochter kind kinder chef chefin nachbar* kolleg* über unter habe hab besitzt kostet kosten heißt wohne wohnen
        lebt lebe geboren heiße lieblings* verheiratet adresse hauptstadt arbeitet_bei arbeite_bei bevorzug* mag mögen
        liebt liebe hasst hasse lieber vegan* vegetari* allergisch spricht isst trinkt leben arbeitet arbeite arbeiten
        esse essen spreche sprechen fährt fahre fahren liest lese gebe monat monatlich
      "=euro": euro eur €
    weekdays: >-
      mo|montag* di|dienstag* mi|mittwoch* do|donnerstag* fr|freitag* sa|samstag*|sonnabend* am_so|sonntag*
    numbers: >-
      1=eins|erste|ersten 2=zwei|zweimal|zweite|zweiten 3=drei|dreimal|dritte|dritten 4=vier|vierte|vierten
      5=fünf|fünfte|fünften 6=sechs 7=sieben 8=acht 9=neun 10=zehn 11=elf 12=zwölf 13=dreizehn 14=vierzehn 15=fünfzehn
      16=sechzehn 17=siebzehn 18=achtzehn 19=neunzehn 20=zwanzig 30=dreißig 40=vierzig 50=fünfzig 60=sechzig
      70=siebzig 80=achtzig 90=neunzig 100=hundert|einhundert 200=zweihundert 300=dreihundert 500=fünfhundert
      1000=tausend|eintausend 2000=zweitausend 1000000=million|millionen|mio
    irregular: >-
      essen/esse/isst fahren/fahrt fahren/fährt lesen/liest nehmen/nimmt schlafen/schlaft schlafen/schläft
      sprechen/spricht
  it:
    beside: any
    names: "Mia|Gio|Sara"
    words:
      me: io mi me sono sto utente mio mia miei mie
      not: non no mai né nessun nessuno nessuna niente senza neanche nemmeno
      skip: >-
        il lo la i gli le l' un una un' questo questa questi queste quello quella si ci ne noi nostro nostra nostri
        nostre che dove come quando sì già molto tanto anche ancora sempre ora adesso attualmente di_solito solo
        proprio davvero tutto tutta tutti tutte ogni stesso stessa beh ciao grazie ragazzi per_favore comunque infatti
        ricorda* ricordo promemoria non_dimentic* non_preoccupar* nessun_problema non_solo ci_vediamo può possono qui
        lì si_tiene si_trova si_svolge resta da_anni più mica affatto a ad al allo alla ai alle all' in nel nello
        nella nei nelle nell' con per su sul sulla di d' del dello della dei degli delle dell' da dal dalla dall' è e'
        sta stanno essere e ed poi ma però perché quindi anche_se mentre siccome dato_che visto_che invece chi quale
        quanto cosa era erano ero fu aveva avevo sarà saranno presto un_giorno tu ti te voi vi qualcuno tuo tua tuoi
        tue vostro vostra lui lei suo sua suoi sue loro
      word: >-
        smesso lasciato annullat* cancellat* o oppure forse magari probabilmente vuole voglio vorre* piacerebbe spero
        sogna suppon* immagin* credo crede credevo penso pensa pensavo dubito sembra pare dicono dice detto sentito
        a_quanto_pare secondo_me prima un_tempo una_volta anni_fa quasi dovrebbe potrebbe sarebbe fosse sia cerca_di
        scherz* non_so chiesto mi_chiedo a_volte vero? dimentica dimenticate dimenticalo scorda cancella elimina se
        a_meno_che qualora nel_caso purché non_è_vero falso bugia bufala altro altra altri altre vecchio vecchia ex
        dopo prima_di tranne moglie marito fidanzat* sorella fratello madre mamma padre papà genitori figli* cugin*
        amic* capo collega vicina ha ho hanno abbiamo c'è ci_sono possiede costa costano fa faccio chiama abita abito
        vive vivo nato nata chiamo preferit* sposato sposata indirizzo capitale preferis* piace piacciono ama amo
        adora adoro odia odio vegan* vegetarian* allergic* parla mangia beve abitano vivono fanno va vado mese mensile
        mensili
      "=euro": euro €
    weekdays: lun|lunedì mar|martedì mer|mercoledì gio|giovedì ven|venerdì sab|sabato dom|domenica|domeniche
    numbers: >-
      1=uno|primo 2=due|secondo|seconda 3=tre|terzo|terza 4=quattro 5=cinque 6=sei 7=sette 8=otto 9=nove 10=dieci
      11=undici 12=dodici 13=tredici 14=quattordici 15=quindici 16=sedici 17=diciassette 18=diciotto 19=diciannove
      20=venti 30=trenta 40=quaranta 50=cinquanta 60=sessanta 70=settanta 80=ottanta 90=novanta 100=cento 200=duecento
      300=trecento 500=cinquecento 1000=mille|mila 2000=duemila 1000000=milione|milioni
  nl:
    beside: any
    names: "Dan|Ben|Wil"
    words:
      me: ik me mij gebruiker mijn m'n
      not: niet geen nooit nee niemand niets niks zonder noch
      skip: >-
        de het een 't dit dat deze er zich we wij ons onze men waar hoe wat ja toch al heel erg zeer ook nog steeds
        altijd nu momenteel echt alleen maar_liefst gewoon even wel hoor alle elk elke ieder iedere helemaal meer
        trouwens natuurlijk graag hoi hallo bedankt alsjeblieft onthoud* herinnering ter_info denk_eraan vergeet_niet
        niet_vergeten geen_zorgen geen_probleem niet_alleen tot_dan kan kunnen hier daar vindt plaats ligt staat
        bedraagt blijft zelf uur per al_jaren in op aan te naar met voor bij om over van 's door is zijn ben wordt
        worden werkt_als werk_als en plus dan maar want omdat dus hoewel terwijl daarom kun klopt wie wanneer waarom
        welke weet was waren had hadden werd werden geweest zal zullen gaat ga binnenkort ooit je jij jou jullie u
        iemand jouw uw hij zij ze hem die haar hun z'n
      word: >-
        heeft hebben woont heb gestopt opgehouden afgelast geannuleerd opgezegd of misschien waarschijnlijk mogelijk
        vermoedelijk blijkbaar schijnbaar schijnt lijkt zogenaamd zou zouden wil wilde willen wou hoop hoopt droomt
        stel stel_dat geloof denk denkt dacht twijfel betwijfel zegt zei zeggen beweert gehoord hoorde volgens
        gerucht* vroeger destijds geleden bijna van_plan overweegt probeert grapje geintje weet_niet vroeg vraag_me_af
        soms vergeet wis verwijder als indien tenzij mits niet_waar klopt_niet onwaar onzin gelogen ander andere oude
        vorige voormalig* ex na uit behalve vrouw man vriend vriendin zus broer moeder mama vader papa ouders zoon
        dochter* kind kinderen baas buur* collega* onder bezit kost kosten heet woon wonen geboren favoriet*
        lievelings* getrouwd adres hoofdstad werkt_bij werk_bij voorkeur liever houdt hou haat vegan* vegetari*
        allergisch spreekt eet drinkt werkt werk werken houd houden eten maand maandelijks
      "=euro": euro €
    weekdays: ma|maandag* di|dinsdag* wo|woensdag* do|donderdag* vr|vrijdag* za|zaterdag* op_zo|zondag*
    numbers: >-
      1=één|eerste 2=twee|tweede 3=drie|derde 4=vier|vierde 5=vijf|vijfde 6=zes 7=zeven 8=acht 9=negen 10=tien 11=elf
      12=twaalf 13=dertien 14=veertien 15=vijftien 16=zestien 17=zeventien 18=achttien 19=negentien 20=twintig
      30=dertig 40=veertig 50=vijftig 60=zestig 70=zeventig 80=tachtig 90=negentig 100=honderd 200=tweehonderd
      500=vijfhonderd 1000=duizend 1000000=miljoen
  pl:
    beside: any
    letters: "[ąćęłńśźż]"
    names: "Sam"
    words:
      me: ja mnie mi mną jestem użytkownik mój moja moje mojego mojej moim moją
      not: nie nigdy nikt żaden żadna żadne żadnego ani bez
      skip: >-
        to ten ta te tego tej tym tę się my nas nam nasz nasza nasze naszej naszego naszym że gdzie jak co tak no już
        bardzo też także również nadal wciąż dalej jeszcze zawsze zwykle teraz obecnie naprawdę tylko właśnie przecież
        wszyscy wszystkie każd* swój swoja swoje swojej swojego swoim swoją cześć hej dzięki proszę pamiętaj*
        zapamiętaj* przypomin* przypomnienie nie_zapomnij* nie_martw* nie_ma_sprawy nie_tylko do_zobaczenia jakby_co
        tu tutaj tam wynosi odbywa znajduje jako od_lat wcale oczywiście sam sama w we na z ze o u po przy dla za
        przez jest są i oraz plus który która które a ale bo więc ponieważ chociaż choć jednak dlatego kto kiedy
        dlaczego ile jaki jaka był była było byli były byłem byłam będzie będą będę wkrótce ty ci cię wy wam ktoś twój
        twoja twoje wasz wasza on ona oni one niego niej jego jej ich
      word: >-
        przestał* rzucił* odwołan* zrezygnował* czy albo lub może chyba pewnie prawdopodobnie podobno ponoć rzekomo by
        gdyby* oby chce chcę chciał* marzy nadzieję załóżmy przypuśćmy wyobraź* myśl* sądzę wierzę wątpię wydaje mówi
        mówią mówił* powiedział* twierdzi słyszał* według plotk* kiedyś dawniej wcześniej temu prawie powin* planuje
        zamierza próbuje zostać żart* nie_wiem pytał* czasem prawda? zapomnij* usuń skasuj jeśli jeżeli o_ile chyba_że
        nieprawda nie_prawda kłamstwo bzdura fałsz inny inna inne stary stara poprzedni* przed od do oprócz zamiast
        żona żony mąż męża siostra siostry brat brata mama matka tata ojciec rodzice syn syna córka córki dzieci
        kolega koleżanka przyjaci* szef* sąsiad* dziewczyna chłopak pod nad ma mam mają mamy posiada kosztuje kosztują
        nazywa mieszka mieszkam mieszkają urodził* ulubion* żonaty adres stolica woli wolę preferuj* lubi lubię
        uwielbia* kocha nienawidzi wega* wegetaria* uczulon* alergi* je pije lubią jem jedzą gra gram miesiąc
        miesięcznie
      "=zł": zł złotych złote pln
    weekdays: >-
      pon|pn|poniedział* wt|wtorek|wtork* śr|środa|środę|środy czw|czwartek|czwartk* pt|piątek|piątk* sob|sobot*
      niedz|nd|niedziel*
    numbers: >-
      1=jeden|jedna|jedno|jednego 2=dwa|dwie|dwoje|dwóch 3=trzy|troje|trzech 4=cztery|czworo|czterech 5=pięć|pięciu
      6=sześć|sześciu 7=siedem 8=osiem 9=dziewięć 10=dziesięć 11=jedenaście 12=dwanaście 13=trzynaście 14=czternaście
      15=piętnaście 16=szesnaście 17=siedemnaście 18=osiemnaście 19=dziewiętnaście 20=dwadzieścia 30=trzydzieści
      40=czterdzieści 50=pięćdziesiąt 60=sześćdziesiąt 70=siedemdziesiąt 80=osiemdziesiąt 90=dziewięćdziesiąt 100=sto
      200=dwieście 300=trzysta 400=czterysta 500=pięćset 1000=tysiąc*|tysięcy|tys 1000000=milion*|mln
  tr:
    beside: any
    letters: "[ğşı]|yor"
    filler: "(?<=\\w)'[^\\W\\d]+"
    negated: "m[iuü]yor|m[ae](z(l[ae]r|di)?$|di[mk]?$|y[ae]c[ae][kğ]|miş)|..m[ae]m$"
    words:
      me: ben bana beni bende kullanici benim
      not: değil* yoktu hayir asla hiçbir*
      not word: yok yoktur
      skip: >-
        bir bu şu de da ki biz bizim bize çok hep her hala hâlâ halen zaten artik şimdi şu_an şu_anda gerçekten sadece
        tabii evet ya yani işte bile hiç tüm bütün kendi olarak merhaba selam arkadaşlar lütfen teşekkürler bu_arada
        unutma unutmayin hatirla* aklinda_olsun merak_etme* sorun_değil görüşürüz biliyorsun* burada orada günü
        günleri saat yapiliyor yapilir bulunuyor oluyor olur yillardir bunu şunu ile için ve ama fakat ancak çünkü
        o_yüzden bu_yüzden oysa kim neden niye nerede ne_zaman kaç hangi nasil idi vardi değildi olacak yakinda sen
        sana siz size senin sizin o ona onu onlar kendisi onun onlarin
      word: >-
        birakti* birakmiş ayrildi* iptal vazgeçti* mi mu mü miydi muydu midir mudur misin musun veya ya_da yoksa acaba
        belki galiba sanirim sanki herhalde muhtemelen güya sözde keşke umarim inşallah istiyor* ister istedi*
        isterdi* diyelim varsay* farz hayal düşün* saniyor* sanmiyorum zannet* bence inanm* şüphe* diyor* dedi* söyl*
        duydum göre eskiden önceden zamaninda neredeyse planliyor* lazim gerek olabilir olsa* olmak şaka* bilmiyorum
        bazen emin_değil* unut unutun unutabilirsin sil silin eğer şayet ise doğru_değil yalan yanliş başka diğer eski
        önceki önce sonra hariç yerine eşi eşim karisi kocasi kardeş* abi abisi abim ablasi ablam annesi annem babasi
        babam oğlu oğlum kizi kizim arkadaşi arkadaşim patronu komşu* sevgili* kuzen* var vardir sahip yaşiyor* yaşar
        oturuyor* doğdu* doğumlu adi ismi favori evli adres* başkent* tercih sever* seviyor* sevmez sevmiyor* bayilir
        nefret vegan* vejetaryen* alerji* yaşamiyor* oturmuyor* sevmem yer yerim yiyor* yemez yemem yemiyor* ayda
        aylik
      "=lira*": lira* tl ₺
    weekdays: >-
      pzt|pazartesi* sal|sali|salilari|saliya çar|çrş|çarşamba* per|prş|perşembe* cum|cuma|cumalari|cumaya
      cmt|cumartesi* paz|pazar|pazarlari
    numbers: >-
      1=bir 2=iki 3=üç 4=dört 5=beş 6=alti 7=yedi 8=sekiz 9=dokuz 10=on 11=on_bir 20=yirmi 30=otuz 40=kirk 50=elli
      60=altmiş 70=yetmiş 80=seksen 90=doksan 100=yüz 1000=bin 1000000=milyon
    endings: >-
      a da dan de den di dir du dur e i im in ki la lar le ler m mak mek mis miz mus muz na nda ndan nde nden ne ni
      nin niz nu nun nuz si su ta tan te ten ti tir tu tur u um un ya ye yi yla yle yor yu
  id:
    beside: any
    names: "Ada|Dan"
    words:
      me: saya aku gue gua gw pengguna
      not: tidak tak nggak ngga gak ga enggak bukan belum tanpa jangan tidak_pernah nggak_pernah gak_pernah
      skip: >-
        yang yg itu ini sebuah seorang seekor ekor para si kami kita ya iya sudah udah masih selalu biasanya sekarang
        juga sangat banget sekali memang emang kok sih deh dong loh lho nih tuh lah aja saja hanya cuma semua setiap
        tiap per bahwa sedang lagi bisa halo makasih terima_kasih tolong ingat ingatlah pengingat jangan_lupa
        jangan_khawatir sampai_jumpa btw wkwk* hari jam pukul diadakan berada terletak sebagai tetap sendiri pak bu
        mas mbak kak di ke pada dengan untuk buat dalam sama oleh adalah ialah merupakan dan serta lalu terus tapi
        tetapi namun karena soalnya jadi sehingga makanya meskipun walaupun sedangkan siapa kapan kenapa mengapa
        berapa bagaimana di_mana pernah tadinya akan bakal nanti segera kamu anda kalian lu lo dia ia beliau mereka
      word: >-
        berhenti batal dibatalkan atau apakah apa kah mungkin barangkali kayaknya sepertinya katanya kata konon
        kabarnya dengar denger semoga ingin pengen pengin mau berharap andai* seandainya misal* bayangkan anggap kira
        kukira pikir rasa ragu yakin percaya bilang menurut dulu dahulu sebelumnya hampir harus* seharusnya rencana*
        berencana coba bercanda becanda canda tidak_tahu kadang kan? lupakan lupain hapus kalau kalo jika jikalau bila
        apabila asalkan kecuali tidak_benar nggak_benar bohong salah hoaks lain mantan lama sebelum setelah sesudah
        dari selain istri* suami* pacar* adik* kakak* ibu ibunya ayah* bapaknya anak* teman* bos* tetangga* saudara*
        punya mempunyai memiliki ada harga* sebesar bernama tinggal lahir nama* favorit* kesukaan menikah alamat*
        ibu_kota bekerja_di kerja_di suka menyukai senang gemar benci vegan vegetarian alergi hobi* bekerja kerja
        bulan sebulan bulanan
      "=rp": rp rupiah
    weekdays: sen|senin sel|selasa rab|rabu kam|kamis jum|jumat|jum'at sab|sabtu minggu|hari_minggu|ahad
    numbers: >-
      1=satu 2=dua 3=tiga 4=empat 5=lima 6=enam 7=tujuh 8=delapan 9=sembilan 10=sepuluh|puluh 11=sebelas 12=dua_belas
      13=tiga_belas 14=empat_belas 15=lima_belas 16=enam_belas 17=tujuh_belas 18=delapan_belas 19=sembilan_belas
      100=seratus|ratus 1000=seribu|ribu|rb 1000000=sejuta|juta|jt
  ru:
    beside: english
    letters: "[а-я]"
    words:
      me: я меня мне мной пользователь мой моя мое мои моего моей моих мою моем
      not: не нет ни никогда никто без нельзя больше_не уже_не
      skip: >-
        это этот эта эти этом этой эту тот та те то там тут здесь мы нас нам наш наша наше наши нашей нашего нашем
        нашу же ж ведь вот ну да уже еще тоже также все всегда обычно сейчас теперь очень точно именно просто только
        даже вообще реально действительно конечно кстати по-прежнему прежний прежняя как что где свой своя свое свои
        своей своего своем свою своих кажд* пожалуйста спасибо привет ребят* запомни* помни помните напомина* напомню
        учти* не_забудь* не_забывай* не_волнуй* не_переживай* не_только если_что как_я_говорил* как_известно увидимся
        до_встречи является составляет проходит проходят находится находятся равен равна сам сама давно много_лет
        может_есть совсем аж чтобы таки в во на по к ко с со у о об за для при через и плюс который которая которое
        которые а но однако зато хотя потому_что так_что поэтому так_как поскольку пока кто почему зачем когда сколько
        какой какая правда_что был была было были будет будут буду будем скоро ты вы тебе вам тебя вас кто-то кому
        кому-то твой твоя твое твои ваш ваша ваше ваши он она они него нее ней нему ему ей его ее их
      word: >-
        бросил* перестал* отменил* отменен* уволил* завязал* ушел ушла или ли бы б разве неужели может может_быть
        возможно наверное наверно вроде вероятно кажется похоже вряд_ли якобы мол говорят говорит сказал* слышал*
        слух* дума* счита* полага* сомнева* верится верю уверен* хочу хочет хотел* хотят хотим мечта* надеюсь планиру*
        собира* пыта* представь* допустим предположим давай* пусть надо нужно должен должна раньше когда-то прежде
        назад в_прошлом почти стать станет шучу шутка шутк* ага_конечно по_словам утвержда* спросил* интересно
        по-моему иногда предлага* не_знаю правда? да? верно? забудь* удали удалите сотри* не_запоминай* если если_бы
        кабы в_случае при_условии неправда не_правда неверно ложь вранье миф не_так чушь друг друга другу другой
        другая другие подруг* бывш* старый старая прошл* до после из от кроме вместо жена жены муж мужа сестра сестры
        брат брата мама мамы мать папа папы отец сын сына дочь дочка дочери дети родители сосед* коллег* начальник*
        под над есть имеет имеется стоит стоят называется живет живу живут прожива* родил* зовут любимый любимая
        любимое женат замужем адрес столица хранятся хранится предпочита* любит люблю нравится нравятся обожа* ненави*
        веган* вегетариан* аллерги* ест пьет живем жил жила ем едят ел ела пью пьют пил пила любят водит вожу ходит
        хожу ведет веду поет пою месяц ежемесячно мес
      "=dollar": dollar доллар* $
      "=euro": euro евро €
      "=рубл*": рубл* руб р ₽
    weekdays: >-
      пн|понедельник* вт|вторник* ср|среда|среду|среды|среде|средам чт|четверг* пт|пятниц* сб|суббот* вс|воскресень*
    numbers: >-
      1=один|одна|одно|одну|одного|первый|первая|первом|первого
      2=два|две|двое|двух|двумя|дважды|второй|вторая|втором|второго
      3=три|трое|трех|тремя|третий|третья|третьем|третьего 4=четыре|четверо|четырех|четверт*
      5=пять|пятеро|пяти|пятый|пятом|пятого 6=шесть|шести|шестой|шестом|шестого 7=семь|семи 8=восемь|восьми
      9=девять|девяти 10=десять|десяти 11=одиннадцат* 12=двенадцат* 13=тринадцат* 14=четырнадцат* 15=пятнадцат*
      16=шестнадцат* 17=семнадцат* 18=восемнадцат* 19=девятнадцат* 20=двадцать|двадцати 30=тридцать|тридцати 40=сорок
      50=пятьдесят 60=шестьдесят 70=семьдесят 80=восемьдесят 90=девяносто 100=сто 200=двести 300=триста 400=четыреста
      500=пятьсот 600=шестьсот 700=семьсот 800=восемьсот 900=девятьсот 1000=тысяч*|тыс 1000000=миллион*|млн
    irregular: >-
      водит/вожу ест/ем/едят живет/живу/живут любит/люблю пьет/пью/пьет пьет/пью/пьёт учится/учусь ходит/хожу
  ar:
    beside: english
    letters: "[ء-ي]"
    words:
      me: انا وانا اني انني لي عندي لدي المستخدم
      not: لا لم لن ليس ليست لست ما مش مو مب غير بدون بلا ولا ولم وليس لم_يعد لم_تعد
      skip: >-
        هذا هذه ذلك تلك ان انه انها نحن لنا يا نعم ايضا كمان جدا كثير كثيرا دائما عاده الان حاليا فعلا حقا طبعا فقط كل
        جميع قد لقد ما_زال ما_زالت مازال مازالت لا_يزال لا_تزال لسه هنا هناك تذكر تذكروا تذكري تذكير لا_تنس* لا_تقلق*
        لا_مشكله من_فضلك رجاء شكرا مرحبا جماعه بالمناسبه للعلم يوم ايام الساعه يقع تقع يبلغ تبلغ يعقد يقام موجود
        موجوده منذ_سنوات ابدا كما كالعاده ب ل في علي الي عن مع من و ثم لكن ولكن لكنه لكنها بس لان لانه لانها لذلك عشان
        علشان بينما متي اين وين لماذا ليش كم كيف ماذا كان كانت كانوا كنت وكان وكانت سوف سيكون ستكون رح راح قريبا انت
        انتم احد حد هو هي هم فهو فهي وهو وهي الذي التي اللي له لها عنده عندها لديه لديها
      word: >-
        توقف توقفت ترك تركت اقلع بطل بطلت الغي او ام هل ربما يمكن ممكن لعل ليت يا_ريت اتمني يتمني تتمني اريد يريد تريد
        بدي بده عايز نفسي افترض لنفترض تخيل اظن اعتقد يعتقد اشك يبدو يقال يقول تقول يقولون قال قالت قالوا سمعت حسب
        اشاعه يزعم سابقا زمان تقريبا يجب لازم ينوي تنوي يخطط يفكر تفكر يحاول امزح مزحه اعرف ادري احيانا صح؟ انس انسي
        احذف امسح لو اذا ولو واذا غير_صحيح ليس_صحيحا مش_صحيح كذب خطا اخر اخري السابق القديم قبل بعد الا زوج زوجه زوجته
        زوجها زوجتي زوجي اخ اخو اخت اخي اختي والد والده ابو ابي امي ابن ابنه بنت ابني صديق* جار جاره زميل* عند عندنا
        لدينا يملك تملك املك يوجد توجد فيه فيها يسكن تسكن اسكن يعيش تعيش اعيش يقيم تقيم ولد ولدت اسم اسمه اسمها
        المفضل* متزوج* عنوان* عاصمه يفضل تفضل افضل يحب تحب احب يكره تكره اكره نباتي* حساسيه ساكن ساكنه عايش عايشه بحب
        بيحب بتحب يعمل تعمل اعمل يشتغل تشتغل اشتغل بشتغل شهريا الشهر بالشهر الشهري
    weekdays: الاثنين الثلاثاء|ثلاثاء الاربعاء|اربعاء الخميس|خميس الجمعه|جمعه السبت|سبت الاحد
    numbers: >-
      1=واحد|واحده 2=اثنان|اثنين|اثنتان 3=ثلاث|ثلاثه 4=اربع|اربعه 5=خمس|خمسه 6=ست|سته 7=سبع|سبعه 8=ثمان|ثماني|ثمانيه
      9=تسع|تسعه 10=عشر|عشره 20=عشرون|عشرين 30=ثلاثون|ثلاثين 40=اربعون|اربعين 50=خمسون|خمسين 60=ستون|ستين
      70=سبعون|سبعين 80=ثمانون|ثمانين 90=تسعون|تسعين 100=مئه|مائه 200=مئتان|مئتين 500=خمسمئه|خمسمائه 1000=الف|الاف
      2000=الفان|الفين 1000000=مليون
    beginnings: ال بال فال كال لل وال وبال ولل
    endings: ا ات ان تك تنا ته تها تي نا ه ها هم ون ي ين يه
  hi:
    beside: english
    letters: "[ऀ-ॿ]"
    words:
      me: मैं मैंने मुझे हूँ हूं उपयोगकर्ता मेरा मेरी मेरे
      not: नहीं नही न ना मत बिना
      skip: >-
        यह ये इस उस वो_जो एक ही भी तो जी हाँ हां हम हमारा हमारी हमारे हमें अब अभी आजकल हमेशा बहुत सच_में बिल्कुल
        बिलकुल सिर्फ सिर्फ़ हर सब सभी अपना अपनी अपने कि ने यहाँ वहाँ याद_रखो याद_रखना याद_रखें याद_रहे याद_दिला*
        मत_भूल* भूलना_मत चिंता_मत कोई_बात_नहीं कृपया धन्यवाद अरे यार वैसे करता करती करते कर होता होती होते रहा रही रहे
        सकता सकती सकते बजे प्रति स्थित सालों_से वाला वाली वाले में पर को से के_लिए के_साथ का की के है हैं हो और तथा
        एवं फिर लेकिन मगर परंतु क्योंकि इसलिए जबकि हालांकि कौन कब कहाँ क्यों कैसे कितना था थी थे होगा होगी होंगे जल्द
        तुम आप तू तुम्हें आपको किसी तुम्हारा तुम्हारी आपका आपकी आपके वह वो वे उसे उसने उन्हें जो उसका उसकी उसके उनका
        उनकी उनके
      word: >-
        छोड़ छोड़ा छोड़ी बंद रद्द या क्या शायद काश संभवतः चाहता चाहती चाहते चाहिए उम्मीद सपना मान_लो मान_लीजिए सोचो
        सोच* लगता लगा सुना कहते कहता कहती कहा बोला अफ़वाह अफवाह शक यकीन पहले लगभग योजना कोशिश बनना मज़ाक मजाक पता_नहीं
        कभी-कभी भूल_जाओ भूल_जाइए भूल_जा भूल_जाएं हटा* मिटा* अगर यदि बशर्ते सच_नहीं झूठ गलत ग़लत दूसरा दूसरी दूसरे
        पुराना पुरानी पुराने बाद पत्नी पति बहन भाई माँ मां पिता पापा बेटा बेटी बेटे बच्चे दोस्त बॉस पड़ोसी पास रहता
        रहती रहते जन्म नाम पसंदीदा पता राजधानी पसंद नापसंद नफ़रत नफरत शाकाहारी वीगन एलर्जी शौक महीने महीना माह मासिक
      "=रुपये": रुपये रुपए रुपया रु ₹
    weekdays: >-
      सोम|सोमवार मंगल|मंगलवार बुध|बुधवार गुरु|गुरुवार|बृहस्पतिवार शुक्र|शुक्रवार शनि|शनिवार रवि|रविवार|इतवार
    numbers: >-
      1=एक 2=दो 3=तीन 4=चार 5=पाँच|पांच 6=छह|छः 7=सात 8=आठ 9=नौ 10=दस 11=ग्यारह 12=बारह 13=तेरह 14=चौदह 15=पंद्रह
      16=सोलह 17=सत्रह 18=अठारह 19=उन्नीस 20=बीस 25=पच्चीस 30=तीस 40=चालीस 50=पचास 60=साठ 70=सत्तर 80=अस्सी 90=नब्बे
      100=सौ 1000=हज़ार|हजार 100000=लाख 10000000=करोड़
  bn:
    beside: english
    letters: "[ঀ-৿]"
    words:
      me: আমি আমাকে করি ব্যবহারকারী আমার
      not: না নয় নন নই নি নাই ছাড়া করেনি হয়নি
      not word: নেই
      skip: >-
        এই সেই ওই এটা এটি একটি একটা একজন তো ও-ই হ্যাঁ আমরা আমাদের এখন এখনও এখনো সবসময় খুব সত্যিই আসলে শুধু প্রতি
        প্রত্যেক সব সবাই নিজের যে এখানে সেখানে মনে_রাখ* মনে_রেখো মনে_করিয়ে ভুলো_না ভুলবেন_না ভুলে_যেও_না চিন্তা_নেই
        দয়া_করে ধন্যবাদ করে করেন হয় হয়ে হলো হল হচ্ছে পারে পারেন অবস্থিত হিসেবে টায় টা টি আর_কি জন্য সাথে সঙ্গে এবং
        আর তারপর কিন্তু তবে কারণ তাই যদিও কে কবে কখন কোথায় কেন কত কীভাবে ছিল ছিলেন ছিলাম করত করতো করতেন করতাম হবে
        করবে করবেন শীঘ্রই তুমি আপনি তুই কেউ কারো তোমার আপনার সে তিনি ও উনি তারা যিনি তার তাঁর ওর তাদের
      word: >-
        ছেড়ে বন্ধ বাতিল বা অথবা নাকি কি কী হয়তো হয়ত সম্ভবত বোধহয় বোধ_হয় মনে_হয় চায় চাই চান আশা ইশ স্বপ্ন ধরো
        ধরুন ধর ভাব* শুনেছি শুনলাম বলে বলল বলেছে গুজব সন্দেহ বিশ্বাস আগে একসময় প্রায় উচিত পরিকল্পনা চেষ্টা মজা
        ঠাট্টা জানি_না মাঝে_মাঝে ভুলে_যাও ভুলে_যান মুছে যদি সত্যি_নয় সত্যি_না ঠিক_নয় মিথ্যা ভুল অন্য পুরনো পুরোনো
        প্রাক্তন পরে থেকে স্ত্রী বউ স্বামী বোন ভাই মা বাবা ছেলে মেয়ে বন্ধু বস প্রতিবেশী দাদা দিদি আছে আছেন রয়েছে
        থাকে থাকেন থাকি জন্ম নাম প্রিয় ঠিকানা রাজধানী পছন্দ* ভালোবাস* অপছন্দ ঘৃণা নিরামিষ* অ্যালার্জি শখ খায় খান খাই
        মাসে মাসিক
      "=টাকা": টাকা ৳
    weekdays: >-
      সোম|সোমবার* মঙ্গল|মঙ্গলবার* বুধ|বুধবার* বৃহস্পতি|বৃহস্পতিবার* শুক্র|শুক্রবার* শনি|শনিবার* রবি|রবিবার*|রোববার*
    numbers: >-
      1=এক 2=দুই|দুটি|দুটো|দুইটা 3=তিন|তিনটি|তিনটে|তিনটা 4=চার|চারটি|চারটে 5=পাঁচ|পাঁচটি 6=ছয় 7=সাত 8=আট
      9=নয়টি|নয়টা 10=দশ 11=এগারো 12=বারো 20=বিশ|কুড়ি 30=ত্রিশ 40=চল্লিশ 50=পঞ্চাশ 60=ষাট 70=সত্তর 80=আশি 90=নব্বই
      100=একশো|শো 500=পাঁচশো 1000=হাজার 100000=লাখ 10000000=কোটি
    endings: কে গুলি গুলির গুলো গুলোর টা টার টি টিতে টির তে দের য় য়ে য়ের র রা ে েতে ের েরা
  zh:
    beside: english
    letters: "[㐀-鿿]"
    words:
      me: 我 俺 本人 用户
      not: 不 没 沒 别 別 未 无 無 非 并非 不再 从不
      skip: >-
        了 着 啊 呀 哦 啦 嘛 哈 呢 嗯 哟 就 都 也 还 還 还是 還是 才 又 很 挺 真 真的 非常 特别 最 太 超 一直 总是 已经 已經 现在 現在 目前 确实 其实 当然 仍然 依然 只 这 這 那 这个
        那个 这家 那家 一家 个 個 一个 一名 一位 位 些 每 每个 各 我们 我們 我们的 咱们 咱们的 大家 会 會 能 可以 得 地 把 请 請 记住 記住 记得 記得 提醒 一下 注意 别忘了 别忘记 不要忘记
        别担心 没问题 没关系 没事 没错 不但 不仅 对了 谢谢 你好 你知道 到时见 举行 舉行 进行 位于 自己 一起 一般 平时 当 做 钟 照常 根本 完全 再 这块 一块儿 在 于 於 给 給 对 對 跟 到 里 的
        被 由 是 为 為 和 而且 并且 然后 还有 但 但是 不过 不過 可是 所以 因为 因為 虽然 而 过 過 将 將 要 即将 以后 将来 快要 你 您 你们 有人 他 她 它 他们 她们
      word: >-
        戒 辞职 辞了 取消 停止 不干了 退出 吗 嗎 吧 么 是不是 有没有 会不会 是否 对不对 难道 或 或者 可能 也许 也許 或许 大概 好像 似乎 应该 應該 估计 恐怕 据说 據說 听说 聽說 传言 说 說 想
        希望 但愿 梦想 打算 计划 准备 考虑 假设 假装 觉得 覺得 认为 以为 猜 怀疑 相信 不信 不确定 不知道 以前 之前 曾经 曾經 曾 从前 过去 原来 原本 本来 当年 去年 差点 几乎 试 开玩笑 開玩笑
        才怪 骗你 有时 谁 什么 哪 忘掉 忘记 忘記 忘了 删 刪 如果 要是 假如 若 万一 除非 的话 的話 只要 不是真的 假的 不对 谣言 胡说 错了 其他 别的 另 旧 前任 之后 从 除了 老婆 妻子 老公 丈夫
        女朋友 男朋友 姐姐 姐 妹妹 妹 哥哥 哥 弟弟 弟 妈妈 妈 爸爸 爸 父母 儿子 女儿 孩子 朋友 同事 老板 邻居 室友 有 养 養 住 居住 出生 叫 名字 最喜欢 地址 首都 喜欢 喜歡 爱 愛 偏好 讨厌
        討厭 素食 吃素 过敏 過敏 习惯 不错 不同 无线 无锡 未来 非洲 小说 说明 重要 主要 需要 理想 考试 面试 测试 问题 经过 通过 地铁 地下 地点 场地 成都 酒吧 太原 得到 工作 上班 任职
      "=块": 块 元 块钱 ¥
    weekdays: >-
      星期一|周一|週一|礼拜一 星期二|周二|週二|礼拜二 星期三|周三|週三|礼拜三 星期四|周四|週四|礼拜四 星期五|周五|週五|礼拜五 星期六|周六|週六|礼拜六 星期日|星期天|周日|周天|週日|礼拜天
    numbers: 1=一 2=二|两|兩|俩 3=三|仨 4=四 5=五 6=六 7=七 8=八 9=九 10=十 100=百|百零 1000=千|千零 10000=万|萬|万零 100000000=亿|億
  ja:
    beside: english
    letters: "[぀-ヿ㐀-鿿]"
    filler: "(?<=[^\\s\\u3041-\\u309f])(?:[はがをにでともへ]|[\\u3041-\\u309f]+?(?=[はがを]|[^\\u3041-\\u309f]|$))|[はがを]|[おご](?=[\\u3400-\\u9fff]) |[だよねなわにでともー]+(?![\\u3041-\\u30ff])(?<![\\u30a1-\\u30fa]ー)|(?<![\\u3041-\\u309f])[\\u3041-\\u309f](?![\\u3041-\\u309f])"
    words:
      me: 私 わたし 僕 ぼく 俺 おれ あたし ユーザー
      not: ない ません なかった ませんでした なく いいえ 無い ませんから
      skip: >-
        さん ちゃん くん 様 この その あの これ それ もう まだ いつも 今 現在 今も 毎 毎週 本当に ほんとに 実は とても すごく 全然 全く ちなみに やっぱり もちろん ちゃんと ずっと うち 私たち 我々
        みんな 皆さん 覚えて* 覚えておいて 忘れないで 忘れずに リマインド リマインダー 念のため ください お願い ありがとう ありがとうございます すみません ごめん はい うん 心配しないで 問題ない 間違いない
        として について している してる する です ます だよ だね である ている てる でいる でる ある 行われ 開催 自分 笑 なんだ あり の そして それから けど けれど ですが ますが だが でも、 しかし
        から ので だから ますから ですから でした だった ていた でいた てた でた ていました でいました てました 予定 いつか 将来 あなた 君 お前 誰か 彼 彼女
      word: >-
        やめ 辞め 止め 中止 卒業 ですか ますか ませんか のか かな かしら っけ でしょう だろう かも たぶん 多分 おそらく らしい そうだ そうです みたい ようだ ようです はず って聞 聞いた 聞きました 噂
        言っ 思 たい たがっ ほしい 欲しい つもり 夢 仮に 想像 疑 信じ 以前 昔 かつて 前は 去年 まで 冗談 なんてね 知らない わからない 分からない かどうか または 時々 べき 誰 どこ いいな いいのに
        忘れて 消して 削除 もし たら なら れば としたら 場合 嘘 うそ ウソ 間違い 違う 違います デマ わけではない わけじゃない 他 別 元 旧 妻 奥さん 夫 旦那 彼氏 姉 妹 兄 弟 母 父 両親 息子 娘
        子供 友達 友人 同僚 上司 持っ 飼っ 住 生まれ 出身 名前 住所 首都 勤め 好き 大好き 好み 嫌い 苦手 趣味 ベジタリアン ヴィーガン ビーガン アレルギー 元気 特別 在住 働 勤務
      "=円": 円 ¥
    weekdays: >-
      (月)|月曜日|月曜 (火)|火曜日|火曜 (水)|水曜日|水曜 (木)|木曜日|木曜 (金)|金曜日|金曜 (土)|土曜日|土曜 (日)|日曜日|日曜
    numbers: 1=一|ひとつ 2=二|ふたつ 3=三|みっつ 4=四 5=五 6=六 7=七 8=八 9=九 10=十 100=百 1000=千 10000=万 100000000=億
  ko:
    beside: english
    letters: "[가-힣]"
    words:
      me: 나 나는 난 내가 나도 저 저는 전 제가 저도 사용자* 내 제 나의 저의
      not: 안 못 않* 않았* 아니* 아니었* 아닙니다 아닌* 아냐
      not word: 없* 없었*
      skip: >-
        이 그 우리 우리는 우리의 저희 지금 현재 요즘 아직 아직도 여전히 항상 늘 매주 매 정말 진짜 너무 아주 많이 잘 또 다 모두 전혀 절대 원래 이미 이제 더 이상 더는 참고로 참 네 응 예 씨
        씨는 씨가 님 님은 기억해* 기억하* 잊지_마* 잊지_말* 걱정_마* 알림 리마인드 제발 감사합니다 고마워* 주세요 줘 여기 거기 거 것 수 해요 한다 합니다 해 하고 열린다 열려요 열립니다 봐요
        봬요 은 는 가 을 를 에 에서 의 도 로 으로 이다 입니다 이에요 예요 이야 야 그리고 및 하지만 그런데 근데 그래서 그러나 그러니까 왜냐하면 였어요 였다 이었다 했어요 했다 했어 예정* 거예요
        거야 겁니다 곧 언젠가 너 너는 네가 당신* 누구* 그는 그녀* 걔* 그분*
      word: >-
        있었* 그만* 끊었* 취소* 관뒀* 또는 혹시 아마 아마도 어쩌면 설마 같아* 같다 같은데 같습니다 듯* 싶* 원해* 원한다 바라* 바란다 좋겠* 꿈* 가정* 상상* 생각* 의심* 믿* 들었*
        소문* 말했* 한대* 하던데 예전* 옛날* 전에 전에는 한때 작년* 거의 계획* 농담* 장난* 모르* 몰라* 가끔 누가 어디* 맞나* 맞죠? 잊어* 지워* 삭제* 만약* 만일 사실이_아니* 거짓*
        틀렸* 헛소문* 다른 옛 이전 후에 아내* 남편* 여자친구* 남자친구* 언니* 누나* 오빠* 형 형은 형이 동생* 여동생* 남동생* 엄마* 어머니* 아빠* 아버지* 부모* 아들* 딸 딸은 딸이
        친구* 동료* 상사* 있* 산다 살아* 살고 삽니다 사는 태어* 이름* 주소* 수도* 좋아* 선호* 싫어* 취미* 채식* 비건* 알레르기* 사니까 사는데 살지 살았* 살잖아* 살거든*
      "=원": 원 원이* 원입* 원씩 ₩
    weekdays: >-
      (월)|월욜|월요일* (화)|화욜|화요일* (수)|수욜|수요일* (목)|목욜|목요일* (금)|금욜|금요일* (토)|토욜|토요일* (일)|일욜|일요일*
    numbers: >-
      1=한|하나 2=두|둘 3=세|셋 4=넷 5=다섯 6=여섯 7=일곱 8=여덟 9=아홉 10=열 11=열한 12=열두 20=스물|스무 30=서른 40=마흔 50=쉰 60=예순 70=일흔 80=여든
      90=아흔 100=백 1000=천 10000=만
    endings: >-
      가 게 겠 고 과 기 까 까지 께 나 나요 냐 는 는가 는다 는데 니 님 다 던 도 됐 됐다 되는 되다 되어 되었나 되었는가 되었다 된 된다 들 라고 라는 란 랑 로 를 만 며 면 면서 별 보다 부터
      서 세요 습니다 씨 아 아요 았 았다 았어 야 어 어요 었 었다 었어 에 에게 에서 였 였다 였지 예요 와 요 으로 으며 으면 은 을 의 이 이고 이나 이다 이라고 이라는 이란 이랑 이며 이야 이었다
      이에요 이자 이지 인 인가 인가요 일까 입니까 입니다 있 있는 있다 자 적 죠 지 지만 처럼 하고 하기 하나 하는 하는가 하다 하며 하여 하였다 한 한다 한테 할 합니다 해 해요 했 했나 했는가 했다
      했어 했어요
    irregular: 다니/다닌다/다녀/다녀요 마시/마신다/마셔/마셔요/마십니다 살/산다/삽니다/사는
  th:
    beside: english
    letters: "[ก-ฮ]"
    words:
      me: ฉัน ผม ดิฉัน หนู ชั้นเอง กู ผู้ใช้
      not: ไม่ ไม่ได้ ไม่ใช่ ไม่เคย มิได้ อย่า
      skip: >-
        ครับ ค่ะ คะ ค่า นะ จ้า จ้ะ จ๊ะ เลย ก็ แล้ว ด้วย ยัง ยังคง อยู่ ที่ นี้ นั้น นี่ ว่า มาก จริง จริงๆ ๆ ทุก เสมอ
        ตอนนี้ ปัจจุบัน ปกติ แค่ เรา พวกเรา ของเรา ได้ กัน คุณ พี่ น้อง ตัว ละ ต่อ จำไว้ โปรดจำไว้ จำไว้ว่า อย่าลืม
        เตือน ช่วย โปรด กรุณา ขอบคุณ ไม่ต้องห่วง ไม่เป็นไร เจอกัน ทุกคน เอง จัด เวลา ตั้งอยู่ เหมือนเดิม อีก การ ซึ่ง
        ไง แหละ ใน บน กับ ให้ ตอน สำหรับ ของ โดย ถูก เป็น คือ และ แล้วก็ แต่ เพราะ ดังนั้น ส่วน จะ กำลังจะ เธอ นาย เขา
        เค้า
      word: >-
        เลิก ยกเลิก ลาออก หรือ ไหม มั้ย มั๊ย เหรอ หรอ รึเปล่า หรือเปล่า ใช่ไหม อาจ อาจจะ คง คงจะ น่าจะ มั้ง บางที
        เหมือนจะ ดูเหมือน อยาก หวัง ฝัน สมมติ สมมุติ คิดว่า นึกว่า สงสัย เชื่อ ได้ยิน เขาว่า ข่าวลือ บอกว่า เห็นว่า
        เคย เมื่อก่อน แต่ก่อน สมัยก่อน เกือบ ควร วางแผน พยายาม ล้อเล่น ไม่รู้ ไม่แน่ใจ ใคร อะไร ที่ไหน ลืม ลบ ถ้า หาก
        ถ้าหาก เว้นแต่ ไม่จริง โกหก ผิด อื่น เก่า ก่อน หลัง จาก ภรรยา เมีย สามี แฟน พี่สาว พี่ชาย น้องสาว น้องชาย แม่
        พ่อ ลูก ลูกสาว ลูกชาย เพื่อน หัวหน้า มี ราคา เลี้ยง อาศัย เกิด ชื่อ ที่อยู่ เมืองหลวง ชอบ รัก เกลียด โปรดปราน
        มังสวิรัติ วีแกน แพ้ งานอดิเรก ค่าเช่า ค่าไฟ ค่าน้ำ ค่าสมาชิก ว่าง ว่าย ลูกค้า แม่น้ำ กันยายน แต่ง ละคร ภูเขา
        ต่อย คุณภาพ ยังไง
      "=บาท": บาท ฿
    weekdays: >-
      จันทร์|วันจันทร์ อังคาร|วันอังคาร พุธ|วันพุธ พฤหัส|วันพฤหัสบดี|วันพฤหัส ศุกร์|วันศุกร์ เสาร์|วันเสาร์
      อาทิตย์|วันอาทิตย์
    numbers: >-
      1=หนึ่ง|เอ็ด 2=สอง 3=สาม 4=สี่ 5=ห้า 6=หก 7=เจ็ด 8=แปด 9=เก้า 10=สิบ 20=ยี่สิบ 100=ร้อย 1000=พัน 10000=หมื่น
      100000=แสน 1000000=ล้าน
months: >-
  january|января|январь|enero|janvier|janeiro|januari|januar|जनवरी|gennaio|ocak|stycznia|styczeń|يناير|জানুয়ারি|มกราคม|كانون_الثاني|январе|styczniu|ocakta|জানুয়ারি*
  february|февраля|февраль|febrero|février|fevereiro|februari|februar|फ़रवरी|febbraio|şubat|lutego|luty|فبراير|ফেব্রুয়ারি|กุมภาพันธ์|شباط|феврале|lutym|şubatta|ফেব্রুয়ারি*|फरवरी
  march|марта|март|marzo|mars|março|maret|märz|मार्च|mart|marca|marzec|maart|مارس|মার্চ|มีนาคม|آذار|марте|marcu|martta|মার্চে*
  april|апреля|апрель|abril|avril|अप्रैल|aprile|nisan|kwietnia|kwiecień|أبريل|এপ্রিল|เมษายน|نيسان|апреле|kwietniu|nisanda|এপ্রিলে*
  may|мая|май|mayo|mai|maio|mei|मई|maggio|mayıs|maja|maj|مايو|মে|พฤษภาคม|أيار|мае|maju|mayısta
  june|июня|июнь|junio|juin|junho|juni|जून|giugno|haziran|czerwca|czerwiec|يونيو|জুন|มิถุนายน|حزيران|июне|czerwcu|haziranda|জুনে*
  july|июля|июль|julio|juillet|julho|juli|जुलाई|luglio|temmuz|lipca|lipiec|يوليو|জুলাই|กรกฎาคม|تموز|июле|lipcu|temmuzda|জুলাই*
  august|августа|август|agosto|août|agustus|अगस्त|ağustos|sierpnia|sierpień|augustus|أغسطس|আগস্ট|สิงหาคม|آب|августе|sierpniu|ağustosta|আগস্টে*
  september|сентября|сентябрь|septiembre|septembre|setembro|सितंबर|settembre|eylül|września|wrzesień|سبتمبر|সেপ্টেম্বর|กันยายน|أيلول|сентябре|wrześniu|eylülde|সেপ্টেম্বরে*|सितम्बर
  october|октября|октябрь|octubre|octobre|outubro|oktober|अक्टूबर|ottobre|ekim|października|październik|أكتوبر|অক্টোবর|ตุลาคม|تشرين_الأول|октябре|październiku|ekimde|অক্টোবরে*|अक्तूबर
  november|ноября|ноябрь|noviembre|novembre|novembro|नवंबर|kasım|listopada|listopad|نوفمبر|নভেম্বর|พฤศจิกายน|تشرين_الثاني|ноябре|listopadzie|kasımda|নভেম্বরে*|नवम्बर
  december|декабря|декабрь|diciembre|décembre|dezembro|desember|dezember|दिसंबर|dicembre|aralık|grudnia|grudzień|ديسمبر|ডিসেম্বর|ธันวาคม|كانون_الأول|декабре|grudniu|aralıkta|ডিসেম্বরে*|दिसम्बर
short_months: >-
  jan|янв|ene|janv|ม.ค feb|февр|févr|fev|lut|ก.พ|фев mar|мар|mrt|มี.ค apr|апр|abr|avr|kwi|เม.ย พ.ค
  jun|июн|giu|cze|มิ.ย jul|июл|juil|lug|ก.ค aug|авг|agu|ส.ค sep|сент|sept|wrz|ก.ย|сен oct|окт|okt|ott|paź|ต.ค
  nov|нояб|พ.ย|ноя dec|дек|dic|déc|gru|ธ.ค
before_period: >-
  in since during until by from last next this early late mid в с до en desde depuis em im seit nel dal a w od sinds
  bulan tahun sejak في عام سنة شهر منذ ปี เดือน พ.ศ. ค.ศ. year año année ano jahr anno jaar
after_period: 年 년* год* г roku yıl* ayı* ayında 'da 'de 'ta 'te में সাল* মাস*
# The words after which a date in brackets is a pin, and the phrases in which they mean something else.
relative:
  day: >-
    day_before_yesterday позавчера anteayer antier antes_de_ayer avant-hier anteontem kemarin_lusa vorgestern
    l'altro_ieri altroieri evvelsi_gün przedwczoraj eergisteren اول_امس গত_পরশু 前天 一昨日 おととい 그저께* 그제 เมื่อวานซืน
    yesterday last_night вчера ayer anoche hier_soir hier_matin ontem kemarin gestern ieri dün wczoraj gisteren
    gisteravond امس البارحه গতকাল 昨天 昨晚 昨日 어제* เมื่อวานนี้ เมื่อวาน today tonight this_morning this_afternoon
    this_evening сегодня hoy esta_noche esta_mañana aujourd'hui ce_soir hoje hari_ini malam_ini heute heute_morgen आज
    oggi stasera bugün bu_akşam dziś dzisiaj vandaag vanavond اليوم আজ আজকে 今天 今晚 今日 本日 今夜 오늘 오늘은 วันนี้ คืนนี้
    tomorrow завтра mañana demain amanhã besok morgen domani yarin jutro غدا غدًا غداً আগামীকাল 明天 明晚 明日 あした 내일 내일은
    내일까지 내일부터 พรุ่งนี้ day_after_tomorrow послезавтра pasado_mañana après-demain depois_de_amanhã lusa besok_lusa
    übermorgen dopodomani öbür_gün yarindan_sonra pojutrze overmorgen بعد_غد আগামী_পরশু 后天 後天 明後日 あさって 모레 내일모레 내일_모레
    มะรืนนี้ มะรืน
  none: >-
    la_mañana una_mañana cada_mañana media_mañana de_mañana hoy_en_día hoy_día hoje_em_dia al_giorno_d'oggi
    guten_morgen am_morgen jeden_morgen der_morgen den_morgen einen_morgen frühen_morgen nächsten_morgen goede_morgen
    de_morgen elke_morgen iedere_morgen vandaag_de_dag usa_today आज_कल في_اليوم طوال_اليوم نفس_اليوم اليوم_التالي
    اليوم_الاول 大后天 大前天 后天性 後天性 後天的 明日香 今日子 今日头条 如今 以前 之前 目前 提前 以后 之后 然后 说明 证明 聪明 説明

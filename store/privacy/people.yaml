# Spaces part the entries, `_` is a space inside one, and a final `*` stands for any ending. The longest phrase wins,
# so `plain` shields harmless uses. A leading `!` marks what is said of one person only, and so implies a person.
#
# People
#   user        the author
#   pronoun     he or she
#   kin         always somebody's relative
#   relation    somebody's, beside an owner; otherwise like a role
#   role        one person, as the subject
#   title       stands before a person's name
#   life        private without being sensitive
#   clause      a new subject may follow
#   generic     makes a sentence speak of anyone at all; so does a `rule`
#   does        what people do, and things do not; a `group` may
#   has         before a `health` word, implies a person
#   opener      at the start of a fact, shows that its subject was left out
#   duty        what an office does, whoever holds it
# Proper nouns
#   agent       a person is likely after it
#   article, in, naming, named_place    a thing or a place is likely after it
#   place       ends the name of a place or an organisation
#   serves      is said of things
#   thing, time no person, whatever the capitals
# Secrets
#   password; a `code` with a `lock` or a number; a `valuable` with where it is `kept`
any:
  password: pin pin_code pincode password passwd pw pwd
  lock: wifi wi-fi wlan
  named_place: st saint san santa são sankt
en:
  does: >-
    brings drives teaches sings owns wants thinks knows says said speaks eats drinks wears studies works coaches manages
    organises organizes chairs leads plays cooks bakes volunteers missed lost won joined quit left moved bought sold
    broke forgot told asked agreed refused offered complained apologised has_two has_three has_a_dog has_a_cat has_the
    is_away is_leaving is_moving is_bringing is_our is_getting
  opener: lives works working studying moving available unavailable not_available away birthday age aged born speaks
  group: members staff management everyone reception security people
  user: user
  pronoun: he she him his her hers himself herself hes shes
  kin: >-
    wife husband girlfriend boyfriend fiance fiancé fiancee fiancée spouse mother mum mom father dad son daughter sister
    brother aunt auntie uncle niece nephew cousin grandma grandmother granny grandpa grandfather grandad grandson
    granddaughter stepson stepdaughter ex-wife ex-husband widow roommate flatmate housemate
  relation: partner friend baby child kid kids children parents sons daughters sisters brothers siblings twins boss colleague coworker neighbour neighbor ex toddler
  role: >-
    intern trainee apprentice manager director ceo cto cfo founder owner landlord landlady tenant caretaker janitor cleaner
    receptionist secretary treasurer president chairman chairwoman captain coach trainer instructor teacher headteacher
    principal tutor conductor accompanist pianist organist soloist soprano alto tenor leader team_lead tech_lead officer
    guildmaster guild_master healer engineer developer designer analyst accountant assistant supervisor employee
    contractor new_hire newcomer volunteer student pupil member player junior guy girl boy man woman lady gentleman bloke person
    couple family new_starter head_of lead warden chef keeper goalkeeper bass tank
    nanny babysitter doctor nurse vicar priest driver resident moderator organiser organizer someone somebody one_of_the one_of_our
  title: mr mrs ms miss dr prof professor sir madam
  generic: >-
    each every any all no anyone anybody everyone everybody whoever nobody members people players students staff
    employees residents tenants guests visitors volunteers children kids parents siblings those your if
  rule: must should may shall has_to have_to required mandatory allowed needs_to is_responsible
  duty: >-
    approves collects signs sends sets chooses picks decides reviews handles keeps takes chairs organises organizes books
    assigns locks checks posts announces distributes maintains comes cleans empties leads runs is_elected rotates changes gets
  has: has had got having
  is: is was is_called is_named
  verb: >-
    is was has had does did will would can could cannot can't won't isn't wasn't hasn't doesn't didn't went got took made
    said told left lost won met gave bought sold broke fell felt found ran came saw wrote thought kept brought sent
    began became drove knows thinks says wants needs plays speaks holds owns drives teaches sings also never always just still now often usually
  plural: are were have do aren't don't start begin take go run meet cost need get stay expire happen include use
  serves: >-
    shows handles_the_logs monitors syncs supports requires contains includes is_sold is_kept is_stored is_made is_done is_sent
    is_collected is_delivered is_reset is_updated is_built is_tracked is_configured is_required is_optional is_mandatory is_played
    closed opens closes costs shuts is_open is_closed is_hosted is_deployed is_held is_used is_served is_provided is_installed
    is_located is_down is_cancelled is_canceled is_included is_available_on is_scheduled takes_place runs_on runs_every
    starts_at begins_at ends_at resets expires lasts ships stores hosts builds_the deploys is_on_mon* is_on_tue* is_on_wed*
    is_on_thu* is_on_fri* is_on_sat* is_on_sun* is_every is_free_after is_free_for is_banned_in is_not_allowed
  article: the a an our this these each every its their your
  in: at in on near into inside via through using outside opposite behind
  prep: to for with by from of about as after before during upstairs downstairs next_door
  and: and or
  clause: says said thinks heard that because but when since and who
  agent: to by with ask contact from tell thank depends_on relies_on rely_on waiting_on counting_on crush_on cheating_on angry_at mad_at
  naming: leave_from leaves_from start_from starts_from ordered_from managed_with trip_is_to migrating_from migrating_to migrated_from migrated_to hosted_by provided_by supplied_by built_with made_with powered_by sponsored_by trip_to travel_to traveled_to travelled_to city_of playing reading tours visits called named codenamed uses use used runs run titled plays sings sing singing performs perform performing
  named_place: mount lake fort port project room team operation version hotel cafe café
  place: >-
    street road lane avenue drive square park hall centre center church chapel cathedral school college university academy
    library station hospital hotel cafe café pub arms inn bar gym club house building tower room court field gardens bridge
    market theatre theater arena stadium bank council ltd inc gmbh company group trust foundation society studio office
    properties estates management systems labs software bros zoo museum pool woods farm manor
    bakery beach hill valley river lake island forest castle cup league festival day primary plumbing services cloud
  time: >-
    january february march april may june july august september october november december jan feb sept oct nov dec
    christmas easter halloween ramadan eid diwali thanksgiving advent lent
  thing: hr qa ci cd pr ui ux db tv ac uk us eu ai pm am yoga pilates karate judo tennis rugby cricket chess lunch brunch breakfast dinner tea coffee milk rubbish trash garbage alcohol homework choir pe prod loot gear food laundry payroll
  life: >-
    !lives_in !lives_with !lives_alone !likes !loves !hates !dislikes !prefers !enjoys !married !divorc* !is_engaged !dating
    !is_single !broke_up !was_born !born_in !born_on !birthday_is !years_old !vegetarian_since !is_vegetarian !is_a_vegetarian !is_vegan !is_gay !lesbian
    !is_bisexual !is_trans !came_out_as !is_muslim !is_jewish !is_catholic !arrested !convicted !in_prison !died !passed_away
    !house_is_empty !is_empty_all !is_empty_until !on_holiday !on_vacation !an_affair !is_afraid !voted_for !grew_up !graduated !expecting_a_baby !under_investigation !split_up !was_expelled !was_suspended !bullied
  contact: phone_number mobile_number email_address
  address: "!lives_at !lives_on !home_address address"
  health: >-
    injur* !injured !diagnosed diagnos* !pregnant pregnan* !miscarriage !is_allergic !allergic_to allerg* !is_ill !is_sick !is_unwell ill sick illness
    cancer diabet* asthma* epilep* depress* anxiety adhd autis* dyslex* bipolar dementia hiv covid flu migraine* surgery
    !in_hospital !hospitalised !hospitalized therapy therapist medication insulin !antidepressant* ringworm !nits !head_lice !chemo* !rehab !ivf
    disabilit* !suffers !recovering_from !sprained concussion stroke heart_attack blood_group blood_type !off_sick
    !on_sick_leave !burnout !has_cancer !has_diabetes !has_asthma !has_adhd !has_covid !tested_positive broken_leg broken_arm coeliac celiac intoleran*
  money: >-
    salary wage wages income !earns !owes !in_debt debt debts loan mortgage !bankrupt* savings inherit* !afford !behind_on
    !in_arrears has_paid hasn't_paid not_paid unpaid bonus pay_rise a_raise pension bank_account !evicted borrowed_money
  employment: >-
    !fired !sacked !laid_off !layoffs !redundant !redundancies !being_let_go !resign* !quitting !unemployed !promoted_to
    !being_promoted !demoted !on_probation !interviewing !job_offer !works_at !works_as works_for job employer
    !leaving_the_company !retiring !on_maternity_leave !on_paternity_leave performance_review !performance_improvement !written_warning disciplinary dismissed
  password: left_unlocked never_locked never_locks passcode passphrase login_is credentials_are
  code: code codes combination combo
  lock: door gate alarm lock padlock lockbox keypad keybox key_box key_safe safe locker entry access entrance garage shed unlock*
  valuable: float petty_cash key keys keycard fob cash cashbox cash_box money jewellery jewelry valuables passport passports takings the_safe
  kept: >-
    under underneath beneath behind inside hidden hides hide stashed kept keeps stored is_in are_in is_on is_at are_at are_on
    key_in key_on key_at keys_in keys_on cash_in money_in hangs hang lives_in_the live_in sits left_in left_on taped on_top_of above goes_in
  plain: >-
    he_or_she his_or_her him_or_her he/she his/her dress_code code_of_conduct code_review code_reviews code_freeze source_code qr_code post_code zip_code area_code
    password_manager password_reset password_resets key_of primary_key foreign_key key_dates key_change in_cash cash_only
    by_cash first_aid mother_tongue sister_club sister_company mother's_day father's_day father_christmas raid_boss final_boss
es:
  does: lleva dirige enseña canta cobra conduce organiza entrena quiere dijo dejó perdió cuida toca
  user: usuario usuaria
  pronoun: él ella
  kin: esposa esposo marido novia novio madre mamá padre papá hija hijo hermana hermano tía tío abuela abuelo prima primo suegr* sobrin* su_mujer mi_mujer mujer_de
  relation: pareja amigo amiga jefe jefa vecino vecina compañero compañera hijos niño niña bebé
  role: becario becaria entrenador entrenadora profesor profesora profe maestra maestro director directora tesorero tesorera presidente presidenta portero conserje empleado empleada gerente secretaria chico chica señor señora alguien
  title: sr sra don doña
  generic: cada todo toda todos todas cualquier quien si
  rule: debe deben tiene_que tienen_que hay_que obligatori* prohibido
  is: es era se_llama
  verb: es está tiene fue ha va lleva
  serves: abre cierra cuesta empieza
  article: el la los las un una del al nuestro nuestra
  in: en desde
  prep: de del con para por a
  and: y o
  naming: llama usa usamos
  named_place: calle avenida plaza parque colegio sala iglesia centro polideportivo
  life: "!vive_en !vive_con !le_gusta* !prefiere !odia !casad* !divorci* !cumpleaños_de !nació !es_vegetarian* !es_vegan* !es_gay !murió !falleci*"
  health: "!embarazada !enfermo !enferma !lesionad* lesión !alérgico !alérgica alergia cáncer diabetes !diagnostic* !depresión ansiedad !de_baja !operaron medicación terapia"
  money: sueldo salario deuda* !gana_al !debe_dinero !le_debe hipoteca préstamo !no_ha_pagado
  employment: "!despedid* !despedir* !despido* !en_paro !dimit* !renunci* trabaja"
  password: contraseña clave_del clave_de
  code: código combinación clave
  lock: puerta portal alarma candado caja_fuerte acceso
  valuable: llave llaves dinero efectivo joyas
  kept: debajo bajo detrás dentro escondid* guarda guardan guardad* está_en están_en
  plain: el en_efectivo código_postal padres
fr:
  does: dirige enseigne chante gère conduit organise entraîne veut joue apporte
  user: utilisateur utilisatrice
  pronoun: elle il
  kin: épouse mari copine copain mère maman père papa fils sœur soeur frère tante oncle grand-mère grand-père sa_femme ma_femme femme_de sa_fille ma_fille fille_de
  relation: ami amie voisin voisine collègue patron patronne enfant bébé
  role: stagiaire entraîneur professeur prof maîtresse directeur directrice trésorier trésorière président présidente gardien gardienne concierge chef salarié employé secrétaire quelqu'un
  title: mme monsieur madame
  generic: chaque tout toute tous toutes si
  rule: doit doivent il_faut obligatoire* interdit
  is: est s'appelle
  verb: est a était va
  serves: ouvre ferme coûte commence a_lieu
  article: le la les l un une du au aux notre
  in: dans en sur
  prep: de à avec pour par chez
  and: et ou
  naming: appelle utilise utilisons
  named_place: rue avenue place parc salle école église gymnase sainte
  life: "!habite !vit_à !aime !adore !préfère !déteste !marié* !divorc* !est_né* !est_végétarien* !décédé*"
  health: "!enceinte !est_malade !blessé* !est_allergique allergi* cancer diabèt* !diagnostiqué* !dépression !arrêt_maladie !hospitalisé* !opéré* traitement"
  money: salaire dette* !gagne_par !endetté* prêt_immobilier !n'a_pas_payé
  employment: "!licencié !licenciée !licenciement* !viré* !au_chômage !démission* travaille"
  password: mot_de_passe digicode mdp
  code: code combinaison
  lock: porte portail alarme cadenas coffre entrée accès immeuble
  valuable: clé clés clef clefs argent caisse bijoux
  kept: sous derrière caché* rangé* est_dans sont_dans se_trouve*
  plain: il_faut il_y_a il_est_interdit il_est_possible il_n'y_a s'il code_postal
pt:
  does: cuida dirige ensina canta organiza treina quer disse perdeu toca
  user: usuário usuária utilizador
  pronoun: ele ela dele dela
  kin: esposa marido namorada namorado mãe pai filha filho irmã irmão tia tio avó avô sogr* mulher_do
  relation: amigo amiga chefe vizinho vizinha colega filhos bebê
  role: estagiário estagiária treinador treinadora professor professora diretor diretora tesoureiro tesoureira presidente porteiro zelador síndico síndica funcionário funcionária gerente alguém
  title: sr sra dona
  generic: cada todo toda todos todas qualquer quem
  rule: deve devem tem_que obrigatóri* proibido
  is: é
  verb: é está tem foi vai
  serves: abre fecha custa começa
  article: o a os as um uma do da ao nosso nossa
  in: em no na
  prep: de com para por
  and: e ou
  naming: chama usa usamos
  named_place: rua avenida praça parque escola sala igreja
  life: "!mora !gosta_de !prefere !odeia !casad* !divorci* !nasceu !é_vegetarian* !é_vegan* !morreu !faleceu"
  health: "!grávida !está_doente !lesionad* lesão !alérgico !alérgica alergia câncer cancro diabetes !diagnosticad* !depressão !internad* cirurgia remédio*"
  money: salário dívida* !endividad* !devendo empréstimo !não_pagou
  employment: "!demitid* !despedid* !demissão !desempregad* trabalha"
  password: senha palavra-passe
  code: código combinação
  lock: porta portão alarme cadeado cofre acesso
  valuable: chave chaves dinheiro joias
  kept: debaixo embaixo atrás dentro escondid* guardad* fica_n* ficam_n* está_no está_na
  plain: em_dinheiro código_postal
de:
  does: kann möchte leitet unterrichtet singt verwaltet fährt organisiert trainiert will bringt kümmert zieht spielt
  user: nutzer benutzer nutzerin
  pronoun: er ihm ihn
  kin: ehefrau ehemann mutter mama vater papa tochter sohn schwester bruder tante onkel oma opa seine_frau meine_frau frau_von ihr_mann mein_mann mann_von
  relation: freund freundin chef chefin nachbar nachbarin kollege kollegin kind baby frau mann
  role: praktikant praktikantin azubi trainer trainerin lehrer lehrerin chorleiter chorleiterin hausmeister kassenwart kassenwartin vorsitzende mitarbeiterin vermieter vermieterin geschäftsführer jemand sie_ist sie_hat
  title: herr herrn
  generic: jede jeder jedes alle wer man wenn
  rule: muss müssen soll sollen darf dürfen pflicht verboten
  is: ist heißt
  verb: ist hat war wird
  serves: öffnet schließt kostet beginnt findet läuft
  article: der die das den dem des ein eine einen einem einer unser* zum zur vom beim kein* jede*
  in: in im am ins auf
  prep: mit für von bei an zu nach
  and: und oder
  naming: heißt nutzen nutzt
  life: "!wohnt !lebt_in !mag !liebt !hasst !bevorzugt !verheiratet !geschieden !scheidung !scheiden !geboren !vegetarier* !veganer !veganerin !gestorben"
  health: "!schwanger !ist_krank !krankgeschrieben !verletzt !allergisch allergie krebs diabetes !depression* diagnose !im_krankenhaus !operiert therapie medikament* !burnout"
  money: gehalt schulden !verdient !schuldet kredit !pleite !nicht_bezahlt
  employment: "!gekündigt !entlassen !arbeitslos !abmahnung !gefeuert arbeitet"
  password: passwort kennwort wlan-passwort türcode zugangscode alarmcode torcode geheimzahl
  code: code kombination zahlencode
  lock: tür* haustür tor alarmanlage schloss zahlenschloss tresor schlüsselkasten
  valuable: schlüssel ersatzschlüssel zweitschlüssel hausschlüssel kellerschlüssel bargeld kasse geldkassette schmuck
  kept: unter hinter versteckt liegt liegen hängt aufbewahrt ist_im steht_im
it:
  does: dirige insegna canta gestisce guida organizza allena vuole suona
  user: utente
  pronoun: lui lei
  kin: moglie marito fidanzat* madre mamma padre papà figlia figlio sorella fratello zia zio nonna nonno
  relation: amico amica capo vicina collega figli bambino bambina
  role: stagista tirocinante allenatore allenatrice insegnante maestra maestro direttore direttrice tesoriere presidente portiere custode segretaria qualcuno
  title: signor signora dott
  generic: ogni tutti tutte chi se
  rule: deve devono bisogna obbligatori* vietato
  is: è
  verb: è ha era sta
  serves: apre chiude costa inizia
  article: il lo la l i gli le un una del della al alla dal nostro nostra
  in: in nel nella su sul
  prep: di a con per da
  and: e o
  naming: chiama usa usiamo
  named_place: via piazza parco scuola sala chiesa palestra
  life: "!abita !vive_a !gli_piace !le_piace !preferisce !odia !sposat* !divorzi* !è_nat* !è_vegetarian* !è_vegan* !è_mort*"
  health: "!incinta !malato !malata !infortunat* !allergico !allergica allergia cancro tumore diabete !depressione diagnosi !ricoverat* terapia"
  money: stipendio debit* !guadagna mutuo prestito !non_ha_pagato
  employment: "!licenzia* !disoccupat* !dimission* lavora"
  code: codice combinazione
  lock: porta portone cancello allarme lucchetto cassaforte accesso
  valuable: chiave chiavi soldi contanti gioielli
  kept: sotto dietro dentro nascost* è_nel* sono_nel* si_trova*
  plain: in_contanti
nl:
  does: leidt zingt beheert rijdt organiseert traint wil regelt speelt verhuist
  user: gebruiker
  pronoun: hij hem haar zij_is zij_heeft ze_is ze_heeft
  kin: echtgenoot echtgenote moeder vader dochter zoon zus broer tante oom oma opa zijn_vrouw mijn_vrouw vrouw_van man_van
  relation: vriend vriendin baas buurman buurvrouw collega kind baby
  role: stagiair stagiaire trainer leraar juf meester dirigent penningmeester voorzitter conciërge medewerker iemand
  title: meneer mevrouw
  generic: elke elk ieder iedere iedereen alle wie als
  rule: moet moeten mag mogen verplicht verboden
  is: is heet
  verb: is heeft was wordt
  serves: opent sluit kost begint draait
  article: de het een ons onze
  in: in op
  prep: van met voor bij aan naar
  and: en of
  naming: heet gebruiken gebruikt
  life: "!woont !houdt_van !haat !getrouwd !is_gescheiden !gaat_scheiden !geboren !vegetariër !overleden"
  health: "!zwanger !is_ziek !geblesseerd !allergisch allergie kanker diabetes !depressie* diagnose !overspannen !burn-out !geopereerd therapie"
  money: salaris schuld schulden !verdient hypotheek lening !niet_betaald
  employment: "!ontslag* !werkloos werkt"
  password: wachtwoord wifi-wachtwoord deurcode toegangscode alarmcode
  code: code combinatie
  lock: deur voordeur hek poort alarm slot kluis
  valuable: sleutel sleutels reservesleutel geld kas sieraden
  kept: onder achter verstopt ligt liggen hangt bewaard zit_in
pl:
  does: prowadzi uczy śpiewa zbiera jeździ organizuje trenuje chce gra zajmuje_się odchodzi przeprowadza_się
  group: klub zespół chór firma szkoła drużyna grupa biuro
  user: użytkownik*
  pronoun: on ona jego jej
  kin: żona żony mąż męża matka mama ojciec tata córka córki syn syna siostra brat ciocia wujek babcia dziadek
  relation: dziewczyna chłopak przyjaciel szef szefowa sąsiad sąsiadka kolega koleżanka dziecko
  role: stażysta stażystka trener trenerka nauczyciel nauczycielka dyrektor dyrektorka skarbnik prezes kierownik pracownik dozorca ktoś
  title: pan pani
  generic: każdy każda każde wszyscy jeśli
  rule: musi muszą należy trzeba powinien obowiązkow*
  is: jest to
  verb: jest ma był była będzie
  serves: kosztuje zaczyna odbywa
  in: w we na przy
  prep: z do dla u od
  and: i lub
  naming: nazywa_się używa używamy
  named_place: ul ulicy sali szkole parku
  life: "!mieszka !lubi !woli !nienawidzi !żonaty !mężatką !rozwodzi !urodził* !wegetarian* !zmarł*"
  health: "!w_ciąży !chory !chora !choruje !kontuzj* !uczulon* alergi* raka cukrzyc* !depresj* diagnoz* !w_szpitalu operacj* terapi*"
  money: pensj* wynagrodzeni* dług długi !zarabia !jest_winien kredyt !nie_zapłacił*
  employment: "!zwolnion* !bezrobotn* !wypowiedzenie pracuje"
  password: hasło
  code: kod szyfr
  lock: drzwi bramy domofonu alarmu kłódki sejfu
  valuable: klucz klucze gotówka pieniądze kasetka
  kept: pod za schowan* ukryt* leży leżą wisi jest_w są_w
tr:
  does: yönetiyor öğretiyor topluyor istiyor taşındı taşınıyor ayrılıyor ayrıldı getiriyor bakıyor sorumlu
  group: kulüp ekip takım koro şirket okul grup
  user: kullanıcı kullanıcının
  pronoun: onun ona
  kin: eşi eşim karısı kocası sevgilisi annesi annem babası babam kızı kızım oğlu oğlum kardeşi ablası abisi
  relation: arkadaşı komşusu patronu çocuğu
  role: stajyer antrenör antrenörü öğretmen öğretmeni müdür müdürü sayman saymanı başkan başkanı kapıcı yönetici komşu patron biri
  generic: her tüm bütün herkes
  rule: zorunlu* gerek* yasak*
  place: parkı* caddesi* sokağı* okulu* salonu* merkezi*
  life: "!yaşıyor !oturuyor !seviyor !sever !evli !boşan* !doğdu !vejetaryen !vefat"
  health: "!hamile* !hasta !sakatlan* alerji* !alerjisi kanser* diyabet* !depresyon* teşhis* !hastanede !ameliyat* ilaç*"
  money: maaş* !borcu borç* !kazanıyor kredi* !ödemedi
  employment: "!işten_çıkar* !kovul* !işsiz !istifa çalışıyor"
  password: şifre* parola*
  code: kod kodu
  lock: kapı* alarm* kilit* kasa*
  valuable: anahtar* nakit para paralar*
  kept: altında* arkasında* içinde* saklı* saklan* duruyor çekmece*
id:
  does: mengurus mengajar memimpin melatih membawa memegang ingin pindah mengelola
  group: klub tim sekolah perusahaan kantor grup panitia
  user: pengguna
  pronoun: dia ia beliau
  kin: istri* suami* pacar* ibunya ayah* anaknya adik* kakak* paman nenek kakek
  relation: teman* bos tetangga anak ibu
  role: magang pelatih guru direktur bendahara ketua satpam manajer karyawan_baru seseorang
  title: pak bu bapak mas mbak
  generic: setiap semua para jika
  rule: harus wajib dilarang
  is: adalah
  verb: adalah sedang sudah akan punya
  serves: buka tutup dimulai diadakan
  in: di ke
  prep: dari dengan untuk kepada
  and: dan atau
  naming: bernama menggunakan memakai
  named_place: jalan jl gedung taman ruang aula hari bulan
  life: "!tinggal_di !suka !benci !menikah !cerai !bercerai !lahir !meninggal"
  health: "!hamil !sakit !cedera !alergi kanker diabetes !depresi !didiagnosis !dirawat operasi obat"
  money: gaji* !utang* !hutang* !berutang pinjaman !belum_bayar !belum_membayar
  employment: "!dipecat !phk !menganggur !mengundurkan_diri bekerja"
  password: kata_sandi sandi
  code: kode kombinasi
  lock: pintu gerbang alarm gembok brankas akses
  valuable: kunci uang perhiasan
  kept: di_bawah di_belakang di_balik di_dalam disimpan disembunyikan ada_di
  plain: rumah_sakit
ru:
  does: >-
    ведёт преподаёт поёт собирает водит организует тренирует хочет играет отвечает уходит уехал* переехал* переезжает
    руководит
  group: клуб команда хор компания школа группа гильдия офис
  user: пользовател*
  pronoun: он она него неё ему ей
  kin: жена жены жене муж мужа мужу мать мама мамы отец отца папа папы дочь дочка дочери сын сына сестра сестры брат брата бабушк* дедушк* тётя дядя
  relation: девушка парень друг подруга начальник начальница сосед соседка коллега ребёнок
  role: стажёр тренер учитель учительница директор казначей председатель бухгалтер руководитель сотрудник сотрудница консьерж уборщица менеджер кто-то
  generic: каждый каждая все любой если
  rule: должен должна должны нужно необходимо обязател* обязан* запрещ* нельзя
  serves: открыт* закрыт* открывается закрывается стоит начинается проходит
  in: в во на
  prep: с для от к
  and: и или
  naming: называется использует используем
  named_place: улице улица ул парке зале школе клуб клубе кафе
  life: "!живёт !любит !предпочитает !ненавидит !женат !замужем !развод* !родился !родилась !вегетарианец !вегетарианка !умер !умерла"
  health: "!беременн* !болеет !болен !больна !заболел* травм* аллерги* рак диабет* !депресси* диагноз* !в_больнице !на_больничном операци* лекарств* !сломал_ногу"
  money: зарплат* долг долги !зарабатывает !задолжал* кредит* ипотек* !не_заплатил*
  employment: "!увол* !увольн* !безработн* !сокращают работает"
  password: пароль пин пин-код
  code: код шифр
  lock: двер* домофон* ворот* замк* сейф* сигнализаци* подъезд*
  valuable: ключ ключи деньги наличные касса
  kept: под за спрятан* лежит лежат хранится хранятся висит
ar:
  does: يدير تدير يدرس تدرس يقود تقود يجمع تجمع يريد تريد انتقل انتقلت مسؤول مسؤولة
  group: النادي الفريق الشركة المدرسة
  user: المستخدم
  pronoun: لديه لديها عنده عندها
  kin: زوجة زوج زوجته زوجها زوجتي زوجي والدة والد والده والدته أمه أمي أبي ابن ابنة ابنه ابنها ابني أخت أخته أخوه أخي شقيق*
  role: أمين_الصندوق رئيس مدرب مدير المتدرب المتدربة المدرب المدربة المعلم المعلمة المدير المديرة الموظف الموظفة الحارس الجار جارنا
  title: السيد السيدة الأستاذ الأستاذة الدكتور الدكتورة
  generic: كل جميع
  rule: يجب ممنوع إلزامي*
  named_place: شارع مسجد مدرسة قاعة حديقة
  life: "!يسكن !تسكن !يعيش !تعيش !يحب !تحب !متزوج* !طلاق !توفي*"
  health: "!حامل !مريض !مريضة !مصاب* !يعاني !تعاني حساسية سرطان السرطان بالسرطان السكري اكتئاب"
  money: راتب* ديون !مديون* قرض
  employment: "!وظيفته* !طرد* !فصله !فصلها !استقال* !عاطل* يعمل تعمل"
  password: كلمة_المرور كلمة_السر كلمة_مرور كلمة_سر الرقم_السري
  code: رمز الرمز كود
  lock: باب الباب البوابة القفل الخزنة الإنذار الدخول
  valuable: مفتاح المفتاح المفاتيح النقود المال
  kept: تحت خلف وراء داخل مخبأ* الدرج درج
hi:
  does: सिखाता सिखाती संभालता संभालती चलाता चलाती गाता गाती चाहता चाहती लाता लाती
  group: क्लब टीम कंपनी स्कूल
  user: उपयोगकर्ता यूज़र
  pronoun: वह उसका उसकी उसके उसे उसने उनकी उनका उन्हें
  kin: पत्नी पति माँ मां पिता पापा बेटा बेटी बेटे बहन भाई चाचा दादी दादा
  role: कोषाध्यक्ष अध्यक्ष सचिव कप्तान इंटर्न कोच शिक्षक शिक्षिका मैनेजर कर्मचारी चौकीदार पड़ोसी बॉस ड्राइवर
  title: श्री श्रीमती सुश्री डॉ
  generic: हर सभी प्रत्येक
  rule: चाहिए अनिवार्य ज़रूरी जरूरी
  place: मार्ग रोड नगर पार्क भवन
  life: "!में_रहता !में_रहती !पसंद !शादी* !तलाक* !शाकाहारी_है !निधन"
  health: "!गर्भवती !बीमार !चोट !एलर्जी !अस्थमा !कैंसर !मधुमेह !डायबिटीज* !डिप्रेशन !भर्ती दवा* इलाज"
  money: वेतन सैलरी तनख्वाह !कर्ज* !उधार !कमाता !कमाती
  employment: "!नौकरी_से !इस्तीफ* !बेरोजगार नौकरी"
  password: पासवर्ड पिन
  code: कोड
  lock: दरवाज* गेट ताल* तिजोरी अलार्म
  valuable: चाबी चाबियाँ चाभी नकद* पैसे गहने
  kept: नीचे पीछे अंदर छिप* छुप* रखी रखे दराज*
bn:
  does: শেখান শেখায় চালান সামলান করেন গেছেন যাচ্ছেন আছেন
  group: ক্লাব দল টিম স্কুল
  user: ব্যবহারকারী*
  pronoun: সে তিনি তার তাঁর তাকে
  kin: স্ত্রী* স্বামী* মা মায়ের বাবা* ছেলে ছেলের মেয়ে মেয়ের বোন* ভাই ভাইয়ের
  role: কোষাধ্যক্ষ সভাপতি সম্পাদক ইন্টার্ন কোচ শিক্ষক শিক্ষিকা ম্যানেজার কর্মচারী দারোয়ান প্রতিবেশী বস
  title: জনাব শ্রী শ্রীমতী
  generic: প্রতি প্রত্যেক* সব সকল* সবাই*
  rule: অবশ্যই বাধ্যতামূলক নিষেধ
  life: "!থাকেন !পছন্দ !বিয়ে* !তালাক !ডিভোর্স !মারা"
  health: "!গর্ভবতী !অন্তঃসত্ত্বা !অসুস্থ !আহত !অ্যালার্জি !ক্যান্সার* !ডায়াবেটিস !হাসপাতালে ওষুধ"
  money: বেতন* !ঋণ* !দেনা
  employment: "!ছাঁটাই !বরখাস্ত !পদত্যাগ !বেকার চাকরি*"
  password: পাসওয়ার্ড পিন
  code: কোড
  lock: দরজা* গেট* তালা* সিন্দুক*
  valuable: চাবি* নগদ গয়না
  kept: নিচে নীচে পিছনে পেছনে ভিতরে লুকানো রাখা ড্রয়ারে
zh:
  user: 用户 用戶
  pronoun: 他 她 他的 她的 他是 她是 他在 她在
  kin: 妻子 老婆 太太 丈夫 老公 女朋友 男朋友 妈妈 媽媽 母亲 爸爸 父亲 儿子 兒子 女儿 女兒 姐姐 妹妹 哥哥 弟弟 奶奶 爷爷
  relation: 朋友 同事 邻居 老板 孩子
  role: 会计 队长 负责人 实习生 實習生 教练 老师 经理 主管 会长 保安 房东 新员工 班主任 有人
  generic: 每 每个 每位 所有 任何
  rule: 必须 必須 需要 应该 禁止 不得 须
  is: 是
  life: "!住在 !喜欢 !喜歡 !讨厌 !结婚 !离婚 !離婚 !出生 !吃素 !去世"
  health: "!怀孕 !懷孕 !生病 !受伤 !过敏 !癌 !癌症 !糖尿病 !抑郁 !确诊 !住院 !手术 !患有 吃药"
  money: 工资 薪水 !月薪 !年薪 !欠 !欠了 !负债 贷款
  employment: "!解雇 !开除 !裁员 !被裁 !辞退 !辞职 !离职 !失业 !跳槽"
  password: 密码 密碼 口令 门禁码
  valuable: 钥匙 鑰匙 现金 現金 首饰
  kept: 下面 底下 后面 里面 藏 藏在 放在 抽屉
  plain: 其他 他们 他們 我们 我們 吉他
ja:
  user: ユーザー
  pronoun: 彼 彼女
  kin: 妻 夫 奥さん 旦那 彼氏 母 父 母親 父親 お母さん お父さん 息子 娘 姉 妹 兄 弟 祖母 祖父
  relation: 友人 友達 同僚 上司 隣人
  role: 会長 インターン コーチ 先生 部長 課長 社長 店長 新人 管理人 大家 担任
  generic: 各 全員 すべて 毎
  rule: 必ず 必須 必要 禁止 なければ
  life: "!住んで !好き !嫌い !結婚 !離婚 !生まれ !ベジタリアン !亡くな"
  health: "!妊娠 !病気 !怪我 !けが !アレルギー !癌 !糖尿病 !うつ病 !診断され !入院 !手術 !通院 !骨折"
  money: 給料 給与 !年収 !借金 ローン !滞納
  employment: "!解雇 !クビ !退職 !転職 !失業 !リストラ !休職"
  password: パスワード 暗証番号
  code: コード 番号
  lock: ドア 玄関 金庫 ロック 解錠 オートロック
  valuable: 鍵 合鍵 カギ 現金 スペアキー
  kept: の下 の裏 の中 の後ろ 隠し 保管 置いて 引き出し
ko:
  does: 가르친다 가르칩니다 담당한다 담당합니다 맡고 맡았* 이사했* 이사한다
  group: 동아리* 팀* 회사* 학교* 클럽*
  user: 사용자*
  pronoun: 그는 그녀* 그의 그가
  kin: 아내* 남편* 와이프* 여자친구* 남자친구* 엄마* 어머니* 아빠* 아버지* 아들* 딸 딸은 딸이 언니* 누나* 오빠* 동생* 할머니* 할아버지*
  role: 회장* 총무* 인턴* 코치* 선생님* 팀장* 부장* 과장* 사장* 신입* 경비원* 집주인* 이웃*
  generic: 모든 각 누구나
  rule: 반드시 필수* 금지* 해야*
  life: "!산다 !삽니다 !살고 !살아요 !좋아한다 !좋아합니다 !싫어* !결혼* !이혼* !태어났* !채식주의자* !돌아가셨*"
  health: "!임신* !아프* !다쳤* !부상* !알레르기* !암 !당뇨* !우울증* !진단* !입원* !수술*"
  money: 월급* 급여* !연봉* !빚* 대출*
  employment: "!해고* !퇴사* !이직* !실직* !권고사직*"
  password: 비밀번호* 비번* 암호* 패스워드*
  code: 코드* 번호*
  lock: 현관* 도어락* 출입* 금고*
  valuable: 열쇠* 현금* 키는
  kept: 밑에* 아래* 뒤에* 안에* 숨겨* 보관* 서랍*
th:
  user: ผู้ใช้
  pronoun: เขา เธอ
  kin: ภรรยา สามี แฟน แม่ของ พ่อของ ลูกชาย ลูกสาว
  role: เหรัญญิก ประธาน เด็กฝึกงาน โค้ช ผู้จัดการ หัวหน้า พนักงานใหม่ เพื่อนบ้าน
  generic: ทุก
  rule: ต้อง ห้าม
  life: "!อาศัยอยู่ !ชอบ !แต่งงาน !หย่า !เสียชีวิต !เป็นมังสวิรัติ"
  health: "!ตั้งครรภ์ !ตั้งท้อง !ป่วย !บาดเจ็บ !แพ้ !มะเร็ง !เบาหวาน !ซึมเศร้า !ผ่าตัด"
  money: เงินเดือน !หนี้
  employment: "!ไล่ออก !ลาออก !ตกงาน !เลิกจ้าง"
  password: รหัสผ่าน พาสเวิร์ด
  code: รหัส
  lock: ประตู ตู้เซฟ ไวไฟ
  valuable: กุญแจ เงินสด
  kept: ใต้ ซ่อน เก็บไว้ อยู่ใน อยู่หลัง
  plain: รับผิดชอบ ภูเขา

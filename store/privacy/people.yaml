# Spaces part the entries, `_` is a space inside one, and a final `*` stands for any ending. The longest phrase wins,
# so `plain` shields harmless uses. A leading `!` marks what is said of one person only, and so implies a person.
#
# People
#   me, user    the author, beyond the words that store/text knows
#   pronoun     he or she
#   kin         always somebody's relative
#   relation    somebody's, beside an owner; otherwise like a role
#   role        one person, as the subject
#   title       stands before a person's name
#   life        private without being sensitive
#   generic     makes a sentence speak of anyone at all; so does a `rule`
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
    contractor new_hire newcomer volunteer student pupil member player guy girl boy man woman lady gentleman bloke person
    nanny babysitter doctor nurse vicar priest driver resident moderator organiser organizer someone somebody one_of_the one_of_our
  title: mr mrs ms miss dr prof professor sir madam
  generic: >-
    a an each every any all no anyone anybody everyone everybody whoever nobody members people players students staff
    employees residents tenants guests visitors volunteers those their your if
  rule: must should may shall has_to have_to required mandatory allowed needs_to is_responsible
  duty: >-
    approves collects signs sends sets chooses picks decides reviews handles keeps takes chairs organises organizes books
    assigns locks checks posts announces distributes maintains comes cleans empties leads runs is_elected rotates changes gets
  is: is was is_called is_named
  verb: >-
    is was has had does did will would can could cannot can't won't isn't wasn't hasn't doesn't didn't went got took made
    said told left lost won met gave bought sold broke fell felt found ran came saw wrote thought kept brought sent
    began became drove knows thinks says wants needs plays speaks holds owns drives teaches sings also never always just still now often usually
  plural: are were have do aren't don't start begin take go run meet cost need get stay expire happen include use
  serves: >-
    opens closes costs shuts is_open is_closed is_hosted is_deployed is_held is_used is_served is_provided is_installed
    is_located is_down is_cancelled is_canceled is_included is_available_on is_scheduled takes_place runs_on runs_every
    starts_at begins_at ends_at resets expires lasts ships stores hosts builds_the deploys is_on_mon* is_on_tue* is_on_wed*
    is_on_thu* is_on_fri* is_on_sat* is_on_sun* is_every is_free_after is_free_for is_banned_in is_not_allowed
  article: the a an our this that these each every its their your
  in: at in on near into inside via through using outside opposite behind
  prep: to for with by from of about as after before during
  and: and or
  agent: to by with ask contact from tell
  naming: called named codenamed uses use used runs run titled plays sings sing singing performs perform performing
  named_place: mount lake fort port project room team operation version hotel cafe café
  place: >-
    street road lane avenue drive square park hall centre center church chapel cathedral school college university academy
    library station hospital hotel cafe café pub arms inn bar gym club house building tower room court field gardens bridge
    market theatre theater arena stadium bank council ltd inc gmbh company group trust foundation society studio office
    bakery beach hill valley river lake island forest castle cup league festival day primary plumbing services cloud
  time: >-
    january february march april may june july august september october november december jan feb sept oct nov dec
    christmas easter halloween ramadan eid diwali thanksgiving advent lent
  thing: yoga pilates karate judo tennis rugby cricket chess lunch brunch breakfast dinner tea coffee milk rubbish trash garbage alcohol homework choir pe prod loot gear food laundry payroll
  life: >-
    !lives_in !lives_with !lives_alone !likes !loves !hates !dislikes !prefers !enjoys !married !divorc* !is_engaged !dating
    !is_single !broke_up !was_born !born_in !born_on !birthday_is !years_old !vegetarian_since !is_vegetarian !is_a_vegetarian !is_vegan !is_gay !lesbian
    !is_bisexual !is_trans !came_out_as !is_muslim !is_jewish !is_catholic !arrested !convicted !in_prison !died !passed_away
    !on_holiday !on_vacation !an_affair !is_afraid !voted_for !grew_up !graduated !was_expelled !was_suspended !bullied
  contact: phone_number mobile_number email_address
  address: "!lives_at !lives_on !home_address address"
  health: >-
    injur* !injured !diagnosed diagnos* !pregnant pregnan* !miscarriage !is_allergic allerg* !is_ill !is_sick ill sick illness
    cancer diabet* asthma* epilep* depress* anxiety adhd autis* dyslex* bipolar dementia hiv covid flu migraine* surgery
    !in_hospital !hospitalised !hospitalized therapy therapist medication insulin antidepressant* !chemo* !rehab !ivf
    disabilit* !suffers !recovering_from !sprained concussion stroke heart_attack blood_group blood_type !off_sick
    !on_sick_leave !burnout !has_cancer !has_diabetes !has_asthma !has_adhd !has_covid !tested_positive broken_leg broken_arm coeliac celiac intoleran*
  money: >-
    salary wage wages income !earns !owes !in_debt debt debts loan mortgage !bankrupt* savings inherit* !afford !behind_on
    !in_arrears has_paid hasn't_paid not_paid unpaid bonus pay_rise a_raise pension bank_account !evicted borrowed
  employment: >-
    !fired !sacked !laid_off !layoffs !redundant !redundancies !being_let_go !resign* !quitting !unemployed !promoted_to
    !being_promoted !demoted !on_probation !interviewing !job_offer !works_at !works_as works_for job employer
    !leaving_the_company !retiring !on_maternity_leave !on_paternity_leave performance_review !performance_improvement disciplinary dismissed
  password: passcode passphrase login_is credentials_are
  code: code codes combination combo
  lock: door gate alarm lock padlock lockbox keypad keybox key_box key_safe safe locker entry access entrance garage shed unlock*
  valuable: key keys keycard fob cash cashbox cash_box money jewellery jewelry valuables passport passports takings the_safe
  kept: >-
    under underneath beneath behind inside hidden hides hide stashed kept keeps stored is_in are_in is_on is_at are_at are_on
    hangs hang lives_in_the live_in sits left_in left_on taped on_top_of above goes_in
  plain: >-
    dress_code code_of_conduct code_review code_reviews code_freeze source_code qr_code post_code zip_code area_code
    password_manager password_reset password_resets key_of primary_key foreign_key key_dates key_change in_cash cash_only
    by_cash first_aid mother_tongue sister_club sister_company mother's_day father's_day father_christmas raid_boss final_boss

# The roles are explained in grammar.py. These words also count in every language that is not written in Latin letters.
fill: >-
  a an the that this these those there here it its we us our ours do does doesn isn aren hasn can
  shall must also too still just really very so_much actually indeed definitely certainly absolutely totally always
  usually normally generally currently now nowadays these_days right_now already again even only ever all every each
  any some both quite pretty well oh ah ugh hey hi hello lol haha hahaha btw by_the_way fyi ps please pls plz thanks
  thank_you sorry remember reminder note noted keep_in_mind bear_in_mind don't_forget dont_forget do_not_forget
  never_forget no_worries don't_worry dont_worry no_problem no_wonder no_doubt not_only of_course as_usual as_always
  like_always like_every like_i_said as_i_said as_you_know you_know i_know for_the_record see_you see_ya what where
  when how who whom thats its_that anyway officially literally obviously honestly guys everyone folks ok okay
  yes yeah yep per o'clock oclock own if_that_helps if_it_helps in_case_you_forgot for_years for_ages as_well
  a_lot at_all takes_place take_place held happens located situated myself himself herself way one_of can't_wait
habit: every each always usually normally as_usual as_always like_always like_every
prep: in on at to for with as into onto over about around via through during
of: of
by: by
present: am is are be been being 're 've has_been have_been get gets work_as works_as working_as
owner: "'s"
past: was were wasn weren did didn had hadn
future: will 'll gonna going_to soon someday one_day won't
some: a an
can: can cannot cant
must: must mustn shall have_to has_to
percent: percent per_cent
not: >-
  not 't no never none nobody no_one nothing neither nor without cannot dont doesnt isnt arent cant wont didnt wasnt
  hasnt havent aint nope nah no_way no_longer no_more hardly non don't haven't won't
quit: quit quits stopped stops gave_up given_up dropped cancelled canceled ended ditched scrapped
doubt: >-
  or maybe perhaps possibly probably likely unlikely might may could couldn would wouldn 'd should shouldn ought wish*
  hope* hoping want wants wanted wanna need needs suppose* imagine* pretend* assum* hypothetical* guess* think thinks
  thinking thought believe* reckon* doubt* wonder* unsure not_sure idk dunno seem* apparently allegedly reportedly
  rumor* rumour* heard hear say says said saying claim* told tell_me ask_if asked asking_if according_to dream* plans
  planning plan_to planned considering try trying tried applying applied learning_to become* becoming almost nearly
  used_to formerly previously once_upon ago back_then back_when at_the_time until last_year let's lets propos*
  suggest* forgot ignore kidding jk
  joking joke yeah_right as_if /s 🙄 in_theory check_that confirm_that example refus* deny denies denied sometimes
  rarely afaik iirc would_like i'd_like right? correct? in_a_perfect_world in_an_ideal_world ideally looked_for looking_for next_year looks_like feels_like sounds_like
forget: forget delete erase remove unlearn disregard scratch_that never_mind nevermind stop_remembering don't_remember do_not_remember wipe
unit: dollar dollars usd bucks $ euro euros eur € pound pounds quid gbp £
if: if unless whether provided_that as_long_as in_case
"false": not_true isn't_true untrue false wrong myth a_lie nonsense fake_news not_the_case outdated incorrect no_longer_true
me: i i'm im i've ive me user the_user
my: my mine
you: you u ya anyone anybody someone
your: your ur
they: he she they him them hes shes who which
their: his her their
other: >-
  other another old former ex previous different before after from except instead than less wife husband partner
  girlfriend boyfriend sister* brother* mother mum mom father dad son sons daughter* kid kids child children parents
  cousin* friend friends boss colleague* neighbo* uncle aunt grandma grandpa roommate assistant under near behind above below outside opposite next_to against
and: and plus & which then
but: but so because cause cos coz since although though however while whereas yet
ask: is are am was were do does did can could has have will isn aren doesn didn who what where when why how which
light: has have got having owns cost costs use uses using goes go keep keeps kept called named
single: >-
  live lives living reside* based born called named works_at work_at working_at works_for work_for married favourite
  favorite address stored hosted timezone capital died
likes: >-
  prefer* like likes love loves enjoy enjoys hate hates dislike* favourite favorite fond fan vegan vegetarian allergic
  allergy intolerant speak speaks left-handed teetotal avoids hobby drinks eats eat drink
names: Will|May|Hope|Sun|US|IT|(?<=[a-z]\s)A
alike:
  - has have got having owns
  - live lives living lived reside* based
  - works_at work_at working_at works_for work_for work works working job employed
  - like likes love loves enjoy enjoys fond fan
  - hate hates dislike*
  - favourite favorite
  - called named name
  - mother mum mom
  - father dad
  - kid kids child children
  - allergic allergy
  - database databases db
  - month monthly
  - week weekly
  - keep keeps kept
  - write writes wrote written
  - teach teaches taught
  - run runs ran
  - drive drives drove driven
  - make makes made
  - build builds built
  - buy buys bought
  - pay pays paid
  - lead leads led
  - speak speaks spoken
  - dollar dollars usd bucks $
  - euro euros eur €
  - pound pounds quid gbp £
affixes: (?<=....)(ing|ed|es|e|s)$
endings:
  past: (?<!e)ed$|^(kept|wrote|taught|ran|drove|made|built|bought|paid|led|went|met|won|flew|sold)$
labels: true
fixed_order: true

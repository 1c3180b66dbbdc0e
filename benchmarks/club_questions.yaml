# Model-written messages about the facts of club-chat.jsonl, by each fact's key. "A >> B" is B as a follow-up to A.
train:
  - wen is traning
  - "@clubhouse_bot what nights do we train"
  - is practice on tonight?
  - what time's training thursday
  - "when do we train? >> and where?"
  - "Jarvis, where do we train?"
fee:
  - how much r subs
  - whats the membership cost
  - who do i pay my dues to
  - "/ask@clubhouse_bot anual fee?"
  - "i need to sort my membership >> how much is it?"
treas:
  - whos the tresurer
  - who looks after the money
  - "<@998877665544332211> who's our treasurer again"
injury:
  - is tom still injured
  - hows toms shoulder
  - why isnt tom climbing
keys:
  - whos got the cupbord keys
  - who has the key for the gear
  - "how do i get into the equipment store?"
park:
  - is parkign free
  - do i have to pay to park at the depot?
  - "hey bot, is there a car park"
waiver:
  - do i need to sign anything
  - wheres the waiver form
  - do i have to do the wavier first?
beg:
  - when is the beginer session
  - anything for newcomers?
  - "come to the beginners session! >> when is this?"
  - "when's the next beginners thing >> what time does it start"
phone:
  - whats priyas number
  - "how do i contact @priya"
  - priya phone?
door:
  - front doors locked how do i get in
  - which entrence do we use
ropes:
  - how long do we keep ropes for
  - when do ropes get retierd
helmet:
  - do i need a helmet
  - are helemts compulsory outdoors
joke:
  - who can pick the music
news:
  - when does the newsleter go out
  - what day is the club email
close:
  - what time does the depot shut
  - when does depot close?
  - depot opening hours?
nothing:
  - lol
  - morning all
  - thanks priya!
  - "@clubhouse_bot write me a haiku about autumn"
  - whats the capital of peru
  - anyone fancy a pint after
  - "when do we train? >> thanks!"
  - "when do we train? >> how are you?"
  - "when do we train? >> whats the weather like"
  - "who's the treasurer? >> who won the game?"
  - "is parking free? >> what time is it?"
  - "is parking free? >> can you translate this sentence into french?"
